import { InputError, inRange } from '../errors.js';
import { checkPoint, type Point } from '../geometry/index.js';
import { checkColor } from '../raster/index.js';
import type { View } from '../visibility/index.js';

/** Someone whose sight lifts the fog. By default it sees everything in line of sight within its range and cone. */
export interface Viewer extends Point, View {
  /**
   * How far the viewer sees without light. If this is set, even to 0, the viewer also sees everything in line of sight
   * that a light reaches, and `range` limits only the light that it carries. A cone limits both sight and light.
   * Ambient light does not extend sight.
   */
  darkvision?: number;
}

/** A light source. It may have custom fields too, but not a synonym such as `radius` in place of `range`. */
export interface Light extends Viewer {
  /** 0xRRGGBB. Warm by default. */
  color?: number;
  /** Multiplies its brightness. 1 by default. */
  intensity?: number;
  /** The radius of its disc, which gives shadows a penumbra. */
  softness?: number;
  /** The distance at which it has lost half of its brightness. By default a fifth of its range, or 2.4. */
  glow?: number;
  /** @deprecated This has no effect, because polygons are not cached. */
  steady?: boolean;
  /** The colour of the dot that marks it. White by default. */
  marker?: number;
  /** Makes it a small fire that flickers. */
  torch?: boolean;
  /** False lets it shine through walls, in pictures, `lightAt` and the surveys alike. */
  shadows?: boolean;
  /** The light is already painted into the art, so it is not drawn. Viewers still see by it. */
  baked?: boolean;
}

/** The first is a light's default colour. The command assigns them to its lights in order. */
export const LIGHT_COLORS: readonly number[] = [0xffb868, 0x68aeff, 0xff7088, 0x80e898, 0xc490ff, 0x60e8e0];

export const colorOf = ({ color = LIGHT_COLORS[0] }: Light): number => color;

/** Other libraries' names for our fields. Using one in place of ours is an error, or it would be silently ignored. */
type Synonyms = Partial<
  Record<'radius' | 'distance' | 'reach' | 'colour' | 'brightness' | 'shadow' | 'castShadow', unknown>
>;

/** Checks a list of lights or of viewers. */
export function checkLights(name: string, lights: readonly Light[]): void {
  if (!Array.isArray(lights)) throw new InputError(`${name} must be a list, as in [{ x: 3, y: 2 }]`);
  for (let index = 0; index < lights.length; index++) checkLight(name, lights[index] as Light);
}

/** Runs for every light on every call, so it reads each field once and by name, which is fastest in V8. */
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

/** Throws only for an enumerable property, so that a method such as a vector's `distance` is allowed. */
function refuseSynonym(name: string, light: Light, synonym: keyof Synonyms, meant: keyof Light): void {
  for (const field in light) if (field === synonym) throw new InputError(`${name} have no ${field}; give a ${meant}`);
}
