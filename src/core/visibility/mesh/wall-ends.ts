import type { Size } from '../../math.js';
import { alongCurve } from './order.js';
import { FIRST_WALL_POINT, FRAME, Points, flushTiny } from './points.js';

/** The four sides of the map come first among the walls, each running with the map on its left. */
export const BOUND_ENDS = 8;

/**
 * Numbers the ends of all walls along a Z-order curve, so that what is close on the map is close in memory.
 * Wall w runs from point `ends[2w]` to `ends[2w + 1]`. Equal ends nearly always share a number.
 */
export function numberWallEnds(
  { width, height }: Size,
  segments: ArrayLike<number>,
): { points: Points; ends: Int32Array } {
  const bounds = [0, 0, width, 0, width, 0, width, height, width, height, 0, height, 0, height, 0, 0];
  const coordinate = (index: number) => (index < bounds.length ? bounds[index] : segments[index - bounds.length]);
  const ends = new Int32Array(BOUND_ENDS + segments.length / 2);
  const order = alongCurve(ends.length, coordinate);

  // Pages that are never written cost no memory, so room for the worst case is free.
  const xy = new Float64Array(2 * (FIRST_WALL_POINT + ends.length));
  let count = FIRST_WALL_POINT;
  let reach = 0;
  for (let rank = 0; rank < ends.length; rank++) {
    const end = order[2 * rank];
    const x = flushTiny(coordinate(2 * end));
    const y = flushTiny(coordinate(2 * end + 1));
    if (rank === 0 || x !== xy[2 * count - 2] || y !== xy[2 * count - 1]) {
      xy[2 * count] = x;
      xy[2 * count++ + 1] = y;
      reach = Math.max(reach, Math.abs(x), Math.abs(y));
    }
    ends[end] = count - 1;
  }
  xy.set([-2 * reach, -2 * reach, 5 * reach, -2 * reach, -2 * reach, 5 * reach], 2 * FRAME);
  return { points: new Points(xy.subarray(0, 2 * count)), ends };
}
