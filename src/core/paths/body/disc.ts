import type { Point } from '../../geometry/index.js';
import { mix } from '../../math.js';
import type { Mesh } from '../../visibility/index.js';
import { Clearance } from './clearance.js';
import { Components } from './components.js';
import { Corridor } from './corridor.js';
import { Gates } from './gates.js';
import { NearestFit } from './nearest.js';
import { CorridorSearch, type SearchLimits } from './search.js';
import { Slide } from './slide.js';
import { TautPath } from './taut-path.js';
import { TriangleWidth } from './width.js';

/** In radii: how far a disc is moved to free it from a squeeze. */
const MAX_ESCAPE = 8;
/** A disc whose centre is this share of its radius from a wall is about to be crushed, and escapes. */
const CRUSHED = 1 / 4;
/** In radii. A step shorter than this may be lost to the caller's rounding. */
const MIN_STEP = 2 ** -10;

/** The queries for a disc. They only read the mesh, and keep nothing but scratch space between calls. */
export class DiscQuery {
  readonly clearance: Clearance;
  readonly slider: Slide;
  private readonly components: Components;
  private readonly search: CorridorSearch;
  private readonly taut: TautPath;
  private readonly nearestFit: NearestFit;
  /** Set once the query in hand has found a corridor that the disc does not fit through. */
  private gates: Gates | undefined;
  private detour: number[] = [];

  constructor(mesh: Mesh) {
    this.clearance = new Clearance(mesh);
    const width = new TriangleWidth(this.clearance);
    this.components = new Components(mesh, width);
    const corridor = new Corridor(mesh);
    this.search = new CorridorSearch(mesh, width, this.components, corridor);
    this.taut = new TautPath(this.clearance, corridor);
    this.nearestFit = new NearestFit(this.clearance);
    this.slider = new Slide(this.clearance);
  }

  nearest(radius: number, point: Point): Point | undefined {
    return this.clearance.fits(radius, point) ? point : this.nearestFit.find(radius, point, () => true);
  }

  /** With `closest`, a goal that cannot be reached is replaced by the nearest point that can. */
  path(radius: number, start: Point, goal: Point, closest: boolean, limits: SearchLimits): Float64Array | undefined {
    const { clearance, search, components } = this;
    const free = clearance.fits(radius, start) ? start : this.moveOut(radius, start, MAX_ESCAPE * radius);
    if (!free) return undefined;
    this.startAt(free, radius);
    let path: Float64Array | undefined;
    const reaches = (end: Point) => {
      if (clearance.fits(radius, free, end)) path = Float64Array.of(free.x, free.y, end.x, end.y);
      else path = this.pathBetween(free, end, radius, radius, limits);
      return path !== undefined;
    };
    if (!(clearance.fits(radius, goal) && reaches(goal)) && closest) {
      const considers = (corner: number) => (corner & ~3) === search.start.triangle || components.mayEnter(corner);
      if (!this.nearestFit.find(radius, goal, reaches, { considers })) reaches(free);
    }
    return path && free !== start ? withFirstStep(start, [...this.detour, ...path], MIN_STEP * radius) : path;
  }

  /**
   * A path that keeps `margin` from the walls and passes no gap that a disc of `radius` cannot. It follows the exact
   * path for a point if it can.
   */
  pathAlong(exact: Float64Array, radius: number, margin: number): Float64Array | undefined {
    const { clearance } = this;
    const points = Array.from({ length: exact.length / 2 }, (_, at) => ({ x: exact[2 * at], y: exact[2 * at + 1] }));
    const ends = [points[0], points.at(-1)!];
    const [start, goal] = ends.map((end) =>
      clearance.fits(radius, end) ? end : this.moveOut(radius, end, MAX_ESCAPE * radius),
    );
    if (!start || !goal) return undefined;
    const touchesPath = (corner: number) =>
      points.some((point, at) => at > 0 && clearance.isNear(corner, points[at - 1], point, MAX_ESCAPE * radius));
    for (const mayCross of [touchesPath, undefined]) {
      this.startAt(start, radius);
      const path = this.pathBetween(start, goal, radius, margin, { mayCross });
      if (!path) continue;
      path.set(exact.subarray(0, 2));
      path.set(exact.subarray(-2), path.length - 2);
      return path;
    }
    return undefined;
  }

  /** Pushes the disc out of the walls that it overlaps, and slides it. The result is in `slider`. */
  slide(radius: number, start: Point, step: Point): void {
    const { position } = this.slider;
    position.x = start.x;
    position.y = start.y;
    const room = this.clearance.fits(radius, position) ? radius : this.pushOut(radius);
    this.slider.wall = -1;
    if (room > 0) this.slider.step(room, step);
    if (room > 0 && room < radius) this.pushOut(radius);
  }

  private startAt(start: Point, radius: number): void {
    this.search.startAt(start, radius);
    this.gates = undefined;
  }

  private pathBetween(start: Point, goal: Point, radius: number, margin: number, limits: SearchLimits) {
    const { search, taut } = this;
    if (!this.gates) {
      if (!search.search(start, goal, limits)) return undefined;
      const path = taut.between(start, goal, margin);
      if (path) return path;
      this.gates = new Gates(this.clearance, radius);
    }
    return search.searchExactly(start, goal, limits, this.gates) ? taut.between(start, goal, margin) : undefined;
  }

  /**
   * Moves the slider to where its disc fits. A disc that is pinned between walls goes to the middle of its gap instead.
   * Returns the radius that fits there, or 0.
   */
  private pushOut(radius: number): number {
    const { position } = this.slider;
    const moveTo = (point: Point | undefined) => point && Object.assign(position, point);
    const room = this.roomAt(position, radius);
    if (room < CRUSHED * radius && moveTo(this.moveOut(radius, position, MAX_ESCAPE * radius))) return radius;
    // The centre is in a solid cell or off the map, so there is no side of a wall to keep to.
    if (room === 0) return moveTo(this.nearest(radius, position)) ? radius : 0;
    for (let tries = 0, smaller = radius; tries < 4; tries++, smaller = (smaller + room) / 2) {
      if (moveTo(this.moveOut(smaller, position, 3 * (smaller - room) + smaller / 4))) return smaller;
    }
    return room;
  }

  /** The distance to the nearest wall, up to `radius`. */
  private roomAt(point: Point, radius: number): number {
    const { clearance } = this;
    const seed = clearance.locate(point);
    if (seed < 0) return 0;
    clearance.findWalls(seed, point, point, radius);
    let room = radius;
    for (let at = 0; at < clearance.wallCount; at++)
      room = Math.min(room, clearance.distanceTo(clearance.walls[at], point));
    return room < clearance.minRadius / 2 ? 0 : room;
  }

  /**
   * The nearest point at which the disc fits, and to which its centre has a short path. The centre may start on a wall.
   * The corners of that path are left in `detour`.
   */
  private moveOut(radius: number, point: Point, maxDistance: number): Point | undefined {
    const { clearance } = this;
    const hair = 4 * clearance.tolerance;
    const isReachable = (free: Point) => {
      const share = (16 * hair) / Math.hypot(free.x - point.x, free.y - point.y);
      const near = { x: mix(point.x, free.x, share), y: mix(point.y, free.y, share) };
      this.detour = [];
      if (share >= 1 || clearance.fits(hair, free, near)) return true;
      if (!clearance.fits(clearance.minRadius, point)) return false;
      this.startAt(point, clearance.minRadius);
      const path = this.pathBetween(point, free, clearance.minRadius, clearance.minRadius, { range: maxDistance });
      if (path) this.detour = [...path.subarray(2, -2)];
      return path !== undefined;
    };
    return this.nearestFit.find(radius, point, isReachable, { maxDistance });
  }
}

/** Begins a path at a start that overlaps a wall, and leaves out the first waypoints if they are too near to walk to. */
function withFirstStep({ x, y }: Point, rest: number[], minStep: number): Float64Array {
  let first = 0;
  while (first + 2 < rest.length && Math.hypot(rest[first] - x, rest[first + 1] - y) < minStep) first += 2;
  return Float64Array.from([x, y, ...rest.slice(first)]);
}
