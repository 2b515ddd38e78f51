/** Inner-conservative scan conversion: finds the grid squares that lie wholly within a polygon. Reuses its memory. */
import { enlarged } from '../arrays.js';
import type { Bounds } from './polygon.js';
import { emptyRegion, type Region } from './region.js';

/** The maximum number of squares along a side of the scanned box. */
export const MAX_SCAN_SIDE = 16_000;
/** A rounding tolerance, in squares: an edge that enters a square by less than this does not count. */
const SLACK = 1e-6;

export class Scan {
  grain = 1;
  /** The box's first row, and how many it has. */
  top = 0;
  rowCount = 0;
  /** The spans of row `top + r` are from, to, from, to… in `ends`, from `starts[r]` up to `starts[r + 1]`. */
  starts = new Int32Array(0);
  ends = new Int32Array(0);
  /** The box's first column, from which `ends` count. */
  left = 0;
  private columnCount = 0;
  /** The squares that each edge touches, by row: first << 16 | end << 1 | whether it crosses the row's middle. */
  private edgeRuns = new Int32Array(0);
  private cursors = new Int32Array(0);

  /** A square counts if it is in the box, no edge enters it, and its middle is inside the polygon. */
  fill(polygon: ArrayLike<number>, grain: number, box: Bounds): this {
    this.grain = grain;
    this.left = Math.floor(box[0] / grain);
    this.top = Math.floor(box[1] / grain);
    this.columnCount = (Math.floor(box[2] / grain) - this.left + 1) | 0;
    const count = (this.rowCount = polygon.length < 6 ? 0 : (Math.floor(box[3] / grain) - this.top + 1) | 0);
    if (this.starts.length < count + 2) {
      [this.starts, this.cursors] = [new Int32Array(2 * count + 2), new Int32Array(2 * count + 2)];
    }
    const { cursors } = this;
    cursors.fill(0, 0, count + 1);
    this.visitEdges(polygon, true);
    let total = 0;
    for (let row = 0, edges = 0; row < count; row++) {
      edges += cursors[row];
      cursors[row] = total;
      total += edges;
    }
    if (this.edgeRuns.length < total) {
      [this.edgeRuns, this.ends] = [new Int32Array(2 * total), enlarged(this.ends, 4 * total)];
    }
    this.visitEdges(polygon, false);
    this.findSpans();
    return this;
  }

  /** Runs twice. The counting pass records in `cursors` where edges start and stop; the second fills `edgeRuns`. */
  private visitEdges(polygon: ArrayLike<number>, isCounting: boolean): void {
    const { grain, left, top, rowCount, columnCount, cursors, edgeRuns } = this;
    for (let at = 0, before = polygon.length - 2; at < polygon.length; before = at, at += 2) {
      const upper = polygon[before + 1] < polygon[at + 1] ? before : at;
      const lower = before + at - upper;
      const ay = polygon[upper + 1] / grain - top;
      const by = polygon[lower + 1] / grain - top;
      const firstRow = Math.min(Math.max(Math.floor(ay + SLACK), 0), rowCount) | 0;
      const endRow = Math.max(Math.min(Math.ceil(by - SLACK), rowCount), 0) | 0;
      if (firstRow >= endRow) continue;
      if (isCounting) {
        cursors[firstRow]++;
        cursors[endRow]--;
        continue;
      }
      const ax = polygon[upper] / grain - left;
      const bx = polygon[lower] / grain - left;
      const slope = (bx - ax) / (by - ay);
      for (let row = firstRow; row < endRow; row++) {
        const enters = ay >= row ? ax : ax + (row - ay) * slope;
        const leaves = by <= row + 1 ? bx : ax + (row + 1 - ay) * slope;
        const low = (enters < leaves ? enters : leaves) + SLACK;
        const high = (enters < leaves ? leaves : enters) - SLACK;
        const first = low <= 0 ? 0 : low >= columnCount ? columnCount : low | 0;
        const end = high <= first ? first : high >= columnCount ? columnCount : Math.ceil(high) | 0;
        edgeRuns[cursors[row]++] = (first << 16) | (end << 1) | Number(ay <= row + 0.5 && by > row + 0.5);
      }
    }
  }

  private findSpans(): void {
    const { edgeRuns, cursors, starts, ends } = this;
    let length = 0;
    for (let row = 0, from = 0; row < this.rowCount; from = cursors[row++]) {
      starts[row] = length;
      sortRun(edgeRuns, from, cursors[row]);
      for (let at = from, isInside = 0, reached = 0; at < cursors[row]; at++) {
        const first = edgeRuns[at] >> 16;
        if (isInside && first > reached) {
          if (length > starts[row] && ends[length - 1] === reached) length--;
          else ends[length++] = reached;
          ends[length++] = first;
        }
        reached = Math.max(reached, (edgeRuns[at] >> 1) & 0x7fff);
        isInside ^= edgeRuns[at] & 1;
      }
    }
    starts[this.rowCount] = length;
  }
}

/** The edges of a visibility polygon meet a row in order or in reverse, so an insertion sort has little to do. */
function sortRun(values: Int32Array, from: number, to: number): void {
  const quarter = (to - from) >> 2;
  if (quarter > 1 && values[from + quarter] > values[to - 1 - quarter]) {
    for (let low = from, high = to - 1; low < high; low++, high--) {
      const value = values[low];
      values[low] = values[high];
      values[high] = value;
    }
  }
  for (let at = from + 1; at < to; at++) {
    const value = values[at];
    let place = at;
    for (; place > from && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
}

/** Builds regions in reused arrays, so each result overwrites the previous one. */
export class RegionBuilder {
  private readonly region = emptyRegion(1);
  private readonly pool: number[][] = [];

  /** The squares that two scans of one box share. */
  overlap(a: Scan, b: Scan): Region {
    const { region, pool } = this;
    let count = 0;
    for (let row = 0; row < Math.min(a.rowCount, b.rowCount); row++) {
      const spans = (pool[count] ??= []);
      let length = 0;
      for (let own = a.starts[row], other = b.starts[row]; own < a.starts[row + 1] && other < b.starts[row + 1];) {
        const from = Math.max(a.ends[own], b.ends[other]);
        const to = Math.min(a.ends[own + 1], b.ends[other + 1]);
        if (from < to) {
          spans[length++] = a.left + from;
          spans[length++] = a.left + to;
        }
        if (to === a.ends[own + 1]) own += 2;
        else other += 2;
      }
      if (length === 0) continue;
      if (spans.length !== length) spans.length = length;
      region.rows[count] = a.top + row;
      region.spans[count++] = spans;
    }
    region.grain = a.grain;
    region.rows.length = region.spans.length = count;
    return region;
  }
}
