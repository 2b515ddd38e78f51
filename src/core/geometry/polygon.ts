import { InputError } from '../errors.js';
import { clamp } from '../math.js';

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
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (let at = 0; at < polygon.length; at += 2) {
    left = Math.min(left, polygon[at]);
    top = Math.min(top, polygon[at + 1]);
    right = Math.max(right, polygon[at]);
    bottom = Math.max(bottom, polygon[at + 1]);
  }
  return [left, top, right, bottom];
}

/** Shrinks a box vertically to the extent of its intersection with a polygon. Undefined if they do not overlap. */
export function boundsWithin(polygon: ArrayLike<number>, box: Bounds): Bounds | undefined {
  const [left, top, right, bottom] = box;
  let first = Infinity;
  let last = -Infinity;
  // The intersection reaches the box's top or bottom if the left corner there is inside the polygon (even-odd rule).
  let hasTopCorner = false;
  let hasBottomCorner = false;
  for (let at = 0, before = polygon.length - 2; at < polygon.length; before = at, at += 2) {
    const ax = polygon[before];
    const ay = polygon[before + 1];
    const dx = polygon[at] - ax;
    const dy = polygon[at + 1] - ay;
    if (ay > top !== polygon[at + 1] > top && ax + ((top - ay) / dy) * dx < left) hasTopCorner = !hasTopCorner;
    if (ay > bottom !== polygon[at + 1] > bottom && ax + ((bottom - ay) / dy) * dx < left) {
      hasBottomCorner = !hasBottomCorner;
    }
    if (Math.max(ax, polygon[at]) < left || Math.min(ax, polygon[at]) > right) continue;
    const enters = dx === 0 ? ay : ay + dy * clamp((left - ax) / dx, 0, 1);
    const leaves = dx === 0 ? ay + dy : ay + dy * clamp((right - ax) / dx, 0, 1);
    if (Math.max(enters, leaves) < top || Math.min(enters, leaves) > bottom) continue;
    first = Math.min(first, enters, leaves);
    last = Math.max(last, enters, leaves);
  }
  first = hasTopCorner ? top : Math.max(first, top);
  last = hasBottomCorner ? bottom : Math.min(last, bottom);
  return first < last ? [left, first, right, last] : undefined;
}
