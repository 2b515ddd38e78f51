import type { Point, Size } from '../geometry/index.js';
import { LIMITS } from '../maps/index.js';

/** Which cells are solid. */
export class SolidCells {
  readonly columns: number;
  readonly rows: number;
  /** Not 0 for each solid cell, row by row. Undefined while a map of segments has none. */
  grid: Uint8Array | undefined;
  /** The grid with a bit for each cell, made when it is first searched. */
  private bits: Int32Array | undefined;
  /** The solid cells of a map that is too large for a grid. */
  readonly scattered = new Map<string, Point>();

  /** The number of solid cells on a map of segments, whose grid is freed at 0. Infinity on a grid map. */
  private count: number;

  constructor({ width, height }: Size, cells: ArrayLike<number> | undefined) {
    this.columns = Math.ceil(width);
    this.rows = Math.ceil(height);
    this.count = cells ? Infinity : 0;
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

  /** The column and row of each solid cell, row by row. */
  list(): Point[] {
    const { grid, columns } = this;
    const cells = Array.from(this.scattered.values(), (cell) => ({ ...cell })).sort((a, b) => a.y - b.y || a.x - b.x);
    grid?.forEach((solid, at) => solid && cells.push({ x: at % columns, y: Math.floor(at / columns) }));
    return cells;
  }

  /** Of the cells that meet at a point, the solid one that a heading points into, or else any that is solid. */
  touching({ x, y }: Point, heading: Point): Point | undefined {
    const tolerance = 2 ** -40 * (1 + x + y);
    const aheadX = heading.x < 0 ? -tolerance : tolerance;
    const aheadY = heading.y < 0 ? -tolerance : tolerance;
    for (let quarter = 0; quarter < 4; quarter++) {
      const column = Math.floor(quarter & 1 ? x - aheadX : x + aheadX);
      const row = Math.floor(quarter & 2 ? y - aheadY : y + aheadY);
      if (this.has(column, row)) return { x: column, y: row };
    }
    return undefined;
  }

  /** The first column from `first` to `last` whose solidity equals `isSolid`, or `last + 1` if there is none. */
  nextIn(row: number, first: number, last: number, isSolid: boolean): number {
    const bits = this.bits ?? this.packBits();
    const start = Math.imul(row, this.columns);
    const flip = isSolid ? 0 : -1;
    for (let cell = (start + first) | 0, end = (start + last) | 0; cell <= end; cell = ((cell | 31) + 1) | 0) {
      const word = (bits[cell >> 5] ^ flip) << (cell & 31);
      if (word !== 0) return Math.min((cell + Math.clz32(word) - start) | 0, (last + 1) | 0);
    }
    return last + 1;
  }

  /** The column after the last solid one from `first` to `last`, or `first`. */
  afterLastIn(row: number, first: number, last: number): number {
    const grid = this.grid!;
    const start = Math.imul(row, this.columns);
    while (last >= first && grid[(start + last) | 0] === 0) last--;
    return last + 1;
  }

  set(x: number, y: number, isSolid: boolean): void {
    const { columns, rows } = this;
    this.count += Number(isSolid) - Number(this.has(x, y));
    if (columns * rows <= LIMITS.cells && Math.max(columns, rows) <= LIMITS.cellsPerSide) {
      (this.grid ??= new Uint8Array(columns * rows))[y * columns + x] = Number(isSolid);
      if (this.bits) this.copyBit(this.bits, y * columns + x);
      if (this.count === 0) this.grid = undefined;
    } else if (isSolid) this.scattered.set(`${x},${y}`, { x, y });
    else this.scattered.delete(`${x},${y}`);
  }

  private packBits(): Int32Array {
    const { length } = this.grid!;
    const bits = (this.bits = new Int32Array((length >> 5) + 1));
    for (let cell = 0; cell < length; cell++) this.copyBit(bits, cell);
    return bits;
  }

  private copyBit(bits: Int32Array, cell: number): void {
    const bit = 1 << (31 - (cell & 31));
    bits[cell >> 5] = this.grid![cell] ? bits[cell >> 5] | bit : bits[cell >> 5] & ~bit;
  }
}
