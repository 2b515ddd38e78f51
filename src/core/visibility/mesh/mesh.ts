import type { Walls } from '../../maps/map.js';
import { isOutline } from '../../maps/outline.js';
import { blockingSegments } from '../../maps/segments.js';
import { POINT_SLOT, TRIANGLE, locate, next, prev, triangleOf, type Corners } from './corners.js';
import { insertWalls, refuseTangle } from './insert-walls.js';
import { FIRST_WALL_POINT, type Points } from './points.js';
import { Triangulation } from './triangulation.js';
import { BOUND_ENDS, numberWallEnds } from './wall-ends.js';

/** The map cut into triangles whose edges include every wall. Built once, and then only read. */
export class Mesh implements Corners {
  readonly width: number;
  readonly height: number;
  readonly points: Points;
  readonly pointAt: Int32Array;
  readonly opposite: Int32Array;
  /** 1 for each triangle that light can be in: inside the map and not in a solid cell. */
  readonly open: Uint8Array;
  /** Whether plain arithmetic on the points is exact, as it is on a grid. */
  readonly hasShortPoints: boolean;

  /** A coarse grid that names a corner near each spot, so that the walk to a light is short. */
  private readonly signposts: Int32Array;
  private readonly columns: number;
  private readonly postsPerUnit: number;
  private splitWalls: Int32Array | undefined;

  constructor(walls: Walls) {
    const segments = blockingSegments(walls);
    const { width, height, cells } = walls;
    const { points, ends } = numberWallEnds(walls, segments);
    if (!isOutline(segments)) refuseTangle(points, ends);
    const triangulation = new Triangulation(points);
    insertWalls(triangulation, ends);

    const triangles = triangleOf(triangulation.tableLength);
    this.width = width;
    this.height = height;
    this.points = points;
    this.opposite = triangulation.opposite.subarray(0, triangulation.tableLength);
    this.pointAt = this.opposite.subarray(POINT_SLOT);
    repeatExits(this.opposite);
    this.hasShortPoints = points.crossings === 0 && ends.every((point) => points.isShort(point));

    const posts = Math.min(3 * triangles, 2 ** 22);
    this.postsPerUnit = Math.min(Math.sqrt(posts / (width * height)), posts / Math.max(width, height));
    this.columns = Math.floor(width * this.postsPerUnit) + 1;
    this.signposts = new Int32Array(this.columns * (Math.floor(height * this.postsPerUnit) + 1));
    this.open = new Uint8Array(triangles);
    this.markOpenTriangles(ends.subarray(0, BOUND_ENDS), cells);
    this.signposts[0] ||= TRIANGLE;
    this.fillSignposts();
  }

  /** Like `locate` in corners.ts, for a point within the map. */
  locate(point: number): number {
    const { xy } = this.points;
    return locate(this, point, this.signposts[this.postAt(xy[2 * point], xy[2 * point + 1])]);
  }

  contains(point: number): boolean {
    const x = this.points.xy[2 * point];
    const y = this.points.xy[2 * point + 1];
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  isOpen(corner: number): boolean {
    return this.open[triangleOf(corner)] === 1;
  }

  /** The walls that light can meet, split at their crossings, as pairs of points. */
  get walls(): Int32Array {
    if (this.splitWalls) return this.splitWalls;
    const { pointAt, opposite } = this;
    const walls: number[] = [];
    for (let corner = 0; corner < opposite.length; corner += (corner & 3) < 2 ? 1 : TRIANGLE - 2) {
      const back = ~opposite[corner];
      if (back < 0 || !this.isOpen(corner) || (back < corner && this.isOpen(back))) continue;
      walls.push(pointAt[next(corner)], pointAt[prev(corner)]);
    }
    return (this.splitWalls = Int32Array.from(walls));
  }

  private postAt(x: number, y: number): number {
    return ((y * this.postsPerUnit) | 0) * this.columns + ((x * this.postsPerUnit) | 0);
  }

  private markOpenTriangles(bounds: Int32Array, cells: ArrayLike<number> | undefined): void {
    const { pointAt, points, width, height } = this;
    const { xy } = points;
    const outside = new Uint8Array(points.count).fill(1, 0, FIRST_WALL_POINT);
    for (let point = FIRST_WALL_POINT; point < points.count; point++) {
      if (xy[2 * point] > 0 && xy[2 * point + 1] > 0 && xy[2 * point] < width && xy[2 * point + 1] < height) continue;
      for (let end = 0; end < bounds.length; end += 2) {
        if (points.orient(bounds[end], bounds[end + 1], point) < 0) outside[point] = 1;
      }
    }
    for (let corner = 0; corner < pointAt.length; corner += TRIANGLE) {
      const a = pointAt[corner];
      const b = pointAt[corner + 1];
      const c = pointAt[corner + 2];
      if (outside[a] | outside[b] | outside[c]) continue;
      const x = (xy[2 * a] + xy[2 * b] + xy[2 * c]) / 3;
      const y = (xy[2 * a + 1] + xy[2 * b + 1] + xy[2 * c + 1]) / 3;
      if (cells?.[Math.floor(y) * width + Math.floor(x)]) continue;
      this.open[triangleOf(corner)] = 1;
      this.signposts[this.postAt(x, y)] = corner;
    }
  }

  /** A post with no triangle of its own copies its nearest neighbour's, found in one sweep down and one back up. */
  private fillSignposts(): void {
    const { signposts, columns } = this;
    const distance = new Int32Array(signposts.length);
    for (let post = 0; post < signposts.length; post++) distance[post] = signposts[post] === 0 ? 2 ** 29 : 0;
    const borrow = (post: number, neighbour: number) => {
      if (neighbour < 0 || neighbour >= signposts.length || distance[neighbour] + 1 >= distance[post]) return;
      distance[post] = distance[neighbour] + 1;
      signposts[post] = signposts[neighbour];
    };
    for (let post = 0; post < signposts.length; post++) {
      if (post % columns > 0) borrow(post, post - 1);
      borrow(post, post - columns);
    }
    for (let post = signposts.length - 1; post >= 0; post--) {
      if (post % columns < columns - 1) borrow(post, post + 1);
      borrow(post, post + columns);
    }
  }
}

function repeatExits(table: Int32Array): void {
  for (let corner = 0; corner < table.length; corner += TRIANGLE) {
    table[corner + 3] = table[corner];
    table[corner + 4] = table[corner + 1];
  }
}
