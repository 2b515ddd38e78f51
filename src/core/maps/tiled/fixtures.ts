import { InputError } from '../../errors.js';
import { midpoint, type Point, type Size } from '../../geometry/index.js';
import { LIMITS, type Door, type MapLight } from '../map.js';
import type { MapObject } from './objects.js';
import type { Outline } from './outlines.js';
import type { Traits } from './traits.js';

/** A door or a light. */
type Fixture = Pick<MapObject, 'traits' | 'place' | 'frame' | 'isEllipse'>;
type IsSolid = (at: Point) => boolean;

/** Gathers the doors and lights of a map, from its objects and its tiles. */
export class Fixtures {
  private readonly doors: Fixture[] = [];
  private readonly lights: Fixture[] = [];
  private readonly doorCells = new Set<string>();

  add(fixture: Fixture, isVisible: boolean): void {
    const isDoor = fixture.traits.role === 'door';
    const [list, limit, what] = isDoor
      ? [this.doors, LIMITS.marks, 'doors']
      : [this.lights, LIMITS.sceneLights, 'lights'];
    if ((isDoor || isVisible) && list.push(fixture) > limit) {
      throw new InputError(`the map has over ${limit} ${what}; crop it`);
    }
  }

  addTile(x: number, y: number, traits: Traits, isVisible: boolean): void {
    if (traits.role === 'door') {
      if (this.doorCells.has(`${x},${y}`)) return;
      this.doorCells.add(`${x},${y}`);
    }
    this.add({ traits, place: () => ({ x: x + 0.5, y: y + 0.5 }), frame: () => [], isEllipse: false }, isVisible);
  }

  /** Places them among the walls of a map whose top left cell is at `origin`. */
  finish(origin: Point, cell: Size, isSolid: IsSolid): { doors: Door[]; lights: MapLight[] } {
    const shifted = ({ x, y }: Point) => ({ x: x - origin.x, y: y - origin.y });
    // Each half of a double door is the other's jamb.
    const isJamb = (at: Point) => isSolid(at) || this.doorCells.has(`${Math.floor(at.x)},${Math.floor(at.y)}`);
    const doors = this.doors.map((door) => doorOf(door, isJamb));
    const lights = this.lights.map((light) => lightOf(light, cell));
    return {
      doors: doors.map((door) => ({ ...door, from: shifted(door.from), to: shifted(door.to) })),
      lights: lights.map((light) => ({ ...light, ...shifted(outOfWall(light, isSolid)) })),
    };
  }
}

/** A torch that is drawn on a wall lights the cell before it, which is below it if that is open. */
function outOfWall({ x, y }: Point, isSolid: IsSolid): Point {
  const places = [
    { x, y },
    { x, y: y + 1 },
    { x: x + 1, y },
    { x: x - 1, y },
    { x, y: y - 1 },
  ];
  return places.find((at) => !isSolid(at)) ?? places[0];
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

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

/** A line is the door itself. Any other shape has one across its middle: from wall to wall, or else the long way. */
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
    distance(a, d) - distance(a, b) ||
    jambs(down) - jambs(across);
  return { ...(lead > 0 ? down : across), ...state };
}

/** A light at an object's middle. A range counts pixels, or cells if it would otherwise be less than one. */
function lightOf(object: Fixture, cell: Size): MapLight {
  const { color, range, intensity } = object.traits;
  const outline = object.frame().at(0);
  const [a, b, c] = cornersOf(object, outline);
  const drawn = outline && object.isEllipse ? Math.max(distance(a, b), distance(b, c)) / 2 : undefined;
  return {
    ...(outline ? midpoint(a, c) : object.place()),
    range: range === undefined ? drawn : range < cell.width ? range : range / cell.width,
    color,
    intensity,
  };
}
