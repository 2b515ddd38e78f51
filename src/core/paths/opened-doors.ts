import type { Point } from '../geometry/index.js';
import type { Door } from '../maps/index.js';
import { World, type Edit } from '../visibility/index.js';

/** Which doors a walker opens. A locked one stays shut for all. */
export type Opening = 'none' | 'plain' | 'secret too';

const copies = new WeakMap<World, Partial<Record<Opening, OpenedCopy>>>();

/** The world as it is now for one who opens doors. */
export function withDoorsOpened(world: World, opening: Opening): World {
  if (opening === 'none' || world.doors.length === 0) return world;
  if (!copies.has(world)) copies.set(world, {});
  const known = copies.get(world)!;
  const opens = ({ locked, secret }: Door) => !locked && (!secret || opening === 'secret too');
  if (!known[opening]?.catchUp()) known[opening] = new OpenedCopy(world, opens);
  return known[opening].copy;
}

/** A second mesh is needed since a door can be a solid cell, which the first does not tell from the wall beside it. */
class OpenedCopy {
  readonly copy: World;
  private revision: number;
  /** For the id of each group of walls, the id of its copy. */
  private readonly ids: Map<number, number>;

  constructor(
    private readonly original: World,
    private readonly opens: (door: Door) => boolean,
  ) {
    const map = original.toMap();
    this.copy = new World({ ...map, doors: map.doors!.map((door) => ({ ...door, closed: this.staysShut(door) })) });
    this.ids = new Map(map.walls!.map(({ id }) => [id!, id!]));
    this.revision = original.revision;
  }

  /** Repeats the original's edits. Returns false if they are too many to have been kept. */
  catchUp(): boolean {
    if (this.revision === this.original.revision) return true;
    const edits = this.original.editsSince(this.revision);
    for (const edit of edits ?? []) this.repeat(edit);
    this.revision = this.original.revision;
    return edits !== undefined;
  }

  private staysShut(door: Door): boolean {
    return door.closed && !this.opens(door);
  }

  private repeat({ cell, door, wall }: Edit): void {
    const { original, copy, ids } = this;
    if (cell) copy.setCell(cell.x, cell.y, original.cells.has(cell.x, cell.y) && !this.isOpenedDoor(cell));
    if (door !== undefined) copy.setDoor(door, this.staysShut(original.doors[door]));
    if (wall === undefined) return;
    if (ids.has(wall)) copy.removeWalls(ids.get(wall)!);
    const group = original.group(wall);
    if (group) ids.set(wall, copy.addWalls(group.segments, group));
    else ids.delete(wall);
  }

  private isOpenedDoor({ x, y }: Point): boolean {
    const door = this.original.doorIn(x, y);
    return door?.fillsCell === true && door.closed && this.opens(door);
  }
}
