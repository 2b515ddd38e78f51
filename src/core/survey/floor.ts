import { InputError, checkOptions } from '../errors.js';
import { checkPoint, type Point } from '../geometry/index.js';
import { checkLights, occludersOf, viewOf, type Light } from '../light/index.js';
import { checkGridSize } from '../maps/index.js';
import { clamp } from '../math.js';
import { ReachableFloor } from '../paths/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';

/** A value for each cell of a map, row by row. */
export interface Grid<Values> {
  columns: number;
  rows: number;
  values: Values;
}

/** Which floor cells have lit centres. A value is 0 for a cell that is not floor, 1 for unlit and 2 for lit. */
export interface LitFloor extends Grid<Uint8Array> {
  /** The number of floor cells. */
  floor: number;
  /** The number of unlit floor cells. */
  unlit: number;
  /** The fraction of the floor cells that are lit. */
  coverage: number;
}

export const CELL = { solid: 0, unlit: 1, lit: 2 };

export interface FloorOptions {
  /**
   * Points known to be on the floor, such as the viewers and the map's lights. On a map of segments, the floor is
   * whatever can be reached from these, the doors and the lights. A map of cells needs none.
   */
  from?: Point[];
}

/** Returns a grid that marks as unlit every cell whose centre is on the map and not solid. */
export function openCellsOf(visibility: Visibility, maxCells = Infinity): Grid<Uint8Array> {
  checkVisibility('a survey', visibility);
  const [columns, rows] = [Math.ceil(visibility.width), Math.ceil(visibility.height)];
  if (columns * rows > maxCells) {
    throw new InputError(`the map has ${columns}x${rows} cells, and this takes ${maxCells} at most; use a part of it`);
  }
  checkGridSize(columns, rows);
  const values = new Uint8Array(columns * rows);
  for (let y = 0; y + 0.5 <= visibility.height; y++) {
    for (let x = 0; x + 0.5 <= visibility.width; x++) {
      if (!visibility.isSolid(x, y)) values[y * columns + x] = CELL.unlit;
    }
  }
  return { columns, rows, values };
}

/** Like `openCellsOf`, but on a map of segments, unreachable cells are marked solid. */
export function floorOf(
  visibility: Visibility,
  lights: Light[],
  from: Point[] = [],
  maxCells?: number,
): Grid<Uint8Array> {
  checkLights('lights', lights);
  if (!Array.isArray(from)) throw new InputError('from must be a list, as in [{ x: 3, y: 2 }]');
  for (const place of from) checkPoint('each place in from', place);
  const grid = openCellsOf(visibility, maxCells);
  if (visibility.isGrid) return grid;
  const { columns, values } = grid;
  const floor = new ReachableFloor(visibility, [...lights, ...from]);
  for (let cell = 0; cell < values.length; cell++) {
    if (!floor.has((cell % columns) + 0.5, Math.floor(cell / columns) + 0.5)) values[cell] = CELL.solid;
  }
  return grid;
}

/** Finds which floor cells the lights reach. Memory use depends on the map's size, and not on the number of lights. */
export function litFloorOf(visibility: Visibility, lights: Light[], options: FloorOptions = {}): LitFloor {
  checkOptions('litFloorOf', options, ['from']);
  const { columns, rows, values } = markLit(floorOf(visibility, lights, options.from), visibility, lights);
  const counts = [0, 0, 0];
  for (let cell = 0; cell < values.length; cell++) counts[values[cell]]++;
  const floor = counts[CELL.unlit] + counts[CELL.lit];
  return { columns, rows, values, floor, unlit: counts[CELL.unlit], coverage: floor ? counts[CELL.lit] / floor : 1 };
}

/** Marks the unlit cells that the lights reach, and returns the same grid. */
export function markLit(grid: Grid<Uint8Array>, visibility: Visibility, lights: Light[]): Grid<Uint8Array> {
  const { columns, rows, values } = grid;
  const cells = new Int32Array(2 * values.length);
  for (const light of lights) {
    const [{ x, y }, occluders] = [light, occludersOf(light, visibility)];
    const count = occluders.visibleCellsInto(cells, x, y, viewOf(light));
    // A cone always lists its own cell, whose centre may be behind it.
    const [column, row] = [clamp(Math.floor(x), 0, columns - 1), clamp(Math.floor(y), 0, rows - 1)];
    const behind = occluders.canSee(x, y, column + 0.5, row + 0.5, light) ? -1 : row * columns + column;
    for (let at = 0; at < 2 * count; at += 2) {
      const cell = cells[at + 1] * columns + cells[at];
      if (values[cell] === CELL.unlit && cell !== behind) values[cell] = CELL.lit;
    }
  }
  return grid;
}
