import { doubled } from '../arrays.js';
import type { SolidCells } from './solid-cells.js';

/** For a light at multiples of 1/16, two slopes are equal as doubles only if they are exactly equal. */
const SUBDIVISIONS = 16;
/** More than any rounding error, and less than the least by which a ray from such a light can miss a centre. */
const EPSILON = 1e-9;
/** Nearer than this to a line of the grid, slopes grow too steep to trust. */
const MARGIN = 1 / 128;

const isWellInside = (value: number): boolean => Math.abs(value - Math.floor(value) - 0.5) <= 0.5 - MARGIN;
const isNearWhole = (value: number): boolean => Math.abs(value - Math.round(value)) <= 2 * EPSILON;
const areNear = (a: number, b: number): boolean => Math.abs(a - b) <= EPSILON * (1 + Math.abs(a));

/**
 * Finds the cells whose centres are seen, where solid cells are the only walls. It goes out from the light a row at a
 * time, and keeps the beams that are still open. A beam has some width and includes its edges, which settles a grazing
 * line as `canSee` does.
 */
export class GridScan {
  /** Each beam's least and greatest slope, across over along. */
  private beams = new Float64Array(64);
  private nextBeams = new Float64Array(64);
  /** The row, first column and last column of each stretch that is seen. */
  private spans = new Int32Array(3 * 256);
  private spansLength = 0;
  /** The light's x and y, and its range. */
  private readonly light = new Float64Array(3);

  constructor(private readonly cells: SolidCells) {}

  /** Like `CellFinder.find`, for a light on floor. Returns -1 where rounding could decide. */
  find(out: Int32Array, x: number, y: number, range: number): number {
    if (!isWellInside(x) || !isWellInside(y)) return -1;
    const { light } = this;
    light[0] = x;
    light[1] = y;
    light[2] = range;
    this.spansLength = 0;
    if (!this.sweep(-1)) return -1;
    const above = this.spansLength;
    if (!this.sweep(1)) return -1;

    // The rows above the light were found from the bottom up.
    const { spans } = this;
    let length = 0;
    for (let end = above, start = above; end > 0; end = start) {
      while (start > 0 && spans[start - 3] === spans[end - 3]) start -= 3;
      length = this.list(out, length, start, end);
    }
    return this.list(out, length, above, this.spansLength);
  }

  private list(out: Int32Array, length: number, from: number, to: number): number {
    const { spans } = this;
    for (let at = from; at < to; at = (at + 3) | 0) {
      const row = spans[at];
      let column = spans[(at + 1) | 0];
      const end = (length + ((spans[(at + 2) | 0] - column + 1) << 1)) | 0;
      // In the open, writing is most of the time, so it takes two cells a turn.
      for (const pairsEnd = end > out.length ? 0 : (end - 2) | 0; length < pairsEnd; length = (length + 4) | 0) {
        out[(length + 3) | 0] = out[(length + 1) | 0] = row;
        out[length] = column;
        out[(length + 2) | 0] = (column + 1) | 0;
        column = (column + 2) | 0;
      }
      if (length < end && end <= out.length) {
        out[length] = column;
        out[(length + 1) | 0] = row;
      }
      length = end;
    }
    return length;
  }

  /** Goes down (1) from the light's own row, or up (-1) from the one above. Returns false where rounding could decide. */
  private sweep(step: number): boolean {
    const { cells, light } = this;
    const x = light[0];
    const y = light[1];
    const range = light[2];
    const isExact = Number.isInteger(x * SUBDIVISIONS) && Number.isInteger(y * SUBDIVISIONS);
    const inset = isExact ? EPSILON : -EPSILON;
    // The columns that are in range narrow from row to row, and no beam outside them leads to a cell within.
    let leftmost = Math.max(0, x - range - 1) | 0;
    let rightmost = Math.min(cells.columns - 1, x + range + 1) | 0;
    let { beams, nextBeams } = this;
    let length = 0;
    for (
      let row = y | 0, near = 0, far = step > 0 ? row + 1 - y : y - row;
      row >= 0 && row < cells.rows;
      row = (row + step) | 0, near = far++
    ) {
      const down = (row + 0.5 - y) * (row + 0.5 - y);
      while (leftmost <= rightmost && (leftmost + 0.5 - x) * (leftmost + 0.5 - x) + down > range * range) leftmost++;
      while (leftmost <= rightmost && (rightmost + 0.5 - x) * (rightmost + 0.5 - x) + down > range * range) rightmost--;
      if (leftmost > rightmost) break;
      if (near === 0) {
        const start = cells.afterLastIn(row, leftmost, x | 0);
        const end = cells.nextIn(row, x | 0, rightmost, true);
        if (step > 0) this.addSpan(row, start, end - 1);
        beams[length++] = (start - x) / far;
        beams[length++] = (end - x) / far;
        continue;
      }
      // Each wall in the row can split a beam.
      while (nextBeams.length < 2 * length + rightmost - leftmost + 4) nextBeams = doubled(nextBeams);
      let kept = 0;
      for (let beam = 0; beam < length; beam += 2) {
        const least = beams[beam];
        const greatest = beams[beam + 1];
        const first = Math.max(leftmost, x + Math.min(least * near, least * far) + inset) | 0;
        const last = Math.floor(Math.min(rightmost, x + Math.max(greatest * near, greatest * far) - inset)) | 0;
        for (let start = first, end; start <= last; start = cells.nextIn(row, end, last, false)) {
          end = cells.nextIn(row, start, last, true);
          if (end === start) continue;
          // The part of the beam that enters this run of floor, and then the part that leaves it.
          const isWalledLeft = start > first;
          const isWalledRight = end <= last;
          const low = isWalledLeft ? Math.max(least, (start - x) / near) : least;
          const high = isWalledRight ? Math.min(greatest, (end - x) / near) : greatest;
          if (!isExact && areNear(low, high)) return false;
          if (low >= high) continue;
          const lowColumn = x - 0.5 + low * (near + 0.5);
          const highColumn = x - 0.5 + high * (near + 0.5);
          const from = Math.max(start, Math.ceil(lowColumn - EPSILON)) | 0;
          const to = Math.min(end - 1, Math.floor(highColumn + EPSILON)) | 0;
          if (from <= to) this.addSpan(row, from, to);
          const nextLow = (nextBeams[kept] = isWalledLeft ? Math.max(low, (start - x) / far) : low);
          const nextHigh = (nextBeams[kept + 1] = isWalledRight ? Math.min(high, (end - x) / far) : high);
          if (!isExact && (isNearWhole(lowColumn) || isNearWhole(highColumn) || areNear(nextLow, nextHigh))) {
            return false;
          }
          if (nextLow < nextHigh) kept += 2;
          if (!isWalledRight) break;
        }
      }
      const used = beams;
      beams = nextBeams;
      nextBeams = used;
      if ((length = kept) === 0) break;
    }
    this.beams = beams;
    this.nextBeams = nextBeams;
    return true;
  }

  private addSpan(row: number, first: number, last: number): void {
    if (this.spansLength === this.spans.length) this.spans = doubled(this.spans);
    const { spans, spansLength } = this;
    spans[spansLength] = row;
    spans[(spansLength + 1) | 0] = first;
    spans[(spansLength + 2) | 0] = last;
    this.spansLength = (spansLength + 3) | 0;
  }
}
