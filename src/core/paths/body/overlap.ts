/** Depenetration: moves a disc out of walls, without taking its centre through one. It is fire2d's own method. */
import type { Point } from '../../geometry/index.js';
import { mix } from '../../math.js';
import type { Clearance } from './clearance.js';
import type { NearestFit } from './nearest.js';
import type { Planner } from './planner.js';

/** In radii: the furthest that a trapped disc is moved to free it. */
const MAX_ESCAPE = 8;
/** A disc whose centre is closer to a wall than this fraction of its radius is moved up to MAX_ESCAPE to free it. */
const CRUSH_DISTANCE = 1 / 4;

/** A point at which the disc fits. `waypoints` holds the x, y pairs at which the centre turns on its path there. */
export interface Escape extends Point {
  waypoints: number[];
}

/** Returns whether there was a point to move to. */
function moveTo(position: Point, point: Point | undefined): boolean {
  if (!point) return false;
  position.x = point.x;
  position.y = point.y;
  return true;
}

export class Overlap {
  private readonly start = { x: 0.5, y: 0.5 };
  private readonly end = { x: 0.5, y: 0.5 };

  constructor(
    private readonly clearance: Clearance,
    private readonly nearestFit: NearestFit,
    private readonly planner: Planner,
  ) {}

  /** The nearest point at which the disc fits and which its centre can reach. The centre may start on a wall. */
  escape(radius: number, point: Point, maxDistance = MAX_ESCAPE * radius): Escape | undefined {
    const { clearance, planner } = this;
    let waypoints: number[] = [];
    const isReachable = (free: Point) => {
      if (this.isStraight(free, point)) return true;
      if (!clearance.fits(clearance.minRadius, point)) return false;
      planner.startAt(point, clearance.minRadius);
      const path = planner.pathTo(free, { range: maxDistance });
      if (path) waypoints = [...path.subarray(2, -2)];
      return path !== undefined;
    };
    const free = this.nearestFit.find(radius, point, isReachable, { maxDistance });
    return free && { x: free.x, y: free.y, waypoints };
  }

  /** Whether no wall lies between two points. They may be on walls themselves. */
  isStraight(from: Point, to: Point): boolean {
    const { start, end } = this;
    const epsilon = 4 * this.clearance.tolerance;
    const inset = (16 * epsilon) / Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
    start.x = mix(from.x, to.x, inset);
    start.y = mix(from.y, to.y, inset);
    end.x = mix(from.x, to.x, 1 - inset);
    end.y = mix(from.y, to.y, 1 - inset);
    return inset >= 1 / 2 || this.clearance.fits(epsilon, start, end);
  }

  /**
   * Moves a position to where the disc fits. A disc that is pinned between walls goes to the middle of its gap instead.
   * Returns the radius that fits there, or 0.
   */
  pushOut(radius: number, position: Point): number {
    const freeRadius = this.freeRadiusAt(position, radius);
    if (freeRadius < CRUSH_DISTANCE * radius && moveTo(position, this.escape(radius, position))) return radius;
    // The centre is in a solid cell or off the map, so there is no side of a wall to keep to.
    if (freeRadius === 0) {
      return moveTo(
        position,
        this.nearestFit.find(radius, position, () => true),
      )
        ? radius
        : 0;
    }
    for (let tries = 0, smaller = radius; tries < 4; tries++, smaller = (smaller + freeRadius) / 2) {
      // Leaving a corner takes a move longer than the overlap's depth. A much longer move would look like a jump.
      if (moveTo(position, this.escape(smaller, position, 3 * (smaller - freeRadius) + smaller / 4))) return smaller;
    }
    return freeRadius;
  }

  /** The distance to the nearest wall, up to `radius`. */
  private freeRadiusAt(point: Point, radius: number): number {
    const { clearance } = this;
    const seed = clearance.locate(point);
    if (seed < 0) return 0;
    clearance.findWalls(seed, point, point, radius);
    let freeRadius = radius;
    for (let at = 0; at < clearance.wallCount; at++) {
      freeRadius = Math.min(freeRadius, clearance.distanceTo(clearance.walls[at], point));
    }
    return freeRadius < clearance.minRadius / 2 ? 0 : freeRadius;
  }
}
