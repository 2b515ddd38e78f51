import type { Bounds, Point } from '../geometry/index.js';
import { Visibility, type View } from '../visibility/index.js';
import type { Light } from './light.js';

export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const emptyMaps = new WeakMap<Visibility, Visibility>();

/** The walls that stop a light: those of the map or, if it casts no shadows, none. */
export function occludersOf({ shadows = true }: Light, map: Visibility): Visibility {
  if (shadows) return map;
  if (!emptyMaps.has(map)) emptyMaps.set(map, new Visibility({ width: map.width, height: map.height, segments: [] }));
  return emptyMaps.get(map)!;
}

/** False if the light is too far from the box to reach any of it. */
export function mayReach(light: Light, bounds: Bounds): boolean {
  const { x, range, softness } = light;
  if (range === undefined) return bounds[0] <= bounds[2];
  const reach = softness === undefined ? range : range + softness;
  const across = Math.max(bounds[0] - x, x - bounds[2], 0);
  if (across > reach) return false;
  const { y } = light;
  const down = Math.max(bounds[1] - y, y - bounds[3], 0);
  return across * across + down * down <= reach * reach;
}

export const viewOf = ({ range, direction, fov }: View): View => ({ range, direction, fov });

/**
 * Up to `count` points on a light's disc, in Vogel's sunflower spiral from the centre. Points behind a wall are
 * dropped, because they would leak light.
 */
export function discSamples({ x, y, softness = 0 }: Light, map: Visibility, count: number): Point[] {
  const samples = [{ x, y }];
  for (let index = 1; index < count && softness > 0; index++) {
    const radius = softness * Math.sqrt(index / count);
    const sample = { x: x + radius * Math.cos(index * GOLDEN_ANGLE), y: y + radius * Math.sin(index * GOLDEN_ANGLE) };
    if (map.canSee(x, y, sample.x, sample.y)) samples.push(sample);
  }
  return samples;
}
