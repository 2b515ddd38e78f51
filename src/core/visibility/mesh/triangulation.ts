/** Incremental Delaunay triangulation with edge flips (Lawson, "Software for C¹ Surface Interpolation"). */
import { enlarged } from '../../arrays.js';
import {
  POINT_SLOT,
  TRIANGLE,
  across,
  contact,
  locate,
  next,
  prev,
  repeatOf,
  slotOf,
  triangleOf,
  type Corners,
} from './corners.js';
import { coarseToFine } from './order.js';
import { FIRST_WALL_POINT, FRAME, type Points } from './points.js';
import { NO_WALLS, SIDES, type Stack, type WallTable } from './wall-table.js';

/** Each point adds two triangles to the table, so triangles start out in the same order as their points. */
const firstCornerOf = (point: number): number => 2 * TRIANGLE * (1 + point - FIRST_WALL_POINT);

/** The frame is a triangle that encloses everything. It starts as triangle 1, and triangle 0 is its outside. */
export const FRAME_CORNER = TRIANGLE;

/** A Delaunay triangulation that takes one point at a time and never flips an edge that is marked as a wall. */
export class Triangulation implements Corners {
  pointAt: Int32Array;
  opposite: Int32Array;
  /** A corner at each point, or `~twin` for a point that turned out to equal another. */
  cornerAt: Int32Array;
  /** 1 for each triangle that light can be in: inside the map and not in a solid cell. */
  open: Uint8Array;
  /** For each triangle, a counter that is incremented when it is freed or reused, so it is odd while unused. */
  generations: Uint8Array;
  /** By how much the tables grow when they are full. */
  protected growth = 1.5;
  /** The walls on the edge that each corner faces, if it is marked. */
  private stacks: Int32Array;
  private readonly unused: number[] = [];
  /** Corners whose faced edges may need a flip. */
  private readonly edgesToCheck: number[] = [];

  constructor(
    readonly points: Points,
    readonly walls: WallTable,
  ) {
    this.opposite = new Int32Array(firstCornerOf(points.count));
    this.pointAt = this.opposite.subarray(POINT_SLOT);
    this.cornerAt = new Int32Array(points.count);
    this.stacks = new Int32Array(this.opposite.length / 2);
    this.open = new Uint8Array(triangleOf(this.opposite.length));
    this.generations = new Uint8Array(this.open.length);
    this.pointAt.set([FRAME, FRAME + 1, FRAME + 2], FRAME_CORNER);
    this.opposite.fill(~0, FRAME_CORNER, FRAME_CORNER + POINT_SLOT);

    let near = FRAME_CORNER;
    const place = (point: number) => {
      if (this.cornerAt[point] !== 0) return;
      const found = locate(this, point, near);
      const twin = this.pointOn(point, found);
      if (twin < 0) this.insert(point, found);
      else this.cornerAt[point] = ~twin;
      near = this.cornerAt[twin < 0 ? point : twin];
    };
    // Insert the map's corners first. The frame is too distant to stop nearly collinear points from making slivers.
    walls.ends.subarray(0, 2 * SIDES).forEach(place);
    coarseToFine(points.count - FIRST_WALL_POINT, (index) => place(FIRST_WALL_POINT + index));
  }

  get tableLength(): number {
    return firstCornerOf(this.points.count);
  }

  /** A corner that is always in use, because the first wall is a side of the map and is never removed. */
  get anyCorner(): number {
    return this.cornerAt[this.walls.ends[0]];
  }

  /** The mesh point at the same position as `point`, or -1. `found` is the result of `locate`. */
  pointOn(point: number, found: number): number {
    const touched = found < 0 ? contact(this, point, ~found) : 0;
    return touched < 0 ? this.pointAt[~touched] : -1;
  }

  /** Inserts a point. `found` is the result of `locate`. */
  insert(point: number, found: number): void {
    if (found < 0) this.splitEdge(contact(this, point, ~found), point);
    else this.splitTriangle(found, point);
    this.restoreDelaunay(true);
  }

  /** Grows the tables, if needed, to hold one more point. */
  makeRoom(): void {
    if (!this.points.isFull) return;
    const count = Math.ceil(this.growth * this.points.count) + 16;
    const corners = firstCornerOf(count);
    this.points.reserve(count);
    this.cornerAt = enlarged(this.cornerAt, count);
    this.opposite = enlarged(this.opposite, corners);
    this.pointAt = this.opposite.subarray(POINT_SLOT);
    this.stacks = enlarged(this.stacks, corners / 2);
    this.open = enlarged(this.open, triangleOf(corners));
    this.generations = enlarged(this.generations, triangleOf(corners));
  }

  /** Joins the point to the three corners. Afterwards `corner` is at the point and faces the same edge as before. */
  private splitTriangle(corner: number, point: number): void {
    const { pointAt, open } = this;
    const right = next(corner);
    const left = prev(corner);
    const tip = pointAt[corner];
    const isReused = this.unused.length > 0;
    const a = isReused ? this.reuse() : firstCornerOf(point);
    const b = isReused ? this.reuse() : a + TRIANGLE;
    open[triangleOf(a)] = open[triangleOf(b)] = open[triangleOf(corner)];
    this.put(a, point);
    this.put(a + 1, pointAt[left]);
    this.put(a + 2, tip);
    this.put(b, point);
    this.put(b + 1, tip);
    this.put(b + 2, pointAt[right]);
    this.put(corner, point);
    this.moveEdge(right, a);
    this.moveEdge(left, b);
    this.link(right, a + 2);
    this.link(left, b + 1);
    this.link(a + 1, b + 2);
    this.edgesToCheck.push(a, b, corner);
  }

  /** The reverse of `splitTriangle`, for a corner at a point with three edges. The corner's triangle survives. */
  mergeTriangles(corner: number): void {
    const right = next(corner);
    const left = prev(corner);
    const a = next(across(this, right));
    const b = prev(across(this, left));
    this.put(corner, this.pointAt[prev(a)]);
    this.put(right, this.pointAt[right]);
    this.put(left, this.pointAt[left]);
    this.moveEdge(a, right);
    this.moveEdge(b, left);
    this.free(a & -TRIANGLE);
    this.free(b & -TRIANGLE);
  }

  /** Inserts the point on the faced edge: splits the triangle, then flips away the zero-area triangle that results. */
  splitEdge(corner: number, point: number): void {
    const isWall = this.opposite[corner] < 0;
    const far = across(this, corner);
    const stack = this.stackAt(corner);
    this.link(corner, far);
    this.splitTriangle(corner, point);
    this.flip(corner);
    this.edgesToCheck.push(prev(far));
    if (!isWall) return;
    this.open[triangleOf(corner)] = this.open[triangleOf(far)];
    this.markWall(prev(corner), stack);
    this.markWall(far, this.walls.copy(stack));
  }

  /**
   * Swaps the faced edge for the other diagonal. `corner` keeps its point and faces the right half of what lay
   * beyond; `prev(opposite[corner])`, as it was before the flip, is at the same point and faces the left half.
   */
  flip(corner: number): void {
    const { pointAt } = this;
    const far = this.opposite[corner];
    const right = next(corner);
    const left = prev(corner);
    const farLeft = next(far);
    const farRight = prev(far);
    this.cornerAt[pointAt[right]] = right;
    this.cornerAt[pointAt[farLeft]] = farLeft;
    this.put(left, pointAt[far]);
    this.put(farRight, pointAt[corner]);
    this.moveEdge(farLeft, corner);
    this.moveEdge(right, far);
    this.link(right, farLeft);
  }

  stackAt(corner: number): Stack {
    return this.opposite[corner] < 0 ? this.stacks[slotOf(corner)] : NO_WALLS;
  }

  markWall(corner: number, stack: Stack): void {
    const far = across(this, corner);
    this.link(corner, ~far);
    this.setStack(corner, stack);
    this.setStack(far, stack);
  }

  unmarkWall(corner: number): void {
    this.link(corner, across(this, corner));
    this.edgesToCheck.push(corner);
  }

  queueEdge(corner: number): void {
    this.edgesToCheck.push(corner);
  }

  /** Queues all three edges of the corner's triangle for `restoreDelaunay`. */
  queueTriangle(corner: number): void {
    this.edgesToCheck.push(corner, next(corner), prev(corner));
  }

  /** Flips queued edges until all are Delaunay. After inserting a point, only the edges that face it need a check. */
  restoreDelaunay(aroundNewPoint: boolean): void {
    const { edgesToCheck, points, pointAt, opposite } = this;
    while (edgesToCheck.length > 0) {
      const corner = edgesToCheck.pop()!;
      const far = opposite[corner];
      if (far < 0) continue;
      const tip = pointAt[corner];
      const right = pointAt[next(corner)];
      const left = pointAt[prev(corner)];
      const apex = pointAt[far];
      if (!points.inCircle(tip, right, left, apex)) continue;
      // `inCircle` uses rounded crossings, so also check exactly that the quadrilateral is convex.
      if (points.roundedPoints > 0 && (points.orient(tip, right, apex) <= 0 || points.orient(tip, apex, left) <= 0)) {
        continue;
      }
      this.flip(corner);
      edgesToCheck.push(corner, prev(far));
      if (!aroundNewPoint) edgesToCheck.push(prev(corner), far);
    }
  }

  private put(corner: number, point: number): void {
    this.pointAt[corner] = point;
    this.cornerAt[point] = corner;
  }

  /** `other` is a corner, or `~corner` behind a wall. */
  private link(corner: number, other: number): void {
    const wallMask = other >> 31;
    const { opposite } = this;
    const far = other ^ wallMask;
    opposite[corner] = opposite[repeatOf(corner)] = other;
    opposite[far] = opposite[repeatOf(far)] = corner ^ wallMask;
  }

  /** Lets `to` face the edge that `from` faced. */
  private moveEdge(from: number, to: number): void {
    const other = this.opposite[from];
    this.link(to, other);
    if (other < 0) this.setStack(to, this.stacks[slotOf(from)]);
  }

  /** Skips a write that changes nothing: a map of cells has few stacks, and untouched pages cost no memory. */
  private setStack(corner: number, stack: Stack): void {
    if (this.stacks[slotOf(corner)] !== stack) this.stacks[slotOf(corner)] = stack;
  }

  private free(first: number): void {
    this.opposite.fill(~0, first, first + POINT_SLOT);
    this.open[triangleOf(first)] = 0;
    this.generations[triangleOf(first)]++;
    this.unused.push(first);
  }

  private reuse(): number {
    const first = this.unused.pop()!;
    this.generations[triangleOf(first)]++;
    return first;
  }
}
