import { doubled } from '../arrays.js';
import { InputError } from '../errors.js';
import { LIMITS } from './map.js';

/**
 * Boundary extraction in one scanline pass, by fire2d's own method. Returns the edges between solid and open cells as
 * x1, y1, x2, y2, with each straight run merged into one segment. Everything outside the grid counts as solid.
 */
export function outlineCells(cells: ArrayLike<number>, width: number, height: number): Uint16Array {
  const segments = new SegmentList();

  // Each grid point is classified by the 2×2 cells around it. A run ends where the cells on its two sides change.
  const columnStart = new Uint16Array(width + 1);
  let above = new Uint8Array(width + 1);
  let below = new Uint8Array(width + 1);
  for (let y = 0; y <= height; y++) {
    [above, below] = [below, above];
    if (y < height) markOpen(cells, y * width, width, below);
    else below.fill(0);
    endRuns(above, below, y, columnStart, segments);
  }
  return segments.values.slice(0, segments.length);
}

function markOpen(cells: ArrayLike<number>, start: number, width: number, row: Uint8Array): void {
  for (let x = 0; x < width; x++) row[x] = cells[start + x] ? 0 : 1;
}

class SegmentList {
  values = new Uint16Array(1024);
  length = 0;

  add(x1: number, y1: number, x2: number, y2: number): void {
    if (this.length === 4 * LIMITS.cellWalls) {
      throw new InputError(`the map's cells make over ${LIMITS.cellWalls} walls; crop it, or smooth out its specks`);
    }
    if (this.length === this.values.length) this.values = doubled(this.values);
    this.values[this.length++] = x1;
    this.values[this.length++] = y1;
    this.values[this.length++] = x2;
    this.values[this.length++] = y2;
  }
}

function endRuns(
  above: Uint8Array,
  below: Uint8Array,
  y: number,
  columnStart: Uint16Array,
  segments: SegmentList,
): void {
  for (let x = 0, rowStart = 0, aboveLeft = 0, belowLeft = 0; x < above.length; x++) {
    const aboveRight = above[x];
    const belowRight = below[x];
    if (aboveLeft - belowLeft !== aboveRight - belowRight) {
      if (aboveLeft !== belowLeft) segments.add(rowStart, y, x, y);
      if (aboveLeft !== aboveRight) segments.add(x, columnStart[x], x, y);
      rowStart = x;
      columnStart[x] = y;
    }
    aboveLeft = aboveRight;
    belowLeft = belowRight;
  }
}
