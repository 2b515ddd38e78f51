import { across, next, prev, swing, triangleOf } from './corners.js';
import type { Triangulation } from './triangulation.js';
import { isVertical } from './wall-inserter.js';
import { NO_WALLS } from './wall-table.js';

/**
 * Vertex removal by edge flips (ear clipping). Removes a point at which no wall ends, unless walls cross there or the
 * outline of the cells turns there. The two edges of a wall through it are merged. Returns whether it was removed.
 */
export function removeIfUnused(mesh: Triangulation, point: number): boolean {
  const { pointAt, opposite, points } = mesh;
  const first = mesh.cornerAt[point];
  let [degree, walls, before, after] = [0, 0, -1, -1];
  let corner = first;
  do {
    degree++;
    if (opposite[prev(corner)] >= 0) continue;
    if (++walls > 2) return false;
    before = after;
    after = corner;
  } while ((corner = swing(mesh, corner)) !== first);
  if (walls === 0) {
    mesh.mergeTriangles(cutEars(mesh, first, degree, -1, -1));
    return finish(mesh, point);
  }
  if (walls === 1) return false;

  const a = pointAt[next(before)];
  const b = pointAt[next(after)];
  const stack = mesh.stackAt(prev(before));
  if (stack === NO_WALLS && isVertical(points, a, point) !== isVertical(points, point, b)) return false;
  mesh.walls.drop(mesh.stackAt(prev(after)));
  // What is left is a flat triangle along the wall, and two on its other side.
  let flat = cutEars(mesh, first, degree, a, b);
  while (opposite[next(flat)] >= 0 || opposite[prev(flat)] >= 0) flat = swing(mesh, flat);
  mesh.open[triangleOf(flat)] = mesh.open[triangleOf(across(mesh, next(flat)))];
  mesh.markWall(flat, stack);
  mesh.mergeTriangles(flat);
  return finish(mesh, point);
}

function finish(mesh: Triangulation, point: number): true {
  mesh.points.remove(point);
  mesh.restoreDelaunay(false);
  return true;
}

/**
 * Flips the edges around a point away until three are left, and returns a corner at it. `a` and `b` are its neighbours
 * on a wall, if it is on one.
 *
 *        left ●                    ●
 *             │╲                   │╲
 *       point ●─● tip     →        ●│ ● an ear, cut off
 *             │╱                   │╱
 *       right ●                    ●
 */
function cutEars(mesh: Triangulation, corner: number, degree: number, a: number, b: number): number {
  const { pointAt, opposite, points } = mesh;
  const point = pointAt[corner];
  while (degree > 3) {
    const facing = next(corner);
    const far = opposite[facing];
    const right = pointAt[facing];
    const tip = pointAt[prev(corner)];
    const left = far < 0 ? tip : pointAt[far];
    const isAlongWall = (right === a && left === b) || (right === b && left === a);
    if (far >= 0 && (isAlongWall || (points.orient(right, tip, left) > 0 && points.orient(point, right, left) >= 0))) {
      mesh.flip(facing);
      mesh.queueEdge(next(facing));
      corner = next(far);
      degree--;
    } else corner = swing(mesh, corner);
  }
  return corner;
}
