import { orient2d } from 'robust-predicates';
import { InputError } from '../../errors.js';
import { LIMITS } from '../../maps/index.js';
import { Random } from '../../random.js';

export const tooManyCrossings = (): InputError =>
  new InputError(`the walls cross each other more than ${LIMITS.crossings} times; simplify the map or split it`);

/** Estimates the number of crossings from random pairs of walls, to reject a map far over the limit quickly. */
export function checkCrossings(segments: ArrayLike<number>): void {
  const HITS_AT_LIMIT = 8;
  const walls = segments.length / 4;
  if ((walls * walls) / 2 < LIMITS.crossings) return;
  const samples = Math.min(((walls * walls) / 2 / LIMITS.crossings) * HITS_AT_LIMIT, 4 * walls);
  const side = (wall: number, end: number) =>
    orient2d(
      segments[wall],
      segments[wall + 1],
      segments[wall + 2],
      segments[wall + 3],
      segments[end],
      segments[end + 1],
    );
  const straddles = (a: number, b: number) => side(a, b) * side(a, b + 2) < 0;
  const random = new Random(0);
  for (let sample = 0, hits = 0; sample < samples; sample++) {
    const a = 4 * Math.floor(random.next() * walls);
    const b = 4 * Math.floor(random.next() * walls);
    if (straddles(a, b) && straddles(b, a) && ++hits > 4 * HITS_AT_LIMIT) throw tooManyCrossings();
  }
}
