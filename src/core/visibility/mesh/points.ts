import { orient2d } from 'robust-predicates';
import { doubled } from '../../arrays.js';
import { divide, meet, orientRational, toRational, type Rational } from './rational.js';

/** Slots that a query overwrites, so that its points can meet the mesh's in the same predicates. */
export const LIGHT = 0;
export const TARGET = 1;
export const CONE_START = 2;
export const CONE_END = 3;
/** Three slots for a triangle around everything. */
export const FRAME = 4;
export const FIRST_WALL_POINT = 7;

/** Bounds the error of a cross product of rounded points, as a share of the square of their largest coordinate. */
export const CROSS_ERROR = 2 ** -46;

/** Products of smaller numbers could underflow, and no predicate is exact then. */
export const flushTiny = (value: number): number => (Math.abs(value) < 1e-40 ? 0 : value);

/**
 * Numbered points with an exact orientation test. Wall ends come first and are exact as stored. A crossing is stored
 * rounded, beside the four wall ends that define it, and the test goes back to those whenever rounding could matter.
 */
export class Points {
  xy: Float64Array;
  count: number;
  readonly firstCrossing: number;
  private readonly crossingEnds: number[] = [];

  constructor(xy: Float64Array) {
    this.xy = xy;
    this.count = this.firstCrossing = xy.length / 2;
  }

  get crossings(): number {
    return this.count - this.firstCrossing;
  }

  place(slot: number, x: number, y: number): void {
    this.xy[2 * slot] = flushTiny(x);
    this.xy[2 * slot + 1] = flushTiny(y);
  }

  /** Cross products of differences of such points fit in a double, so plain arithmetic on them is exact. */
  isShort(point: number): boolean {
    const x = this.xy[2 * point] * 256;
    const y = this.xy[2 * point + 1] * 256;
    return Math.floor(x) === x && Math.floor(y) === y && Math.abs(x) + Math.abs(y) <= 2 ** 25;
  }

  /** Adds the point where the line through wall ends a and b meets the one through c and d. */
  addCrossing(a: number, b: number, c: number, d: number): number {
    if (2 * this.count === this.xy.length) this.xy = doubled(this.xy);
    this.crossingEnds.push(a, b, c, d);
    const { x, y, w } = this.rational(this.count);
    this.xy[2 * this.count] = divide(x, w);
    this.xy[2 * this.count + 1] = divide(y, w);
    return this.count++;
  }

  /** 1 if c lies left of the line from a to b, -1 if right, 0 if on it. "Left" is towards larger angles. */
  orient(a: number, b: number, c: number): number {
    const { xy, firstCrossing } = this;
    if (a < firstCrossing && b < firstCrossing && c < firstCrossing) {
      const forward = (xy[2 * b] - xy[2 * a]) * (xy[2 * c + 1] - xy[2 * a + 1]);
      const backward = (xy[2 * b + 1] - xy[2 * a + 1]) * (xy[2 * c] - xy[2 * a]);
      const error = 2 ** -51 * Math.abs(forward + backward);
      if (forward - backward > error) return 1;
      if (backward - forward > error) return -1;
    }
    return this.orientCarefully(a, b, c);
  }

  private orientCarefully(a: number, b: number, c: number): number {
    const { xy } = this;
    const ax = xy[2 * a];
    const ay = xy[2 * a + 1];
    const bx = xy[2 * b];
    const by = xy[2 * b + 1];
    const cx = xy[2 * c];
    const cy = xy[2 * c + 1];
    const cross = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    if (Math.max(a, b, c) < this.firstCrossing) {
      const exact = this.isShort(a) && this.isShort(b) && this.isShort(c);
      const side = exact ? cross : orient2d(ax, ay, cx, cy, bx, by);
      return side > 0 ? 1 : side < 0 ? -1 : 0;
    }
    const magnitude = Math.abs(ax) + Math.abs(ay) + Math.abs(bx) + Math.abs(by) + Math.abs(cx) + Math.abs(cy);
    const span = Math.abs(bx - ax) + Math.abs(by - ay) + Math.abs(cx - ax) + Math.abs(cy - ay);
    const error = CROSS_ERROR * magnitude * (span + CROSS_ERROR * magnitude);
    if (Math.abs(cross) > error) return cross > 0 ? 1 : -1;
    return orientRational(this.rational(a), this.rational(b), this.rational(c));
  }

  /** Whether d is certainly inside the circle through a, b and c. It only shapes triangles, so doubt may say no. */
  inCircle(a: number, b: number, c: number, d: number): boolean {
    const { xy } = this;
    const ax = xy[2 * a] - xy[2 * d];
    const ay = xy[2 * a + 1] - xy[2 * d + 1];
    const bx = xy[2 * b] - xy[2 * d];
    const by = xy[2 * b + 1] - xy[2 * d + 1];
    const cx = xy[2 * c] - xy[2 * d];
    const cy = xy[2 * c + 1] - xy[2 * d + 1];
    const aa = ax * ax + ay * ay;
    const bb = bx * bx + by * by;
    const cc = cx * cx + cy * cy;
    const inside = aa * (bx * cy - by * cx) + bb * (cx * ay - cy * ax) + cc * (ax * by - ay * bx);
    if (inside <= 0) return false;
    const terms =
      aa * (Math.abs(bx * cy) + Math.abs(by * cx)) +
      bb * (Math.abs(cx * ay) + Math.abs(cy * ax)) +
      cc * (Math.abs(ax * by) + Math.abs(ay * bx));
    return inside > 2 ** -48 * terms;
  }

  private rational(point: number): Rational {
    if (point < this.firstCrossing) return toRational(this.xy[2 * point], this.xy[2 * point + 1]);
    const first = 4 * (point - this.firstCrossing);
    const [a, b, c, d] = this.crossingEnds.slice(first, first + 4).map((end) => this.rational(end));
    return meet(a, b, c, d);
  }
}
