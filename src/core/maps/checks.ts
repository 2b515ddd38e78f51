import { InputError, inRange, quoted } from '../errors.js';
import type { Size } from '../geometry/index.js';
import { LIMITS, WALL_KINDS, checkGridSize, type Door, type WallKind, type Walls } from './map.js';
import { isOutline } from './outline.js';

/** What blocks light on a map, with every number usable. Only `cells` is not a copy. */
export interface CheckedWalls extends Size {
  /** Without those that only repeat the cells. */
  segments: Float64Array;
  cells: ArrayLike<number> | undefined;
  doors: Door[];
  walls: { kind: WallKind; segments: Float64Array }[];
}

export function checkedWalls(map: Walls): CheckedWalls {
  if (typeof map !== 'object' || !(map?.segments ?? map?.cells ?? map?.walls ?? map?.doors)) {
    throw new InputError('a map needs segments or cells; to read one from text, use parseMap');
  }
  const { width, height, segments = [], cells, doors = [], walls = [] } = map;
  checkMapSize(map);
  if (cells) checkCells(cells, Math.ceil(width), Math.ceil(height));
  if (!Array.isArray(doors) || !Array.isArray(walls)) throw new InputError("a map's doors and walls must be lists");
  return {
    width,
    height,
    cells,
    segments: checkedSegments(isOutline(map) ? [] : segments),
    doors: doors.map(checkedDoor),
    walls: walls.map((group) => ({ kind: checkedKind(group?.kind), segments: checkedSegments(group?.segments) })),
  };
}

function checkedDoor(door: Door, index: number): Door {
  const ends = [door?.from?.x, door?.from?.y, door?.to?.x, door?.to?.y];
  if (!ends.every(isCoordinate)) throw new InputError(`door ${index} needs a from and a to, each with an x and a y`);
  return {
    ...door,
    from: { x: ends[0], y: ends[1] },
    to: { x: ends[2], y: ends[3] },
    closed: Boolean(door.closed ?? true),
  };
}

export function checkedKind(kind: unknown = 'solid'): WallKind {
  if (WALL_KINDS.includes(kind as WallKind)) return kind as WallKind;
  throw new InputError(`a wall's kind must be one of ${WALL_KINDS.join(', ')}, not ${quoted(String(kind))}`);
}

const isCoordinate = (value: unknown): value is number =>
  typeof value === 'number' && Math.abs(value) <= LIMITS.coordinate;

export function checkMapSize({ width, height }: Size): void {
  inRange("the map's width", width, 1 / LIMITS.coordinate, LIMITS.coordinate);
  inRange("the map's height", height, 1 / LIMITS.coordinate, LIMITS.coordinate);
}

function checkCells(cells: ArrayLike<number>, columns: number, rows: number): void {
  checkGridSize(columns, rows);
  if (cells.length !== columns * rows || !/number|boolean/.test(typeof cells[0])) {
    throw new InputError(`cells must be one flat list of ${columns}x${rows} numbers`);
  }
}

/** Rows of four numbers, or a flat list of them, as a flat array in which every number is usable. */
export function checkedSegments(segments: ArrayLike<unknown>): Float64Array {
  if (typeof segments !== 'object' || !Number.isInteger(segments?.length)) {
    throw new InputError('segments must be a list of [x1, y1, x2, y2]');
  }
  const isFlat = typeof segments[0] === 'number';
  const count = isFlat ? Math.ceil(segments.length / 4) : segments.length;
  if (count > LIMITS.segments) {
    throw new InputError(`the map has ${count} segments; simplify it to at most ${LIMITS.segments}`);
  }
  const flat = new Float64Array(4 * count);
  for (let index = 0; index < flat.length; index++) {
    const row = segments[index >> 2] as ArrayLike<unknown> | null;
    const value = isFlat ? segments[index] : row?.length === 4 && row[index & 3];
    if (!isCoordinate(value)) {
      throw new InputError(`segment ${(index >> 2) + 1} must be four numbers, [x1, y1, x2, y2], each within ±1e12`);
    }
    flat[index] = value;
  }
  return flat;
}
