import { InputError } from '../errors.js';
import type { Point } from '../geometry/index.js';
import { LIMITS } from './map.js';

// Checked reads from parsed JSON. `path` names the value in a message.

export type Fields = Partial<Record<string, unknown>>;

export const wrong = (path: string, kind: string) =>
  new InputError(`${path} in the map must be ${kind}; fix it or export it again`);

export function fields(value: unknown, path: string): Fields {
  if (typeof value === 'object' && value !== null) return value;
  throw wrong(path, 'an object');
}

export function list(value: unknown, path: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw wrong(path, 'a list');
}

export function number(value: unknown, path: string): number {
  if (typeof value === 'number' && Math.abs(value) <= LIMITS.coordinate) return value;
  throw wrong(path, 'a number, without quotes');
}

export function point(value: unknown, path: string): Point {
  const { x, y } = fields(value, path);
  return { x: number(x, `the x of ${path}`), y: number(y, `the y of ${path}`) };
}

/** Reads each item of an optional list. */
export const each = <T>(value: unknown, path: string, read: (item: Fields, path: string) => T): T[] =>
  list(value ?? [], path).map((item, index) => read(fields(item, `${path}[${index}]`), `${path}[${index}]`));

/** An optional number. Negative values become 0. */
export const amount = (value: unknown, path: string): number | undefined =>
  value === undefined || value === null ? undefined : Math.max(0, number(value, path));

export function flag(value: unknown, path: string, otherwise: boolean): boolean {
  if (typeof (value ?? otherwise) === 'boolean') return (value ?? otherwise) as boolean;
  throw wrong(path, 'true or false');
}
