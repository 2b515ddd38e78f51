/** Ray casting at wall endpoints, as in Nicky Case's tutorial "Sight & Light". */
import { TAU } from '../../math.js';
import type { Viewpoint } from '../viewpoint.js';
import type { Algorithm } from './algorithm.js';
import { joinRaysByBruteForce, wallsInRange } from './ray-fan.js';

const TINY_ANGLE = 1e-9;

/** The angle of each wall endpoint, and one just to either side of it, so that one ray passes the corner. */
export function endpointAngles(view: Viewpoint, walls: Float64Array): number[] {
  const ends: number[] = [];
  for (let at = 0; at < walls.length; at += 2) ends.push(Math.atan2(walls[at + 1], walls[at]));
  // Eight extra rays keep the outline outside the range circle in directions that have no wall.
  if (view.range < Infinity) for (let ray = 0; ray < 8; ray++) ends.push((TAU * ray) / 8);
  if (view.touchesSolid) {
    const { xy } = view.mesh.points;
    for (let index = 1; index < view.windowsLength; index += 3) {
      ends.push(Math.atan2(xy[2 * view.windows[index] + 1] - view.y, xy[2 * view.windows[index]] - view.x));
    }
  }
  const angles: number[] = [];
  new Float64Array(ends).sort().forEach((angle, at, sorted) => {
    if (at === 0 || angle !== sorted[at - 1]) angles.push(angle - TINY_ANGLE, angle, angle + TINY_ANGLE);
  });
  return angles;
}

/** Aims rays at the ends of the walls, and tests each ray against every wall. */
export const endpoints: Algorithm = (view, out, options) => {
  const walls = wallsInRange(view);
  return joinRaysByBruteForce(view, endpointAngles(view, walls.ends), walls, out, options);
};
