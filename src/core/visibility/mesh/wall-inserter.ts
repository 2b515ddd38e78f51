/**
 * Constrained edge insertion by flipping the edges that a wall crosses. The idea is from Sloan, "A Fast Algorithm for
 * Generating Constrained Delaunay Triangulations"; `flipCrossingEdges` differs in making a single pass.
 */
import { LIMITS } from '../../maps/index.js';
import { next, prev, swing } from './corners.js';
import { tooManyCrossings } from './crossing-limit.js';
import { CONE_END, CONE_START, type Points } from './points.js';
import type { Triangulation } from './triangulation.js';
import { NO_WALLS } from './wall-table.js';

/** Used instead of a wall index for a border between solid and open cells, which edges do not list. */
export const OUTLINE = -1;

const PAIR_BASE = 2 ** 26;

/** Whether the border of a cell between two points is vertical. */
export function isVertical(points: Points, a: number, b: number): boolean {
  const { xy } = points;
  const difference = Math.abs(xy[2 * a + 1] - xy[2 * b + 1]) - Math.abs(xy[2 * a] - xy[2 * b]);
  if (Math.abs(difference) > 2 ** -40 * (xy[2 * a] + xy[2 * a + 1])) return difference > 0;
  placeGridLine(points, a, true);
  return points.orient(CONE_START, CONE_END, a) === 0 && points.orient(CONE_START, CONE_END, b) === 0;
}

/** Puts two exact points on the line of the grid that passes through a point. */
function placeGridLine(points: Points, point: number, vertical: boolean): void {
  const x = Math.round(points.xy[2 * point]);
  const y = Math.round(points.xy[2 * point + 1]);
  points.place(CONE_START, x, y);
  points.place(CONE_END, vertical ? x : x + 1, vertical ? y + 1 : y);
}

/** Inserts a wall as a chain of constrained edges, with a new point wherever it crosses another. */
export class WallInserter {
  private start = 0;
  private end = 0;
  /** The previous and next points on the wall. They are known to be collinear, which saves slow exact tests. */
  private behind = 0;
  private ahead = 0;

  /**
   * Set only while static walls are inserted, when an edge needs to list just one of its walls. Maps a directed edge
   * shared by overlapping walls to a later wall endpoint, up to which every edge is already marked.
   */
  shortcuts: Map<number, number> | undefined;

  constructor(private readonly mesh: Triangulation) {}

  /** Searches the edges around `start` first, so `start` should be the end with fewer edges. */
  insert(start: number, end: number, wall: number): void {
    const { mesh } = this;
    this.start = this.behind = start;
    this.end = this.ahead = end;
    for (let from = start; from !== end;) {
      let corner = this.cornerAhead(from);
      if (corner >= 0) {
        this.ahead = this.nextStop(corner);
        corner = this.cornerAhead(from);
      }
      corner = corner < 0 ? ~corner : this.flipCrossingEdges(corner);
      this.behind = from;
      from = mesh.pointAt[next(corner)];
      const stack = mesh.stackAt(prev(corner));
      if (wall === OUTLINE) mesh.markWall(prev(corner), stack);
      else if (this.shortcuts && stack !== NO_WALLS) from = this.skipMarked(this.shortcuts, this.behind, from);
      else mesh.markWall(prev(corner), mesh.walls.with(stack, wall));
      mesh.restoreDelaunay(false);
    }
  }

  /** Jumps over the stretch that earlier walls have marked, or many overlapping walls would take quadratic time. */
  private skipMarked(shortcuts: Map<number, number>, from: number, to: number): number {
    const { start, end } = this;
    if (to === end) return end;
    const { xy } = this.mesh.points;
    const axis = xy[2 * start] === xy[2 * end] ? 1 : 0;
    const known = shortcuts.get(from * PAIR_BASE + to);
    const isPastEnd =
      known !== undefined && xy[2 * known + axis] > xy[2 * end + axis] === xy[2 * end + axis] > xy[2 * start + axis];
    if (isPastEnd) return end;
    shortcuts.set(from * PAIR_BASE + to, end);
    return known ?? to;
  }

  private side(point: number): number {
    if (point === this.ahead || point === this.behind) return 0;
    return this.mesh.points.orient(this.start, this.end, point);
  }

  /** The corner at `from` through which the wall leaves, or `~corner` if it leaves along that corner's right edge. */
  private cornerAhead(from: number): number {
    const { mesh } = this;
    let corner = mesh.cornerAt[from];
    for (let rightSide = this.side(mesh.pointAt[next(corner)]); ; corner = swing(mesh, corner)) {
      const leftSide = this.side(mesh.pointAt[prev(corner)]);
      if (rightSide <= 0 && leftSide > 0) return rightSide < 0 ? corner : ~corner;
      rightSide = leftSide;
    }
  }

  /** The next point on the wall: one that lies in line with it, or a new one where another wall is in the way. */
  private nextStop(corner: number): number {
    const { mesh } = this;
    while (mesh.opposite[corner] >= 0) {
      const far = mesh.opposite[corner];
      const side = this.side(mesh.pointAt[far]);
      if (side === 0) return mesh.pointAt[far];
      corner = side > 0 ? next(far) : prev(far);
    }
    if (mesh.points.crossings >= LIMITS.crossings) throw tooManyCrossings();
    mesh.makeRoom();
    const crossing = this.crossingWith(corner);
    mesh.splitEdge(corner, crossing);
    return crossing;
  }

  /**
   * Adds the crossing with the faced edge. If the edge has a rounded end, uses the wall or grid line that it lies on.
   */
  private crossingWith(corner: number): number {
    const { mesh, start, end } = this;
    const { points, walls } = mesh;
    const right = mesh.pointAt[next(corner)];
    const left = mesh.pointAt[prev(corner)];
    if (!points.isRounded(right) && !points.isRounded(left)) return points.addCrossing(start, end, right, left);
    const wall = walls.firstIn(mesh.stackAt(corner));
    if (wall !== OUTLINE) return points.addCrossing(start, end, walls.ends[2 * wall], walls.ends[2 * wall + 1]);
    placeGridLine(points, right, isVertical(points, right, left));
    return points.addCrossing(start, end, CONE_START, CONE_END);
  }

  /**
   * Flips away every edge between the corner and the next stop, and returns the corner whose right edge leads there.
   * A flip may turn a triangle inside out. Such triangles pile up beside the wall until a later point unfolds them:
   *
   *            a ●       ● c            The wall passes below a, b and c. Flipping joins s to each in turn.
   *             ╱ ╲     ╱ ╲             b dips towards the wall, so s, c, b is inside out. It waits until the
   *            ╱   ╲ b ╱   ╲            stop e is reached, and a flip then trades the edge s–c for b–e.
   *           ╱      ●      ╲
   *        s ● ─ ─ ─ ─ ─ ─ ─ ● e
   */
  private flipCrossingEdges(corner: number): number {
    const { mesh } = this;
    for (;;) {
      const far = mesh.opposite[corner];
      const side = this.side(mesh.pointAt[far]);
      mesh.flip(corner);
      mesh.queueTriangle(corner);
      mesh.queueTriangle(far);
      if (side <= 0) this.unfold(corner, -1);
      const leftHalf = side >= 0 ? this.unfold(prev(far), 1) : prev(far);
      if (side === 0) return leftHalf;
      if (side < 0) corner = leftHalf;
    }
  }

  /** Merges the corner's triangle with the inside-out ones behind it, on the left (1) or right (-1) of the wall. */
  private unfold(corner: number, side: number): number {
    const { mesh } = this;
    const { points, pointAt, opposite } = mesh;
    for (;;) {
      const newest = side > 0 ? next(corner) : prev(corner);
      const hinge = pointAt[side > 0 ? prev(corner) : next(corner)];
      const older = opposite[newest];
      if (older < 0) return corner;
      if (side * points.orient(pointAt[corner], hinge, pointAt[older]) > 0) return corner;
      if (side * points.orient(pointAt[newest], hinge, pointAt[older]) <= 0) return corner;
      mesh.flip(newest);
      if (side > 0) corner = next(older);
    }
  }
}
