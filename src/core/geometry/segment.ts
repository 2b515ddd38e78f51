import { clamp } from '../math.js';
import type { Point } from './point.js';

/** The squared distance from the origin to the nearest point of the segment. */
export function squaredDistanceToSegment(ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const t = clamp(-(ax * dx + ay * dy) / (dx * dx + dy * dy || 1), 0, 1);
  const x = ax + t * dx;
  const y = ay + t * dy;
  return x * x + y * y;
}

export function nearestOnSegment({ x, y }: Point, a: Point, b: Point): Point {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const t = clamp(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return { x: a.x + t * dx, y: a.y + t * dy };
}

/**
 * Whether the segment from index `a` to index `b` of `xy` comes within `reach` of the segment `from`–`to`. It uses no
 * helper functions, because V8 boxes a float argument to a function that it does not inline.
 */
export function areSegmentsNear(
  xy: ArrayLike<number>,
  a: number,
  b: number,
  from: Point,
  to: Point,
  reach: number,
): boolean {
  // Each end of one segment is measured against the other segment, and then the two change roles.
  let ax = xy[a];
  let ay = xy[a + 1];
  let bx = xy[b];
  let by = xy[b + 1];
  let { x: cx, y: cy } = from;
  let { x: dx, y: dy } = to;
  let separations = 0;
  for (let role = 0; role < 2; role++) {
    const alongX = bx - ax;
    const alongY = by - ay;
    const squared = alongX * alongX + alongY * alongY;
    let sides = 1;
    for (let end = 0; end < 2; end++) {
      const x = (end === 0 ? cx : dx) - ax;
      const y = (end === 0 ? cy : dy) - ay;
      const dot = x * alongX + y * alongY;
      const t = dot <= 0 ? 0 : dot >= squared ? 1 : dot / squared;
      if ((x - t * alongX) ** 2 + (y - t * alongY) ** 2 < reach * reach) return true;
      sides *= alongX * y - alongY * x;
    }
    if (sides < 0) separations++;
    const [lastX, lastY] = [ax, ay];
    ax = cx;
    ay = cy;
    cx = lastX;
    cy = lastY;
    const [otherX, otherY] = [bx, by];
    bx = dx;
    by = dy;
    dx = otherX;
    dy = otherY;
  }
  // Segments that continue each other can seem to cross through rounding, but their bounds do not overlap.
  return (
    separations === 2 &&
    Math.abs(ax + bx - cx - dx) <= Math.abs(ax - bx) + Math.abs(cx - dx) &&
    Math.abs(ay + by - cy - dy) <= Math.abs(ay - by) + Math.abs(cy - dy)
  );
}

/** The t, from 0 to 1, at which a ray from the origin meets the segment (x, y) + t × (dx, dy). */
export function hitParameter(rayX: number, rayY: number, x: number, y: number, dx: number, dy: number): number {
  const t = (rayY * x - rayX * y) / (rayX * dy - rayY * dx);
  // Rounding can push t past an end, or make it NaN on a segment that is almost parallel to the ray.
  return t > 0 ? (t < 1 ? t : 1) : 0;
}

/** Where segment cd crosses segment ab, as a fraction of the way from a to b. Undefined if they do not cross. */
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

/** The length of the polyline x0, y0, x1, y1… */
export function lengthOfPath(path: ArrayLike<number>): number {
  let length = 0;
  for (let at = 2; at < path.length; at += 2) {
    length += Math.sqrt((path[at] - path[at - 2]) ** 2 + (path[at + 1] - path[at - 1]) ** 2);
  }
  return length;
}
