import { enlarged } from '../../arrays.js';
import type { WallKind } from '../../maps/index.js';
import { across, next, prev, swing, triangleOf } from './corners.js';
import { sidesOf, type Mesh } from './mesh.js';
import { alongCurve, coarseToFine } from './order.js';
import { TARGET } from './points.js';
import { removeIfUnused } from './remove-point.js';
import { Signposts } from './signposts.js';
import { NO_WALLS, SIDES } from './wall-table.js';

/** Sorting the ends of fewer walls than this costs more than it saves. */
const MANY = 64;

/**
 * Changes a mesh where an edit touches it (after Kallmann, Bieri and Thalmann, 2003). Each edge knows which walls lie on
 * it, so a wall can be taken up again, and the points that only it needed go with it.
 */
export class MeshEditor {
  /** The points on the walls that are being taken up. */
  private readonly loose: number[] = [];

  constructor(private readonly mesh: Mesh) {}

  /** Returns the number of each new wall. If they make too many crossings, it throws and none is added. */
  add(segments: ArrayLike<number>, kind: WallKind): number[] {
    const { mesh } = this;
    const count = segments.length / 4;
    const ends = new Array<number>(2 * count);
    const pin = (end: number) => (ends[end] = this.pin(segments[2 * end], segments[2 * end + 1]));
    if (count < MANY) for (let end = 0; end < ends.length; end++) pin(end);
    else {
      const order = alongCurve(ends.length, (index) => segments[index]);
      coarseToFine(ends.length, (rank) => pin(order[2 * rank]));
    }
    const walls: number[] = [];
    for (let end = 0; end < ends.length; end += 2) walls.push(mesh.walls.add(ends[end], ends[end + 1], kind));
    try {
      coarseToFine(count, (index) => mesh.lay(walls[index]));
    } catch (error) {
      this.remove(walls);
      throw error;
    }
    return walls;
  }

  remove(walls: readonly number[]): void {
    const { mesh, loose } = this;
    for (const wall of walls) {
      const start = mesh.walls.ends[2 * wall];
      const end = mesh.walls.ends[2 * wall + 1];
      const isForward = mesh.endsAt[start]-- <= mesh.endsAt[end]--;
      // A wall that was refused halfway hangs from one end only.
      if (!this.takeUp(wall, isForward ? start : end, isForward ? end : start)) {
        this.takeUp(wall, isForward ? end : start, -1);
      }
      loose.push(start, end);
      mesh.walls.remove(wall);
    }
    mesh.restoreDelaunay(false);
    while (loose.length > 0) {
      const point = loose.pop()!;
      if (mesh.cornerAt[point] >= 0 && !(mesh.endsAt[point] > 0) && removeIfUnused(mesh, point)) {
        mesh.cornerAt[point] = -1;
      }
    }
  }

  /** Fences the cell in, opens or closes what is inside, and takes the fence up, but for the sides that now are walls. */
  setCell(x: number, y: number, isSolid: boolean): void {
    const { mesh } = this;
    const fence = this.add(sidesOf(x, y, Math.min(x + 1, mesh.width), Math.min(y + 1, mesh.height)), 'solid');
    const wanted = isSolid ? 0 : 1;
    const waiting = [this.cornerAlong(fence[0], mesh.walls.ends[2 * fence[0]])];
    while (waiting.length > 0) {
      let corner = waiting.pop()!;
      if (mesh.open[triangleOf(corner)] === wanted) continue;
      mesh.open[triangleOf(corner)] = wanted;
      for (let edge = 0; edge < 3; edge++, corner = next(corner)) {
        const stack = mesh.stackAt(corner);
        let side = stack === NO_WALLS ? SIDES : 0;
        while (side < SIDES && !mesh.walls.holds(stack, fence[side])) side++;
        if (side === SIDES) waiting.push(across(mesh, corner));
      }
    }
    this.remove(fence);
  }

  /** Returns the point at (x, y), which stays until the wall that ends there is removed. */
  private pin(x: number, y: number): number {
    const { mesh } = this;
    const { points } = mesh;
    mesh.makeRoom();
    if (mesh.endsAt.length < mesh.cornerAt.length) mesh.endsAt = enlarged(mesh.endsAt, mesh.cornerAt.length);
    if (mesh.signposts.isOutgrown) mesh.signposts = new Signposts(mesh, mesh);
    points.place(TARGET, x, y);
    const found = mesh.signposts.locateAndPoint(TARGET);
    let point = mesh.pointOn(TARGET, found);
    if (point >= 0) points.setExactly(point, TARGET);
    else mesh.insert((point = points.add(TARGET)), found);
    mesh.endsAt[point]++;
    return point;
  }

  /** Follows the wall from one end, and returns whether it led to the other. */
  private takeUp(wall: number, from: number, to: number): boolean {
    const { mesh } = this;
    while (from !== to) {
      const corner = this.cornerAlong(wall, from);
      if (corner < 0) return false;
      const edge = prev(corner);
      const stack = mesh.walls.without(mesh.stackAt(edge), wall);
      if (stack === NO_WALLS && mesh.isOpen(edge) === mesh.isOpen(across(mesh, edge))) mesh.unmarkWall(edge);
      else mesh.markWall(edge, stack);
      from = mesh.pointAt[next(corner)];
      if (from !== to) this.loose.push(from);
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
