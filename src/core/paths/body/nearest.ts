/**
 * Finds the nearest point at which a disc fits. There the disc touches one wall squarely, or two walls, so a best-first
 * search through the triangles lists such points for each wall in order of distance.
 */
import FlatQueue from 'flatqueue';
import { squaredDistanceToSegment, type Point } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import { LIGHT, across, next, prev, slotOf, triangleOf } from '../../visibility/index.js';
import type { Clearance } from './clearance.js';
import { TouchingPoints } from './touching.js';

/** See `visit`. */
const LOOK_AHEAD = 1.06;

export interface NearestLimits {
  maxDistance?: number;
  /** Whether a point in or beside a corner's triangle is worth trying. */
  considers?: (corner: number) => boolean;
}

export class NearestFit {
  /** Triangles by a corner, and walls by `~corner`. */
  private readonly queue = new FlatQueue<number>();
  private readonly candidates: TouchingPoints;
  /** For each corner that faces a wall: the search in which it was queued, negated once its candidates are listed. */
  private queuedIn = new Int32Array(0);
  private visitedIn = new Int32Array(0);
  private readonly pending: number[] = [];
  private search = 0;
  private readonly start = { x: 0.5, y: 0.5 };
  private readonly end = { x: 0.5, y: 0.5 };

  constructor(private readonly clearance: Clearance) {
    this.candidates = new TouchingPoints(clearance);
  }

  /** Offers `accept` each point at which the disc fits, nearest first, and returns a copy of the first that it takes. */
  find(radius: number, goal: Point, accept: (point: Point) => boolean, limits: NearestLimits = {}): Point | undefined {
    const { clearance, queue, candidates } = this;
    const { mesh } = clearance;
    const { maxDistance = Infinity, considers } = limits;
    if (2 * (radius - clearance.tolerance) > Math.min(mesh.width, mesh.height)) return undefined;
    if (this.visitedIn.length < mesh.open.length) {
      this.visitedIn = new Int32Array(mesh.open.length);
      this.queuedIn = new Int32Array(4 * mesh.open.length);
    }
    this.search++;
    queue.clear();
    candidates.reset(radius, goal);
    mesh.points.place(LIGHT, clamp(goal.x, 0, mesh.width), clamp(goal.y, 0, mesh.height));
    const found = mesh.locator.locate(LIGHT);
    queue.push(found ^ (found >> 31), 0);
    const { point } = candidates;
    for (let lastX = Infinity, lastY = Infinity; ;) {
      // No point that is still to be listed is nearer than this.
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
      else if (this.visitedIn[triangleOf(item)] !== this.search) {
        this.visit(item, squaredReach, radius, goal, considers);
      }
    }
  }

  /** Visits a triangle, and at once those beyond it that are hardly further off, which is cheaper than queuing them. */
  private visit(
    first: number,
    squaredReach: number,
    radius: number,
    goal: Point,
    considers: NearestLimits['considers'],
  ): void {
    const { clearance, visitedIn, search, pending } = this;
    const { mesh } = clearance;
    const { pointAt } = mesh;
    const { xy } = mesh.points;
    const { x, y } = goal;
    visitedIn[triangleOf((pending[0] = first))] = search;
    for (let top = 1; top > 0;) {
      const entry = pending[--top];
      if (clearance.filter.isOpen(entry) && (!considers || considers(entry))) {
        this.enqueueWallsAt(entry, considers ? radius : 0, goal);
      }
      for (let corner = entry & ~3, end = corner + 3; corner < end; corner++) {
        const far = across(mesh, corner);
        // Triangle 0 stands for what lies beyond the mesh.
        if (visitedIn[triangleOf(far)] === search || triangleOf(far) === 0) continue;
        const a = 2 * pointAt[next(corner)];
        const b = 2 * pointAt[prev(corner)];
        let squared = (xy[a] - x) ** 2 + (xy[a + 1] - y) ** 2;
        if (squared > squaredReach) {
          squared = squaredDistanceToSegment(xy[a] - x, xy[a + 1] - y, xy[b] - x, xy[b + 1] - y);
        }
        if (squared > squaredReach) this.queue.push(far, Math.sqrt(squared));
        else visitedIn[triangleOf((pending[top++] = far))] = search;
      }
    }
  }

  /** With a radius, also the walls of other triangles that a disc in this one can touch. */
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
    if (Math.abs(this.queuedIn[slotOf(corner)]) === this.search) return;
    this.queuedIn[slotOf(corner)] = this.search;
    this.queue.push(~corner, this.clearance.distanceTo(corner, goal));
  }

  private listCandidates(corner: number): void {
    const { clearance, candidates, queuedIn, search } = this;
    queuedIn[slotOf(corner)] = -search;
    candidates.addWall(corner);
    for (let at = 0; at < clearance.wallCount; at++) {
      // Two walls are paired once, by the first of them to be listed.
      if (queuedIn[slotOf(clearance.walls[at])] !== -search) candidates.addPair(clearance.walls[at]);
    }
  }
}
