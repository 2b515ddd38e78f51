import { InputError, inRange } from '../errors.js';
import { checkPoint, type Point } from '../geometry/index.js';
import { checkColor } from '../raster/index.js';
import type { View } from '../visibility/index.js';

/** Someone who looks. */
export interface Viewer extends Point, View {
  /**
   * How far it sees with no light. With this, be it 0, it also sees all that is lit and in line of sight, and its `range`
   * is only that of the light that it carries.
   */
  darkvision?: number;
}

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
  /** @deprecated It has no effect, since no light's polygon is kept. */
  steady?: boolean;
  /** The colour of the dot that marks it. White by default. */
  marker?: number;
  /** Makes it a small fire that flickers. */
  torch?: boolean;
  /** False lets it shine through walls. */
  shadows?: boolean;
  /** It is painted into the art already, so it adds no light to a picture. Viewers see by it all the same. */
  baked?: boolean;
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
  for (let index = 0; index < lights.length; index++) {
    const light = checkPoint(name === 'lights' ? 'each of the lights' : `each of the ${name}`, lights[index] as Light);
    for (const field in light) {
      const meant = SYNONYMS.get(field);
      if (meant && light[meant] === undefined) throw new InputError(`${name} have no ${field}; give a ${meant}`);
    }
    checkNumbers(light);
    checkColor('color', colorOf(light));
    if (light.marker !== undefined) checkColor('marker', light.marker);
  }
}

/** With no defaults, since V8 boxes a fraction that might have been something else. */
function checkNumbers(light: Light): void {
  if (light.range !== undefined) inRange('range', light.range, 0, Infinity);
  if (light.darkvision !== undefined) inRange('darkvision', light.darkvision, 0, Infinity);
  if (light.direction !== undefined) inRange('direction', light.direction, -Number.MAX_VALUE, Number.MAX_VALUE);
  if (light.fov !== undefined) inRange('fov', light.fov, 0, Infinity);
  if (light.intensity !== undefined) inRange('intensity', light.intensity, 0, Number.MAX_VALUE);
  if (light.softness !== undefined) inRange('softness', light.softness, 0, Number.MAX_VALUE);
  if (light.glow !== undefined) inRange('glow', light.glow, 0, Infinity);
}
