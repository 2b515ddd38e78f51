/** Ray casting shared by the approximate algorithms: collect the walls in range, cast rays, and join the hits. */
import { squaredDistanceToSegment } from '../../geometry/index.js';
import { TAU, wrap } from '../../math.js';
import { TRIANGLE, next, prev, sideOf } from '../mesh/corners.js';
import { LIGHT, TARGET } from '../mesh/points.js';
import { OPAQUE } from '../mesh/wall-table.js';
import type { Viewpoint } from '../viewpoint.js';
import { checkTests, type AlgorithmOptions } from './algorithm.js';

/**
 * The walls within the light's range as x1, y1, x2, y2, measured from the light. Those seen edge-on are left out, as
 * are those that face the other way.
 */
export interface NearWalls {
  ends: Float64Array;
  /** Where in `ends` the terrain walls start. */
  terrainFrom: number;
}

export function wallsInRange({ mesh, x, y, range }: Viewpoint): NearWalls {
  const { points, pointAt, opposite, tableLength } = mesh;
  const { xy } = points;
  const [solid, terrain]: number[][] = [[], []];
  for (let corner = 0; corner < tableLength; corner += (corner & 3) < 2 ? 1 : TRIANGLE - 2) {
    if (opposite[corner] >= 0 || !mesh.isOpen(corner) || sideOf(mesh, corner, LIGHT) <= 0) continue;
    // The right end goes first, so that every wall runs towards larger angles.
    const right = 2 * pointAt[next(corner)];
    const left = 2 * pointAt[prev(corner)];
    const [ax, ay, bx, by] = [xy[right] - x, xy[right + 1] - y, xy[left] - x, xy[left + 1] - y];
    const opacity = squaredDistanceToSegment(ax, ay, bx, by) <= range * range ? mesh.opacityAt(corner) : 0;
    if (opacity > 0) (opacity < OPAQUE ? terrain : solid).push(ax, ay, bx, by);
  }
  return { ends: new Float64Array(solid.concat(terrain)), terrainFrom: solid.length };
}

/** Finds where a ray stops, from the walls that it meets in any order. */
export class RayStop {
  /** The distance to the stop, in multiples of the ray's direction vector. */
  distance = Infinity;
  private firstTerrain = Infinity;

  constructor(private readonly walls: NearWalls) {}

  reset(): this {
    this.distance = this.firstTerrain = Infinity;
    return this;
  }

  test(at: number, dx: number, dy: number): void {
    let distance = distanceTo(this.walls.ends, at, dx, dy);
    if (distance >= this.distance) return;
    if (at >= this.walls.terrainFrom) {
      // Where two pieces of terrain join, the ray crosses only one wall.
      if (Math.abs(distance - this.firstTerrain) < 1e-12 * distance) return;
      const nearer = Math.min(distance, this.firstTerrain);
      distance = Math.max(distance, this.firstTerrain);
      this.firstTerrain = nearer;
    }
    this.distance = Math.min(this.distance, distance);
  }
}

/**
 * The distance to a wall in multiples of (dx, dy), or Infinity for a miss. Walls that share an endpoint get the same
 * cross product for it, so no ray slips between them.
 */
function distanceTo(walls: Float64Array, at: number, dx: number, dy: number): number {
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
  walls: NearWalls,
  out: Float64Array,
  options?: AlgorithmOptions,
): number {
  const { length } = walls.ends;
  checkTests(angles.length * (length / 4 + TESTS_PER_RAY), walls.ends, options);
  const stop = new RayStop(walls);
  const distanceToNearest = (dx: number, dy: number) => {
    stop.reset();
    for (let at = 0; at < length; at += 4) stop.test(at, dx, dy);
    return stop.distance;
  };
  return joinRays(view, angles, distanceToNearest, out);
}

/** Whether a light on the boundary of a solid would shine into it at this angle. */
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
    const hit = pointsIntoSolid(view, angle) ? 0 : cast(dx, dy, angle);
    // A ray that meets no wall ends well past the range, so that the chord to its neighbour stays outside too.
    const distance = hit < Infinity ? hit : range < Infinity ? 2 * range : 0;
    add(dx * distance, dy * distance);
  }
  return length;
}
