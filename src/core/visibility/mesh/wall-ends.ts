import { LIMITS } from '../../maps/index.js';
import { inZOrder } from './order.js';
import { FIRST_WALL_POINT, FRAME, Points, flushTiny } from './points.js';

/** A triangle around every wall that a map can be given, now or later. */
const FRAME_CORNERS = [-2, -2, 5, -2, -2, 5].map((times) => times * LIMITS.coordinate);

/**
 * Numbers the ends of all walls along a Z-order curve, so that what is close on the map is close in memory.
 * Wall w runs from point `ends[2w]` to `ends[2w + 1]`. Equal ends nearly always share a number.
 */
export function numberWallEnds(
  segments: ArrayLike<number>,
  outline: ArrayLike<number>,
): { points: Points; ends: Int32Array } {
  const { length } = segments;
  const coordinate = (index: number) => (index < length ? segments[index] : outline[index - length]);
  const ends = new Int32Array((length + outline.length) / 2);
  const order = inZOrder(ends.length, coordinate);

  // Pages that are never written cost no memory, so room for the worst case is free.
  const xy = new Float64Array(2 * (FIRST_WALL_POINT + ends.length));
  let count = FIRST_WALL_POINT;
  for (let rank = 0; rank < ends.length; rank++) {
    const end = order[2 * rank];
    const x = flushTiny(coordinate(2 * end));
    const y = flushTiny(coordinate(2 * end + 1));
    if (rank === 0 || x !== xy[2 * count - 2] || y !== xy[2 * count - 1]) {
      xy[2 * count] = x;
      xy[2 * count++ + 1] = y;
    }
    ends[end] = count - 1;
  }
  xy.set(FRAME_CORNERS, 2 * FRAME);
  return { points: new Points(xy, count), ends };
}
