import { InputError } from '../errors.js';
import type { Point, Size } from '../geometry/index.js';

/** What blocks light. x runs right and y down from 0, and the edge of the map is a wall. */
export interface Walls extends Size {
  /** Solid walls. */
  segments?: Segments;
  /** Walls of any kind, in groups. */
  walls?: WallGroup[];
  /** The lowest id that `addWalls` may return, so that a removed group's id is not reused. */
  nextWallId?: number;
  /** One entry per cell, row by row. A non-zero cell is solid. */
  cells?: ArrayLike<number>;
  /** The column and row of each solid cell, on a map of segments. */
  solidCells?: Point[];
  /** Closed doors block sight and movement. */
  doors?: Door[];
  /**
   * The outline of `cells` when the map was read. While `segments` equals it, `segments` is ignored, so that you can
   * edit the cells. Otherwise both the segments and the cells block.
   */
  outline?: ArrayLike<number>;
}

/** Rows of `[x1, y1, x2, y2]`, or the same numbers in one flat array. */
export type Segments = ArrayLike<number> | readonly ArrayLike<number>[];

export const WALL_KINDS = ['solid', 'one-way', 'terrain', 'window'] as const;
/**
 * How a wall blocks sight:
 * - `solid` always blocks it.
 * - `one-way` blocks only a light at (x, y) for which (x2 − x1)(y − y1) − (y2 − y1)(x − x1) > 0. You can see into a
 *   ring that is drawn clockwise on the screen, but not out of it.
 * - `terrain` blocks sight that has already crossed another terrain wall. Two coincident walls count as two.
 * - `window` never blocks it.
 *
 * Every kind stops bodies from both sides, unless it is `passable`.
 */
export type WallKind = (typeof WALL_KINDS)[number];

/** What a wall stops. */
export interface WallType {
  /** `solid` by default. */
  kind?: WallKind;
  /** Lets bodies through, like a curtain. A window cannot be passable. */
  passable?: boolean;
}

export interface WallGroup extends WallType {
  /** For `moveWalls` and `removeWalls`. Groups without one are numbered in order, after the highest id or from 0. */
  id?: number;
  segments: Segments;
}

export interface Door {
  from: Point;
  to: Point;
  /** A door in a map that omits this is closed. */
  closed: boolean;
  /** Walks and paths never open a locked door, but `setDoor` can. */
  locked?: boolean;
  /** While it is closed, players see it as a wall. */
  secret?: boolean;
  /** While it is closed, the whole cell that it stands in is solid. */
  fillsCell?: boolean;
}

/** A light that a map file places. */
export interface MapLight extends Point {
  /** 0xRRGGBB. */
  color?: number;
  range?: number;
  /** A cone, in radians. */
  direction?: number;
  fov?: number;
  intensity?: number;
  /** False lets it shine through walls. */
  shadows?: boolean;
}

export const DIALECTS = [
  'plain',
  'digits',
  'tiled',
  'sokoban',
  'movingai',
  'segments',
  'uvtt',
  'cub',
  'des',
  'tmx',
  'ldtk',
  'foundry',
  'image',
] as const;
export type Dialect = (typeof DIALECTS)[number];

/** What `parseMap` returns. It is plain data, and survives `structuredClone` and `parseMap(JSON.stringify(map))`. */
export interface WallMap extends Walls {
  /** The format of the file. */
  dialect: Dialect;
  /** x1, y1, x2, y2 of each wall. For a map of cells, their outlines as they were read. */
  segments: ArrayLike<number>;
  /** 1 for a wall and 0 for floor. Absent when the walls are free segments. */
  cells?: Uint8Array;
  /** Whether it is divided into squares of one unit, as every map of cells is. */
  gridded: boolean;
  doors: Door[];
  lights: MapLight[];
  /** The centre of the `@` cell. */
  player?: Point;
  /** The centres of the `^` cells. */
  fires?: Point[];
  /** The light everywhere, as 0xRRGGBB. */
  ambient?: number;
  /** A PNG, WebP or JPEG file that covers the map, and whether the map's lights are painted into it already. */
  art?: { base64: string; isLit: boolean };
  /** Descriptions of anything in the file that was skipped. Absent if nothing was. */
  passedOver?: string[];
  /** Descriptions of the skipped things that may be walls, which are worth a warning. Absent if there are none. */
  possibleWalls?: string[];
}

export const LIMITS = {
  cells: 25_000_000,
  cellsPerSide: 65_535,
  lines: 500_000, // Of a text map, blank ones included
  runLengthCells: 2_000_000, // That Sokoban run lengths expand to
  segments: 4_000_000,
  cellWalls: 8_000_000, // Straight runs between solid and open cells
  marks: 250_000, // Doors in a text or Tiled map, or fires
  sceneLights: 10_000,
  intGridValues: 1000, // Distinct values in an LDtk layer
  jsonValues: 30_000_000,
  jsonContainers: 4_500_000, // Lists and objects
  jsonObjects: 2_000_000,
  jsonNames: 100_000, // Distinct keys
  jsonStrings: 4_000_000,
  jsonDepth: 256,
  tiles: 100_000_000,
  xmlElements: 1_000_000,
  nesting: 64, // Groups within groups
  crossings: 2_000_000, // Estimated from a sample first, so up to four times this may be refused only when counted
  coordinate: 1e12,
  fileBytes: 256 * 2 ** 20,
};

export function checkGridSize(width: number, height: number): void {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new InputError(`the map is ${width}x${height} cells; give it a whole number of them each way`);
  }
  if (width * height <= LIMITS.cells && Math.max(width, height) <= LIMITS.cellsPerSide) return;
  throw new InputError(
    `the map is ${width}x${height} cells; crop it to at most ${LIMITS.cells} cells and ${LIMITS.cellsPerSide} a side`,
  );
}
