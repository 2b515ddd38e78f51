import { InputError } from '../../errors.js';
import { LIMITS } from '../../maps/map.js';
import { Random } from '../../random.js';
import { next, prev, swing } from './corners.js';
import { coarseToFine } from './order.js';
import type { Points } from './points.js';
import type { Triangulation } from './triangulation.js';

/** Makes every wall a chain of marked edges, with a new point wherever two walls cross. */
export function insertWalls(mesh: Triangulation, ends: Int32Array): void {
  const { cornerAt } = mesh;
  const wallsAt = new Uint8ClampedArray(mesh.points.count);
  for (let end = 0; end < ends.length; end++) {
    if (cornerAt[ends[end]] < 0) ends[end] = ~cornerAt[ends[end]];
    wallsAt[ends[end]]++;
  }
  const layer = new WallLayer(mesh);
  coarseToFine(ends.length / 2, (wall) => {
    const a = ends[2 * wall];
    const b = ends[2 * wall + 1];
    // Laying starts with a look around the first end, which is slow at the hub of a star.
    if (wallsAt[a] <= wallsAt[b]) layer.lay(a, b);
    else layer.lay(b, a);
  });
}

const tooManyCrossings = () =>
  new InputError(`the walls cross each other more than ${LIMITS.crossings} times; simplify the map or split it`);

/** Refuses a hopeless tangle at once, from a sample of pairs, instead of after minutes of work. */
export function refuseTangle(points: Points, ends: Int32Array): void {
  const HITS_AT_LIMIT = 8;
  const walls = ends.length / 2;
  const samples = Math.min(((walls * walls) / 2 / LIMITS.crossings) * HITS_AT_LIMIT, 4 * walls);
  const straddles = (a: number, b: number) =>
    points.orient(ends[a], ends[a + 1], ends[b]) * points.orient(ends[a], ends[a + 1], ends[b + 1]) < 0;
  const random = new Random(0);
  for (let sample = 0, hits = 0; sample < samples; sample++) {
    const a = 2 * Math.floor(random.next() * walls);
    const b = 2 * Math.floor(random.next() * walls);
    if (straddles(a, b) && straddles(b, a) && ++hits > 4 * HITS_AT_LIMIT) throw tooManyCrossings();
  }
}

const PAIR_BASE = 2 ** 26;
const pairOf = (a: number, b: number): number => Math.min(a, b) * PAIR_BASE + Math.max(a, b);

class WallLayer {
  private start = 0;
  private end = 0;
  /** The wall's points before and after the current one. Knowing them saves exact tests that could only say 0. */
  private behind = 0;
  private ahead = 0;

  /** For each edge that ends at a crossing, two exact points in line with it. */
  private readonly lines = new Map<number, number>();

  /** For an edge that several walls run along, taken from one end: a wall end that the marked edges lead on to. */
  private readonly shortcuts = new Map<number, number>();

  constructor(private readonly mesh: Triangulation) {}

  lay(start: number, end: number): void {
    const { mesh } = this;
    this.start = this.behind = start;
    this.end = this.ahead = end;
    for (let from = start; from !== end;) {
      let corner = this.cornerAhead(from);
      if (corner >= 0) {
        this.ahead = this.nextStop(corner);
        corner = this.cornerAhead(from);
      }
      corner = corner < 0 ? ~corner : this.dig(corner);
      this.behind = from;
      from = mesh.pointAt[next(corner)];
      if (mesh.opposite[prev(corner)] < 0) {
        from = this.skipLaid(this.behind, from);
        continue;
      }
      mesh.markWall(prev(corner));
      this.noteLine(this.behind, from, pairOf(start, end));
      mesh.restoreDelaunay(false);
    }
  }

  /** Jumps over the stretch that earlier walls have marked, or many overlapping walls would take quadratic time. */
  private skipLaid(from: number, to: number): number {
    const { start, end } = this;
    if (to === end) return end;
    const { xy } = this.mesh.points;
    const axis = xy[2 * start] === xy[2 * end] ? 1 : 0;
    const known = this.shortcuts.get(from * PAIR_BASE + to);
    const isPastEnd =
      known !== undefined && xy[2 * known + axis] > xy[2 * end + axis] === xy[2 * end + axis] > xy[2 * start + axis];
    if (isPastEnd) return end;
    this.shortcuts.set(from * PAIR_BASE + to, end);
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
    if (mesh.points.crossings === LIMITS.crossings) throw tooManyCrossings();
    const right = mesh.pointAt[next(corner)];
    const left = mesh.pointAt[prev(corner)];
    const line = this.lines.get(pairOf(right, left)) ?? pairOf(right, left);
    const crossing = mesh.points.addCrossing(this.start, this.end, Math.floor(line / PAIR_BASE), line % PAIR_BASE);
    mesh.splitEdge(corner, crossing);
    this.lines.delete(pairOf(right, left));
    this.noteLine(right, crossing, line);
    this.noteLine(crossing, left, line);
    return crossing;
  }

  private noteLine(a: number, b: number, line: number): void {
    if (Math.max(a, b) >= this.mesh.points.firstCrossing) this.lines.set(pairOf(a, b), line);
  }

  /**
   * Flips away every edge between the corner and the next stop, and returns the corner whose right edge leads there.
   * A flip may turn a triangle inside out. Such triangles pile up beside the wall until a later point unfolds them.
   */
  private dig(corner: number): number {
    const { mesh } = this;
    for (;;) {
      const far = mesh.opposite[corner];
      const side = this.side(mesh.pointAt[far]);
      mesh.flip(corner);
      mesh.suspect(corner);
      mesh.suspect(far);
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
