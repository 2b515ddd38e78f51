/** Exact geometry in homogeneous BigInt coordinates, for the cases that floating point cannot decide. */
/** The point (x / w, y / w), with w > 0. Every double and every crossing of two walls is one, with no rounding. */
export interface Rational {
  x: bigint;
  y: bigint;
  w: bigint;
}

/** The number of bits after the binary point, rounded up to a multiple of 16. */
function fractionBits(value: number): number {
  let count = 0;
  for (; !Number.isInteger(value); count += 16) value *= 65536;
  return count;
}

export function toRational(x: number, y: number): Rational {
  const scale = 2 ** Math.max(fractionBits(x), fractionBits(y));
  return { x: BigInt(x * scale), y: BigInt(y * scale), w: BigInt(scale) };
}

/** In homogeneous coordinates one product gives both the line through two points and the point on two lines. */
function cross(a: Rational, b: Rational): Rational {
  return { x: a.y * b.w - a.w * b.y, y: a.w * b.x - a.x * b.w, w: a.x * b.y - a.y * b.x };
}

/** Where line ab meets line cd. They must not be parallel. */
export function meet(a: Rational, b: Rational, c: Rational, d: Rational): Rational {
  const point = cross(cross(a, b), cross(c, d));
  return point.w > 0n ? point : { x: -point.x, y: -point.y, w: -point.w };
}

export function orientRational(a: Rational, b: Rational, c: Rational): number {
  const line = cross(a, b);
  const side = line.x * c.x + line.y * c.y + line.w * c.w;
  return side > 0n ? 1 : side < 0n ? -1 : 0;
}

/** The quotient as a double, to within its last bit. */
export function divide(numerator: bigint, denominator: bigint): number {
  return Number((numerator << 512n) / denominator) / 2 ** 512;
}

/** The column and row of the cell that contains the centroid, whose coordinates must not be negative. */
export function cellOfMean(a: Rational, b: Rational, c: Rational): [number, number] {
  const whole = (axis: 'x' | 'y') =>
    Number((a[axis] * b.w * c.w + b[axis] * a.w * c.w + c[axis] * a.w * b.w) / (3n * a.w * b.w * c.w));
  return [whole('x'), whole('y')];
}
