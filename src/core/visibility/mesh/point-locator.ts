import type { Size } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import { POINT_SLOT, TRIANGLE, locate, triangleOf } from './corners.js';
import { FRAME_CORNER, type Triangulation } from './triangulation.js';

const BUCKETS_PER_TRIANGLE = 3;
const MAX_BUCKETS = 2 ** 22;
/** How many buckets away to look for one that is not stale. */
const SEARCH_RADIUS = 16;
const MAX_FAST_STEPS = 32;

/**
 * Point location by jump and walk, after Mücke, Saias and Zhu, "Fast Randomized Point Location Without Preprocessing in
 * Two- and Three-Dimensional Delaunay Triangulations". Here the jump is to a corner stored in a grid of buckets.
 */
export class PointLocator {
  private readonly corners: Int32Array;
  /** The generation of each bucket's triangle. If that has changed, the triangle was freed and may be anywhere. */
  private readonly generations: Uint8Array;
  private readonly columns: number;
  private readonly rows: number;
  private readonly perUnit: number;
  private readonly triangles: number;

  constructor(
    private readonly mesh: Triangulation & { epsilon: number },
    { width, height }: Size,
  ) {
    this.triangles = triangleOf(mesh.tableLength);
    const buckets = Math.min(BUCKETS_PER_TRIANGLE * this.triangles, MAX_BUCKETS);
    this.perUnit = Math.min(Math.sqrt(buckets / (width * height)), buckets / Math.max(width, height));
    this.columns = Math.floor(width * this.perUnit) + 1;
    this.rows = Math.floor(height * this.perUnit) + 1;
    this.corners = new Int32Array(this.columns * this.rows);
    this.generations = new Uint8Array(this.corners.length);
    this.fillBuckets();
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
    const bucket = this.bucketAt(xy[2 * point], xy[2 * point + 1]);
    if (!this.isCurrent(bucket)) return this.remember(bucket, locate(mesh, point, this.cornerNear(bucket)));

    // Walk in floating point first. Only a point on or near an edge needs the exact walk.
    const { opposite: table, open, epsilon } = mesh;
    const x = xy[2 * point];
    const y = xy[2 * point + 1];
    let first = this.corners[bucket] & ~7;
    for (let steps = 0; steps < MAX_FAST_STEPS; steps++) {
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
      const min = Math.min(facingA, facingB, facingC);
      if (min > epsilon && open[first >> 3]) return first;
      if (min >= -epsilon) break;
      const far = table[first | Number(facingB === min && facingC !== min) | (Number(facingC === min) << 1)];
      first = (far ^ (far >> 31)) & ~7;
    }
    return locate(mesh, point, first);
  }

  /** Like `locate`, but the point may be off the map. Updates its bucket, since the mesh is about to change there. */
  locateForEdit(point: number): number {
    const { mesh } = this;
    const bucket = this.bucketNear(point);
    return this.remember(
      bucket,
      locate(mesh, point, this.isCurrent(bucket) ? this.corners[bucket] : this.cornerNear(bucket)),
    );
  }

  private remember(bucket: number, found: number): number {
    const corner = (this.corners[bucket] = found < 0 ? ~found : found);
    this.generations[bucket] = this.mesh.generations[triangleOf(corner)];
    return found;
  }

  private isCurrent(bucket: number): boolean {
    return this.generations[bucket] === this.mesh.generations[triangleOf(this.corners[bucket])];
  }

  private cornerNear(bucket: number): number {
    const { corners, columns } = this;
    for (let step = 1; step <= SEARCH_RADIUS; step++) {
      for (let side = 0; side < 4; side++) {
        const other = bucket + (side & 1 ? step : -step) * (side & 2 ? columns : 1);
        if (other >= 0 && other < corners.length && this.isCurrent(other)) return corners[other];
      }
    }
    return this.mesh.anyCorner;
  }

  private bucketAt(x: number, y: number): number {
    return ((y * this.perUnit) | 0) * this.columns + ((x * this.perUnit) | 0);
  }

  private bucketNear(point: number): number {
    const { xy } = this.mesh.points;
    const column = clamp(xy[2 * point] * this.perUnit, 0, this.columns - 1) | 0;
    return (clamp(xy[2 * point + 1] * this.perUnit, 0, this.rows - 1) | 0) * this.columns + column;
  }

  private fillBuckets(): void {
    const { pointAt, open, points, tableLength } = this.mesh;
    const { xy } = points;
    for (let corner = FRAME_CORNER; corner < tableLength; corner += TRIANGLE) {
      if (!open[triangleOf(corner)]) continue;
      const a = 2 * pointAt[corner];
      const b = 2 * pointAt[corner + 1];
      const c = 2 * pointAt[corner + 2];
      this.corners[this.bucketAt((xy[a] + xy[b] + xy[c]) / 3, (xy[a + 1] + xy[b + 1] + xy[c + 1]) / 3)] = corner;
    }
    this.corners[0] ||= this.mesh.anyCorner;
  }

  /** A bucket with no triangle of its own copies its nearest neighbour's, found in one sweep down and one back up. */
  private fillGaps(): void {
    const { corners, columns, generations } = this;
    const distance = new Int32Array(corners.length);
    for (let bucket = 0; bucket < corners.length; bucket++) distance[bucket] = corners[bucket] === 0 ? 2 ** 29 : 0;
    const borrow = (bucket: number, neighbour: number) => {
      if (neighbour < 0 || neighbour >= corners.length || distance[neighbour] + 1 >= distance[bucket]) return;
      distance[bucket] = distance[neighbour] + 1;
      corners[bucket] = corners[neighbour];
    };
    for (let bucket = 0; bucket < corners.length; bucket++) {
      if (bucket % columns > 0) borrow(bucket, bucket - 1);
      borrow(bucket, bucket - columns);
    }
    for (let bucket = corners.length - 1; bucket >= 0; bucket--) {
      if (bucket % columns < columns - 1) borrow(bucket, bucket + 1);
      borrow(bucket, bucket + columns);
      generations[bucket] = this.mesh.generations[triangleOf(corners[bucket])];
    }
  }
}
