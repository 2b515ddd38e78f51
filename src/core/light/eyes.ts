import type { Point } from '../geometry/index.js';
import type { View, Visibility } from '../visibility/index.js';
import type { Light, Viewer } from './light.js';
import { occludersOf } from './reach.js';

/** The near view: the range and cone within which a viewer sees everything, lit or not. */
export const nearViewOf = ({ range, darkvision, direction, fov }: Viewer): View => ({
  range: darkvision === undefined ? range : Math.max(darkvision, range ?? 0),
  direction,
  fov,
});

/** The far view: the unlimited cone within which a viewer with `darkvision` sees only what is lit. */
export const farViewOf = ({ direction, fov }: Viewer): View => ({ range: Infinity, direction, fov });

/** Whether a light may show a viewer more than its near view. */
export function mayReveal(light: Light, viewer: Viewer): boolean {
  if (viewer.darkvision === undefined || light.intensity === 0 || light.color === 0 || light.range === 0) return false;
  if (light.range === undefined) return true;
  const distance = Math.sqrt((light.x - viewer.x) ** 2 + (light.y - viewer.y) ** 2);
  return (
    distance + light.range > viewer.darkvision && (viewer.range === undefined || distance + light.range > viewer.range)
  );
}

export function shinesOn(light: Light, map: Visibility, point: Point): boolean {
  const { x, y, range } = light;
  if (range !== undefined && (point.x - x) ** 2 + (point.y - y) ** 2 > range * range) return false;
  return occludersOf(light, map).canSee(x, y, point.x, point.y, light);
}

/** Whether any viewer sees the point. If `viewers` is undefined there is no fog, so everything is seen. */
export function anyoneSees(map: Visibility, viewers: Viewer[] | undefined, lights: Light[], point: Point): boolean {
  if (!viewers) return true;
  for (const viewer of viewers) {
    if (map.canSee(viewer.x, viewer.y, point.x, point.y, nearViewOf(viewer))) return true;
    if (viewer.darkvision === undefined || !map.canSee(viewer.x, viewer.y, point.x, point.y, farViewOf(viewer))) {
      continue;
    }
    // The point is usually one of the lights, so try that light first.
    if (lights.includes(point) && mayReveal(point, viewer) && shinesOn(point, map, point)) return true;
    for (const light of lights) if (shinesOn(light, map, point) && mayReveal(light, viewer)) return true;
  }
  return false;
}
