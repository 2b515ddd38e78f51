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
type Synonyms = Partial<
  Record<'radius' | 'distance' | 'reach' | 'colour' | 'brightness' | 'shadow' | 'castShadow', unknown>
>;

/** Checks a list of lights or of viewers. */
export function checkLights(name: string, lights: readonly Light[]): void {
  if (!Array.isArray(lights)) throw new InputError(`${name} must be a list, as in [{ x: 3, y: 2 }]`);
  for (let index = 0; index < lights.length; index++) checkLight(name, lights[index] as Light);
}

/** It runs on every light in every call, so each field is read once and by name, which V8 does fastest. */
function checkLight(name: string, light: Light & Synonyms): void {
  if (!light || !Number.isFinite(light.x) || !Number.isFinite(light.y)) checkPoint(`each of the ${name}`, light);
  const { range, darkvision, direction, fov, intensity, softness, glow, color, marker } = light;
  if (range !== undefined) inRange('range', range, 0, Infinity);
  else if (light.radius !== undefined) refuseSynonym(name, light, 'radius', 'range');
  else if (light.distance !== undefined) refuseSynonym(name, light, 'distance', 'range');
  else if (light.reach !== undefined) refuseSynonym(name, light, 'reach', 'range');
  if (darkvision !== undefined) inRange('darkvision', darkvision, 0, Infinity);
  if (direction !== undefined) inRange('direction', direction, -Number.MAX_VALUE, Number.MAX_VALUE);
  if (fov !== undefined) inRange('fov', fov, 0, Infinity);
  if (intensity !== undefined) inRange('intensity', intensity, 0, Number.MAX_VALUE);
  else if (light.brightness !== undefined) refuseSynonym(name, light, 'brightness', 'intensity');
  if (softness !== undefined) inRange('softness', softness, 0, Number.MAX_VALUE);
  if (glow !== undefined) inRange('glow', glow, 0, Infinity);
  if (color !== undefined) checkColor('color', color);
  else if (light.colour !== undefined) refuseSynonym(name, light, 'colour', 'color');
  if (marker !== undefined) checkColor('marker', marker);
  if (light.shadow !== undefined && light.shadows === undefined) refuseSynonym(name, light, 'shadow', 'shadows');
  if (light.castShadow !== undefined && light.shadows === undefined) {
    refuseSynonym(name, light, 'castShadow', 'shadows');
  }
}

/** A class's method of that name, such as a vector's `distance`, is not a field. */
function refuseSynonym(name: string, light: Light, synonym: keyof Synonyms, meant: keyof Light): void {
  for (const field in light) if (field === synonym) throw new InputError(`${name} have no ${field}; give a ${meant}`);
}
