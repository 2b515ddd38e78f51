/**
 * Lists the cells that a visibility polygon covers, by an even-odd scanline fill. Cell centres too close to an edge are
 * decided by exact sight lines.
 */
import { InputError } from '../errors.js';
import { LIMITS } from '../maps/index.js';
import { TARGET } from './mesh/points.js';
import { reachesTarget } from './sight-line.js';
import type { SolidCells } from './solid-cells.js';
import type { Viewpoint } from './viewpoint.js';

/** The polygon's edge crosses the row just before this cell's centre, which flips the even-odd parity. */
const PARITY = 1;
/** The edge passes so close to the centre that only an exact sight line can tell. */
const ON_EDGE = 2;
const LIT_WALL = 4;

/**
 * A cell's face is lit if the light reaches any sample point on it. Samples are this far apart, starting half a pitch
 * from the corner. This makes the result independent of how the polygon's vertices were rounded, which edits change.
 */
const SAMPLE_PITCH = 2 ** -30;
/** More than the rounding error of a vertex. */
const TOLERANCE = SAMPLE_PITCH / 4;

/** Whether both coordinates are on one grid line, within a tolerance because grazing hits are imprecise. */
const isOnGridLine = (from: number, to: number): boolean =>
  Math.abs(from - Math.round(from)) + Math.abs(to - from) < TOLERANCE;

/** Finds the cells whose centres a polygon covers, by filling it row by row. */
export class CellFinder {
  private marks = new Uint8Array(0);
  private left = 0;
  private top = 0;
  private columns = 0;
  private rows = 0;

  constructor(
    private readonly view: Viewpoint,
    private readonly solid: SolidCells,
  ) {}

  /** Writes x0, y0, x1, y1…, row by row, and returns how many numbers that takes, even if `out` is too short. */
  find(out: Int32Array, polygon: Float64Array, length: number, withWalls: boolean): number {
    this.resetMarks(polygon, length);
    for (let at = 0; at < length; at += 2) {
      const to = at + 2 === length ? 0 : at + 2;
      this.markEdge(polygon, at, to);
      if (withWalls) this.markWallsBehind(polygon, at, to);
    }
    const { marks, left, top, columns, rows } = this;
    const { x, y, range, isCone } = this.view;
    if (isCone) this.mark(Math.floor(x), Math.floor(y), ON_EDGE);
    let count = 0;
    for (let row = 0, mark = 0; row < rows; row++, mark++) {
      const dy = top + row + 0.5 - y;
      for (let column = 0, inside = 0; column < columns; column++, mark++) {
        const flags = marks[mark] ^ inside;
        inside = flags & PARITY;
        if (flags === 0) continue;
        const dx = left + column + 0.5 - x;
        if (dx * dx + dy * dy > range * range) continue;
        if ((flags & ~PARITY) === ON_EDGE && !this.seesCentre(left + column, top + row)) continue;
        out[count++] = left + column;
        out[count++] = top + row;
      }
    }
    return count;
  }

  private sees(x: number, y: number, inCone: boolean): boolean {
    const { view } = this;
    view.mesh.points.place(TARGET, x, y);
    return view.mesh.contains(TARGET) && (!inCone || view.facesTarget()) && reachesTarget(view, inCone);
  }

  /** The viewer's own cell is within any cone. */
  private seesCentre(column: number, row: number): boolean {
    const { x, y, isCone } = this.view;
    return this.sees(column + 0.5, row + 0.5, isCone && (column !== Math.floor(x) || row !== Math.floor(y)));
  }

  /** Whether a sight line reaches a sample point on a short stretch of a grid line. */
  private seesSample(isHorizontal: boolean, gridLine: number, from: number, to: number): boolean {
    const first = Math.ceil((from - TOLERANCE) / SAMPLE_PITCH - 0.5);
    for (let index = 0; index < 3; index++) {
      const along = (first + index + 0.5) * SAMPLE_PITCH;
      if (along > to + TOLERANCE) break;
      if (this.sees(isHorizontal ? along : gridLine, isHorizontal ? gridLine : along, this.view.isCone)) return true;
    }
    return false;
  }

  /** Sizes and clears `marks` for the polygon's bounding box, clipped to the range and the map. */
  private resetMarks(polygon: Float64Array, length: number): void {
    const { x, y, range, mesh } = this.view;
    let left = x;
    let top = y;
    let right = x;
    let bottom = y;
    for (let at = 0; at < length; at += 2) {
      if (polygon[at] < left) left = polygon[at];
      else if (polygon[at] > right) right = polygon[at];
      if (polygon[at + 1] < top) top = polygon[at + 1];
      else if (polygon[at + 1] > bottom) bottom = polygon[at + 1];
    }
    const firstColumn = Math.max(Math.floor(Math.max(left, x - range)) - 1, 0);
    const firstRow = Math.max(Math.floor(Math.max(top, y - range)) - 1, 0);
    const columns = Math.ceil(Math.min(right + 1, x + range, mesh.width)) - firstColumn;
    const rows = Math.ceil(Math.min(bottom + 1, y + range, mesh.height)) - firstRow;
    if (columns * rows > LIMITS.cells || Math.max(firstColumn + columns, firstRow + rows) > 2 ** 30) {
      throw new InputError(`the light spans ${columns}x${rows} cells, which is too many to list; give it a range`);
    }
    this.left = firstColumn | 0;
    this.top = firstRow | 0;
    this.columns = columns | 0;
    this.rows = rows | 0;
    const size = (columns + 1) * rows;
    if (size > this.marks.length) {
      this.marks = new Uint8Array(2 * size);
    } else this.marks.fill(0, 0, size);
  }

  private markEdge(polygon: Float64Array, from: number, to: number): void {
    const { marks, columns, rows } = this;
    const near = 1e-9 * (this.view.mesh.width + this.view.mesh.height);
    // In these coordinates, the centres of the cells in `marks` are at 0, 1, 2…
    const upper = polygon[from + 1] <= polygon[to + 1] ? from : to;
    const lower = from + to - upper;
    const ax = polygon[upper] - this.left - 0.5;
    const ay = polygon[upper + 1] - this.top - 0.5;
    const bx = polygon[lower] - this.left - 0.5;
    const by = polygon[lower + 1] - this.top - 0.5;
    const isHorizontal = by - ay <= near;
    const slope = by > ay ? (bx - ax) / (by - ay) : 0;
    const slack = isHorizontal ? Math.abs(bx - ax) + near : near * (1 + Math.abs(slope));
    const lastRow = Math.min(Math.floor(by + near), rows - 1);
    for (let row = Math.max(Math.ceil(ay - near), 0) | 0; row <= lastRow; row++) {
      const start = row * (columns + 1);
      const x = ax + (row - ay) * slope;
      if (row >= ay && row < by) marks[start + (Math.min(Math.max(Math.ceil(x), 0), columns) | 0)] ^= PARITY;
      const middle = isHorizontal ? ax : x;
      const lastColumn = Math.min(middle + slack, columns - 1);
      for (let column = Math.max(Math.ceil(middle - slack), 0); column <= lastColumn; column++) {
        marks[start + (column | 0)] |= ON_EDGE;
      }
    }
  }

  /** The polygon keeps its inside on its left, so a lit face has its solid cells on the right. */
  private markWallsBehind(polygon: Float64Array, from: number, to: number): void {
    const { solid } = this;
    const ax = polygon[from];
    const ay = polygon[from + 1];
    const isHorizontal = isOnGridLine(ay, polygon[to + 1]);
    if (!isHorizontal && !isOnGridLine(ax, polygon[to])) return;
    const start = isHorizontal ? ax : ay;
    const end = polygon[isHorizontal ? to : to + 1];
    if (end === start) return;
    const step = end > start ? 1 : -1;
    const behind = isHorizontal ? -step : step;
    const gridLine = Math.round(isHorizontal ? ay : ax);
    const line = gridLine + Math.min(behind, 0);
    const low = Math.min(start, end);
    const high = Math.max(start, end);
    const last = Math.min(high, isHorizontal ? this.left + this.columns : this.top + this.rows);
    for (let along = Math.max(Math.floor(low), isHorizontal ? this.left : this.top); along < last; along++) {
      const litFrom = Math.max(low, along);
      const litTo = Math.min(high, along + 1);
      if (litTo - litFrom > 2 * SAMPLE_PITCH || this.seesSample(isHorizontal, gridLine, litFrom, litTo)) {
        this.markWall(isHorizontal ? along : line, isHorizontal ? line : along);
      }
    }

    // A room's corner cell has no visible face. It counts as lit if the last sample before it is lit.
    const sample = Math.round(end) - (step * SAMPLE_PITCH) / 2;
    const inset = Math.min(sample - low, high - sample);
    if (Math.abs(end - sample) > SAMPLE_PITCH || inset < -TOLERANCE) return;
    if (inset < TOLERANCE && !this.seesSample(isHorizontal, gridLine, sample, sample)) return;
    const past = Math.round(end) + Math.min(step, 0);
    const x = isHorizontal ? past : line;
    const y = isHorizontal ? line : past;
    const isWalledIn =
      solid.has(x - (isHorizontal ? step : behind), y) && solid.has(x, y - (isHorizontal ? behind : step));
    if (isWalledIn) this.markWall(x, y);
  }

  private markWall(x: number, y: number): void {
    if (this.solid.has(x, y)) this.mark(x, y, LIT_WALL);
  }

  private mark(x: number, y: number, flag: number): void {
    const column = x - this.left;
    const row = y - this.top;
    if (column >= 0 && row >= 0 && column < this.columns && row < this.rows) {
      this.marks[row * (this.columns + 1) + column] |= flag;
    }
  }
}
