import { LIGHT_COLORS, Lighting, Pathfinder, Visibility, startingLights, startingSpot } from '../../dist/index.js';
import { between, cellsAlong, cutSquare, distance, distanceToSegment, isInSwing, tipOf } from './geometry.js';

/** An edit replaces a whole group of walls, so groups are small. This counts numbers, four to a wall. */
const GROUP_LENGTH = 4 * 64;

/** In units: how far a light that walks keeps from the walls. */
const RADIUS = 0.25;

/** The walls that are lines and not cells, as groups that can be edited. */
function wallGroupsOf({ segments, outline, walls = [] }) {
  const lines = String(segments) === String(outline) ? [] : segments;
  return [{ kind: 'solid', segments: lines }, ...walls]
    .flatMap(({ kind, passable, segments }) =>
      Array.from({ length: Math.ceil(segments.length / GROUP_LENGTH) }, (_, index) => ({
        kind,
        passable,
        segments: segments.slice(index * GROUP_LENGTH, (index + 1) * GROUP_LENGTH),
      })),
    )
    .map((group, id) => ({ ...group, id }));
}

/** A map with its lights, and all that can be done to them. */
export class Level {
  lights = [];
  #settings = { torches: false, fog: false, rays: false };
  #walls;
  #lightsMade = 0;
  #seenDoors = new Set();
  /** The cells that the user has built, by their coordinates. */
  #built = new Map();
  #hasExplored = false;
  #body;
  #point;
  /** The latest way, until an edit. */
  #way = {};

  constructor(map, art, tracer) {
    this.map = map;
    this.#walls = wallGroupsOf(map);
    this.visibility = new Visibility({ ...map, segments: map.outline ?? [], walls: this.#walls });
    /** The size of a step or a brush: a cell, unless the map has no squares. */
    this.unit = map.gridded ? 1 : Math.max(map.width, map.height) / 50;
    this.#body = new Pathfinder(this.visibility, { radius: RADIUS * this.unit });
    this.#point = new Pathfinder(this.visibility);
    this.lighting = new Lighting(this.visibility, {
      lights: this.lights,
      art,
      polygonOf: (light) => tracer.polygonOf(light, this),
    });
    if (map.lights?.length) this.lights.push(...startingLights(map, this.visibility));
    else for (const spot of [startingSpot(map, this.visibility) ?? [], map.fires ?? []].flat()) this.addLight(spot);
  }

  /** When fog comes on, the first light becomes the viewer. */
  set(changes) {
    const { torches, fog, rays } = Object.assign(this.#settings, changes);
    this.lighting.showRays = rays;
    this.lighting.viewers = fog ? (this.lighting.viewers ?? this.lights.slice(0, 1)) : undefined;
    this.#hasExplored ||= this.lighting.viewers?.length > 0;
    for (const light of this.lights) {
      light.torch = torches;
      if (light.lampColor) light.color = torches ? undefined : light.lampColor;
    }
  }

  /** The walls that are lines, as lists of x1, y1, x2, y2… */
  get wallLines() {
    return this.#walls.map(({ segments }) => segments);
  }

  /** Under fog, only those that have been seen. */
  get knownBuiltCells() {
    const { lighting } = this;
    return [...this.#built.values()].filter(({ x, y }) => !lighting.viewers || lighting.isExplored(x + 0.5, y + 0.5));
  }

  isInSight = ({ x, y }) => this.lighting.isInSight(x, y);

  /** Where a light that is put at a point stands, if it can. On a wall or a shut door it would light both sides. */
  #spotFor({ x, y }) {
    if (!this.visibility.canSee(x, y, x, y)) return undefined;
    const step = 1e-4 * this.unit;
    const isClear = (dx, dy) => this.visibility.canSee(x - dx, y - dy, x + dx, y + dy);
    return isClear(step, 2 * step) && isClear(2 * step, -step) ? { x, y } : this.#body.nearest(x, y);
  }

  /** Returns the light, if it can stand there and be seen. Under fog with no viewer, it becomes the viewer. */
  addLight(point) {
    const spot = this.#spotFor(point);
    if (!spot) return undefined;
    const isViewer = this.lighting.viewers?.length === 0;
    const isKnown = isViewer ? !this.#hasExplored || this.lighting.isExplored(spot.x, spot.y) : this.isInSight(spot);
    if (!isKnown) return undefined;
    const lampColor = LIGHT_COLORS[this.#lightsMade++ % LIGHT_COLORS.length];
    const light = { ...spot, lampColor, range: this.unit * Math.max(10, this.map.width / this.unit / 8) };
    if (isViewer) this.lighting.viewers = [light];
    this.lights.splice(isViewer ? 0 : this.lights.length, 0, light);
    this.set();
    return light;
  }

  scatterLights(count) {
    const { width, height } = this.map;
    for (let tries = 1000 * count; count > 0 && tries > 0; tries--) {
      if (this.addLight({ x: Math.random() * width, y: Math.random() * height })) count--;
    }
  }

  /** No other light takes over from a viewer, since that would reveal its room. */
  removeLight(light) {
    this.lights.splice(this.lights.indexOf(light), 1);
    this.lighting.viewers &&= this.lighting.viewers.filter((viewer) => viewer !== light);
  }

  /** A viewer walks, and slides along walls. Other lights jump over them. */
  moveLight(light, { x, y }) {
    if (this.lighting.viewers?.includes(light)) {
      Object.assign(light, this.#body.slide(light.x, light.y, x - light.x, y - light.y));
    } else Object.assign(light, this.#spotFor({ x, y }));
  }

  /** The points of the shortest way, or of that to the nearest place. Under fog it ends where the known map does. */
  wayBetween(from, to) {
    const ends = [from.x, from.y, to.x, to.y];
    const key = String(ends);
    if (key !== this.#way.key) {
      // A light that was put down beside a wall has no room for a body.
      const path = this.#body.path(...ends, { closest: true }) ?? this.#point.path(...ends, { closest: true }) ?? [];
      const points = Array.from({ length: path.length / 2 }, (_, at) => ({ x: path[2 * at], y: path[2 * at + 1] }));
      this.#way = { key, points };
    }
    return this.lighting.viewers ? this.#exploredPart(this.#way.points) : this.#way.points;
  }

  #exploredPart(points) {
    const known = points.slice(0, 1);
    for (let end = 1; end < points.length; end++) {
      const steps = Math.ceil((4 * distance(points[end - 1], points[end])) / this.unit);
      for (let step = 1; step <= steps; step++) {
        const point = between(points[end - 1], points[end], step / steps);
        if (!this.lighting.isExplored(point.x, point.y)) return known;
        known.push(point);
      }
    }
    return known;
  }

  /** The doors with their indices. Under fog, only those that have been seen, and no secret one that is shut. */
  get knownDoors() {
    const doors = this.visibility.doors.map((door, index) => ({ ...door, index }));
    return this.lighting.viewers ? doors.filter((door) => !(door.secret && door.closed) && this.#wasSeen(door)) : doors;
  }

  #wasSeen({ from, to, index }) {
    // What is explored stops just short of a door, so this looks a little to each side of it.
    const off = (0.2 * this.unit) / (distance(from, to) || 1);
    const isSeenAt = ({ x, y }) =>
      [-off, off].some((side) => this.lighting.isExplored(x + side * (to.y - from.y), y - side * (to.x - from.x)));
    if (this.#seenDoors.has(index)) return true;
    if ([0.2, 0.5, 0.8].some((share) => isSeenAt(between(from, to, share)))) this.#seenDoors.add(index);
    return this.#seenDoors.has(index);
  }

  /** The nearest known door within reach, and how far off it is. All that is drawn counts, as does a doorway's cell. */
  doorNear(point, reach) {
    const [ofLeaf, ofDoorway] = [0.12 * this.unit, this.map.cells ? 0.55 : 0].map((min) => Math.max(reach, min));
    return this.knownDoors
      .flatMap((door) => {
        const toDoorway = distanceToSegment(point, door.from, door.to);
        const gap = door.closed ? toDoorway : Math.min(toDoorway, distanceToSegment(point, door.from, tipOf(door)));
        return gap <= ofLeaf || toDoorway <= ofDoorway || (!door.closed && isInSwing(point, door)) ? { door, gap } : [];
      })
      .sort((a, b) => a.gap - b.gap)[0];
  }

  lightNear(point, reach) {
    return this.lights
      .map((light) => ({ light, gap: distance(point, light) }))
      .filter(({ light, gap }) => gap <= reach && this.isInSight(light))
      .sort((a, b) => a.gap - b.gap)[0];
  }

  /** Under fog the user is a player, whom a lock stops. */
  toggleDoor(door) {
    if (door.closed && door.locked && this.lighting.viewers) return;
    this.#way = {};
    if (door.closed) this.visibility.setDoor(door.index, false);
    else this.#shut(door);
  }

  /** Pushes the lights in the doorway aside. The door stays open if one of them has nowhere to go. */
  #shut({ index, from, to, fillsCell }) {
    const { visibility } = this;
    const isInDoorway = (light) =>
      distanceToSegment(light, from, to) < RADIUS * this.unit ||
      (fillsCell && sharesCell(light, between(from, to, 0.5)));
    visibility.setDoor(index, true);
    const moves = this.lights.filter(isInDoorway).map((light) => [light, this.#body.nearest(light.x, light.y)]);
    if (moves.length === 0) return;
    // With the door open, only another wall can lie between a light and its new place.
    visibility.setDoor(index, false);
    if (!moves.every(([light, spot]) => spot && visibility.canSee(light.x, light.y, spot.x, spot.y))) return;
    for (const [light, spot] of moves) Object.assign(light, spot);
    visibility.setDoor(index, true);
  }

  dig(from, to) {
    this.#way = {};
    for (const { x, y } of this.#editableCells(from, to)) {
      this.visibility.setCell(x, y, false);
      this.#built.delete(`${x},${y}`);
    }
    const steps = Math.ceil((2 * distance(from, to)) / this.unit) || 1;
    for (const group of this.#walls) {
      const before = group.segments;
      for (let step = 0; step <= steps; step++) {
        group.segments = cutSquare(group.segments, between(from, to, step / steps), 0.55 * this.unit) ?? group.segments;
      }
      if (group.segments !== before) this.visibility.moveWalls(group.id, group.segments);
    }
  }

  build(from, to) {
    this.#way = {};
    for (const cell of this.#editableCells(from, to)) {
      if (this.lights.some((light) => sharesCell(light, cell))) continue;
      this.visibility.setCell(cell.x, cell.y, true);
      this.#built.set(`${cell.x},${cell.y}`, cell);
    }
  }

  #editableCells(from, to) {
    const { width, height, doors } = this.visibility;
    const doorways = doors.filter((door) => door.fillsCell).map((door) => between(door.from, door.to, 0.5));
    return [...cellsAlong(from, to)]
      .filter(({ x, y }) => x >= 0 && y >= 0 && x + 1 <= width && y + 1 <= height)
      .filter((cell) => !doorways.some((doorway) => sharesCell(doorway, cell)));
  }
}

const sharesCell = (a, b) => Math.floor(a.x) === Math.floor(b.x) && Math.floor(a.y) === Math.floor(b.y);
