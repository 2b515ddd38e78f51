import { LIMITS } from '../maps/map.js';
import type { Size } from '../math.js';

/** Which cells are solid. A map that is too large for a grid keeps a list of them. */
export class SolidCells {
  readonly columns: number;
  readonly rows: number;
  /** Not 0 for each solid cell, row by row. Undefined while a map of segments has none. */
  grid: Uint8Array | undefined;
  readonly scattered = new Map<string, [number, number]>();

  constructor({ width, height }: Size, cells: ArrayLike<number> | undefined) {
    this.columns = Math.ceil(width);
    this.rows = Math.ceil(height);
    if (!cells) return;
    const grid = (this.grid = new Uint8Array(cells.length));
    if (cells instanceof Uint8Array) grid.set(cells);
    else for (let cell = 0; cell < grid.length; cell++) grid[cell] = cells[cell] ? 1 : 0;
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.columns && y < this.rows;
  }

  has(x: number, y: number): boolean {
    if (!this.contains(x, y)) return false;
    return this.grid
      ? this.grid[y * this.columns + x] !== 0
      : this.scattered.size > 0 && this.scattered.has(`${x},${y}`);
  }

  set(x: number, y: number, isSolid: boolean): void {
    const { columns, rows } = this;
    if (columns * rows <= LIMITS.cells && Math.max(columns, rows) <= LIMITS.cellsPerSide) {
      (this.grid ??= new Uint8Array(columns * rows))[y * columns + x] = Number(isSolid);
    } else if (isSolid) this.scattered.set(`${x},${y}`, [x, y]);
    else this.scattered.delete(`${x},${y}`);
  }
}
