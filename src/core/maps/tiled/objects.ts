import type { Point, Size } from '../../geometry/index.js';
import { TAU } from '../../math.js';
import { list, number, point, type Fields } from '../fields.js';
import { edgesOf } from '../shapes.js';

const ELLIPSE_SIDES = 32;

/** A shape of an object layer, in tiles: whole cells as left, top, right and bottom, or else its edges. */
export function shapeOf(object: Fields, offset: Point, tile: Size): { box?: number[]; edges?: number[][] } {
  const [x, y, width, height, rotation] = ['x', 'y', 'width', 'height', 'rotation'].map((name) =>
    number(object[name] ?? 0, `an object's ${name}`),
  );
  const path = object.polygon ?? object.polyline;
  if (!path && (object.point || object.text || width * height === 0)) return {};
  // A tile stands on its bottom left corner, and all else hangs from its top left.
  const top = object.gid ? -height : 0;
  const onEllipse = (_: unknown, at: number) => ({
    x: (width / 2) * (1 + Math.cos((TAU * at) / ELLIPSE_SIDES)),
    y: (height / 2) * (1 + Math.sin((TAU * at) / ELLIPSE_SIDES)),
  });
  const corners = [0, 1, 3, 2].map((corner) => ({ x: (corner & 1) * width, y: top + (corner >> 1) * height }));
  const own = path
    ? list(path, "an object's points").map((value) => point(value, "an object's point"))
    : object.ellipse
      ? Array.from({ length: ELLIPSE_SIDES }, onEllipse)
      : corners;
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Number(part((rotation * TAU) / 360).toFixed(15)));
  const points = own.map((at) => ({
    x: (offset.x + x + at.x * cos - at.y * sin) / tile.width,
    y: (offset.y + y + at.x * sin + at.y * cos) / tile.height,
  }));
  const isOnGrid = own === corners && rotation % 90 === 0 && points.every((at) => at.x % 1 === 0 && at.y % 1 === 0);
  if (!isOnGrid) return { edges: edgesOf(points, !object.polyline) };
  const [a, , b] = points;
  return { box: [Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y)] };
}
