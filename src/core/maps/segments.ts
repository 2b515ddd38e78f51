import { InputError, inRange } from '../errors.js';
import { LIMITS, checkGridSize, type Walls } from './map.js';
import { outlineCells } from './outline.js';

/** The walls as one flat array of x1, y1, x2, y2, with every number known to be usable. */
export function checkedSegments({ width, height, segments, cells }: Walls): ArrayLike<number> {
  inRange("the map's width", width, 1 / LIMITS.coordinate, LIMITS.coordinate);
  inRange("the map's height", height, 1 / LIMITS.coordinate, LIMITS.coordinate);
  if (cells) {
    checkGridSize(width, height);
    if (cells.length !== width * height || width % 1 || height % 1) {
      throw new InputError(`cells must hold ${width}x${height} entries, not ${cells.length}`);
    }
    if (!segments) return outlineCells(cells, width, height);
    if (segments instanceof Uint16Array) return segments;
  }
  if (!segments) throw new InputError('a map needs segments or cells');

  const isFlat = typeof segments[0] === 'number';
  const count = isFlat ? Math.ceil(segments.length / 4) : segments.length;
  checkSegmentCount(count);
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

export function checkSegmentCount(count: number): void {
  if (count <= LIMITS.segments) return;
  throw new InputError(`the map has ${count} segments; simplify it to at most ${LIMITS.segments}`);
}
