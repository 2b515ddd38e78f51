import { clamp } from '../../math.js';
import type { BurnerSetup } from '../styles/style.js';

/** The approximate number of air cells in one flame height. */
const CELLS_PER_REACH = 34;

/** A range of nodes, cells or pixels. `right` and `bottom` are exclusive. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/**
 * The coarse grid of the air, over the fine grid of the fuel. Its nodes are the corners of square cells of pixels. The
 * cells end at the picture's bottom edge, and may overhang its top and its right. Ghost nodes (g) surround them.
 *
 *     g   g   g   g   g
 *     g   o───o───o   g
 *         │cell   │
 *     g   o───o───o   g     ← the floor
 *     g   g   g   g   g
 */
export class Lattice {
  /** The side of a cell, in pixels. */
  readonly cell: number;
  /** Counted in cells. There is one more column and one more row of nodes. */
  readonly columns: number;
  readonly rows: number;
  readonly stride: number;
  readonly length: number;
  /** The row of pixels at the top of the first cells. It is 0 or negative. */
  readonly top: number;
  /** The height of the flames, in cells. */
  readonly reach: number;
  /** Whether the grid is periodic in x, so that the last column of nodes duplicates the first. */
  readonly wraps: boolean;

  constructor({ width, height, fuel }: BurnerSetup) {
    const ideal = fuel.reach / CELLS_PER_REACH;
    // Cells of two pixels cost twice as much as cells of three, so only the lowest flames get them.
    this.cell = Math.max(ideal < 2 ? 2 : 3, Math.round(ideal));
    this.columns = Math.ceil(width / this.cell);
    this.rows = Math.ceil(height / this.cell);
    this.stride = this.columns + 3;
    this.length = this.stride * (this.rows + 3);
    this.top = height - this.rows * this.cell;
    this.reach = fuel.reach / this.cell;
    this.wraps = fuel.wraps;
  }

  /** The index of a node, which is also that of the cell below and to the right of it. */
  indexOf(column: number, row: number): number {
    return (Math.imul(row + 1, this.stride) + column + 1) | 0;
  }

  /** Evaluates a function at each node's position in pixels. */
  map(valueAt: (x: number, y: number) => number): Float32Array {
    const values = new Float32Array(this.length);
    for (let row = 0; row <= this.rows; row++) {
      for (let column = 0; column <= this.columns; column++) {
        values[this.indexOf(column, row)] = valueAt(column * this.cell, this.top + row * this.cell);
      }
    }
    return values;
  }

  /** Interpolates bilinearly at a position in cells. */
  sample(values: Float32Array, column: number, row: number): number {
    const x = clamp(column, 0, this.columns);
    const y = clamp(row, 0, this.rows);
    return bilinear(values, this.indexOf(x | 0, y | 0), this.stride, x - (x | 0), y - (y | 0));
  }

  /** If the grid wraps, copies each side's values to the ghost nodes beyond the opposite side. */
  wrapSides(values: Float32Array): void {
    const { columns, stride } = this;
    for (let at = 1; this.wraps && at < values.length; at += stride) {
      values[at - 1] = values[at + columns - 1];
      values[at + columns] = values[at];
      values[at + columns + 1] = values[at + 1];
    }
  }
}

export function bilinear(values: Float32Array, at: number, stride: number, across: number, down: number): number {
  const below = (at + stride) | 0;
  const upper = values[at] + (values[(at + 1) | 0] - values[at]) * across;
  const lower = values[below] + (values[(below + 1) | 0] - values[below]) * across;
  return upper + (lower - upper) * down;
}
