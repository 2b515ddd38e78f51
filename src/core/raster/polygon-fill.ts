import type { Size } from '../geometry/index.js';
import { clamp } from '../math.js';
import type { Projection } from './camera.js';

/** The cover of a whole pixel. In whole numbers, the changes along a row cancel exactly. */
export const WHOLE = 1 << 16;

/**
 * Finds exactly how much of each pixel some polygons cover. Each edge adds the change in cover that it causes to
 * the pixels that it crosses; a running sum along a row then gives the cover itself.
 */
export class PolygonFill {
  /** Each row has two spare entries, for edges on the right border. */
  readonly changes: Int32Array;
  readonly stride: number;
  /** For each row, the first entry that holds anything and the one after the last. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;

  constructor(private readonly size: Size) {
    this.stride = size.width + 2;
    this.changes = new Int32Array(this.stride * size.height);
    this.starts = new Int32Array(size.height).fill(this.stride);
    this.ends = new Int32Array(size.height);
  }

  add(polygon: ArrayLike<number>, { scale, offsetX, offsetY }: Projection): void {
    let x = polygon[polygon.length - 2] * scale + offsetX;
    let y = polygon[polygon.length - 1] * scale + offsetY;
    for (let at = 0; at < polygon.length; at += 2) {
      const toX = polygon[at] * scale + offsetX;
      const toY = polygon[at + 1] * scale + offsetY;
      if (toY < y) this.addEdge(toX, toY, x, y, 1);
      else if (toY > y) this.addEdge(x, y, toX, toY, -1);
      x = toX;
      y = toY;
    }
  }

  clearRow(row: number): void {
    const { stride, starts, ends } = this;
    if (ends[row] > 0) this.changes.fill(0, row * stride + starts[row], row * stride + ends[row]);
    starts[row] = stride;
    ends[row] = 0;
  }

  /** Visits the pixels that are covered whole, as is the square of `margin` around them. */
  forEachWhole(margin: number, visit: (pixel: number) => void): void {
    const { changes, stride, starts, ends } = this;
    const { width, height } = this.size;
    // For each column, how many rows up to the last one were covered whole.
    const tall = new Int32Array(width);
    const lastRow = new Int32Array(width).fill(-1);
    for (let row = 0; row < height; row++) {
      for (let column = starts[row], cover = 0, wide = 0; column < Math.min(ends[row], width); column++) {
        wide = (cover += changes[row * stride + column]) >= WHOLE - 4 ? wide + 1 : 0;
        if (wide <= 2 * margin) continue;
        const middle = column - margin;
        tall[middle] = lastRow[middle] === row - 1 ? tall[middle] + 1 : 1;
        lastRow[middle] = row;
        if (tall[middle] > 2 * margin) visit((row - margin) * width + middle);
      }
    }
  }

  /** Raises each pixel's value to its cover, from 0 to 255, and starts afresh. Returns the largest rise. */
  raise(values: Uint8Array): number {
    const { changes, stride, starts, ends } = this;
    const { width, height } = this.size;
    let most = 0;
    for (let row = 0; row < height; this.clearRow(row++)) {
      for (let column = starts[row], end = Math.min(ends[row], width), cover = 0; column < end; column++) {
        cover += changes[row * stride + column];
        const rise = Math.min(255, (255 * (cover + 4)) >> 16) - values[row * width + column];
        if (rise > 0) values[row * width + column] += rise;
        if (rise > most) most = rise;
      }
    }
    return most;
  }

  /** The edge runs down from a to b. */
  private addEdge(ax: number, ay: number, bx: number, by: number, sign: number): void {
    const { changes, stride, starts, ends } = this;
    const { width, height } = this.size;
    const slope = (bx - ax) / (by - ay);
    const bottom = Math.min(by, height);
    for (let row = clamp(Math.floor(ay), 0, height) | 0; row < bottom; row++) {
      const from = Math.max(ay, row);
      const to = Math.min(by, row + 1);
      const left = ax + ((slope > 0 ? from : to) - ay) * slope;
      const right = ax + ((slope > 0 ? to : from) - ay) * slope;
      const total = sign * (Math.round(WHOLE * (to - row)) - Math.round(WHOLE * (from - row)));
      const first = clamp(Math.floor(left), 0, width) | 0;
      const last = clamp(Math.floor(right), 0, width) | 0;
      // `covered` is the share of this piece's height that lies left of a pixel's points, on average.
      let before = 0;
      for (let column = first; column <= last; column++) {
        const covered =
          right - left < 1e-6
            ? clamp(column + 1 - left, 0, 1)
            : (ramp(column + 1 - left) - ramp(column + 1 - right)) / (right - left);
        const sofar = Math.round(total * covered);
        changes[row * stride + column] += sofar - before;
        before = sofar;
      }
      changes[row * stride + last + 1] += total - before;
      if (first < starts[row]) starts[row] = first;
      if (last + 2 > ends[row]) ends[row] = last + 2;
    }
  }
}

/** The integral of clamp(x, 0, 1). */
const ramp = (x: number): number => (x <= 0 ? 0 : x < 1 ? (x * x) / 2 : x - 0.5);
