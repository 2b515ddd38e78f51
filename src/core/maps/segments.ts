import { InputError, inRange } from '../errors.js';
import type { Size } from '../math.js';
import { LIMITS, checkGridSize, type Walls } from './map.js';
import { isOutline, outlineCells } from './outline.js';

/** Everything that blocks light, as one flat array of x1, y1, x2, y2. */
export function blockingSegments(walls: Walls): ArrayLike<number> {
  if (typeof walls !== 'object' || !(walls?.segments ?? walls?.cells)) {
    throw new InputError('a map needs segments or cells; to read one from text, use parseMap');
  }
  const { segments = [], cells, doors = [] } = walls;
  checkMapSize(walls);
  const parts = [
    cells ? checkedOutline(cells, walls) : [],
    cells && isOutline(segments) ? [] : checkedSegments(segments),
    checkedSegments(doors.filter(({ closed }) => closed).map(({ from, to }) => [from.x, from.y, to.x, to.y])),
  ].filter((part) => part.length > 0);
  if (parts.length === 1) return parts[0];
  const all = new Float64Array(parts.reduce((sum, part) => sum + part.length, 0));
  for (let index = 0, at = 0; index < parts.length; at += parts[index++].length) all.set(parts[index], at);
  return all;
}

export function checkMapSize({ width, height }: Size): void {
  inRange("the map's width", width, 1 / LIMITS.coordinate, LIMITS.coordinate);
  inRange("the map's height", height, 1 / LIMITS.coordinate, LIMITS.coordinate);
}

function checkedOutline(cells: ArrayLike<number>, { width, height }: Size): ArrayLike<number> {
  checkGridSize(width, height);
  if (cells.length !== width * height || width % 1 || height % 1 || !/number|boolean/.test(typeof cells[0])) {
    throw new InputError(`cells must be one flat list of ${width}x${height} numbers`);
  }
  return outlineCells(cells, width, height);
}

/** Rows of four numbers, or a flat list of them, as a flat array in which every number is usable. */
export function checkedSegments(segments: ArrayLike<unknown>): Float64Array {
  const isFlat = typeof segments[0] === 'number';
  const count = isFlat ? Math.ceil(segments.length / 4) : segments.length;
  if (count > LIMITS.segments) {
    throw new InputError(`the map has ${count} segments; simplify it to at most ${LIMITS.segments}`);
  }
  const flat = new Float64Array(4 * count);
  for (let index = 0; index < flat.length; index++) {
    const row = segments[index >> 2] as ArrayLike<unknown> | null;
    const value = isFlat ? segments[index] : row?.length === 4 && row[index & 3];
    if (typeof value !== 'number' || !(Math.abs(value) <= LIMITS.coordinate)) {
      throw new InputError(`segment ${(index >> 2) + 1} must be four numbers, [x1, y1, x2, y2], each within ±1e12`);
    }
    flat[index] = value;
  }
  return flat;
}
