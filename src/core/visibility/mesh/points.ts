import { orient2d } from 'robust-predicates';
import { enlarged } from '../../arrays.js';
import { roundedIntersection } from './intersection.js';
import { cellOfMean, divide, meet, orientRational, toRational, type Rational } from './rational.js';

/** Scratch points that a query or an edit overwrites, so that the same predicates work on them and on mesh points. */
export const LIGHT = 0;
export const TARGET = 1;
export const CONE_START = 2;
export const CONE_END = 3;
/** Three slots for a triangle around everything. */
export const FRAME = 4;
export const FIRST_WALL_POINT = 7;

/** Bounds the error of a cross product of rounded points, as a fraction of the square of their largest coordinate. */
export const CROSS_ERROR = 2 ** -46;

/** Products of smaller numbers could underflow, and no predicate is exact then. */
export const flushTiny = (value: number): number => (Math.abs(value) < 1e-40 ? 0 : value);

const ROUNDED_X = 1;
const ROUNDED_Y = 2;
const ROUNDED = ROUNDED_X | ROUNDED_Y;
const CROSSING = 4;
const FLOATING = 8;

/**
 * Indexed points with an exact orientation test: a floating-point filter, then Shewchuk's "Adaptive Precision
 * Floating-Point Arithmetic and Fast Robust Geometric Predicates". Wall endpoints are exact as stored. A crossing is
 * stored rounded, with the two lines that define it, and is recomputed as a rational whenever rounding could matter.
 */
export class Points {
  crossings = 0;
  roundedPoints = 0;
  private floatingPoints = 0;
  private flags: Uint8Array;
  private readonly unused: number[] = [];
  /** For each rounded point, the offset in `lines` of its two lines. They are copies, since walls can be removed. */
  private linesAt: Int32Array;
  private readonly lines: number[] = [];
  private readonly unusedLines: number[] = [];

  /** `count` is one more than the highest number in use. */
  constructor(
    public xy: Float64Array,
    public count: number,
  ) {
    this.flags = new Uint8Array(count);
    this.linesAt = new Int32Array(count);
    for (let point = FIRST_WALL_POINT; point < count; point++) {
      if (!this.isFixedPoint(point)) this.setFlags(point, FLOATING);
    }
  }

  /** Whether plain arithmetic on the points is exact, as it is on a grid. */
  get areFixedPoint(): boolean {
    return this.floatingPoints === 0;
  }

  get isFull(): boolean {
    return this.count === this.flags.length && this.unused.length === 0;
  }

  reserve(count: number): void {
    if (2 * count > this.xy.length) this.xy = enlarged(this.xy, 2 * count);
    this.flags = enlarged(this.flags, count);
    this.linesAt = enlarged(this.linesAt, count);
  }

  /** Adds a copy of the point in a slot. */
  add(slot: number): number {
    const point = this.unused.pop() ?? this.count++;
    this.setExactly(point, slot);
    return point;
  }

  /** Copies a slot's exact coordinates to a point at the same position, which may have been a rounded crossing. */
  setExactly(point: number, slot: number): void {
    this.xy[2 * point] = this.xy[2 * slot];
    this.xy[2 * point + 1] = this.xy[2 * slot + 1];
    this.setFlags(point, this.isFixedPoint(point) ? 0 : FLOATING);
  }

  /** Adds the point where the line through a and b meets the one through c and d. None may be rounded. */
  addCrossing(a: number, b: number, c: number, d: number): number {
    const { xy, lines } = this;
    const point = this.unused.pop() ?? this.count++;
    roundedIntersection(xy, point, a, b, c, d);
    let rounded = 0;
    for (let axis = 0; axis < 2; axis++) {
      if (xy[2 * a + axis] === xy[2 * b + axis]) xy[2 * point + axis] = xy[2 * a + axis];
      else if (xy[2 * c + axis] === xy[2 * d + axis]) xy[2 * point + axis] = xy[2 * c + axis];
      else rounded |= ROUNDED_X << axis;
    }
    this.setFlags(point, CROSSING | rounded | (rounded || !this.isFixedPoint(point) ? FLOATING : 0));
    if (!rounded) return point;
    let at = (this.linesAt[point] = this.unusedLines.pop() ?? lines.length);
    for (const end of [a, b, c, d]) {
      lines[at++] = xy[2 * end];
      lines[at++] = xy[2 * end + 1];
    }
    return point;
  }

  remove(point: number): void {
    this.setFlags(point, 0);
    this.unused.push(point);
  }

  isRounded(point: number): boolean {
    return (this.flags[point] & ROUNDED) !== 0;
  }

  /** The column and the row of the cell that holds the mean of three points, with no rounding. */
  cellOfMean(a: number, b: number, c: number): [number, number] {
    return cellOfMean(this.rational(a), this.rational(b), this.rational(c));
  }

  /** The offset from one point to another along an axis, from their unrounded coordinates. */
  offset(from: number, to: number, axis: 'x' | 'y'): number {
    const [a, b] = [this.rational(from), this.rational(to)];
    return divide(b[axis] * a.w - a[axis] * b.w, a.w * b.w);
  }

  place(slot: number, x: number, y: number): void {
    this.xy[2 * slot] = flushTiny(x);
    this.xy[2 * slot + 1] = flushTiny(y);
  }

  /** Whether both coordinates are small multiples of 1/256. Cross products of such points are exact in doubles. */
  isFixedPoint(point: number): boolean {
    const x = this.xy[2 * point] * 256;
    const y = this.xy[2 * point + 1] * 256;
    return Math.floor(x) === x && Math.floor(y) === y && Math.abs(x) + Math.abs(y) <= 2 ** 25;
  }

  /** 1 if c lies left of the line from a to b, -1 if right, 0 if on it. "Left" is towards larger angles. */
  orient(a: number, b: number, c: number): number {
    const { xy, flags } = this;
    if (this.roundedPoints === 0 || ((flags[a] | flags[b] | flags[c]) & ROUNDED) === 0) {
      const forward = (xy[2 * b] - xy[2 * a]) * (xy[2 * c + 1] - xy[2 * a + 1]);
      const backward = (xy[2 * b + 1] - xy[2 * a + 1]) * (xy[2 * c] - xy[2 * a]);
      const error = 2 ** -51 * Math.abs(forward + backward);
      if (forward - backward > error) return 1;
      if (backward - forward > error) return -1;
    }
    return this.orientExactly(a, b, c);
  }

  private orientExactly(a: number, b: number, c: number): number {
    const { xy } = this;
    const ax = xy[2 * a];
    const ay = xy[2 * a + 1];
    const bx = xy[2 * b];
    const by = xy[2 * b + 1];
    const cx = xy[2 * c];
    const cy = xy[2 * c + 1];
    const cross = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    const rounded = (this.flags[a] | this.flags[b] | this.flags[c]) & ROUNDED;
    if (rounded === 0) {
      // Walls that share an end or lie along an axis need no arithmetic.
      if (((ax === bx || ay === cy) && (ay === by || ax === cx)) || (bx === cx && by === cy)) return 0;
      const exact = this.isFixedPoint(a) && this.isFixedPoint(b) && this.isFixedPoint(c);
      const side = exact ? cross : orient2d(ax, ay, cx, cy, bx, by);
      return side > 0 ? 1 : side < 0 ? -1 : 0;
    }
    const magnitude = Math.abs(ax) + Math.abs(ay) + Math.abs(bx) + Math.abs(by) + Math.abs(cx) + Math.abs(cy);
    const span = Math.abs(bx - ax) + Math.abs(by - ay) + Math.abs(cx - ax) + Math.abs(cy - ay);
    const error = CROSS_ERROR * magnitude * (span + CROSS_ERROR * magnitude);
    if (Math.abs(cross) > error) return cross > 0 ? 1 : -1;
    if (rounded === ROUNDED_X ? ay === by && by === cy : rounded === ROUNDED_Y && ax === bx && bx === cx) return 0;
    return orientRational(this.rational(a), this.rational(b), this.rational(c));
  }

  /** Whether d is certainly inside the circle through a, b and c. Near-ties give false, which only affects quality. */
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

  private setFlags(point: number, flags: number): void {
    const before = this.flags[point];
    if (before & ROUNDED) this.unusedLines.push(this.linesAt[point]);
    this.flags[point] = flags;
    this.roundedPoints += Math.sign(flags & ROUNDED) - Math.sign(before & ROUNDED);
    this.crossings += Math.sign(flags & CROSSING) - Math.sign(before & CROSSING);
    this.floatingPoints += Math.sign(flags & FLOATING) - Math.sign(before & FLOATING);
  }

  private rational(point: number): Rational {
    if (!this.isRounded(point)) return toRational(this.xy[2 * point], this.xy[2 * point + 1]);
    const end = (at: number) => toRational(this.lines[at], this.lines[at + 1]);
    const first = this.linesAt[point];
    return meet(end(first), end(first + 2), end(first + 4), end(first + 6));
  }
}
