import { InputError } from '../errors.js';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export function checkPoint<Checked extends Point>(name: string, point: Checked): Checked {
  if (point && Number.isFinite(point.x) && Number.isFinite(point.y)) return point;
  throw new InputError(`${name} needs numbers for x and y, as in { x: 3, y: 2 }`);
}
