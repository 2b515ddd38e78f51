import { InputError, checkedSwitch, inRange, shown } from '../errors.js';
import type { Point, Size } from '../geometry/index.js';
import { hash32 } from '../random.js';
import {
  LIMITS,
  WALL_KINDS,
  checkGridSize,
  type Door,
  type WallGroup,
  type WallKind,
  type WallType,
  type Walls,
} from './map.js';

/** Validates the parts of a map that block light. All are copied, except `cells`. */
export function checkedWalls(map: Walls) {
  if (typeof map !== 'object' || !(map?.segments ?? map?.cells ?? map?.walls ?? map?.doors ?? map?.solidCells)) {
    throw new InputError('a map needs segments or cells; to read one from text, use parseMap');
  }
  const { width, height, doors = [], walls = [], solidCells = [] } = map;
  checkMapSize(map);
  const [cells, segments] = [revived(map.cells), revived(map.segments ?? [])];
  if (cells) checkCells(cells, Math.ceil(width), Math.ceil(height));
  if (![doors, walls, solidCells].every(Array.isArray)) {
    throw new InputError("a map's doors, walls and solidCells must be lists");
  }
  return {
    width,
    height,
    cells,
    solidCells: Array.from(solidCells, (cell) => checkedCell(map, cell?.x, cell?.y)),
    segments: checkedSegments(cells && isOutline(segments, map) ? [] : segments),
    doors: Array.from(doors, checkedDoor),
    ...checkedGroups(walls, map.nextWallId),
  };
}

/** `JSON.stringify` writes a typed array as an object with the keys 0, 1, 2… This makes it a list again. */
export function revived<List>(list: List): List {
  if (typeof list !== 'object' || list === null || Symbol.iterator in list || 'length' in list) return list;
  const values = Object.values(list);
  return values.every((_, index) => index in list) ? (values as List) : list;
}

function isOutline(segments: ArrayLike<unknown>, map: Walls & { outlineChecksum?: number }): boolean {
  const outline = revived(map.outline);
  if (outline) {
    const isSame = (value: unknown, at: number) => value === outline[at];
    return segments === outline || (segments.length === outline.length && Array.from(segments).every(isSame));
  }
  // A map that was saved by 0.2 has a hash of its outline instead.
  if (map.outlineChecksum === undefined) return false;
  const add = (hash: number, value: unknown) => hash32(hash + 1024 * Number(value));
  return Array.from(segments).reduce(add, segments.length) === map.outlineChecksum;
}

function checkedGroups(groups: WallGroup[], nextWallId = 0) {
  const given = groups.flatMap((group) => (group?.id === undefined ? [] : [group.id]));
  if (
    ![...given, nextWallId].every((id) => Number.isSafeInteger(id) && id >= 0) ||
    new Set(given).size < given.length
  ) {
    throw new InputError('the ids of walls, and nextWallId, must be whole numbers from 0 up, with no id used twice');
  }
  let next = given.reduce((min, id) => Math.max(min, id + 1), 0);
  const walls = Array.from(groups, (group) => ({
    id: group?.id ?? next++,
    ...checkedType(group ?? {}),
    segments: checkedSegments(revived(group?.segments)),
  }));
  return { walls, nextWallId: Math.max(next, nextWallId) };
}

export function checkedCell({ width, height }: Size, x: number, y: number): Point {
  if (Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < width && y < height) return { x, y };
  const last = `${Math.ceil(width) - 1},${Math.ceil(height) - 1}`;
  throw new InputError(`a cell is two whole numbers from 0,0 to ${last}, not ${shown(x)},${shown(y)}`);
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

export function checkedType({ kind: given, passable }: WallType): WallType & { kind: WallKind } {
  const kind = WALL_KINDS.find((name) => name === (given ?? 'solid'));
  if (!kind) throw new InputError(`a wall's kind must be one of ${WALL_KINDS.join(', ')}, not ${shown(given)}`);
  if (!checkedSwitch('passable', passable ?? false)) return { kind };
  if (kind === 'window') throw new InputError('a passable window would stop nothing; drop one of the two');
  return { kind, passable: true };
}

export const isCoordinate = (value: unknown): value is number =>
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

const numberAt = (list: ArrayLike<unknown>, at: number): number => (typeof list[at] === 'number' ? list[at] : NaN);

/** Validates segments, given as rows of four numbers or a flat list. Reuses `spare` if it has the right length. */
export function checkedSegments(segments: ArrayLike<unknown>, spare?: Float64Array): Float64Array {
  if (typeof segments !== 'object' || !Number.isInteger(segments?.length)) {
    throw new InputError('segments must be a list of [x1, y1, x2, y2]');
  }
  const isFlat = typeof segments[0] === 'number';
  const count = isFlat ? Math.ceil(segments.length / 4) : segments.length;
  if (count > LIMITS.segments) {
    throw new InputError(`the map has ${count} segments; simplify it to at most ${LIMITS.segments}`);
  }
  const flat = spare?.length === 4 * count ? spare : new Float64Array(4 * count);
  for (let index = 0; index < flat.length; index++) {
    if (isFlat) flat[index] = numberAt(segments, index);
    else {
      const row = segments[index >> 2] as ArrayLike<unknown> | null;
      flat[index] = row?.length === 4 ? numberAt(row, index & 3) : NaN;
    }
    if (!(Math.abs(flat[index]) <= LIMITS.coordinate)) {
      throw new InputError(`segment ${(index >> 2) + 1} must be four numbers, [x1, y1, x2, y2], each within ±1e12`);
    }
  }
  return flat;
}
