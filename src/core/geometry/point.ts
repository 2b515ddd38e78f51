import { InputError } from '../errors.js';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Whether a point lies on a map of this size, its edge included. */
export const isWithin = ({ x, y }: Point, { width, height }: Size): boolean =>
  x >= 0 && y >= 0 && x <= width && y <= height;

export function checkPoint<Checked extends Point>(name: string, point: Checked): Checked {
  if (point && Number.isFinite(point.x) && Number.isFinite(point.y)) return point;
  throw new InputError(`${name} needs numbers for x and y, as in { x: 3, y: 2 }`);
}

export const distanceBetween = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
