import { TAU, squaredDistanceToSegment, wrap } from '../../math.js';
import { LIGHT, TARGET } from '../mesh/points.js';
import type { Viewpoint } from '../viewpoint.js';
import { checkTests, type AlgorithmOptions } from './algorithm.js';

/** The walls within the light's range as x1, y1, x2, y2, measured from the light. Those seen edge-on are left out. */
export function wallsInRange({ mesh: { walls, points }, x, y, range }: Viewpoint): Float64Array {
  const { xy } = points;
  const near = new Float64Array(2 * walls.length);
  let length = 0;
  for (let at = 0; at < walls.length; at += 2) {
    // The right end goes first, so that every wall runs towards larger angles.
    const turn = points.orient(LIGHT, walls[at], walls[at + 1]);
    const right = 2 * walls[turn > 0 ? at : at + 1];
    const left = 2 * walls[turn > 0 ? at + 1 : at];
    const ax = (near[length] = xy[right] - x);
    const ay = (near[length + 1] = xy[right + 1] - y);
    const bx = (near[length + 2] = xy[left] - x);
    const by = (near[length + 3] = xy[left + 1] - y);
    if (turn !== 0 && squaredDistanceToSegment(ax, ay, bx, by) <= range * range) length += 4;
  }
  return near.subarray(0, length);
}

/**
 * How many times (dx, dy) fits between the light and the wall, or Infinity for a miss. Walls that share an end get
 * the same cross product for it, so no ray slips between them.
 */
export function reachTo(walls: Float64Array, at: number, dx: number, dy: number): number {
  const pastRight = walls[at] * dy - walls[at + 1] * dx;
  const beforeLeft = dx * walls[at + 3] - dy * walls[at + 2];
  if (pastRight < 0 || beforeLeft < 0 || pastRight + beforeLeft === 0) return Infinity;
  return (walls[at] * walls[at + 3] - walls[at + 1] * walls[at + 2]) / (pastRight + beforeLeft);
}

/** Aiming and sorting a ray costs as much as this many tests. */
const TESTS_PER_RAY = 60;

/** Like `joinRays`, with every ray tested against every wall. */
export function joinRaysByBruteForce(
  view: Viewpoint,
  angles: number[],
  walls: Float64Array,
  out: Float64Array,
  options?: AlgorithmOptions,
): number {
  checkTests(angles.length * (walls.length / 4 + TESTS_PER_RAY), walls, options);
  const reachToNearest = (dx: number, dy: number) => {
    let nearest = Infinity;
    for (let at = 0; at < walls.length; at += 4) nearest = Math.min(nearest, reachTo(walls, at, dx, dy));
    return nearest;
  };
  return joinRays(view, angles, reachToNearest, out);
}

/** Whether a light on the rim of a solid would shine into it at this angle. */
export function pointsIntoSolid(view: Viewpoint, angle: number): boolean {
  if (!view.touchesSolid) return false;
  view.aim(TARGET, angle);
  return [1, -1].every((lean) => {
    const window = view.windowTowards(TARGET, lean);
    return window < 0 || !view.mesh.isOpen(view.windows[window]);
  });
}

type Cast = (dx: number, dy: number, angle: number) => number;

/** Casts a ray at each angle within the field of view, and joins the hits in order. */
export function joinRays(view: Viewpoint, angles: number[], cast: Cast, out: Float64Array): number {
  const { x, y, fov, range, isCone } = view;
  const start = isCone ? view.direction - fov / 2 : 0;
  const turns = new Float64Array(angles.length + (isCone ? 2 : 0));
  for (let ray = 0; ray < angles.length; ray++) turns[ray] = wrap(angles[ray] - start, TAU);
  if (isCone) turns.set([0, fov], angles.length);
  let length = 0;
  const add = (dx: number, dy: number) => {
    if (length > 0 && out[length - 2] === x + dx && out[length - 1] === y + dy) return;
    out[length++] = x + dx;
    out[length++] = y + dy;
  };
  if (isCone) add(0, 0);
  turns.sort();
  for (let ray = 0; ray < turns.length && turns[ray] <= fov; ray++) {
    const angle = start + turns[ray];
    const dx = Math.cos(angle);
    const dy = Math.sin(angle);
    const reach = pointsIntoSolid(view, angle) ? 0 : cast(dx, dy, angle);
    // A ray that meets no wall ends well past the range, so that the chord to its neighbour stays outside too.
    const distance = reach < Infinity ? reach : range < Infinity ? 2 * range : 0;
    add(dx * distance, dy * distance);
  }
  return length;
}
