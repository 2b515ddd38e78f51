import { next, prev, sideOf } from './mesh/corners.js';
import { LIGHT, TARGET } from './mesh/points.js';
import type { Viewpoint } from './viewpoint.js';

const REACHED = -1;
const INTO_SOLID = -2;

/**
 * Follows the line from LIGHT to TARGET through the mesh, and returns the corner that faces the wall in the way.
 * The line leans a hair to the left (1) or the right (-1), which settles every vertex that lies exactly on it.
 */
function follow(view: Viewpoint, lean: number): number {
  const { mesh } = view;
  let corner = view.windows[view.windowTowards(TARGET, lean)];
  if (!mesh.isOpen(corner)) return INTO_SOLID;
  while (sideOf(mesh, corner, TARGET) < 0) {
    const far = mesh.opposite[corner];
    if (far < 0) return corner;
    const passesLeft = (mesh.points.orient(LIGHT, mesh.pointAt[far], TARGET) || lean) > 0;
    corner = passesLeft ? prev(far) : next(far);
  }
  return REACHED;
}

/** The line is clear if it can lean to either side, so walls may graze it on one side but not on both. */
export function reachesTarget(view: Viewpoint): boolean {
  const { xy } = view.mesh.points;
  if (xy[2 * TARGET] === view.x && xy[2 * TARGET + 1] === view.y) return true;
  return follow(view, 1) === REACHED || follow(view, -1) === REACHED;
}

/** Where a ray ends. */
export interface Hit {
  x: number;
  y: number;
  distance: number;
}

/** Where the line towards TARGET, which lies beyond the map, is stopped whichever way it leans. */
export function hitTowardsTarget(view: Viewpoint): Hit {
  const left = hitOn(view, follow(view, 1));
  const right = hitOn(view, follow(view, -1));
  return left.distance >= right.distance ? left : right;
}

function hitOn(view: Viewpoint, corner: number): Hit {
  if (corner === INTO_SOLID) return { x: view.x, y: view.y, distance: 0 };
  const { pointAt, points } = view.mesh;
  const point = new Float64Array(2);
  writeHit(points.xy, TARGET, pointAt[next(corner)], pointAt[prev(corner)], point, 0);
  return { x: point[0], y: point[1], distance: Math.hypot(point[0] - view.x, point[1] - view.y) };
}

/** Writes the point where the ray from LIGHT through a point meets the wall from a to b. It is always on the wall. */
export function writeHit(xy: Float64Array, through: number, a: number, b: number, out: Float64Array, at: number): void {
  const x = xy[2 * LIGHT];
  const y = xy[2 * LIGHT + 1];
  const dx = xy[2 * through] - x;
  const dy = xy[2 * through + 1] - y;
  const ax = xy[2 * a];
  const ay = xy[2 * a + 1];
  const wallX = xy[2 * b] - ax;
  const wallY = xy[2 * b + 1] - ay;
  const exactShare = (dy * (ax - x) - dx * (ay - y)) / (dx * wallY - dy * wallX);
  // Rounding can push the share past an end, or make it NaN on a wall that is almost edge-on.
  const share = exactShare > 0 ? (exactShare < 1 ? exactShare : 1) : 0;
  out[at] = ax + share * wallX;
  out[at + 1] = ay + share * wallY;
}
