import type { Point } from '../../geometry/index.js';
import type { QueryFilter } from '../filter.js';
import { Clearance } from './clearance.js';
import { NearestFit } from './nearest.js';
import { Overlap, type Escape } from './overlap.js';
import { Planner } from './planner.js';
import type { SearchLimits } from './search.js';
import { Slide } from './slide.js';

/** In radii. A step shorter than this may be lost to the caller's rounding. */
const MIN_STEP = 2 ** -10;
/** `pathAlong` tests an edge against this many legs before and after the last leg that matched. */
const LEG_WINDOW = 16;

export const pointsOf = (xy: ArrayLike<number>): Point[] =>
  Array.from({ length: xy.length / 2 }, (_, at) => ({ x: xy[2 * at], y: xy[2 * at + 1] }));

/** The queries for a disc. They only read the mesh, and keep nothing but scratch space between calls. */
export class DiscQuery {
  readonly clearance: Clearance;
  readonly slider: Slide;
  private readonly planner: Planner;
  private readonly nearestFit: NearestFit;
  private readonly overlap: Overlap;

  constructor(filter: QueryFilter) {
    this.clearance = new Clearance(filter);
    this.planner = new Planner(this.clearance);
    this.nearestFit = new NearestFit(this.clearance);
    this.overlap = new Overlap(this.clearance, this.nearestFit, this.planner);
    this.slider = new Slide(this.clearance);
  }

  nearest(radius: number, point: Point): Point | undefined {
    return this.clearance.fits(radius, point) ? point : this.nearestFit.find(radius, point, () => true);
  }

  /** The nearest point at which the disc fits, and which its centre can reach without crossing a wall. */
  escape(radius: number, point: Point): Escape | undefined {
    const { x, y } = point;
    return this.clearance.fits(radius, point) ? { x, y, waypoints: [] } : this.overlap.escape(radius, point);
  }

  /** With `closest`, a goal that cannot be reached is replaced by the nearest point that can. */
  path(radius: number, start: Point, goal: Point, closest: boolean, limits: SearchLimits): Float64Array | undefined {
    if (!this.clearance.fits(radius, start)) return this.pathOut(radius, start, goal, closest, limits);
    const { planner } = this;
    planner.startAt(start, radius);
    const path = this.clearance.fits(radius, goal) ? planner.pathTo(goal, limits) : undefined;
    if (path || !closest) return path;
    return this.pathTowards(radius, goal, limits) ?? Float64Array.of(start.x, start.y, start.x, start.y);
  }

  /**
   * A path that keeps `margin` from the walls and passes no gap that is too narrow for a disc of `radius`. It follows the
   * exact path for a point if it can.
   */
  pathAlong(points: Point[], radius: number, margin: number): Point[] | undefined {
    const { clearance, planner } = this;
    const [first, last] = [points[0], points.at(-1)!];
    const [start, goal] = [this.escape(radius, first), this.escape(radius, last)];
    if (!start || !goal) return undefined;
    const reach =
      radius + Math.hypot(start.x - first.x, start.y - first.y) + Math.hypot(goal.x - last.x, goal.y - last.y);
    let leg = 1;
    const touchesPath = (corner: number) => {
      for (let at = Math.max(leg - LEG_WINDOW, 1); at < Math.min(leg + LEG_WINDOW, points.length); at++) {
        if (clearance.isNear(corner, points[at - 1], points[at], reach)) return (leg = at) > 0;
      }
      return false;
    };
    for (const mayCross of [touchesPath, undefined]) {
      planner.startAt(start, radius);
      const path = planner.pathTo(goal, { mayCross }, margin);
      if (path) {
        return this.prependEscape(last, goal, this.prependEscape(first, start, pointsOf(path)).reverse()).reverse();
      }
    }
    return undefined;
  }

  /** Pushes the disc out of the walls that it overlaps, and slides it. The result is in `slider`. */
  slide(radius: number, start: Point, step: Point): void {
    const { position } = this.slider;
    position.x = start.x;
    position.y = start.y;
    const freeRadius = this.clearance.fits(radius, position) ? radius : this.overlap.pushOut(radius, position);
    this.slider.wall = -1;
    if (freeRadius > 0) this.slider.step(freeRadius, step);
    if (freeRadius > 0 && freeRadius < radius) this.overlap.pushOut(radius, position);
  }

  /** Extends a path that starts at `escape` back to the original `point`. Skips the escape if no wall is in between. */
  private prependEscape(point: Point, escape: Escape, path: Point[]): Point[] {
    if (point.x === escape.x && point.y === escape.y) return path;
    return this.overlap.isStraight(path[1], point)
      ? [point, ...path.slice(1)]
      : [point, ...pointsOf(escape.waypoints), ...path];
  }

  /** A path to the reachable point that is nearest to the goal. */
  private pathTowards(radius: number, goal: Point, limits: SearchLimits): Float64Array | undefined {
    const { planner } = this;
    let path: Float64Array | undefined;
    const reaches = (end: Point) => (path = planner.pathTo(end, limits)) !== undefined;
    this.nearestFit.find(radius, goal, reaches, { considers: planner.mayReach });
    return path;
  }

  /** A path from a start that overlaps a wall. Leading waypoints within MIN_STEP of the start are dropped. */
  private pathOut(radius: number, start: Point, goal: Point, closest: boolean, limits: SearchLimits) {
    const escape = this.overlap.escape(radius, start);
    const onwards = escape && this.path(radius, { x: escape.x, y: escape.y }, goal, closest, limits);
    if (!onwards) return undefined;
    const path = new Float64Array(2 + escape.waypoints.length + onwards.length);
    path.set(escape.waypoints, 2);
    path.set(onwards, 2 + escape.waypoints.length);
    let first = 2;
    while (
      first + 2 < path.length &&
      Math.hypot(path[first] - start.x, path[first + 1] - start.y) < MIN_STEP * radius
    ) {
      first += 2;
    }
    path[first - 2] = start.x;
    path[first - 1] = start.y;
    return first > 2 ? path.slice(first - 2) : path;
  }
}
