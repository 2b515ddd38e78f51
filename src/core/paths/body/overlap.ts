import type { Point } from '../../geometry/index.js';
import { mix } from '../../math.js';
import type { Clearance } from './clearance.js';
import type { NearestFit } from './nearest.js';
import type { Planner } from './planner.js';

/** In radii: how far a disc is moved to free it from a squeeze. */
const MAX_ESCAPE = 8;
/** A disc whose centre is within this share of its radius from a wall is about to be crushed, and escapes. */
const CRUSHED = 1 / 4;

/** A point at which the disc fits, and the corners of its centre's path there. */
export interface Escape extends Point {
  corners: number[];
}

/** Returns whether there was a point to move to. */
function moveTo(position: Point, point: Point | undefined): boolean {
  if (!point) return false;
  position.x = point.x;
  position.y = point.y;
  return true;
}

/** Frees a disc that overlaps walls, without taking its centre through one. */
export class Overlap {
  private readonly start = { x: 0.5, y: 0.5 };
  private readonly end = { x: 0.5, y: 0.5 };

  constructor(
    private readonly clearance: Clearance,
    private readonly nearestFit: NearestFit,
    private readonly planner: Planner,
  ) {}

  /** The nearest escape. The centre may start on a wall. */
  escape(radius: number, point: Point, maxDistance = MAX_ESCAPE * radius): Escape | undefined {
    const { clearance, planner } = this;
    let corners: number[] = [];
    const isReachable = (free: Point) => {
      if (this.isStraight(free, point)) return true;
      if (!clearance.fits(clearance.minRadius, point)) return false;
      planner.startAt(point, clearance.minRadius);
      const path = planner.pathTo(free, { range: maxDistance });
      if (path) corners = [...path.subarray(2, -2)];
      return path !== undefined;
    };
    const free = this.nearestFit.find(radius, point, isReachable, { maxDistance });
    return free && { x: free.x, y: free.y, corners };
  }

  /** Whether no wall lies between two points. They may be on walls themselves. */
  isStraight(from: Point, to: Point): boolean {
    const { start, end } = this;
    const hair = 4 * this.clearance.tolerance;
    const share = (16 * hair) / Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
    start.x = mix(from.x, to.x, share);
    start.y = mix(from.y, to.y, share);
    end.x = mix(from.x, to.x, 1 - share);
    end.y = mix(from.y, to.y, 1 - share);
    return share >= 1 / 2 || this.clearance.fits(hair, start, end);
  }

  /**
   * Moves a position to where the disc fits. A disc that is pinned between walls goes to the middle of its gap instead.
   * Returns the radius that fits there, or 0.
   */
  pushOut(radius: number, position: Point): number {
    const room = this.roomAt(position, radius);
    if (room < CRUSHED * radius && moveTo(position, this.escape(radius, position))) return radius;
    // The centre is in a solid cell or off the map, so there is no side of a wall to keep to.
    if (room === 0) {
      return moveTo(
        position,
        this.nearestFit.find(radius, position, () => true),
      )
        ? radius
        : 0;
    }
    for (let tries = 0, smaller = radius; tries < 4; tries++, smaller = (smaller + room) / 2) {
      // A corner pushes further than the overlap is deep. Much further than that would look like a jump.
      if (moveTo(position, this.escape(smaller, position, 3 * (smaller - room) + smaller / 4))) return smaller;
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
    for (let at = 0; at < clearance.wallCount; at++) {
      room = Math.min(room, clearance.distanceTo(clearance.walls[at], point));
    }
    return room < clearance.minRadius / 2 ? 0 : room;
  }
}
