import { clamp } from '../math.js';
import type { Point } from './point.js';

/** From the origin to the nearest point of the segment. */
export function squaredDistanceToSegment(ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const t = clamp(-(ax * dx + ay * dy) / (dx * dx + dy * dy || 1), 0, 1);
  const x = ax + t * dx;
  const y = ay + t * dy;
  return x * x + y * y;
}

/** Between the segment from the origin to (x, y) and the one from a to b. */
export function squaredDistanceBetween(x: number, y: number, ax: number, ay: number, bx: number, by: number): number {
  const [dx, dy] = [bx - ax, by - ay];
  const separatesEnds = (x * ay - y * ax) * (x * by - y * bx) < 0;
  if (separatesEnds && (dy * ax - dx * ay) * (dy * (ax - x) - dx * (ay - y)) < 0) return 0;
  return Math.min(
    squaredDistanceToSegment(ax, ay, bx, by),
    squaredDistanceToSegment(ax - x, ay - y, bx - x, by - y),
    squaredDistanceToSegment(-ax, -ay, x - ax, y - ay),
    squaredDistanceToSegment(-bx, -by, x - bx, y - by),
  );
}

/** The t, from 0 to 1, at which a ray from the origin meets the segment (x, y) + t × (dx, dy). */
export function hitParameter(rayX: number, rayY: number, x: number, y: number, dx: number, dy: number): number {
  const t = (rayY * x - rayX * y) / (rayX * dy - rayY * dx);
  // Rounding can push t past an end, or make it NaN on a segment that is almost parallel to the ray.
  return t > 0 ? (t < 1 ? t : 1) : 0;
}

/** How far from a to b, from 0 to 1, the segment from c to d crosses. */
export function crossingOf(a: Point, b: Point, c: Point, d: Point): number | undefined {
  const side = (from: Point, to: Point, { x, y }: Point) =>
    Math.sign((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
  if (side(a, b, c) === side(a, b, d) || side(c, d, a) === side(c, d, b)) return undefined;
  return hitParameter(d.x - c.x, d.y - c.y, a.x - c.x, a.y - c.y, b.x - a.x, b.y - a.y);
}

/** Whether the bounds of the segment that starts at an index of x1, y1, x2, y2… overlap a box. */
export const segmentMeetsBox = (
  ends: ArrayLike<number>,
  at: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): boolean =>
  (ends[at] >= left || ends[at + 2] >= left) &&
  (ends[at] <= right || ends[at + 2] <= right) &&
  (ends[at + 1] >= top || ends[at + 3] >= top) &&
  (ends[at + 1] <= bottom || ends[at + 3] <= bottom);
