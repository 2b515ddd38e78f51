// Exact-area anti-aliased polygon fill by signed-area accumulation. See Sean Barrett, "How the stb_truetype
// Anti-Aliased Software Rasterizer v2 Works".
import { forEachRow, type Region, type Size } from '../geometry/index.js';
import { boundsOfView, type Projection, type Viewport } from './camera.js';

/** The coverage of a full pixel. Coverage is fixed-point, so that the deltas along a row cancel exactly. */
export const FULL_COVERAGE = 1 << 16;

/** Receives coverage in 2×2 blocks. Rows and columns count blocks. At an odd size the last block is half outside. */
export interface CoverSink {
  /** A run of blocks that no edge crosses, with the coverage of their upper pixels and of their lower pixels. */
  run(row: number, from: number, to: number, upper: number, lower: number): void;
  block(row: number, column: number, topLeft: number, topRight: number, bottomLeft: number, bottomRight: number): void;
}

/**
 * Computes each pixel's exact coverage by polygons. Each edge adds a coverage delta to the pixels that it crosses, and
 * a prefix sum along each row turns the deltas into coverage.
 */
export class PolygonFill {
  /** Each row has spare entries, for edges on the right border. */
  private readonly deltas: Int32Array;
  private readonly stride: number;
  /** A bit for each block that holds a delta, so that the spans between edges are skipped quickly. */
  private readonly touched: Int32Array;
  private readonly words: number;
  /** The range of pixel rows that hold deltas. */
  private top: number;
  private bottom = 0;

  constructor(private readonly size: Size) {
    const rows = (size.height + 1) >> 1;
    this.stride = (size.width + 3) & ~1;
    this.deltas = new Int32Array(this.stride * 2 * rows);
    this.words = (this.stride >> 6) + 1;
    this.touched = new Int32Array(this.words * rows);
    this.top = size.height;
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

  addRegion(region: Region, viewport: Viewport): void {
    const { scale, offsetX, offsetY } = viewport;
    const [, top, , bottom] = boundsOfView(viewport);
    const side = region.grain * scale;
    forEachRow(region, top, bottom, (spans, row) => {
      for (let at = 0; at < spans.length; at++) {
        const x = spans[at] * side + offsetX;
        this.addEdge(x, row * side + offsetY, x, (row + 1) * side + offsetY, at & 1 ? -1 : 1);
      }
    });
  }

  /** Sends all coverage to `sink`, and clears the buffer. */
  drain(sink: CoverSink): void {
    const { deltas, stride, touched, words } = this;
    const columns = (this.size.width + 1) >> 1;
    for (let row = this.top >> 1; 2 * row < this.bottom; row++) {
      let upper = 0;
      let lower = 0;
      for (let word = 0, from = 0, start = Math.imul(2 * row, stride); word < words; word++) {
        let bits = touched[row * words + word];
        if (bits !== 0) touched[row * words + word] = 0;
        for (; bits !== 0; bits &= (bits - 1) | 0) {
          const column = (word << 5) + 31 - Math.clz32(bits & (-bits | 0));
          if (column > from && (upper | lower) !== 0) sink.run(row, from, Math.min(column, columns), upper, lower);
          const at = (start + 2 * column) | 0;
          const below = (at + stride) | 0;
          const topLeft = (upper + deltas[at]) | 0;
          const bottomLeft = (lower + deltas[below]) | 0;
          upper = (topLeft + deltas[(at + 1) | 0]) | 0;
          lower = (bottomLeft + deltas[(below + 1) | 0]) | 0;
          deltas[at] = deltas[(at + 1) | 0] = deltas[below] = deltas[(below + 1) | 0] = 0;
          if (column < columns) sink.block(row, column, topLeft, upper, bottomLeft, lower);
          from = column + 1;
        }
      }
    }
    this.top = this.size.height;
    this.bottom = 0;
  }

  /** Sets each value to the maximum of itself and its coverage (0 to 255), and clears. Averages `layers` polygons. */
  raise(values: Uint8Array, layers = 1): void {
    this.drain(new MaxSink(values, this.size, layers));
  }

  /** Requires ay < by. */
  private addEdge(ax: number, ay: number, bx: number, by: number, sign: number): void {
    const { deltas, stride, touched, words } = this;
    const { width, height } = this.size;
    if (by <= 0 || ay >= height) return;
    const slope = (bx - ax) / (by - ay);
    const bottom = Math.min(by, height);
    const from = Math.max(ay, 0);
    let enters = ax + (from - ay) * slope;
    let row = from | 0;
    let above = (FULL_COVERAGE * (from - row) + 0.5) | 0;
    this.top = Math.min(this.top, row);
    for (; row < bottom; row = (row + 1) | 0, above = 0) {
      const to = Math.min(bottom, row + 1);
      const leaves = ax + (to - ay) * slope;
      const left = Math.min(enters, leaves);
      const right = Math.max(enters, leaves);
      enters = leaves;
      const total = Math.imul(sign, ((FULL_COVERAGE * (to - row) + 0.5) | 0) - above);
      const first = Math.min(Math.max(left, 0), width) | 0;
      const last = Math.min(Math.max(right, 0), width) | 0;
      const start = Math.imul(row, stride);
      const marks = Math.imul(row >> 1, words);
      // `covered` is the fraction of this piece's height that lies left of a point, averaged across the pixel.
      let before = 0;
      for (let column = first; column <= last; column = (column + 1) | 0) {
        const covered =
          right - left < 1e-6 || (left >= column && right <= column + 1)
            ? Math.min(Math.max(column + 1 - 0.5 * (left + right), 0), 1)
            : (ramp(column + 1 - left) - ramp(column + 1 - right)) / (right - left);
        const cumulative = (total * covered + 0.5 * sign) | 0;
        deltas[(start + column) | 0] += cumulative - before;
        touched[(marks + (column >> 6)) | 0] |= 1 << (column >> 1);
        before = cumulative;
      }
      deltas[(start + last + 1) | 0] += total - before;
      touched[(marks + ((last + 1) >> 6)) | 0] |= 1 << ((last + 1) >> 1);
    }
    this.bottom = Math.max(this.bottom, row);
  }
}

/** The integral of clamp(x, 0, 1). */
const ramp = (x: number): number => (x <= 0 ? 0 : x < 1 ? (x * x) / 2 : x - 0.5);

class MaxSink implements CoverSink {
  constructor(
    private readonly values: Uint8Array,
    private readonly size: Size,
    private readonly layers: number,
  ) {}

  run(row: number, from: number, to: number, upper: number, lower: number): void {
    this.raise(2 * row, 2 * from, 2 * to, upper);
    this.raise(2 * row + 1, 2 * from, 2 * to, lower);
  }

  block(row: number, column: number, topLeft: number, topRight: number, bottomLeft: number, bottomRight: number): void {
    this.raise(2 * row, 2 * column, 2 * column + 1, topLeft);
    this.raise(2 * row, 2 * column + 1, 2 * column + 2, topRight);
    this.raise(2 * row + 1, 2 * column, 2 * column + 1, bottomLeft);
    this.raise(2 * row + 1, 2 * column + 1, 2 * column + 2, bottomRight);
  }

  private raise(y: number, from: number, to: number, cover: number): void {
    const { values } = this;
    const { width, height } = this.size;
    const value = (255 * (Math.min(cover / this.layers, FULL_COVERAGE) + 4)) >> 16;
    if (value <= 0 || y >= height) return;
    const end = y * width + Math.min(to, width);
    if (value === 255 && to - from > 16) values.fill(255, y * width + from, end);
    else for (let at = y * width + from; at < end; at++) values[at] = Math.max(values[at], value);
  }
}
