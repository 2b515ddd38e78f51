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

/** Each point brings two triangles to the table, so that at first triangles keep the order of their points. */
const firstCornerOf = (point: number): number => 2 * TRIANGLE * (1 + point - FIRST_WALL_POINT);

/** Triangle 0 stands for what lies around the frame, and triangle 1 starts as the frame itself. */
export const FRAME_CORNER = TRIANGLE;

/** A Delaunay triangulation that takes one point at a time and never flips an edge that is marked as a wall. */
export class Triangulation implements Corners {
  pointAt: Int32Array;
  opposite: Int32Array;
  /** A corner at each point, or `~twin` for a point that turned out to equal another. */
  cornerAt: Int32Array;
  /** 1 for each triangle that light can be in: inside the map and not in a solid cell. */
  open: Uint8Array;
  /** For each triangle, goes up when it is freed and again when it is reused, so it is odd while unused. */
  generations: Uint8Array;
  /** By how much the tables grow when they are full. */
  protected growth = 1.5;
  /** The walls on the edge that each corner faces, if it is marked. */
  private stacks: Int32Array;
  private readonly unused: number[] = [];
  /** Corners whose faced edges may need a flip. */
  private readonly suspects: number[] = [];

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
    // The frame is too far off to keep points that are nearly in line from making slivers, so the map's corners do.
    walls.ends.subarray(0, 2 * SIDES).forEach(place);
    coarseToFine(points.count - FIRST_WALL_POINT, (index) => place(FIRST_WALL_POINT + index));
  }

  get tableLength(): number {
    return firstCornerOf(this.points.count);
  }

  /** One that is in use: the first wall is a side of the map, and stays. */
  get anyCorner(): number {
    return this.cornerAt[this.walls.ends[0]];
  }

  /** The point of the mesh that equals one that `locate` has found, or -1. */
  pointOn(point: number, found: number): number {
    const touched = found < 0 ? contact(this, point, ~found) : 0;
    return touched < 0 ? this.pointAt[~touched] : -1;
  }

  /** Puts a point where `locate` has found it. */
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
    this.suspects.push(a, b, corner);
  }

  /** The reverse of `splitTriangle`, for a corner at a point with three edges. Its triangle takes the place of the other two. */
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

  /** Puts the point on the faced edge, as a split into a flat triangle that one flip then removes. */
  splitEdge(corner: number, point: number): void {
    const isWall = this.opposite[corner] < 0;
    const far = across(this, corner);
    const stack = this.stackAt(corner);
    this.link(corner, far);
    this.splitTriangle(corner, point);
    this.flip(corner);
    this.suspects.push(prev(far));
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
    this.suspects.push(corner);
  }

  suspectEdge(corner: number): void {
    this.suspects.push(corner);
  }

  /** Has `restoreDelaunay` look at all three edges of the corner's triangle. */
  suspect(corner: number): void {
    this.suspects.push(corner, next(corner), prev(corner));
  }

  /** Flips until no suspect edge is left. Around a new point, only the edges that face it can be wrong. */
  restoreDelaunay(aroundNewPoint: boolean): void {
    const { suspects, points, pointAt, opposite } = this;
    while (suspects.length > 0) {
      const corner = suspects.pop()!;
      const far = opposite[corner];
      if (far < 0) continue;
      const tip = pointAt[corner];
      const right = pointAt[next(corner)];
      const left = pointAt[prev(corner)];
      const apex = pointAt[far];
      if (!points.inCircle(tip, right, left, apex)) continue;
      // The circle test sees crossings rounded, so it alone does not prove the flip safe.
      if (points.roundedPoints > 0 && (points.orient(tip, right, apex) <= 0 || points.orient(tip, apex, left) <= 0)) {
        continue;
      }
      this.flip(corner);
      suspects.push(corner, prev(far));
      if (!aroundNewPoint) suspects.push(prev(corner), far);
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
