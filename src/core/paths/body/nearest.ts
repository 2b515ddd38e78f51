/**
 * Finds the point nearest to a goal at which a disc fits. The disc touches one or two walls there, so a best-first
 * search through the triangles visits walls in order of distance and tests such points. The method is fire2d's own.
 */
import FlatQueue from 'flatqueue';
import { squaredDistanceToSegment, type Point } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import { LIGHT, across, next, prev, slotOf, triangleOf } from '../../visibility/index.js';
import type { Clearance } from './clearance.js';
import { TouchingPoints } from './touching.js';

/** Triangles within this factor of the current distance are visited at once, which is cheaper than queuing them. */
const LOOK_AHEAD = 1.06;

export interface NearestLimits {
  maxDistance?: number;
  /** Whether a point in or beside a corner's triangle is worth trying. */
  considers?: (corner: number) => boolean;
}

export class NearestFit {
  /** Holds a corner for each triangle, and `~corner` for each wall, ordered by distance from the goal. */
  private readonly queue = new FlatQueue<number>();
  private readonly candidates: TouchingPoints;
  /** For each corner that faces a wall: the search in which it was queued, negated once its candidates are listed. */
  private queuedIn = new Int32Array(0);
  private visitedIn = new Int32Array(0);
  private readonly stack: number[] = [];
  private stamp = 0;
  private readonly start = { x: 0.5, y: 0.5 };
  private readonly end = { x: 0.5, y: 0.5 };

  constructor(private readonly clearance: Clearance) {
    this.candidates = new TouchingPoints(clearance);
  }

  /** Passes each candidate at which the disc fits to `accept`, nearest first. Returns a copy of the first accepted. */
  find(radius: number, goal: Point, accept: (point: Point) => boolean, limits: NearestLimits = {}): Point | undefined {
    const { clearance, queue, candidates } = this;
    const { mesh } = clearance;
    const { maxDistance = Infinity, considers } = limits;
    if (2 * (radius - clearance.tolerance) > Math.min(mesh.width, mesh.height)) return undefined;
    if (this.visitedIn.length < mesh.open.length) {
      this.visitedIn = new Int32Array(mesh.open.length);
      this.queuedIn = new Int32Array(4 * mesh.open.length);
    }
    this.stamp++;
    queue.clear();
    candidates.reset(radius, goal);
    mesh.points.place(LIGHT, clamp(goal.x, 0, mesh.width), clamp(goal.y, 0, mesh.height));
    const found = mesh.locator.locate(LIGHT);
    queue.push(found ^ (found >> 31), 0);
    const { point } = candidates;
    for (let lastX = Infinity, lastY = Infinity; ;) {
      // A lower bound on the distance of every candidate that has not been listed yet.
      const horizon = Math.min(queue.length > 0 ? queue.values[0] - radius : Infinity, maxDistance);
      while (candidates.pop(horizon)) {
        // Several pairs of walls give the same point.
        const isNew = Math.abs(point.x - lastX) + Math.abs(point.y - lastY) > clearance.tolerance / 16;
        lastX = point.x;
        lastY = point.y;
        if (isNew && clearance.fits(radius, point) && accept(point)) return { x: lastX, y: lastY };
      }
      if (horizon === maxDistance) return undefined;
      const squaredReach = (LOOK_AHEAD * queue.values[0]) ** 2;
      const item = queue.pop()!;
      if (item < 0) this.listCandidates(~item);
      else if (this.visitedIn[triangleOf(item)] !== this.stamp) {
        this.visit(item, squaredReach, radius, goal, considers);
      }
    }
  }

  /** Flood fills from a triangle as far as `squaredReach`, and queues the walls found and the triangles beyond. */
  private visit(
    first: number,
    squaredReach: number,
    radius: number,
    goal: Point,
    considers: NearestLimits['considers'],
  ): void {
    const { clearance, visitedIn, stamp, stack } = this;
    const { mesh } = clearance;
    const { pointAt } = mesh;
    const { xy } = mesh.points;
    const { x, y } = goal;
    visitedIn[triangleOf((stack[0] = first))] = stamp;
    for (let top = 1; top > 0;) {
      const entry = stack[--top];
      if (clearance.filter.isOpen(entry) && (!considers || considers(entry))) {
        this.enqueueWallsAt(entry, considers ? radius : 0, goal);
      }
      for (let corner = entry & ~3, end = corner + 3; corner < end; corner++) {
        const far = across(mesh, corner);
        // Triangle 0 stands for what lies beyond the mesh.
        if (visitedIn[triangleOf(far)] === stamp || triangleOf(far) === 0) continue;
        const a = 2 * pointAt[next(corner)];
        const b = 2 * pointAt[prev(corner)];
        let squared = (xy[a] - x) ** 2 + (xy[a + 1] - y) ** 2;
        if (squared > squaredReach) {
          squared = squaredDistanceToSegment(xy[a] - x, xy[a + 1] - y, xy[b] - x, xy[b + 1] - y);
        }
        if (squared > squaredReach) this.queue.push(far, Math.sqrt(squared));
        else visitedIn[triangleOf((stack[top++] = far))] = stamp;
      }
    }
  }

  /** Queues a triangle's walls. With a radius, also any others that a disc centred in the triangle can touch. */
  private enqueueWallsAt(triangle: number, radius: number, goal: Point): void {
    const { clearance } = this;
    for (let edge = 0, corner = triangle; edge < 3; edge++, corner = next(corner)) {
      if (clearance.filter.stopsBodies(corner)) this.enqueueWall(corner, goal);
      else if (radius > 0) {
        clearance.readEnds(corner, this.start, this.end);
        clearance.findWalls(corner, this.start, this.end, 2 * radius);
        for (let at = 0; at < clearance.wallCount; at++) this.enqueueWall(clearance.walls[at], goal);
      }
    }
  }

  private enqueueWall(corner: number, goal: Point): void {
    if (Math.abs(this.queuedIn[slotOf(corner)]) === this.stamp) return;
    this.queuedIn[slotOf(corner)] = this.stamp;
    this.queue.push(~corner, this.clearance.distanceTo(corner, goal));
  }

  private listCandidates(corner: number): void {
    const { clearance, candidates, queuedIn, stamp } = this;
    queuedIn[slotOf(corner)] = -stamp;
    candidates.addWall(corner);
    for (let at = 0; at < clearance.wallCount; at++) {
      // Two walls are paired once, by the first of them to be listed.
      if (queuedIn[slotOf(clearance.walls[at])] !== -stamp) candidates.addPair(clearance.walls[at]);
    }
  }
}
