import { doubled } from '../../arrays.js';
import { areSegmentsNear, squaredDistanceToSegment, type Point } from '../../geometry/index.js';
import { LIGHT, across, next, prev, swing, triangleOf, type Mesh } from '../../visibility/index.js';
import type { QueryFilter } from '../filter.js';

/** Finds the walls near a segment, by a flood fill that stays near the segment and crosses no wall. */
export class Clearance {
  readonly mesh: Mesh;
  /** A disc may overlap a wall by this much, so that it fits a gap of exactly its width despite rounding. */
  readonly tolerance: number;
  /** Used in place of radius 0 where a body must stay on one side of each wall. */
  readonly minRadius: number;
  /** The result of `findWalls`: the first `wallCount` entries are corners that face a wall. */
  walls = new Int32Array(64);
  wallCount = 0;
  private visitedIn = new Int32Array(0);
  private stamp = 0;
  /**
   * The argument of `findWalls`. It is a field because V8 allocates each float passed to a function that is not
   * inlined.
   */
  private reach = 0.5;
  private stack = new Int32Array(64);

  constructor(readonly filter: QueryFilter) {
    const mesh = (this.mesh = filter.mesh);
    this.tolerance = 2 ** -42 * (mesh.width + mesh.height);
    this.minRadius = 2 ** 10 * this.tolerance;
  }

  /** A corner of a triangle that contains the point, or -1 if the point is not on the floor. */
  locate({ x, y }: Point): number {
    const { mesh } = this;
    mesh.points.place(LIGHT, x, y);
    if (!mesh.contains(LIGHT)) return -1;
    const found = mesh.locator.locate(LIGHT);
    const corner = found ^ (found >> 31);
    return this.filter.isOpen(corner) ? corner : -1;
  }

  /** Whether a disc can move straight from one point to another. */
  fits(radius: number, from: Point, to = from): boolean {
    const seed = this.locate(from);
    return seed >= 0 && !this.findWalls(seed, from, to, radius - this.tolerance, true);
  }

  /** Whether the edge that a corner faces comes closer to a segment than `reach`. */
  isNear(corner: number, from: Point, to: Point, reach: number): boolean {
    const { pointAt, points } = this.mesh;
    return areSegmentsNear(points.xy, 2 * pointAt[next(corner)], 2 * pointAt[prev(corner)], from, to, reach);
  }

  /** The ends of the edge that a corner faces, with the corner on their left. */
  endsOf(corner: number): [Point, Point] {
    const ends: [Point, Point] = [
      { x: 0.5, y: 0.5 },
      { x: 0.5, y: 0.5 },
    ];
    this.readEnds(corner, ...ends);
    return ends;
  }

  /** Like `endsOf`, but writes into existing points. */
  readEnds(corner: number, start: Point, end: Point): void {
    const { pointAt, points } = this.mesh;
    start.x = points.xy[2 * pointAt[next(corner)]];
    start.y = points.xy[2 * pointAt[next(corner)] + 1];
    end.x = points.xy[2 * pointAt[prev(corner)]];
    end.y = points.xy[2 * pointAt[prev(corner)] + 1];
  }

  /** Whether a wall that stops bodies touches the corner's vertex. False at the free end of a curtain, for example. */
  isObstacle(first: number): boolean {
    let corner = first;
    do if (this.filter.stopsBodies(next(corner))) return true;
    while ((corner = swing(this.mesh, corner)) !== first);
    return false;
  }

  distanceTo(corner: number, { x, y }: Point): number {
    const { pointAt, points } = this.mesh;
    const { xy } = points;
    const a = 2 * pointAt[next(corner)];
    const b = 2 * pointAt[prev(corner)];
    return Math.sqrt(squaredDistanceToSegment(xy[a] - x, xy[a + 1] - y, xy[b] - x, xy[b + 1] - y));
  }

  /** Lists the walls closer than `reach` to a segment that touches the seed's triangle. Returns whether there are any. */
  findWalls(seed: number, from: Point, to: Point, reach: number, stopAtFirst = false): boolean {
    this.reach = reach;
    return this.findWallsInReach(seed, from, to, stopAtFirst);
  }

  private findWallsInReach(seed: number, from: Point, to: Point, stopAtFirst: boolean): boolean {
    const { mesh, reach } = this;
    const { pointAt, opposite } = mesh;
    const { xy } = mesh.points;
    if (this.visitedIn.length < mesh.open.length) this.visitedIn = new Int32Array(mesh.open.length);
    const { visitedIn } = this;
    const stamp = (visitedIn[triangleOf(seed)] = ++this.stamp);

    // The flood covers a rectangle round the segment, which is quicker to test than the distance.
    const half = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2) / 2;
    const alongX = half > 0 ? (to.x - from.x) / (2 * half) : 1;
    const alongY = half > 0 ? (to.y - from.y) / (2 * half) : 0;
    const { x, y } = from;
    this.wallCount = 0;
    this.stack[0] = seed;
    for (let top = 1; top > 0;) {
      for (let edge = 0, corner = this.stack[--top]; edge < 3; edge++, corner = next(corner)) {
        const isWall = opposite[corner] < 0 && this.filter.stopsBodies(corner);
        const far = across(mesh, corner);
        if (!isWall && visitedIn[triangleOf(far)] === stamp) continue;
        const a = 2 * pointAt[next(corner)];
        const b = 2 * pointAt[prev(corner)];
        const aSide = (xy[a + 1] - y) * alongX - (xy[a] - x) * alongY;
        const bSide = (xy[b + 1] - y) * alongX - (xy[b] - x) * alongY;
        if ((aSide >= reach && bSide >= reach) || (aSide <= -reach && bSide <= -reach)) continue;
        const aAlong = (xy[a] - x) * alongX + (xy[a + 1] - y) * alongY;
        const bAlong = (xy[b] - x) * alongX + (xy[b + 1] - y) * alongY;
        const end = 2 * half + reach;
        if ((aAlong <= -reach && bAlong <= -reach) || (aAlong >= end && bAlong >= end)) continue;
        const offset = Math.abs((aAlong - half) * bSide - (bAlong - half) * aSide);
        if (offset > (half + 2 * reach) * Math.abs(aSide - bSide) + reach * Math.abs(aAlong - bAlong) + reach * reach) {
          continue;
        }
        if (!isWall) {
          if (top === this.stack.length) this.stack = doubled(this.stack);
          visitedIn[triangleOf((this.stack[top++] = far))] = stamp;
        } else if (areSegmentsNear(xy, a, b, from, to, reach)) {
          if (this.wallCount === this.walls.length) this.walls = doubled(this.walls);
          this.walls[this.wallCount++] = corner;
          if (stopAtFirst) return true;
        }
      }
    }
    return this.wallCount > 0;
  }
}
