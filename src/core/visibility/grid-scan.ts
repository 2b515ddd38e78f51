import { doubled } from '../arrays.js';
import type { SolidCells } from './solid-cells.js';

/** For a light at multiples of 1/16, two slopes are equal as doubles only if they are exactly equal. */
const SUBDIVISIONS = 16;
/** Larger than any rounding error, and smaller than the closest that such a light's ray can miss a cell centre. */
const EPSILON = 1e-9;
/** A light closer than this to a grid line gives slopes that are too steep to be accurate. */
const MARGIN = 1 / 128;

/** A beam that is wider than this in slope lights enough of a face for `CellFinder` to count it too. */
const MIN_BEAM_WIDTH = 2 ** -20;

const isWellInside = (value: number): boolean => Math.abs(value - Math.floor(value) - 0.5) <= 0.5 - MARGIN;
const isNearWhole = (value: number): boolean => Math.abs(value - Math.round(value)) <= 2 * EPSILON;
const areNear = (a: number, b: number): boolean => Math.abs(a - b) <= MIN_BEAM_WIDTH * (1 + Math.abs(a));

/**
 * Field of view by shadowcasting (after Björn Bergström, "FOV using recursive shadowcasting"), for maps whose only
 * walls are solid cells. This variant is iterative and scans whole rows outwards from the light, keeping a list of the
 * unblocked beams. A beam has a positive width and includes its edges, so a grazing line gives the same result as
 * `canSee`. A cell is seen if its centre is in a beam, and a wall is lit where a beam ends on it.
 */
export class GridScan {
  /**
   * Three numbers per beam: its minimum and maximum slope (columns per row), and 1 if it has lit the wall on its side
   * of smaller angle. That side is the right below the light, and the left above it.
   */
  private beams = new Float64Array(64);
  private nextBeams = new Float64Array(64);
  /** The row, first column and last column of each stretch that is seen. */
  private spans = new Int32Array(3 * 256);
  private spansLength = 0;
  /** The light's x and y, and its range. */
  private readonly light = new Float64Array(3);
  /** How many cells of wall are listed around the floor: 0 or 1. */
  private wallMargin = 0;
  /** The range of columns in which the current beam would hit the near face of a solid cell. */
  private firstFace = 0;
  private lastFace = 0;

  constructor(private readonly cells: SolidCells) {}

  /** Like `CellFinder.find`, for a light in an open cell. Returns -1 if rounding could change the result. */
  find(out: Int32Array, x: number, y: number, range: number, withWalls: boolean): number {
    if (!isWellInside(x) || !isWellInside(y)) return -1;
    const { light } = this;
    light[0] = x;
    light[1] = y;
    light[2] = range;
    this.wallMargin = withWalls ? 1 : 0;
    this.spansLength = 0;
    if (!this.sweep(-1)) return -1;
    const above = this.spansLength;
    if (!this.sweep(1)) return -1;

    // The rows above the light were found from the bottom up.
    const { spans } = this;
    let length = 0;
    for (let end = above, start = above; end > 0; end = start) {
      const row = spans[(end - 3) | 0];
      do start = (start - 3) | 0;
      while (start > 0 && spans[(start - 3) | 0] === row);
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
      // On open maps this loop dominates the time, so it is unrolled to write two cells per iteration.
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

  /** Scans down (1) from the light's row, or up (-1). Returns false if rounding could change the result. */
  private sweep(step: number): boolean {
    const { cells, light, wallMargin } = this;
    const withWalls = wallMargin > 0;
    const x = light[0];
    const y = light[1];
    const range = light[2];
    const isExact = Number.isInteger(x * SUBDIVISIONS) && Number.isInteger(y * SUBDIVISIONS);
    const inset = isExact ? EPSILON : -EPSILON;
    // The columns in range shrink with each row, and a beam outside them never reaches a cell in range.
    let leftmost = Math.max(0, x - range - 1) | 0;
    let rightmost = Math.min(cells.columns - 1, x + range + 1) | 0;
    let { beams, nextBeams } = this;
    let length = 0;
    for (
      let row = y | 0, near = 0, far = step > 0 ? row + 1 - y : y - row;
      row >= 0 && row < cells.rows;
      row = (row + step) | 0, near = far++
    ) {
      const dySquared = (row + 0.5 - y) * (row + 0.5 - y);
      while (leftmost <= rightmost && (leftmost + 0.5 - x) * (leftmost + 0.5 - x) + dySquared > range * range) {
        leftmost++;
      }
      while (leftmost <= rightmost && (rightmost + 0.5 - x) * (rightmost + 0.5 - x) + dySquared > range * range) {
        rightmost--;
      }
      if (leftmost > rightmost) break;
      if (near === 0) {
        const start = cells.afterLastIn(row, leftmost, x | 0);
        const end = cells.nextIn(row, x | 0, rightmost, true);
        if (step > 0) {
          this.addSpan(row, Math.max(leftmost, start - wallMargin), Math.min(rightmost, end - 1 + wallMargin));
        }
        beams[length++] = (start - x) / far;
        beams[length++] = (end - x) / far;
        beams[length++] = 1;
        continue;
      }
      // Each wall in the row can split a beam.
      while (nextBeams.length < (length + rightmost - leftmost + 4) << 1) nextBeams = doubled(nextBeams);
      let kept = 0;
      for (let beam = 0; beam < length; beam = (beam + 3) | 0) {
        const minSlope = beams[beam];
        const maxSlope = beams[(beam + 1) | 0];
        const first = Math.max(leftmost, x + Math.min(minSlope * near, minSlope * far) + inset) | 0;
        const last = Math.floor(Math.min(rightmost, x + Math.max(maxSlope * near, maxSlope * far) - inset)) | 0;
        if (withWalls && !this.findFaces(beams, beam, row, step, leftmost, rightmost) && !isExact) return false;
        for (let start = first, end; start <= last; start = cells.nextIn(row, end, last, false)) {
          end = cells.nextIn(row, start, last, true);
          if (end === start) continue;
          if (withWalls) this.addFaces(row, start, end);
          // The part of the beam that enters this run of floor, and then the part that leaves it.
          const isWalledLeft = start > first;
          const isWalledRight = end <= last;
          const low = isWalledLeft ? Math.max(minSlope, (start - x) / near) : minSlope;
          const high = isWalledRight ? Math.min(maxSlope, (end - x) / near) : maxSlope;
          if (!isExact && areNear(low, high)) return false;
          if (low >= high) continue;
          const lowColumn = x - 0.5 + low * (near + 0.5);
          const highColumn = x - 0.5 + high * (near + 0.5);
          const from = Math.max(start, Math.ceil(lowColumn - EPSILON)) | 0;
          const to = Math.min(end - 1, Math.floor(highColumn + EPSILON)) | 0;
          const nextLow = (nextBeams[kept] = isWalledLeft ? Math.max(low, (start - x) / far) : low);
          const nextHigh = (nextBeams[(kept + 1) | 0] = isWalledRight ? Math.min(high, (end - x) / far) : high);
          if (!isExact && (isNearWhole(lowColumn) || isNearWhole(highColumn) || areNear(nextLow, nextHigh))) {
            return false;
          }
          if (withWalls) {
            if (!isExact && isWalledLeft && areNear(low, (start - x) / far)) return false;
            if (!isExact && isWalledRight && areNear(high, (end - x) / far)) return false;
            this.addRun(row, from, to, nextLow > low ? start - 1 : -1, nextHigh < high ? end : -1);
            const litSide = step > 0 ? nextHigh < high : nextLow > low;
            nextBeams[kept + 2] = litSide ? 1 : 0;
            // A beam that a wall has narrowed to nothing may have reached the corner of a room.
            if (litSide && nextLow === nextHigh) kept += 3;
          } else if (from <= to) this.addSpan(row, from, to);
          if (nextLow < nextHigh) kept = (kept + 3) | 0;
          if (!isWalledRight) break;
        }
        if (withWalls) this.addWalls(row, this.firstFace, this.lastFace);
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

  /** Sets `firstFace` and `lastFace`. Returns false if a beam's edge nearly hits a grid point with no wall at it. */
  private findFaces(beams: Float64Array, beam: number, row: number, step: number, min: number, max: number): boolean {
    const { cells, light } = this;
    const x = light[0];
    const near = step > 0 ? row - light[1] : light[1] - (row + 1);
    const left = x + beams[beam] * near;
    const right = x + beams[beam + 1] * near;
    const first = (this.firstFace = Math.max(min, left + 2 * EPSILON) | 0);
    const last = (this.lastFace = Math.floor(Math.min(max, right - 2 * EPSILON)) | 0);
    // A room's corner cell has no visible face. It counts as lit if the first of its two walls is lit right up to it.
    const litSide = beams[beam + 2] > 0;
    let isClear = true;
    if (first > min && left - first <= 2 * EPSILON) {
      if (left > x || !cells.has(first - 1, row - step)) isClear = false;
      else if ((step > 0 || litSide) && this.isSolidPair(first, row)) this.firstFace--;
    }
    if (last < max && last + 1 - right <= 2 * EPSILON) {
      if (right < x || !cells.has(last + 1, row - step)) isClear = false;
      else if ((step < 0 || litSide) && this.isSolidPair(last + 1, row)) this.lastFace++;
    }
    return isClear;
  }

  /** Lists the faces before a run of floor, and skips the run. */
  private addFaces(row: number, start: number, end: number): void {
    this.addWalls(row, this.firstFace, Math.min(this.lastFace, start - 1));
    this.firstFace = Math.max(this.firstFace, end);
  }

  /** Lists the seen part of a run of floor, between the walls at its ends. A wall that is not lit is -1. */
  private addRun(row: number, from: number, to: number, leftWall: number, rightWall: number): void {
    this.addWalls(row, leftWall, leftWall);
    if (from <= to) {
      // The previous beam already listed the right wall. Remove it to keep the order; this beam lists it again.
      if (from <= this.lastListed(row)) this.spansLength -= 3;
      this.addSpan(row, from, to);
    }
    this.addWalls(row, rightWall, rightWall);
  }

  /** Whether a cell and the one to its left are both solid. */
  private isSolidPair(column: number, row: number): boolean {
    return this.cells.has(column - 1, row) && this.cells.has(column, row);
  }

  /** Several beams can end on one wall. */
  private addWalls(row: number, first: number, last: number): void {
    if (first > last || last < 0) return;
    const listed = this.lastListed(row);
    if (last > listed) this.addSpan(row, Math.max(first, listed + 1), last);
  }

  /** The last column that is listed in this row, or -1. */
  private lastListed(row: number): number {
    const { spans, spansLength } = this;
    return spansLength > 0 && spans[spansLength - 3] === row ? spans[spansLength - 1] : -1;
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
