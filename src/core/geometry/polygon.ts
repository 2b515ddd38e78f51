import { InputError } from '../errors.js';
import { mix } from '../math.js';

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

/** The part of a polygon within a box, by Sutherland and Hodgman. Separate pieces are joined along the box's sides. */
export function clipToBox(polygon: number[], box: Bounds): number[] {
  return box.reduce((points, limit, side) => {
    const [axis, sign] = [side & 1, side < 2 ? 1 : -1];
    const kept: number[] = [];
    for (let at = 0, before = points.length - 2; at < points.length; before = at, at += 2) {
      const [from, to] = [sign * (points[before + axis] - limit), sign * (points[at + axis] - limit)];
      if (from < 0 !== to < 0) {
        const share = from / (from - to);
        kept.push(mix(points[before], points[at], share), mix(points[before + 1], points[at + 1], share));
      }
      if (to >= 0) kept.push(points[at], points[at + 1]);
    }
    return kept;
  }, polygon);
}
