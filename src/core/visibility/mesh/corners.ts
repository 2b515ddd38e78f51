import { hash32 } from '../../random.js';
import type { Points } from './points.js';

/**
 * Triangles as a corner table (Rossignac, Safonova and Szymczak, "3D Compression Made Simple: Edgebreaker on a
 * Corner-Table"). Each corner of a triangle is at one point and faces the opposite edge.
 *
 *               prev(c) ● next(o)          left end
 *                     ╱ │ ╲
 *                 c ●   │   ● o            o = opposite[c], or ~o where the edge is a wall
 *                     ╲ │ ╱
 *               next(c) ● prev(o)          right end
 *
 * Triangle t is eight integers, half a cache line, and its corners are numbered 8t, 8t + 1 and 8t + 2:
 *
 *     │ o₀ │ o₁ │ o₂ │ o₀ │ o₁ │ p₀ │ p₁ │ p₂ │
 *
 * `pointAt` is the same memory, offset by five slots. o₀ and o₁ are repeated, so that the two exits of a
 * triangle entered at corner c are simply at c + 1 and c + 2.
 */
export interface Corners {
  points: Points;
  opposite: Int32Array;
  pointAt: Int32Array;
}

export const TRIANGLE = 8;
export const POINT_SLOT = 5;

// No branches here: the corner is unpredictable, and a misprediction costs more than the whole step.
export const next = (corner: number): number => (corner & ~3) | ((0b001001 >> ((corner & 3) << 1)) & 3);
export const prev = (corner: number): number => (corner & ~3) | ((0b010010 >> ((corner & 3) << 1)) & 3);
/** `prev(corner)` if `isLeft`, otherwise `next(corner)`. */
export const turn = (corner: number, isLeft: boolean): number =>
  (corner & ~3) | (((0b001001 << Number(isLeft)) >> ((corner & 3) << 1)) & 3);
export const triangleOf = (corner: number): number => corner >> 3;
/** A corner's index in a table with four slots to a triangle. */
export const slotOf = (corner: number): number => ((corner >> 1) & ~3) | (corner & 3);
/** The index of the second copy of the corner's `opposite`. The third corner has no copy, and gives its own index. */
export const repeatOf = (corner: number): number => corner + ((0b001111 >> ((corner & 3) << 1)) & 3);

/** The corner on the other side of the faced edge, wall or not. */
export function across({ opposite }: Corners, corner: number): number {
  return opposite[corner] ^ (opposite[corner] >> 31);
}

/** The corner at the same point in the next triangle to the left. */
export const swing = (mesh: Corners, corner: number): number => next(across(mesh, next(corner)));

/** 1 if the point is on the corner's own side of the faced edge, -1 if beyond it, 0 if in line with it. */
export function sideOf({ points, pointAt }: Corners, corner: number, point: number): number {
  return points.orient(pointAt[next(corner)], pointAt[prev(corner)], point);
}

/**
 * Finds the triangle that contains a point, by a stochastic walk (Devillers, Pion and Teillaud, "Walking in a
 * Triangulation"). Returns one of its corners, or `~corner` if the point is on its boundary.
 */
export function locate(mesh: Corners, point: number, corner: number): number {
  let entrySide = sideOf(mesh, corner, point);
  if (entrySide < 0) corner = across(mesh, corner);
  for (let steps = 0; ; steps++, entrySide = 1) {
    // A fixed order of exits can circle for ever in a triangulation that is constrained, and so not Delaunay.
    const rightFirst = hash32(steps) & 1;
    const first = rightFirst ? next(corner) : prev(corner);
    const second = rightFirst ? prev(corner) : next(corner);
    const firstSide = sideOf(mesh, first, point);
    const secondSide = firstSide < 0 ? 0 : sideOf(mesh, second, point);
    if (firstSide < 0) corner = across(mesh, first);
    else if (secondSide < 0) corner = across(mesh, second);
    else return entrySide && firstSide && secondSide ? corner : ~corner;
  }
}

/** For a point on a triangle's boundary: the corner that faces its edge or, at a vertex, `~corner` of that vertex. */
export function contact(mesh: Corners, point: number, corner: number): number {
  while (sideOf(mesh, corner, point) !== 0) corner = next(corner);
  if (sideOf(mesh, next(corner), point) === 0) return ~prev(corner);
  return sideOf(mesh, prev(corner), point) === 0 ? ~next(corner) : corner;
}
