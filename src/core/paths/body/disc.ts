import type { Point } from '../../geometry/index.js';
import type { Mesh } from '../../visibility/index.js';
import { Clearance } from './clearance.js';
import { NearestFit } from './nearest.js';
import { MAX_ESCAPE, Overlap } from './overlap.js';
import { Planner } from './planner.js';
import type { SearchLimits } from './search.js';
import { Slide } from './slide.js';

/** In radii. A step shorter than this may be lost to the caller's rounding. */
const MIN_STEP = 2 ** -10;
/** A search along a path looks this many legs ahead and behind. */
const LEG_WINDOW = 16;

/** The queries for a disc. They only read the mesh, and keep nothing but scratch space between calls. */
export class DiscQuery {
  readonly clearance: Clearance;
  readonly slider: Slide;
  private readonly planner: Planner;
  private readonly nearestFit: NearestFit;
  private readonly overlap: Overlap;

  constructor(mesh: Mesh) {
    this.clearance = new Clearance(mesh);
    this.planner = new Planner(this.clearance);
    this.nearestFit = new NearestFit(this.clearance);
    this.overlap = new Overlap(this.clearance, this.nearestFit, this.planner);
    this.slider = new Slide(this.clearance);
  }

  nearest(radius: number, point: Point): Point | undefined {
    return this.clearance.fits(radius, point) ? point : this.nearestFit.find(radius, point, () => true);
  }

  /** With `closest`, a goal that cannot be reached is replaced by the nearest point that can. */
  path(radius: number, start: Point, goal: Point, closest: boolean, limits: SearchLimits): Float64Array | undefined {
    if (!this.clearance.fits(radius, start)) return this.pathOut(radius, start, goal, closest, limits);
    const { planner } = this;
    planner.startAt(start, radius);
    let path = this.clearance.fits(radius, goal) ? planner.pathTo(goal, limits) : undefined;
    if (path || !closest) return path;
    const reaches = (end: Point) => (path = planner.pathTo(end, limits)) !== undefined;
    this.nearestFit.find(radius, goal, reaches, { considers: planner.mayReach });
    return path ?? Float64Array.of(start.x, start.y, start.x, start.y);
  }

  /**
   * A path that keeps `margin` from the walls and passes no gap that is too narrow for a disc of `radius`. It follows the
   * exact path for a point if it can.
   */
  pathAlong(exact: Float64Array, radius: number, margin: number): Float64Array | undefined {
    const { clearance, planner } = this;
    const points = Array.from({ length: exact.length / 2 }, (_, at) => ({ x: exact[2 * at], y: exact[2 * at + 1] }));
    const [start, goal] = [points[0], points.at(-1)!].map((end) =>
      clearance.fits(radius, end) ? end : this.overlap.escape(radius, end),
    );
    if (!start || !goal) return undefined;
    let leg = 1;
    const touchesPath = (corner: number) => {
      for (let at = Math.max(leg - LEG_WINDOW, 1); at < Math.min(leg + LEG_WINDOW, points.length); at++) {
        if (clearance.isNear(corner, points[at - 1], points[at], MAX_ESCAPE * radius)) return (leg = at) > 0;
      }
      return false;
    };
    for (const mayCross of [touchesPath, undefined]) {
      planner.startAt(start, radius);
      const path = planner.pathTo(goal, { mayCross }, margin);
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
    const room = this.clearance.fits(radius, position) ? radius : this.overlap.pushOut(radius, position);
    this.slider.wall = -1;
    if (room > 0) this.slider.step(room, step);
    if (room > 0 && room < radius) this.overlap.pushOut(radius, position);
  }

  /** For a start that overlaps a wall. The first waypoints are left out if they are too near to walk to. */
  private pathOut(radius: number, start: Point, goal: Point, closest: boolean, limits: SearchLimits) {
    const escape = this.overlap.escape(radius, start);
    const onwards = escape && this.path(radius, { x: escape.x, y: escape.y }, goal, closest, limits);
    if (!onwards) return undefined;
    const rest = [...escape.corners, ...onwards];
    while (rest.length > 2 && Math.hypot(rest[0] - start.x, rest[1] - start.y) < MIN_STEP * radius) rest.splice(0, 2);
    return Float64Array.from([start.x, start.y, ...rest]);
  }
}
