import { InputError, inRange } from '../errors.js';
import { checkPoint, type Point } from '../geometry/index.js';
import { checkColor } from '../raster/index.js';
import type { View } from '../visibility/index.js';

/** Someone who looks. */
export type Viewer = Point & View;

/** A light: where it is, what it reaches, and how it looks. */
export interface Light extends Viewer {
  /** 0xRRGGBB. Warm by default. */
  color?: number;
  /** 1 by default. */
  intensity?: number;
  /** The radius of its disc, which gives shadows a penumbra. */
  softness?: number;
  /** The distance at which it has lost half of its brightness. By default a fifth of its range, or 2.4. */
  glow?: number;
  /** Promises that only its colour and intensity will change, so that its polygons can be cached. */
  steady?: boolean;
  /** The colour of the dot that marks it. White by default. */
  marker?: number;
  /** Makes it a small fire that flickers. */
  torch?: boolean;
  /** False lets it shine through walls. */
  shadows?: boolean;
}

/** The first is the default, and the command's lights take them in turn. */
export const LIGHT_COLORS: readonly number[] = [0xffb868, 0x68aeff, 0xff7088, 0x80e898, 0xc490ff, 0x60e8e0];

export const colorOf = ({ color = LIGHT_COLORS[0] }: Light): number => color;

/** Other libraries' names for our fields. A game's object may have any fields, but not one of these in place of ours. */
// prettier-ignore
const SYNONYMS = new Map<string, keyof Light>([
  ['radius', 'range'], ['distance', 'range'], ['reach', 'range'], ['colour', 'color'], ['brightness', 'intensity'],
  ['shadow', 'shadows'], ['castShadow', 'shadows'],
]);

/** Checks a list of lights or of viewers. */
export function checkLights(name: string, lights: readonly Light[]): void {
  if (!Array.isArray(lights)) throw new InputError(`${name} must be a list, as in [{ x: 3, y: 2 }]`);
  for (const light of lights as Light[]) {
    checkPoint(`each of the ${name}`, light);
    for (const field in light) {
      const meant = SYNONYMS.get(field);
      if (meant && light[meant] === undefined) throw new InputError(`${name} have no ${field}; give a ${meant}`);
    }
    const { range = 0, direction = 0, fov = 0, intensity = 0, softness = 0, glow = 0, marker = 0 } = light;
    inRange('range', range, 0, Infinity);
    inRange('direction', direction, -Number.MAX_VALUE, Number.MAX_VALUE);
    inRange('fov', fov, 0, Infinity);
    inRange('intensity', intensity, 0, Number.MAX_VALUE);
    inRange('softness', softness, 0, Number.MAX_VALUE);
    inRange('glow', glow, 0, Infinity);
    checkColor('color', colorOf(light));
    checkColor('marker', marker);
  }
}
