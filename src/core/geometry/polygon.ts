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

export type Bounds = [left: number, top: number, right: number, bottom: number];

export function boundsOf(polygon: ArrayLike<number>): Bounds {
  const bounds: Bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < polygon.length; at++) {
    bounds[at & 1] = Math.min(bounds[at & 1], polygon[at]);
    bounds[2 + (at & 1)] = Math.max(bounds[2 + (at & 1)], polygon[at]);
  }
  return bounds;
}
