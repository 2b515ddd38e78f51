import type { Size } from '../geometry/index.js';
import { Resampler, type RowReader, type Span } from '../raster/index.js';

/**
 * Heat from 0 to 1, row by row, inside a margin that lets a style read past the sides and the bottom with no test.
 *
 *     ┌────────┬──────────────┬────────┐
 *     │ margin │ width×height │ margin │
 *     ├────────┴──────────────┴────────┤
 *     │      margin rows, all cold     │
 */
export class HeatGrid {
  heat: Float32Array;
  /** The heat one step earlier. */
  before: Float32Array;
  readonly stride: number;
  /** Every row above `top` is cold, both now and one step earlier, and is skipped. */
  top: number;
  /** Likewise, the columns before `left` and from `right` on are cold. */
  left = 0;
  right: number;
  private resampler: Resampler | undefined;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly margin: number,
  ) {
    this.stride = width + 2 * margin;
    this.heat = new Float32Array(this.stride * (height + margin));
    this.before = new Float32Array(this.heat.length);
    this.top = height;
    this.right = width;
  }

  indexOf(x: number, y: number): number {
    return y * this.stride + this.margin + x;
  }

  /** Starts a step that rewrites `heat` from `before`. */
  swap(): void {
    [this.heat, this.before] = [this.before, this.heat];
  }

  /** Starts a step that works in place. */
  snapshot(): void {
    this.before.set(this.heat);
  }

  /** Fills each side margin from the opposite side, so that heat blown off one edge re-enters at the other. */
  wrapSides(): void {
    const { heat, width, margin } = this;
    for (let y = this.top; y < this.height; y++) {
      const start = this.indexOf(0, y);
      heat.copyWithin(start + width, start, start + margin);
      heat.copyWithin(start - margin, Math.max(0, start + width - margin), start + width);
    }
  }

  /** Moves `top` up by the number of rows that heat can rise, and returns it. */
  raiseTop(rows: number): number {
    return (this.top = Math.max(0, this.top - rows));
  }

  widen(columns: number): void {
    this.include(this.left - columns, this.right + columns, this.top);
  }

  /** Grows the active bounds to include the given ones. */
  include(left: number, right: number, top: number): void {
    this.left = Math.max(0, Math.min(this.left, left));
    this.right = Math.min(this.width, Math.max(this.right, right));
    this.top = Math.max(0, Math.min(this.top, top));
  }

  /** Shrinks `left` and `right` to the columns that hold any heat. */
  narrow(): void {
    const isCold = (x: number) => {
      for (let at = this.indexOf(x, this.top), end = this.indexOf(x, this.height); at < end; at += this.stride) {
        if (this.heat[at] > 0 || this.before[at] > 0) return false;
      }
      return true;
    };
    while (this.left < this.right && isCold(this.left)) this.left++;
    while (this.left < this.right && isCold(this.right - 1)) this.right--;
  }

  /** Moves `top` down to the highest row that holds any heat. */
  lowerTop(): void {
    const { heat, before, stride } = this;
    for (; this.top < this.height; this.top++) {
      const start = this.indexOf(0, this.top);
      for (let at = start; at < start + this.width; at++) if (heat[at] > 0 || before[at] > 0) return;
      heat.fill(0, this.top * stride, (this.top + 1) * stride);
      before.fill(0, this.top * stride, (this.top + 1) * stride);
    }
  }

  /** Resamples the heat, as it was `lag` of a step ago, to a picture. `zoom` is grid pixels per picture pixel. */
  resample(out: Float32Array, picture: Size, zoom: number, lag: number): void {
    const { width, height } = picture;
    const firstRow = Math.min(Math.floor(this.top / zoom), height);
    out.fill(0, 0, zoom === 1 ? firstRow * width : out.length);
    if (zoom === 1) {
      for (let y = firstRow; y < height; y++) this.readRow(y, lag, out, y * width);
      return;
    }
    const side = Math.max(zoom, 1);
    const span: Span = (pixel) => [Math.floor(pixel * zoom), Math.floor(pixel * zoom) + side];
    const resampler = (this.resampler ??= new Resampler(this, picture, [span, span]));
    const read: RowReader = (y, row) => this.readRow(y, lag, row, 0);
    for (let y = firstRow; y < height; y++) resampler.addRow(y, read, out, y * width, side * side);
  }

  private readRow(y: number, lag: number, out: Float32Array | Float64Array, to: number): void {
    const { heat, before, width } = this;
    const start = this.indexOf(0, y);
    out.set(heat.subarray(start, start + width), to);
    if (lag > 0) {
      for (let x = 0; x < width; x++) {
        out[to + x] = Math.fround(out[to + x] + lag * (before[start + x] - heat[start + x]));
      }
    }
  }
}
