import type { Point, Size } from '../../geometry/index.js';
import type { Door, MapLight } from '../map.js';
import type { MapObject } from './objects.js';
import type { Outline } from './outlines.js';

const middle = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The corners of a rectangle, or else of the box round a shape. A point has the corners of its cell. */
function cornersOf(object: MapObject, outline: Outline | undefined): Point[] {
  if (outline?.points.length === 4) return outline.points;
  const { x, y } = object.place();
  const points = outline?.points ?? [0, 1].map((step) => ({ x: Math.floor(x) + step, y: Math.floor(y) + step }));
  const [low, high] = [Math.min, Math.max].map((pick) =>
    points.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) })),
  );
  return [low, { x: high.x, y: low.y }, high, { x: low.x, y: high.y }];
}

/** A line is the door itself. Any other shape has one across its middle: from wall to wall, or else the long way. */
export function doorOf(object: MapObject, isSolid: (at: Point) => boolean): Door {
  const { open = false, closed = !open, locked, secret } = object.traits;
  const state = { closed, ...(locked && { locked }), ...(secret && { secret }) };
  const outline = object.frame().at(0);
  if (outline && !outline.isClosed) return { from: outline.points[0], to: outline.points.at(-1)!, ...state };
  const [a, b, c, d] = cornersOf(object, outline);
  const [across, down] = [
    { from: middle(a, d), to: middle(b, c) },
    { from: middle(a, b), to: middle(c, d) },
  ];
  const isJamb = (end: Point, other: Point) =>
    isSolid({ x: end.x + (end.x - other.x) / 64, y: end.y + (end.y - other.y) / 64 });
  const jambs = ({ from, to }: typeof across) => Number(isJamb(from, to)) + Number(isJamb(to, from));
  const lead = Number(jambs(down) === 2) - Number(jambs(across) === 2) || distance(a, d) - distance(a, b);
  return { ...(lead > 0 ? down : across), ...state };
}

/** A light at an object's middle. A range counts pixels, or cells if it would otherwise be less than one. */
export function lightOf(object: MapObject, cell: Size): MapLight {
  const { color, range, intensity } = object.traits;
  const outline = object.frame().at(0);
  const [a, b, c] = cornersOf(object, outline);
  const drawn = outline && object.isEllipse ? Math.max(distance(a, b), distance(b, c)) / 2 : undefined;
  return {
    ...(outline ? middle(a, c) : object.place()),
    range: range === undefined ? drawn : range < cell.width ? range : range / cell.width,
    color,
    intensity,
  };
}
