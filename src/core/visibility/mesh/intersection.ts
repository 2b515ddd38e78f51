import { divide, meet, toRational } from './rational.js';

/** Sets a point to where line ab meets line cd, to within its last two bits. */
export function roundedIntersection(xy: Float64Array, point: number, a: number, b: number, c: number, d: number): void {
  if (intersectsInDoubles(xy, point, a, b, c, d) || intersectsInDoubles(xy, point, c, d, a, b)) return;
  const exact = (end: number) => toRational(xy[2 * end], xy[2 * end + 1]);
  const { x, y, w } = meet(exact(a), exact(b), exact(c), exact(d));
  xy[2 * point] = divide(x, w);
  xy[2 * point + 1] = divide(y, w);
}

/** Intersects in floating point. Returns whether the error is small enough, as for a short wall far from the origin. */
function intersectsInDoubles(xy: Float64Array, point: number, a: number, b: number, c: number, d: number): boolean {
  const alongX = xy[2 * b] - xy[2 * a];
  const alongY = xy[2 * b + 1] - xy[2 * a + 1];
  const otherX = xy[2 * d] - xy[2 * c];
  const otherY = xy[2 * d + 1] - xy[2 * c + 1];
  const toX = xy[2 * c] - xy[2 * a];
  const toY = xy[2 * c + 1] - xy[2 * a + 1];
  const determinant = alongX * otherY - alongY * otherX;
  const t = (toX * otherY - toY * otherX) / determinant;
  const x = (xy[2 * point] = xy[2 * a] + t * alongX);
  const y = (xy[2 * point + 1] = xy[2 * a + 1] + t * alongY);

  const reachX = Math.abs(t * alongX);
  const reachY = Math.abs(t * alongY);
  const terms = (Math.abs(toX) + reachX) * Math.abs(otherY) + (Math.abs(toY) + reachY) * Math.abs(otherX);
  const errorInLastBits =
    (4 * terms * (Math.abs(alongX) + Math.abs(alongY))) / Math.abs(determinant) + 3 * (reachX + reachY);
  return errorInLastBits < 2 * (Math.abs(x) + Math.abs(y));
}
