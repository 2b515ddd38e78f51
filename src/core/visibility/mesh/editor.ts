import { enlarged } from '../../arrays.js';
import type { WallType } from '../../maps/index.js';
import { across, next, prev, swing, triangleOf } from './corners.js';
import { sidesOf, type Mesh } from './mesh.js';
import { coarseToFine, inZOrder } from './order.js';
import { PointLocator } from './point-locator.js';
import { TARGET } from './points.js';
import { removeIfUnused } from './remove-point.js';
import { NO_WALLS, SIDES } from './wall-table.js';

/** Sorting the ends of fewer walls than this costs more than it saves. */
const MIN_WALLS_TO_SORT = 64;

/**
 * Edits a mesh locally, after Kallmann, Bieri and Thalmann, "Fully Dynamic Constrained Delaunay Triangulations". Each
 * edge lists the walls that lie on it, so a wall can be removed along with the points that only that wall needed.
 */
export class MeshEditor {
  /** The points on the walls that are being removed, which may now be unused. */
  private readonly orphans: number[] = [];

  constructor(private readonly mesh: Mesh) {}

  /** Returns the index of each new wall. If there would be too many crossings, throws and adds none. */
  add(segments: ArrayLike<number>, type: WallType): number[] {
    const isMany = segments.length >= 4 * MIN_WALLS_TO_SORT;
    const walls = isMany ? this.registerMany(segments, type) : this.registerFew(segments, type);
    try {
      if (isMany) this.insertMany(walls);
      else for (const wall of walls) this.mesh.insertWall(wall);
    } catch (error) {
      this.remove(walls);
      throw error;
    }
    return walls;
  }

  remove(walls: readonly number[]): void {
    const { mesh, orphans } = this;
    for (const wall of walls) {
      const start = mesh.walls.ends[2 * wall];
      const end = mesh.walls.ends[2 * wall + 1];
      const isForward = mesh.endsAt[start]-- <= mesh.endsAt[end]--;
      // A wall whose insertion threw partway is marked from one end only.
      if (!this.unmarkEdges(wall, isForward ? start : end, isForward ? end : start)) {
        this.unmarkEdges(wall, isForward ? end : start, -1);
      }
      orphans.push(start, end);
      mesh.walls.remove(wall);
    }
    mesh.restoreDelaunay(false);
    while (orphans.length > 0) {
      const point = orphans.pop()!;
      if (mesh.cornerAt[point] >= 0 && !(mesh.endsAt[point] > 0) && removeIfUnused(mesh, point)) {
        mesh.cornerAt[point] = -1;
      }
    }
  }

  /** Adds four temporary walls around the cell, and flood-fills the triangles within as open or solid. */
  setCell(x: number, y: number, isSolid: boolean): void {
    const { mesh } = this;
    const box = this.add(sidesOf(x, y, Math.min(x + 1, mesh.width), Math.min(y + 1, mesh.height)), {});
    const wanted = isSolid ? 0 : 1;
    const pending = [this.cornerAlong(box[0], mesh.walls.ends[2 * box[0]])];
    while (pending.length > 0) {
      let corner = pending.pop()!;
      if (mesh.open[triangleOf(corner)] === wanted) continue;
      mesh.open[triangleOf(corner)] = wanted;
      for (let edge = 0; edge < 3; edge++, corner = next(corner)) {
        const stack = mesh.stackAt(corner);
        let side = stack === NO_WALLS ? SIDES : 0;
        while (side < SIDES && !mesh.walls.holds(stack, box[side])) side++;
        if (side === SIDES) pending.push(across(mesh, corner));
      }
    }
    this.remove(box);
  }

  /** Inserts the segments' endpoints and adds the walls to the wall table. No edge is marked yet. */
  private registerFew(segments: ArrayLike<number>, type: WallType): number[] {
    const walls = new Array<number>(segments.length / 4);
    for (let at = 0; at < walls.length; at++) {
      walls[at] = this.mesh.walls.add(this.insertEnd(segments, 2 * at), this.insertEnd(segments, 2 * at + 1), type);
    }
    return walls;
  }

  private registerMany(segments: ArrayLike<number>, type: WallType): number[] {
    const ends = new Int32Array(segments.length / 2);
    const order = inZOrder(ends.length, (index) => segments[index]);
    coarseToFine(ends.length, (rank) => (ends[order[2 * rank]] = this.insertEnd(segments, order[2 * rank])));
    return Array.from({ length: ends.length / 2 }, (_, at) =>
      this.mesh.walls.add(ends[2 * at], ends[2 * at + 1], type),
    );
  }

  private insertMany(walls: number[]): void {
    coarseToFine(walls.length, (index) => this.mesh.insertWall(walls[index]));
  }

  /** Returns the point for one of the segments' ends, which stays until the wall that ends there is removed. */
  private insertEnd(segments: ArrayLike<number>, end: number): number {
    const { mesh } = this;
    const { points } = mesh;
    mesh.makeRoom();
    if (mesh.endsAt.length < mesh.cornerAt.length) mesh.endsAt = enlarged(mesh.endsAt, mesh.cornerAt.length);
    if (mesh.locator.isOutgrown) mesh.locator = new PointLocator(mesh, mesh);
    points.place(TARGET, segments[2 * end], segments[2 * end + 1]);
    const found = mesh.locator.locateForEdit(TARGET);
    let point = mesh.pointOn(TARGET, found);
    if (point >= 0) points.setExactly(point, TARGET);
    else mesh.insert((point = points.add(TARGET)), found);
    mesh.endsAt[point]++;
    return point;
  }

  /** Removes a wall from its chain of edges, starting at `from`. Returns whether the chain reached `to`. */
  private unmarkEdges(wall: number, from: number, to: number): boolean {
    const { mesh } = this;
    while (from !== to) {
      const corner = this.cornerAlong(wall, from);
      if (corner < 0) return false;
      const edge = prev(corner);
      const stack = mesh.walls.without(mesh.stackAt(edge), wall);
      if (stack === NO_WALLS && mesh.isOpen(edge) === mesh.isOpen(across(mesh, edge))) mesh.unmarkWall(edge);
      else mesh.markWall(edge, stack);
      from = mesh.pointAt[next(corner)];
      if (from !== to) this.orphans.push(from);
    }
    return true;
  }

  /** The corner at a point whose right edge the wall lies on, or -1. */
  private cornerAlong(wall: number, point: number): number {
    const { mesh } = this;
    const first = mesh.cornerAt[point];
    let corner = first;
    do if (mesh.walls.holds(mesh.stackAt(prev(corner)), wall)) return corner;
    while ((corner = swing(mesh, corner)) !== first);
    return -1;
  }
}
