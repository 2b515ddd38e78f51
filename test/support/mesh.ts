import { expect } from 'vitest';
import { FIRST_WALL_POINT } from '../../src/core/visibility/mesh/points.js';

const turn = (corner, by) => corner - (corner % 8) + (((corner % 8) + by) % 3);

/** The first corner of each triangle that is in use. Triangle 0 lies around the frame. */
function trianglesOf({ tableLength, generations, pointAt }) {
  const all = Array.from({ length: tableLength / 8 }, (_, triangle) => 8 * triangle);
  return all.filter((corner) => corner > 0 && generations[corner / 8] % 2 === 0 && pointAt[corner] !== 0);
}

export const pointCountOf = ({ world: { mesh } }) => (trianglesOf(mesh).length - 1) / 2;

/** Holds all that must be true of a mesh, whether it is fresh or edited. */
export function expectSoundMesh({ world: { mesh, cells } }) {
  const { pointAt, opposite, points, walls } = mesh;
  const must = (isTrue, what, where) => isTrue || expect.fail(`${what}, at ${where}`);
  const triangles = trianglesOf(mesh);
  const used = new Set();
  for (const corner of triangles.flatMap((first) => [first, first + 1, first + 2])) {
    const [tip, right, left] = [0, 1, 2].map((by) => pointAt[turn(corner, by)]);
    const isWall = opposite[corner] < 0;
    const far = isWall ? ~opposite[corner] : opposite[corner];
    used.add(tip);
    must(corner % 8 > 0 || points.orient(tip, right, left) === 1, 'a triangle is flat or inside out', corner);
    must(corner % 8 === 2 || opposite[corner + 3] === opposite[corner], 'an exit is not repeated', corner);
    must(
      pointAt[mesh.cornerAt[tip]] === tip && mesh.generations[mesh.cornerAt[tip] >> 3] % 2 === 0,
      'a point is lost',
      tip,
    );
    if (far === 0) continue;
    must(opposite[far] === (isWall ? ~corner : corner), 'a link is one-sided', corner);
    must(pointAt[turn(far, 1)] === left && pointAt[turn(far, 2)] === right, 'neighbours share no edge', corner);
    const stack = mesh.stackAt(corner);
    must(stack === mesh.stackAt(far), 'the sides of an edge hold different walls', corner);
    must(isWall === (stack !== 0 || mesh.isOpen(corner) !== mesh.isOpen(far)), 'a mark is wrong', corner);
    for (const wall of corner < far ? walls.wallsIn(stack) : []) {
      const isAlong = (point) => points.orient(walls.ends[2 * wall], walls.ends[2 * wall + 1], point) === 0;
      must(isAlong(right) && isAlong(left), 'an edge holds a wall that is not on it', corner);
    }
    if (corner % 8 > 0 || !mesh.isOpen(corner)) continue;
    must(!cells.has(...points.cellOfMean(tip, right, left)), 'a solid cell is open', corner);
  }
  must(triangles.length === 2 * (used.size - 3) + 1, 'the triangles do not fill the frame', 'all');
  must(
    points.areFixedPoint ||
      [...used].some((point) => point >= FIRST_WALL_POINT && (points.isRounded(point) || !points.isFixedPoint(point))),
    'a floating point is miscounted',
    'all',
  );
}
