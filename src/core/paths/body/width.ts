/**
 * Which edges of a triangle a disc can pass between: the triangle width of Demyen and Buro, "Efficient
 * Triangulation-Based Pathfinding" (2006), plus fire2d's own rule for pockets. It never rules out a path that exists,
 * but it can miss a gap where a passable wall keeps the mesh from being Delaunay.
 *
 * A gap is an opening narrower than the disc. A gap between two vertices is an edge of the mesh. A gap between a
 * vertex v and a wall is the perpendicular from v to the wall, which may cross other edges:
 *
 *                 v ●───────────● b
 *                 ╱ ┊   ___─────  ╲        The gap ┊ splits the edge a–b. a is near the wall too, so under a's part
 *               ╱ __┊───           ╲       lies a closed pocket. Crossing a–b therefore always means crossing b's
 *          a ●══════╧═══════════════●      part, which the disc cannot reach from the edge v–a.
 */
import { squaredDistanceToSegment, type Point } from '../../geometry/index.js';
import { LIGHT, across, next, prev, sideOf, type Mesh } from '../../visibility/index.js';
import { bitOf, type QueryFilter } from '../filter.js';
import type { Clearance } from './clearance.js';

/** Where a path's start or goal lies in the mesh, and which edges the disc can reach from there. */
export class Anchor {
  /** Whether the point may lie in a pocket, for which the triangle width does not hold. */
  isInPocket = false;
  /** The first corner of the triangle. */
  triangle = 0;
  /** The bit set of the triangle's edges that the disc can reach. */
  exits = 0;
  /** Equal for two points of one triangle if no gap lies between them. */
  part = 0;
}

export class TriangleWidth {
  private readonly mesh: Mesh;
  private readonly filter: QueryFilter;
  private squaredDiameter = 0;
  private radius = 0;
  /** The result of `findGaps`: corners that face a wall. */
  private readonly gaps: number[] = [];
  private gapCount = 0;
  /** The first corners of the triangles that a disc overlaps. */
  private readonly overlapped: number[] = [];

  constructor(private readonly clearance: Clearance) {
    this.mesh = clearance.mesh;
    this.filter = clearance.filter;
  }

  setRadius(radius: number): void {
    this.radius = radius;
    this.squaredDiameter = (2 * radius - this.clearance.tolerance) ** 2;
  }

  /** The bit set of the edges through which a disc can leave a triangle, after entering by the edge facing `entry`. */
  exitsFrom(entry: number): number {
    const exits = this.filter.exitsFrom(entry);
    if (exits === 0) return 0;

    const { pointAt, points } = this.mesh;
    const { xy } = points;
    const first = next(entry);
    const second = prev(entry);
    const apex = pointAt[entry] << 1;
    const ax = xy[pointAt[first] << 1] - xy[apex];
    const ay = xy[(pointAt[first] << 1) | 1] - xy[apex | 1];
    const bx = xy[pointAt[second] << 1] - xy[apex];
    const by = xy[(pointAt[second] << 1) | 1] - xy[apex | 1];
    const longest = Math.max(ax * ax + ay * ay, bx * bx + by * by, (ax - bx) ** 2 + (ay - by) ** 2);
    // Most triangles are wider than the disc in every direction.
    return (ax * by - ay * bx) ** 2 >= this.squaredDiameter * longest ? exits : this.narrowExits(entry, exits);
  }

  private narrowExits(entry: number, exits: number): number {
    const first = next(entry);
    const second = prev(entry);
    if (exits & bitOf(first) && this.isGap(first)) exits &= ~bitOf(first);
    if (exits & bitOf(second) && this.isGap(second)) exits &= ~bitOf(second);
    if (exits === 0) return 0;
    const blocked = this.cornersBlockedBy(entry) | this.cornersBlockedBy(first) | this.cornersBlockedBy(second);
    // To leave by the edge that faces one of these corners, the disc must go round the other corner.
    if (blocked & bitOf(second)) exits &= ~bitOf(first);
    if (blocked & bitOf(first)) exits &= ~bitOf(second);
    return exits;
  }

  /** Sets the anchor for a point at which the disc fits. */
  place(anchor: Anchor, point: Point): void {
    const { mesh, clearance, overlapped } = this;
    const reach = this.radius - clearance.tolerance;
    anchor.triangle = overlapped[0] = clearance.locate(point) & ~3;
    anchor.exits = 7;
    anchor.part = 0;
    anchor.isInPocket = false;
    for (let at = 0, count = 1; at < count; at++) {
      for (let corner = overlapped[at]; corner < overlapped[at] + 3; corner++) {
        const isWall = this.filter.stopsBodies(corner);
        if (at === 0 && (isWall || this.isGap(corner))) anchor.exits &= ~bitOf(corner);
        this.findGaps(corner);
        for (let gap = 0; gap < this.gapCount; gap++) this.placeBeside(anchor, point, corner, this.gaps[gap]);
        const far = across(mesh, corner) & ~3;
        const isNew = !isWall && overlapped.lastIndexOf(far, count - 1) < 0;
        if (isNew && clearance.isNear(corner, point, point, reach)) overlapped[count++] = far;
      }
    }
  }

  /** Updates the anchor for the gap between a corner's vertex and a wall. */
  private placeBeside(anchor: Anchor, point: Point, corner: number, wall: number): void {
    const isRight = this.isRightOfGap(point, corner, wall);
    const near = isRight ? next(corner) : prev(corner);
    const hasPocket = this.isNearWall(near, wall);
    if ((corner & ~3) === anchor.triangle) {
      anchor.exits &= ~(bitOf(near) | (hasPocket ? bitOf(corner) : 0));
      anchor.part = 2 * anchor.part + Number(isRight);
    } else if (hasPocket && corner !== wall && this.clearance.isNear(wall, point, point, 2 * this.radius)) {
      anchor.isInPocket ||= sideOf(this.mesh, corner, LIGHT) <= 0;
    }
  }

  /** The bit set of the corners that a disc cannot go round, because of the gaps that start at this corner. */
  private cornersBlockedBy(corner: number): number {
    this.findGaps(corner);
    let blocked = 0;
    for (let gap = 0; gap < this.gapCount; gap++) {
      blocked |= bitOf(corner);
      if (this.isNearWall(next(corner), this.gaps[gap])) blocked |= bitOf(next(corner));
      if (this.isNearWall(prev(corner), this.gaps[gap])) blocked |= bitOf(prev(corner));
    }
    return blocked;
  }

  /**
   * Lists in `gaps` the walls that form a gap with the corner's vertex. A gap that makes no pocket is left out, since
   * both parts of the split edge are then usable, and the search has only one node for that edge.
   */
  private findGaps(corner: number): void {
    const { gaps } = this;
    this.gapCount = 0;
    this.searchGaps(this.mesh.pointAt[corner], corner);
    const found = this.gapCount > 0 && this.clearance.isObstacle(corner) ? this.gapCount : 0;
    this.gapCount = 0;
    for (let gap = 0; gap < found; gap++) {
      if (this.isNearWall(next(corner), gaps[gap]) || this.isNearWall(prev(corner), gaps[gap])) {
        gaps[this.gapCount++] = gaps[gap];
      }
    }
  }

  /** Searches across edges for walls, while the vertex's perpendicular lands on the edge within a diameter. */
  private searchGaps(vertex: number, edge: number): void {
    const { mesh } = this;
    const { xy } = mesh.points;
    const a = 2 * mesh.pointAt[next(edge)];
    const b = 2 * mesh.pointAt[prev(edge)];
    const dx = xy[b] - xy[a];
    const dy = xy[b + 1] - xy[a + 1];
    const x = xy[2 * vertex] - xy[a];
    const y = xy[2 * vertex + 1] - xy[a + 1];
    const along = x * dx + y * dy;
    const squaredLength = dx * dx + dy * dy;
    if (along <= 0 || along >= squaredLength || (dx * y - dy * x) ** 2 >= this.squaredDiameter * squaredLength) return;
    if (this.filter.stopsBodies(edge)) this.gaps[this.gapCount++] = edge;
    else {
      const far = across(mesh, edge);
      if (mesh.points.orient(a >> 1, mesh.pointAt[far], vertex) > 0) this.searchGaps(vertex, next(far));
      if (mesh.points.orient(mesh.pointAt[far], b >> 1, vertex) > 0) this.searchGaps(vertex, prev(far));
    }
  }

  /** Whether the edge that a corner faces is too short for the disc to pass between its ends. */
  isGap(edge: number): boolean {
    const { pointAt, points } = this.mesh;
    const { xy } = points;
    const a = 2 * pointAt[next(edge)];
    const b = 2 * pointAt[prev(edge)];
    const isShort = (xy[b] - xy[a]) ** 2 + (xy[b + 1] - xy[a + 1]) ** 2 < this.squaredDiameter;
    return isShort && this.clearance.isObstacle(next(edge)) && this.clearance.isObstacle(prev(edge));
  }

  private isNearWall(corner: number, wall: number): boolean {
    const { pointAt, points } = this.mesh;
    const { xy } = points;
    const x = xy[2 * pointAt[corner]];
    const y = xy[2 * pointAt[corner] + 1];
    const a = 2 * pointAt[next(wall)];
    const b = 2 * pointAt[prev(wall)];
    const squared = squaredDistanceToSegment(xy[a] - x, xy[a + 1] - y, xy[b] - x, xy[b + 1] - y);
    return squared < this.squaredDiameter && this.clearance.isObstacle(corner);
  }

  /** Whether a point is to the right of the gap, as seen from the corner. `next(corner)` is on the right. */
  private isRightOfGap({ x, y }: Point, corner: number, wall: number): boolean {
    const { pointAt, points } = this.mesh;
    const { xy } = points;
    const vertex = 2 * pointAt[corner];
    const a = 2 * pointAt[next(wall)];
    const b = 2 * pointAt[prev(wall)];
    return (x - xy[vertex]) * (xy[b] - xy[a]) + (y - xy[vertex + 1]) * (xy[b + 1] - xy[a + 1]) < 0;
  }
}
