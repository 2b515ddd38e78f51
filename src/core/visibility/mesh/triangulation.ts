import { doubled } from '../../arrays.js';
import { POINT_SLOT, TRIANGLE, across, contact, locate, next, prev, type Corners } from './corners.js';
import { coarseToFine } from './order.js';
import { FIRST_WALL_POINT, FRAME, type Points } from './points.js';

/** Each point adds two triangles, and owns their place in the table: triangles keep the order of their points. */
const firstCornerOf = (point: number): number => 2 * TRIANGLE * (1 + point - FIRST_WALL_POINT);

/** Triangle 0 stands for what lies around the frame, and triangle 1 starts as the frame itself. */
const FRAME_CORNER = TRIANGLE;

/** A Delaunay triangulation that takes one point at a time and never flips an edge that is marked as a wall. */
export class Triangulation implements Corners {
  pointAt: Int32Array;
  opposite: Int32Array;
  /** A corner at each point, or `~twin` for a point that turned out to equal another. */
  cornerAt: Int32Array;
  /** Corners whose faced edges may need a flip. */
  private readonly suspects: number[] = [];

  constructor(readonly points: Points) {
    this.opposite = new Int32Array(firstCornerOf(points.count));
    this.pointAt = this.opposite.subarray(POINT_SLOT);
    this.cornerAt = new Int32Array(points.count);
    this.pointAt.set([FRAME, FRAME + 1, FRAME + 2], FRAME_CORNER);
    this.opposite.fill(~0, FRAME_CORNER, FRAME_CORNER + 3);

    let near = FRAME_CORNER;
    coarseToFine(points.count - FIRST_WALL_POINT, (index) => (near = this.insert(FIRST_WALL_POINT + index, near)));
  }

  get tableLength(): number {
    return firstCornerOf(this.points.count);
  }

  /** Returns a corner at the new point. */
  private insert(point: number, near: number): number {
    const found = locate(this, point, near);
    const touched = found < 0 ? contact(this, point, ~found) : 0;
    if (touched < 0) {
      this.cornerAt[point] = ~this.pointAt[~touched];
      return ~touched;
    }
    if (found < 0) this.splitEdge(touched, point);
    else this.splitTriangle(found, point);
    this.restoreDelaunay(true);
    return this.cornerAt[point];
  }

  /** Joins the point to the three corners. Afterwards `corner` is at the point and faces the same edge as before. */
  private splitTriangle(corner: number, point: number): void {
    if (point === this.cornerAt.length) this.cornerAt = doubled(this.cornerAt);
    if (firstCornerOf(point + 1) > this.opposite.length) this.growTable();
    const { pointAt } = this;
    const right = next(corner);
    const left = prev(corner);
    const tip = pointAt[corner];
    const a = firstCornerOf(point);
    const b = a + TRIANGLE;
    this.put(a, point);
    this.put(a + 1, pointAt[left]);
    this.put(a + 2, tip);
    this.put(b, point);
    this.put(b + 1, tip);
    this.put(b + 2, pointAt[right]);
    this.put(corner, point);
    this.handOver(right, a);
    this.handOver(left, b);
    this.link(right, a + 2);
    this.link(left, b + 1);
    this.link(a + 1, b + 2);
    this.suspects.push(a, b, corner);
  }

  /** Puts the point on the faced edge, as a split into a flat triangle that one flip then removes. */
  splitEdge(corner: number, point: number): void {
    const isWall = this.opposite[corner] < 0;
    const far = across(this, corner);
    this.link(corner, far);
    this.splitTriangle(corner, point);
    this.flip(corner);
    this.suspects.push(prev(far));
    if (!isWall) return;
    this.markWall(prev(corner));
    this.markWall(far);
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
    this.handOver(farLeft, corner);
    this.handOver(right, far);
    this.link(right, farLeft);
  }

  markWall(corner: number): void {
    this.link(corner, ~across(this, corner));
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
      if (points.crossings > 0 && (points.orient(tip, right, apex) <= 0 || points.orient(tip, apex, left) <= 0)) {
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
    this.opposite[corner] = other;
    this.opposite[other ^ wallMask] = corner ^ wallMask;
  }

  /** Lets `to` face the edge that `from` faced. */
  private handOver(from: number, to: number): void {
    this.link(to, this.opposite[from]);
  }

  private growTable(): void {
    this.opposite = doubled(this.opposite);
    this.pointAt = this.opposite.subarray(POINT_SLOT);
  }
}
