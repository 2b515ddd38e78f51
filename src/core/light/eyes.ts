import type { Point } from '../geometry/index.js';
import type { View, Visibility } from '../visibility/index.js';
import type { Light, Viewer } from './light.js';
import { mayReach, occludersOf, viewOf } from './reach.js';

/** What a viewer sees, lit or not. */
export const nearViewOf = ({ range, darkvision, direction, fov }: Viewer): View => ({
  range: darkvision === undefined ? range : Math.max(darkvision, range ?? 0),
  direction,
  fov,
});

/** What a viewer with `darkvision` sees if it is lit. */
export const farViewOf = ({ direction, fov }: Viewer): View => ({ direction, fov });

/** The lights that may show a viewer more than its near view. */
export function revealingLights(viewer: Viewer, lights: Light[]): Light[] {
  if (viewer.darkvision === undefined) return [];
  const near = nearViewOf(viewer).range!;
  const isBeyond = ({ x, y, range = Infinity }: Light) => Math.hypot(x - viewer.x, y - viewer.y) + range > near;
  return lights.filter((light) => light.intensity !== 0 && light.color !== 0 && light.range !== 0 && isBeyond(light));
}

export const shinesOn = (light: Light, map: Visibility, x: number, y: number): boolean =>
  mayReach(light, [x, y, x, y]) && occludersOf(light, map).canSee(light.x, light.y, x, y, viewOf(light));

/** With no viewers, all is in sight. */
export const anyoneSees = (map: Visibility, viewers: Viewer[] | undefined, lights: Light[], { x, y }: Point): boolean =>
  viewers?.some(
    (viewer) =>
      map.canSee(viewer.x, viewer.y, x, y, nearViewOf(viewer)) ||
      (viewer.darkvision !== undefined &&
        map.canSee(viewer.x, viewer.y, x, y, farViewOf(viewer)) &&
        revealingLights(viewer, lights).some((light) => shinesOn(light, map, x, y))),
  ) ?? true;
