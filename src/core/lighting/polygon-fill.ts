import { clamp, type Size } from '../math.js';
import type { Camera } from './camera.js';

/**
 * Finds exactly how much of each pixel some polygons cover. Each edge adds the change in cover that it causes to
 * the pixels that it crosses; a running sum along a row then gives the cover itself.
 */
export class PolygonFill {
  /** Each row has two spare entries, for edges on the right border. A reader clears what it reads. */
  readonly changes: Float32Array;
  readonly stride: number;
  /** For each row, the first entry that holds anything and the one after the last. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;

  constructor(private readonly size: Size) {
    this.stride = size.width + 2;
    this.changes = new Float32Array(this.stride * size.height);
    this.starts = new Int32Array(size.height).fill(this.stride);
    this.ends = new Int32Array(size.height);
  }

  add(polygon: Float64Array, { scale, offsetX, offsetY }: Camera, weight: number): void {
    let x = polygon[polygon.length - 2] * scale + offsetX;
    let y = polygon[polygon.length - 1] * scale + offsetY;
    for (let at = 0; at < polygon.length; at += 2) {
      const toX = polygon[at] * scale + offsetX;
      const toY = polygon[at + 1] * scale + offsetY;
      if (toY < y) this.addEdge(toX, toY, x, y, weight);
      else if (toY > y) this.addEdge(x, y, toX, toY, -weight);
      x = toX;
      y = toY;
    }
  }

  /** The edge runs down from a to b. */
  private addEdge(ax: number, ay: number, bx: number, by: number, weight: number): void {
    const { changes, stride, starts, ends } = this;
    const { width, height } = this.size;
    const slope = (bx - ax) / (by - ay);
    const bottom = Math.min(by, height);
    for (let row = clamp(Math.floor(ay), 0, height) | 0; row < bottom; row++) {
      const from = Math.max(ay, row);
      const to = Math.min(by, row + 1);
      const left = ax + ((slope > 0 ? from : to) - ay) * slope;
      const right = ax + ((slope > 0 ? to : from) - ay) * slope;
      const total = weight * (to - from);
      const first = clamp(Math.floor(left), 0, width) | 0;
      const last = clamp(Math.floor(right), 0, width) | 0;
      // `covered` is the share of this piece's height that lies left of a pixel's points, on average.
      let before = 0;
      for (let column = first; column <= last; column++) {
        const covered =
          right - left < 1e-6
            ? clamp(column + 1 - left, 0, 1)
            : (ramp(column + 1 - left) - ramp(column + 1 - right)) / (right - left);
        changes[row * stride + column] += total * (covered - before);
        before = covered;
      }
      changes[row * stride + last + 1] += total * (1 - before);
      if (first < starts[row]) starts[row] = first;
      if (last + 2 > ends[row]) ends[row] = last + 2;
    }
  }
}

/** The integral of clamp(x, 0, 1). */
const ramp = (x: number): number => (x <= 0 ? 0 : x < 1 ? (x * x) / 2 : x - 0.5);
