import type { Door } from '../maps/index.js';
import { World, cellOf, type Edit } from '../visibility/index.js';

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

export const withTheseOpened = (world: World, opens: (door: number) => boolean): World =>
  new OpenedCopy(world, (door) => opens(world.doors.indexOf(door))).copy;

/** A second mesh is needed since a door can be a solid cell, which the first does not tell from the wall beside it. */
class OpenedCopy {
  readonly copy: World;
  private revision: number;
  /** For the id of each group of walls, the id of its copy. */
  private readonly ids: Map<number, number>;
  /** The index of the door that fills each cell, by "x,y". */
  private readonly cellDoors = new Map<string, number>();

  constructor(
    private readonly original: World,
    private readonly opens: (door: Door) => boolean,
  ) {
    const map = original.toMap();
    this.copy = new World({
      ...map,
      doors: map.doors!.map((door, at) => ({ ...door, closed: this.staysShut(original.doors[at]) })),
    });
    this.ids = new Map(map.walls!.map(({ id }) => [id!, id!]));
    this.revision = original.revision;
    original.doors.forEach((door, index) => {
      if (door.fillsCell) this.cellDoors.set(cellOf(door).join(), index);
      this.copyDoor(index);
    });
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
    if (cell) this.copyCell(cell.x, cell.y);
    if (door !== undefined) this.copyDoor(door);
    if (wall === undefined) return;
    if (ids.has(wall)) copy.removeWalls(ids.get(wall)!);
    const group = original.group(wall);
    if (group) ids.set(wall, copy.addWalls(group.segments, group));
    else ids.delete(wall);
  }

  /** Its cell may have been dug or filled since the door last moved. */
  private copyDoor(index: number): void {
    const door = this.original.doors[index];
    this.copy.setDoor(index, this.staysShut(door));
    if (door.fillsCell && this.copy.cells.contains(...cellOf(door))) this.copyCell(...cellOf(door));
  }

  private copyCell(x: number, y: number): void {
    const { cells, doors } = this.original;
    const door = doors[this.cellDoors.get(`${x},${y}`) ?? -1];
    this.copy.setCell(x, y, cells.has(x, y) && !(door?.closed && this.opens(door)));
  }
}
