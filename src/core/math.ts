import { InputError } from './errors.js';

export const TAU = 2 * Math.PI;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export const clamp = (value: number, least: number, most: number): number =>
  value < least ? least : value > most ? most : value;

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

/** The remainder that is never negative. */
export const wrap = (value: number, period: number): number => value - Math.floor(value / period) * period;

/** 0 up to `from`, 1 from `to` on, and an S-curve between. */
export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** From the origin to the nearest point of the segment. */
export function squaredDistanceToSegment(ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const share = clamp(-(ax * dx + ay * dy) / (dx * dx + dy * dy || 1), 0, 1);
  const x = ax + share * dx;
  const y = ay + share * dy;
  return x * x + y * y;
}

/** The area of a polygon given as x0, y0, x1, y1… */
export function polygonArea(polygon: ArrayLike<number>): number {
  if (typeof polygon[0] === 'object') {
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

/** Where a ray from the origin meets the wall that runs from (x, y) along (alongX, alongY), as a share of the wall. */
export function hitShare(rayX: number, rayY: number, x: number, y: number, alongX: number, alongY: number): number {
  const share = (rayY * x - rayX * y) / (rayX * alongY - rayY * alongX);
  // Rounding can push the share past an end, or make it NaN on a wall that is almost edge-on.
  return share > 0 ? (share < 1 ? share : 1) : 0;
}

/** The item after this one, or the first if it is the last or not among them. */
export const nextIn = <T>(items: readonly T[], item: unknown): T =>
  items[(items.indexOf(item as T) + 1) % items.length];
