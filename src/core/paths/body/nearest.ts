/**
 * Finds the nearest point at which a disc fits. There the disc touches one wall squarely, or two walls, so a best-first
 * search through the triangles lists such points for each wall in order of distance.
 */
import FlatQueue from 'flatqueue';
import { squaredDistanceToSegment, type Point } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import { LIGHT, across, next, prev, triangleOf } from '../../visibility/index.js';
import type { Clearance } from './clearance.js';

/** The points with x × normal.x + y × normal.y = offset. */
interface Line extends Point {
  offset: number;
}

/** With the floor on its left. */
type Wall = [Point, Point];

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
  private readonly candidates = new FlatQueue<Point>();
  private readonly queuedWalls = new Set<number>();
  private readonly listedWalls = new Set<number>();
  private visitedIn = new Int32Array(0);
  private readonly pending: number[] = [];
  private search = 0;

  constructor(private readonly clearance: Clearance) {}

  /** Offers `accept` each point at which the disc fits, nearest first, and returns the first that it takes. */
  find(radius: number, goal: Point, accept: (point: Point) => boolean, limits: NearestLimits = {}): Point | undefined {
    const { clearance, queue, candidates } = this;
    const { mesh } = clearance;
    const { maxDistance = Infinity, considers } = limits;
    if (2 * (radius - clearance.tolerance) > Math.min(mesh.width, mesh.height)) return undefined;
    if (this.visitedIn.length < mesh.open.length) this.visitedIn = new Int32Array(mesh.open.length);
    this.search++;
    this.queuedWalls.clear();
    this.listedWalls.clear();
    queue.clear();
    candidates.clear();
    mesh.points.place(LIGHT, clamp(goal.x, 0, mesh.width), clamp(goal.y, 0, mesh.height));
    const found = mesh.locator.locate(LIGHT);
    queue.push(found ^ (found >> 31), 0);
    for (let last: Point | undefined; ;) {
      // No point that is still to be listed is nearer than this.
      const horizon = Math.min(queue.length > 0 ? queue.peekValue()! - radius : Infinity, maxDistance);
      while (candidates.length > 0 && candidates.peekValue()! <= horizon) {
        const point = candidates.pop()!;
        // Several pairs of walls give the same point.
        const isNew = !last || Math.abs(point.x - last.x) + Math.abs(point.y - last.y) > clearance.tolerance / 16;
        last = point;
        if (isNew && clearance.fits(radius, point) && accept(point)) return point;
      }
      if (horizon === maxDistance) return undefined;
      const squaredReach = (LOOK_AHEAD * queue.peekValue()!) ** 2;
      const item = queue.pop()!;
      if (item < 0) this.listCandidates(~item, radius, goal);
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
        clearance.findWalls(corner, ...clearance.endsOf(corner), 2 * radius);
        for (let at = 0; at < clearance.wallCount; at++) this.enqueueWall(clearance.walls[at], goal);
      }
    }
  }

  private enqueueWall(corner: number, goal: Point): void {
    if (this.queuedWalls.has(corner)) return;
    this.queuedWalls.add(corner);
    this.queue.push(~corner, this.clearance.distanceTo(corner, goal));
  }

  private listCandidates(corner: number, radius: number, goal: Point): void {
    const { clearance } = this;
    const wall = clearance.endsOf(corner);
    const minDistance = clearance.distanceTo(corner, goal) - radius - clearance.minRadius;
    const add = (point: Point) => {
      const distance = Math.sqrt((point.x - goal.x) ** 2 + (point.y - goal.y) ** 2);
      // A disc that touches this wall is no nearer than this, and none that is not a number passes.
      if (distance >= minDistance && distance < Infinity) this.candidates.push(point, distance);
    };
    this.listedWalls.add(corner);
    touchingOne(wall, radius, goal).forEach(add);
    clearance.findWalls(corner, ...wall, 2 * radius + clearance.tolerance);
    for (let at = 0; at < clearance.wallCount; at++) {
      const other = clearance.walls[at];
      // Two walls are paired once, by the first of them to be listed.
      if (!this.listedWalls.has(other)) touchingTwo(wall, clearance.endsOf(other), radius).forEach(add);
    }
  }
}

/** A disc that touches a wall is on this line beside it, or on a circle round an end. Every end starts some wall. */
function offsetLine([a, b]: Wall, radius: number): Line {
  const length = Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
  const [x, y] = [(a.y - b.y) / length, (b.x - a.x) / length];
  return { x, y, offset: a.x * x + a.y * y + radius };
}

function projectOnto(line: Line, { x, y }: Point): Point {
  const gap = line.offset - x * line.x - y * line.y;
  return { x: x + gap * line.x, y: y + gap * line.y };
}

function touchingOne(wall: Wall, radius: number, goal: Point): Point[] {
  const [{ x, y }] = wall;
  const angle = Math.atan2(goal.y - y, goal.x - x);
  const onCircle = { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  return [projectOnto(offsetLine(wall, radius), goal), onCircle];
}

/** Some of these points are not numbers, or lie past a wall's end. */
function touchingTwo(wall: Wall, other: Wall, radius: number): Point[] {
  const [a, b] = [offsetLine(wall, radius), offsetLine(other, radius)];
  const [dx, dy] = [other[0].x - wall[0].x, other[0].y - wall[0].y];
  const apart = Math.sqrt(dx * dx + dy * dy);
  const bisector = { x: dx / apart, y: dy / apart, offset: (wall[0].x * dx + wall[0].y * dy) / apart + apart / 2 };
  const onCircle = (line: Line, centre: Point) => {
    const { x, y } = projectOnto(line, centre);
    const half = Math.sqrt(Math.max(radius ** 2 - (x - centre.x) ** 2 - (y - centre.y) ** 2, 0));
    return [half, -half].map((along) => ({ x: x - along * line.y, y: y + along * line.x }));
  };
  const sine = a.x * b.y - a.y * b.x;
  const crossing = { x: (a.offset * b.y - b.offset * a.y) / sine, y: (a.x * b.offset - b.x * a.offset) / sine };
  return [crossing, ...onCircle(a, other[0]), ...onCircle(b, wall[0]), ...onCircle(bisector, wall[0])];
}
