import type { Size } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import { POINT_SLOT, TRIANGLE, locate, triangleOf } from './corners.js';
import { FRAME_CORNER, type Triangulation } from './triangulation.js';

const POSTS_PER_TRIANGLE = 3;
const MOST_POSTS = 2 ** 22;
/** How far to look for a post that is still good. */
const LOOKOUT = 16;
const QUICK_STEPS = 32;

/** A coarse grid that names a corner near each spot, so that the walk to a point is short. */
export class Signposts {
  private readonly corners: Int32Array;
  /** The life that each post's triangle was in. A triangle that an edit has given up may be anywhere now. */
  private readonly lives: Uint8Array;
  private readonly columns: number;
  private readonly rows: number;
  private readonly perUnit: number;
  private readonly triangles: number;

  constructor(
    private readonly mesh: Triangulation & { doubt: number },
    { width, height }: Size,
  ) {
    this.triangles = triangleOf(mesh.tableLength);
    const posts = Math.min(POSTS_PER_TRIANGLE * this.triangles, MOST_POSTS);
    this.perUnit = Math.min(Math.sqrt(posts / (width * height)), posts / Math.max(width, height));
    this.columns = Math.floor(width * this.perUnit) + 1;
    this.rows = Math.floor(height * this.perUnit) + 1;
    this.corners = new Int32Array(this.columns * this.rows);
    this.lives = new Uint8Array(this.corners.length);
    this.plant();
    this.fillGaps();
  }

  /** Whether the mesh has grown to need a finer grid. */
  get isOutgrown(): boolean {
    return triangleOf(this.mesh.tableLength) > 3 * this.triangles + 64;
  }

  /** Like `locate` in corners.ts, for a point within the map. */
  locate(point: number): number {
    const { mesh } = this;
    const { xy } = mesh.points;
    const post = this.postAt(xy[2 * point], xy[2 * point + 1]);
    if (!this.isGood(post)) return this.point(post, locate(mesh, point, this.cornerNear(post)));

    // Plain arithmetic walks most of the way, and settles all but a point on or by an edge.
    const { opposite: table, open, doubt } = mesh;
    const x = xy[2 * point];
    const y = xy[2 * point + 1];
    let first = this.corners[post] & ~7;
    for (let steps = 0; steps < QUICK_STEPS; steps++) {
      const a = table[(first + POINT_SLOT) | 0] << 1;
      const b = table[(first + POINT_SLOT + 1) | 0] << 1;
      const c = table[(first + POINT_SLOT + 2) | 0] << 1;
      const ax = xy[a] - x;
      const ay = xy[a | 1] - y;
      const bx = xy[b] - x;
      const by = xy[b | 1] - y;
      const cx = xy[c] - x;
      const cy = xy[c | 1] - y;
      const facingA = bx * cy - by * cx;
      const facingB = cx * ay - cy * ax;
      const facingC = ax * by - ay * bx;
      const least = Math.min(facingA, facingB, facingC);
      if (least > doubt && open[first >> 3]) return first;
      if (least >= -doubt) break;
      const far = table[first | Number(facingB === least && facingC !== least) | (Number(facingC === least) << 1)];
      first = (far ^ (far >> 31)) & ~7;
    }
    return locate(mesh, point, first);
  }

  /** For a point anywhere, where the mesh is about to change. The post is turned to it. */
  locateAndPoint(point: number): number {
    const { mesh } = this;
    const post = this.postNearest(point);
    return this.point(post, locate(mesh, point, this.isGood(post) ? this.corners[post] : this.cornerNear(post)));
  }

  private point(post: number, found: number): number {
    const corner = (this.corners[post] = found < 0 ? ~found : found);
    this.lives[post] = this.mesh.lives[triangleOf(corner)];
    return found;
  }

  private isGood(post: number): boolean {
    return this.lives[post] === this.mesh.lives[triangleOf(this.corners[post])];
  }

  private cornerNear(post: number): number {
    const { corners, columns } = this;
    for (let step = 1; step <= LOOKOUT; step++) {
      for (let side = 0; side < 4; side++) {
        const other = post + (side & 1 ? step : -step) * (side & 2 ? columns : 1);
        if (other >= 0 && other < corners.length && this.isGood(other)) return corners[other];
      }
    }
    return this.mesh.anyCorner;
  }

  private postAt(x: number, y: number): number {
    return ((y * this.perUnit) | 0) * this.columns + ((x * this.perUnit) | 0);
  }

  private postNearest(point: number): number {
    const { xy } = this.mesh.points;
    const column = clamp(xy[2 * point] * this.perUnit, 0, this.columns - 1) | 0;
    return (clamp(xy[2 * point + 1] * this.perUnit, 0, this.rows - 1) | 0) * this.columns + column;
  }

  private plant(): void {
    const { pointAt, open, points, tableLength } = this.mesh;
    const { xy } = points;
    for (let corner = FRAME_CORNER; corner < tableLength; corner += TRIANGLE) {
      if (!open[triangleOf(corner)]) continue;
      const a = 2 * pointAt[corner];
      const b = 2 * pointAt[corner + 1];
      const c = 2 * pointAt[corner + 2];
      this.corners[this.postAt((xy[a] + xy[b] + xy[c]) / 3, (xy[a + 1] + xy[b + 1] + xy[c + 1]) / 3)] = corner;
    }
    this.corners[0] ||= this.mesh.anyCorner;
  }

  /** A post with no triangle of its own copies its nearest neighbour's, found in one sweep down and one back up. */
  private fillGaps(): void {
    const { corners, columns, lives } = this;
    const distance = new Int32Array(corners.length);
    for (let post = 0; post < corners.length; post++) distance[post] = corners[post] === 0 ? 2 ** 29 : 0;
    const borrow = (post: number, neighbour: number) => {
      if (neighbour < 0 || neighbour >= corners.length || distance[neighbour] + 1 >= distance[post]) return;
      distance[post] = distance[neighbour] + 1;
      corners[post] = corners[neighbour];
    };
    for (let post = 0; post < corners.length; post++) {
      if (post % columns > 0) borrow(post, post - 1);
      borrow(post, post - columns);
    }
    for (let post = corners.length - 1; post >= 0; post--) {
      if (post % columns < columns - 1) borrow(post, post + 1);
      borrow(post, post + columns);
      lives[post] = this.mesh.lives[triangleOf(corners[post])];
    }
  }
}
