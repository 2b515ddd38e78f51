/** Decides which triangles and edges of the shared mesh a body can pass, like Detour's dtQueryFilter. */
import { NO_WALLS, across, next, prev, slotOf, type EditLog, type Mesh, type World } from '../visibility/index.js';

/** Whether a body passes a closed door, by the door's index. The answer may change only with an edit of that door. */
export type DoorTest = (door: number) => boolean;

/** A corner's bit in a bit set of its triangle's three corners, or of the edges that they face. */
export const bitOf = (corner: number): number => 1 << (corner & 3);

export class QueryFilter {
  readonly mesh: Mesh;
  readonly edits: EditLog;
  /** Caches `test` for each corner that faces a wall: the revision of the test plus 1, negated if bodies pass. */
  private tested = new Int32Array(0);

  constructor(
    private readonly world: World,
    private readonly opens?: DoorTest,
  ) {
    this.mesh = world.mesh;
    this.edits = world.edits;
  }

  /** Whether bodies may pass some walls. If false, every wall stops them and needs no test. */
  get passesWalls(): boolean {
    return this.opens !== undefined || this.mesh.walls.passable > 0;
  }

  /** Whether a body can be in the corner's triangle. */
  isOpen(corner: number): boolean {
    return this.mesh.isOpen(corner) || (this.opens !== undefined && this.isInOpenedCell(corner));
  }

  /** Whether a body cannot cross the edge that the corner faces. */
  stopsBodies(corner: number): boolean {
    return this.mesh.opposite[corner] < 0 && !(this.passesWalls && this.passes(corner));
  }

  /** The bit set of the edges through which a point can leave a triangle, after entering by the edge facing `entry`. */
  exitsFrom(entry: number): number {
    const { opposite } = this.mesh;
    const first = next(entry);
    const second = prev(entry);
    return this.passesWalls
      ? (this.stopsBodies(first) ? 0 : bitOf(first)) | (this.stopsBodies(second) ? 0 : bitOf(second))
      : ((~opposite[first] >>> 31) << (first & 3)) | ((~opposite[second] >>> 31) << (second & 3));
  }

  private passes(edge: number): boolean {
    const stamp = this.edits.revision + 1;
    const at = slotOf(edge);
    if (at >= this.tested.length) this.tested = new Int32Array(4 * this.mesh.open.length);
    if (Math.abs(this.tested[at]) !== stamp) this.tested[at] = this.test(edge) ? -stamp : stamp;
    return this.tested[at] < 0;
  }

  private test(edge: number): boolean {
    const { mesh, world, opens } = this;
    const stack = mesh.stackAt(edge);
    if (stack === NO_WALLS || (stack > 0 ? world.stopsBody(stack - 1, opens) : this.anyStops(stack))) return false;
    return this.isOpen(edge) && this.isOpen(across(mesh, edge));
  }

  private anyStops(stack: number): boolean {
    return this.mesh.walls.wallsIn(stack).some((wall) => this.world.stopsBody(wall, this.opens));
  }

  private isInOpenedCell(corner: number): boolean {
    const { world } = this;
    return world.doorsFilling(corner)?.some((door) => world.doors[door].closed && this.opens!(door)) ?? false;
  }
}
