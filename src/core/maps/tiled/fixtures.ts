import { InputError } from '../../errors.js';
import { distanceBetween, midpoint, type Point, type Size } from '../../geometry/index.js';
import { LIMITS, type Door, type MapLight } from '../map.js';
import type { Layer } from './layers.js';
import type { MapObject } from './objects.js';
import type { Outline } from './outlines.js';
import type { Tilesets } from './tilesets.js';
import { isFixture } from './traits.js';

/** A door or a light. */
type Fixture = Pick<MapObject, 'traits' | 'place' | 'frame' | 'isEllipse'>;
type IsSolid = (at: Point) => boolean;

/** The doors and lights among objects and tiles, on a map whose top left cell is at `origin`. */
export function fixturesOf(layers: Layer[], tilesets: Tilesets, origin: Point, cell: Size, isSolid: IsSolid) {
  const [doors, lights]: Fixture[][] = [[], []];
  const doorCells = new Set<string>();
  const add = (fixture: Fixture, isVisible: boolean) => {
    const isDoor = fixture.traits.role === 'door';
    const [list, limit, what] = isDoor ? [doors, LIMITS.marks, 'doors'] : [lights, LIMITS.sceneLights, 'lights'];
    if (!isDoor && !isVisible) return;
    if (list.push(fixture) > limit) throw new InputError(`the map has over ${limit} ${what}; crop it`);
  };
  for (const { objects, tiles, isForDoors, isVisible } of layers) {
    for (const object of objects.filter(isFixture)) add(object, isVisible && object.isVisible);
    if (!isForDoors && !tilesets.hasFixtures) continue;
    tiles((x, y, id) => {
      const tile = tilesets.tile(id);
      if (!isFixture(tile) && !isForDoors) return;
      const traits = isFixture(tile) ? tile.traits : { ...tile.traits, role: 'door' as const };
      if (traits.role === 'door' && doorCells.has(`${x},${y}`)) return;
      if (traits.role === 'door') doorCells.add(`${x},${y}`);
      add({ traits, place: () => ({ x: x + 0.5, y: y + 0.5 }), frame: () => [], isEllipse: false }, isVisible);
    });
  }
  const shifted = ({ x, y }: Point) => ({ x: x - origin.x, y: y - origin.y });
  // Each half of a double door counts as a wall for orienting the other half.
  const isJamb = (at: Point) => isSolid(at) || doorCells.has(`${Math.floor(at.x)},${Math.floor(at.y)}`);
  return {
    doors: doors.map((it) => doorOf(it, isJamb)).map((it) => ({ ...it, from: shifted(it.from), to: shifted(it.to) })),
    lights: lights.map((it) => lightOf(it, cell)).map((it) => ({ ...it, ...shifted(outOfWall(it, isSolid)) })),
  };
}

/** Moves a light that is inside a wall to an adjacent open cell, preferring the one below. */
function outOfWall({ x, y }: Point, isSolid: IsSolid): Point {
  const beside = [1, -1].map((step) => ({ x: x + step, y }));
  return [{ x, y }, { x, y: y + 1 }, ...beside, { x, y: y - 1 }].find((at) => !isSolid(at)) ?? { x, y };
}

/** The corners of a rectangle, or else of the box round a shape. A point has the corners of its cell. */
function cornersOf(object: Fixture, outline: Outline | undefined): Point[] {
  if (outline?.points.length === 4) return outline.points;
  const { x, y } = object.place();
  const points = outline?.points ?? [0, 1].map((step) => ({ x: Math.floor(x) + step, y: Math.floor(y) + step }));
  const [low, high] = [Math.min, Math.max].map((pick) =>
    points.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) })),
  );
  return [low, { x: high.x, y: low.y }, high, { x: low.x, y: high.y }];
}

/** A line is the door itself. Other shapes get a door across the middle: from wall to wall, or else lengthwise. */
function doorOf(object: Fixture, isSolid: IsSolid): Door {
  const { blocks, open = blocks === false, closed = !open, locked, secret } = object.traits;
  const state = { closed, ...(locked && { locked }), ...(secret && { secret }) };
  const outline = object.frame().at(0);
  if (outline && !outline.isClosed) return { from: outline.points[0], to: outline.points.at(-1)!, ...state };
  const [a, b, c, d] = cornersOf(object, outline);
  const [across, down] = [
    { from: midpoint(a, d), to: midpoint(b, c) },
    { from: midpoint(a, b), to: midpoint(c, d) },
  ];
  const isJamb = (end: Point, other: Point) =>
    isSolid({ x: end.x + (end.x - other.x) / 64, y: end.y + (end.y - other.y) / 64 });
  const jambs = ({ from, to }: typeof across) => Number(isJamb(from, to)) + Number(isJamb(to, from));
  const lead =
    Number(jambs(down) === 2) - Number(jambs(across) === 2) ||
    distanceBetween(a, d) - distanceBetween(a, b) ||
    jambs(down) - jambs(across);
  return { ...(lead > 0 ? down : across), ...state };
}

/** A light at an object's centre. Its range is pixels (cells if below a tile's width), or else an ellipse's radius. */
function lightOf(object: Fixture, cell: Size): MapLight {
  const { color, range, intensity } = object.traits;
  const outline = object.frame().at(0);
  const [a, b, c] = cornersOf(object, outline);
  const drawn = outline && object.isEllipse ? Math.max(distanceBetween(a, b), distanceBetween(b, c)) / 2 : undefined;
  return {
    ...(outline ? midpoint(a, c) : object.place()),
    range: range === undefined ? drawn : range < cell.width ? range : range / cell.width,
    color,
    intensity,
  };
}
