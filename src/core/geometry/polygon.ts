import { InputError } from '../errors.js';

/** The area of a polygon given as x0, y0, x1, y1… */
export function polygonArea(polygon: ArrayLike<number>): number {
  if (typeof polygon !== 'object' || polygon?.length === undefined || typeof (polygon[0] ?? 0) !== 'number') {
    throw new InputError('a polygon is a flat list of numbers; call .flat() on pairs');
  }
  let twice = 0;
  for (let i = 2; i + 2 < polygon.length; i += 2) {
    twice +=
      (polygon[i] - polygon[0]) * (polygon[i + 3] - polygon[1]) -
      (polygon[i + 1] - polygon[1]) * (polygon[i + 2] - polygon[0]);
  }
  return Math.abs(twice / 2);
}

/** A polygon's left, top, right and bottom. */
export function boundsOf(polygon: number[]): number[] {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  polygon.forEach((value, at) => {
    bounds[at & 1] = Math.min(bounds[at & 1], value);
    bounds[2 + (at & 1)] = Math.max(bounds[2 + (at & 1)], value);
  });
  return bounds;
}

/** Whether a point is inside the polygon, or within rounding of its edge. */
export function polygonContains(polygon: ArrayLike<number>, x: number, y: number): boolean {
  let isInside = false;
  for (let at = 0, before = polygon.length - 2; at < polygon.length; before = at, at += 2) {
    const [ax, ay, bx, by] = [polygon[before] - x, polygon[before + 1] - y, polygon[at] - x, polygon[at + 1] - y];
    const cross = ax * by - ay * bx;
    if (Math.abs(cross) <= -1e-7 * (ax * bx + ay * by)) return true;
    if (ay > 0 !== by > 0 && cross > 0 === by > ay) isInside = !isInside;
  }
  return isInside;
}
