import { InputError } from '../errors.js';
import type { Viewer } from '../light/index.js';
import { checkGridSize } from '../maps/index.js';
import type { Visibility } from '../visibility/index.js';

/** A value for each cell of a map, row by row. */
export interface Grid<Values> {
  columns: number;
  rows: number;
  values: Values;
}

/** Which floor cells have their centres lit. */
export interface LitFloor extends Grid<Uint8Array> {
  floor: number;
  unlit: number;
  /** The share of the floor cells that are lit. */
  coverage: number;
}

export const CELL = { solid: 0, unlit: 1, lit: 2 };

/** Every cell whose centre is on the map and not solid starts unlit. */
export function floorOf(visibility: Visibility, most = Infinity): Grid<Uint8Array> {
  const [columns, rows] = [Math.ceil(visibility.width), Math.ceil(visibility.height)];
  if (columns * rows > most) {
    throw new InputError(`the map has ${columns}x${rows} cells, and this takes ${most} at most; use a part of it`);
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

/** What some lights reach together. Its memory is that of the map, however many they are. */
export function litFloorOf(visibility: Visibility, lights: Viewer[]): LitFloor {
  const { columns, rows, values } = floorOf(visibility);
  const cells = new Int32Array(2 * values.length);
  for (const { x, y, range, direction, fov } of lights) {
    const count = visibility.visibleCellsInto(cells, x, y, { range, direction, fov });
    for (let at = 0; at < 2 * count; at += 2) values[cells[at + 1] * columns + cells[at]] = CELL.lit;
  }
  const counts = [0, 0, 0];
  for (let cell = 0; cell < values.length; cell++) counts[values[cell]]++;
  const floor = counts[CELL.unlit] + counts[CELL.lit];
  return { columns, rows, values, floor, unlit: counts[CELL.unlit], coverage: floor ? counts[CELL.lit] / floor : 1 };
}
