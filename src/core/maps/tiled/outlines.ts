import type { Point, Size } from '../../geometry/index.js';
import { TAU } from '../../math.js';
import { list, number, point, type Fields } from '../fields.js';

export interface Outline {
  points: Point[];
  isClosed: boolean;
}

const ROUND_SIDES = 32;

export const moved = (outlines: Outline[], move: (at: Point) => Point): Outline[] =>
  outlines.map(({ points, isClosed }) => ({ points: points.map(move), isClosed }));

export const rectangle = ({ width, height }: Size): Outline => ({
  points: [0, 1, 3, 2].map((corner) => ({ x: (corner & 1) * width, y: (corner >> 1) * height })),
  isClosed: true,
});

export const sizeOf = ({ width, height }: Fields): Size => ({
  width: number(width ?? 0, "an object's width"),
  height: number(height ?? 0, "an object's height"),
});

/** The outline of a non-tile object, in pixels from its position. Points and text have none. */
export function ownOutlines(object: Fields): Outline[] {
  const path = object.polygon ?? object.polyline;
  if (path) {
    const points = list(path, "an object's points").map((value) => point(value, "an object's point"));
    return points.length > 1 ? [{ points, isClosed: !object.polyline }] : [];
  }
  const { width, height } = sizeOf(object);
  if (object.point || object.text || width * height === 0) return [];
  if (!object.ellipse && !object.capsule) return [rectangle({ width, height })];
  // Four elliptical arcs. In a capsule they are circular, with straight sides between them.
  const [rx, ry] = [width, height].map((side) => (object.capsule ? Math.min(width, height) : side) / 2);
  const points = [0, 1, 2, 3].flatMap((quarter) =>
    Array.from({ length: ROUND_SIDES / 4 + 1 }, (_, step) => {
      const [cos, sin] = turn(90 * quarter + (360 * step) / ROUND_SIDES);
      return { x: (quarter % 3 === 0 ? width - rx : rx) + rx * cos, y: (quarter < 2 ? height - ry : ry) + ry * sin };
    }),
  );
  const isNew = ({ x, y }: Point, at: number) => x !== points.at(at - 1)!.x || y !== points.at(at - 1)!.y;
  return [{ points: points.filter(isNew), isClosed: true }];
}

/** The cosine and the sine, exact at right angles. */
const turn = (degrees: number) => [Math.cos, Math.sin].map((part) => Number(part((degrees * TAU) / 360).toFixed(15)));

/** Transforms an object's local pixels to its parent's. */
export function placing(object: Fields): (at: Point) => Point {
  const [x, y, rotation] = ['x', 'y', 'rotation'].map((name) => number(object[name] ?? 0, `an object's ${name}`));
  const [cos, sin] = rotation === 0 ? [1, 0] : turn(rotation % 360);
  return (at) => ({ x: x + at.x * cos - at.y * sin, y: y + at.x * sin + at.y * cos });
}

/** Left, top, right and bottom, if the outline is a rectangle of whole cells. */
export function boxOf({ points, isClosed }: Outline): number[] | undefined {
  if (!isClosed || points.length !== 4 || points.some(({ x, y }) => x % 1 !== 0 || y % 1 !== 0)) return undefined;
  const [a, b, c, d] = points;
  const fits = (p: Point, q: Point) => p.x === a.x && p.y === c.y && q.x === c.x && q.y === a.y;
  if ((!fits(b, d) && !fits(d, b)) || a.x === c.x || a.y === c.y) return undefined;
  return [Math.min(a.x, c.x), Math.min(a.y, c.y), Math.max(a.x, c.x), Math.max(a.y, c.y)];
}
