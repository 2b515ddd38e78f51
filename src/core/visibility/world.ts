import { InputError, checkedSwitch, shown } from '../errors.js';
import { segmentMeetsBox, type Bounds, type Point } from '../geometry/index.js';
import {
  checkedCell,
  checkedSegments,
  checkedType,
  checkedWalls,
  outlineCells,
  type Door,
  type WallGroup,
  type WallType,
  type Walls,
} from '../maps/index.js';
import { EditLog } from './edit-log.js';
import { across } from './mesh/corners.js';
import { checkCrossings } from './mesh/crossing-limit.js';
import { MeshEditor } from './mesh/editor.js';
import { Mesh, sidesOf } from './mesh/mesh.js';
import { SIDES } from './mesh/wall-table.js';
import { SolidCells } from './solid-cells.js';

/** What a wall belongs to. A side of the map has none of these. */
export interface WallOwner {
  /** The index in the map's `doors`. */
  door?: number;
  /** The id of a group from `addWalls` or the map's `walls`. */
  wall?: number;
  /** The index among the segments of that `wall` or, without one, in the map's `segments`. */
  segment?: number;
}

/** What stops a ray or a body. */
export interface Obstacle extends WallOwner {
  /** The column and the row of a solid cell. */
  cell?: Point;
}

/** Walls that are added to and removed from the mesh together: a door, a door cell's outline or a group. */
interface WallSet {
  /** Undefined for the outline of a door's cell. */
  owner?: WallOwner;
  type: WallType;
  segments: Float64Array;
  /** The segments before the latest move, which the next move overwrites. */
  spare?: Float64Array;
  walls: readonly number[];
}

/**
 * A cell that doors fill. While one of them is closed, the mesh keeps the cell's outline. This separates the cell from
 * the solid cells beside it, so that a path can be planned through the door.
 */
interface DoorCell {
  x: number;
  y: number;
  doors: number[];
  outline: WallSet;
}

const NOT_IN_MESH: readonly number[] = [];

const frozen = (door: Door) => Object.freeze({ ...door, from: Object.freeze(door.from), to: Object.freeze(door.to) });
const segmentOf = ({ from, to }: Door) => Float64Array.of(from.x, from.y, to.x, to.y);
export const cellOf = ({ from, to }: Door): [number, number] => [
  Math.floor((from.x + to.x) / 2),
  Math.floor((from.y + to.y) / 2),
];
const liesInItsCell = (door: Door): boolean =>
  door.fillsCell === true && segmentOf(door).every((value, at) => Math.abs(value - cellOf(door)[at & 1] - 0.5) <= 0.5);
const doorPart = (door: Door, index: number): WallSet => ({
  owner: { door: index },
  type: {},
  segments: segmentOf(door),
  walls: [],
});

/** A copy of everything that blocks light on a map, and a mesh that is kept in sync with it through every edit. */
export class World {
  readonly width: number;
  readonly height: number;
  readonly isGrid: boolean;
  readonly mesh: Mesh;
  readonly cells: SolidCells;
  readonly segments: Float64Array;
  /** Each is frozen, since a change made to one would not reach the mesh. */
  readonly doors: Readonly<Door>[];
  readonly edits = new EditLog();
  private readonly editor: MeshEditor;
  private readonly doorParts: WallSet[];
  /** x1, y1, x2, y2 of each door. */
  private readonly doorEnds: Float64Array;
  readonly groups = new Map<number, WallSet>();
  private nextId: number;
  /** For each wall after the static ones, the set that it belongs to. */
  private readonly partOf: WallSet[] = [];
  /** The sides and the map's `segments`, which no edit removes, are the first walls of the mesh. */
  private readonly staticWalls: number;
  /** By the cell's index. */
  private readonly doorCells = new Map<number, DoorCell>();
  /** The closed doors that do not lie within a solid cell. */
  private readonly exposedDoors = new Set<number>();

  constructor(map: Walls) {
    const { width, height, segments, cells, solidCells, doors, walls, nextWallId } = checkedWalls(map);
    this.width = width;
    this.height = height;
    this.isGrid = cells !== undefined;
    this.cells = new SolidCells(map, cells);
    for (const { x, y } of solidCells) this.cells.set(x, y, true);
    this.doors = doors.map(frozen);
    doors.forEach((door, index) => {
      const [x, y] = cellOf(door);
      if (!door.fillsCell || !this.cells.contains(x, y)) return;
      this.cells.set(x, y, door.closed);
      const sides = Float64Array.from(sidesOf(x, y, Math.min(x + 1, width), Math.min(y + 1, height)));
      const cell = this.doorCellAt(x, y) ?? { x, y, doors: [], outline: { type: {}, segments: sides, walls: [] } };
      cell.doors.push(index);
      this.doorCells.set(y * this.cells.columns + x, cell);
    });
    doors.forEach((_, index) => this.noteExposure(index));
    this.doorParts = doors.map(doorPart);
    this.doorEnds = new Float64Array(4 * doors.length);
    this.doorParts.forEach(({ segments }, index) => this.doorEnds.set(segments, 4 * index));
    for (const { id, segments, ...type } of walls) {
      this.groups.set(id, { owner: { wall: id }, type, segments, walls: [] });
    }
    this.nextId = nextWallId;
    const outlines = [...this.doorCells.values()].filter((cell) => this.isFilled(cell)).map(({ outline }) => outline);
    const parts = [...this.doorParts.filter((_, index) => doors[index].closed), ...this.groups.values(), ...outlines];

    this.staticWalls = SIDES + segments.length / 4;
    const all = new Float64Array(parts.reduce((sum, part) => sum + part.segments.length, 4 * this.staticWalls));
    all.set(sidesOf(0, 0, width, height));
    all.set(segments, 4 * SIDES);
    const types: WallType[] = [];
    for (const part of parts) {
      all.set(part.segments, 4 * (this.staticWalls + types.length));
      part.walls = Array.from({ length: part.segments.length / 4 }, () => this.staticWalls + types.push(part.type) - 1);
      this.indexWalls(part);
    }
    checkCrossings(all);
    this.segments = all.subarray(4 * SIDES, 4 * this.staticWalls);
    this.mesh = new Mesh({ width, height, segments: all, types, cells: this.cells.grid, outline: this.outline() });
    this.editor = new MeshEditor(this.mesh);
    for (const { x, y } of this.cells.scattered.values()) this.editor.setCell(x, y, true);
  }

  toMap(): Walls {
    const solidCells = this.isGrid ? [] : this.cells.list();
    return {
      width: this.width,
      height: this.height,
      ...(this.isGrid && { cells: this.cells.grid!.slice() }),
      ...(solidCells.length > 0 && { solidCells }),
      segments: this.segments.slice(),
      doors: this.doors.map((door) => this.savedDoor(door)),
      walls: Array.from(this.groups, ([id, { type, segments }]) => ({ id, ...type, segments: segments.slice() })),
      nextWallId: this.nextId,
    };
  }

  /** If a door's cell was edited, the door is saved without `fillsCell`, or loading would undo the edit. */
  private savedDoor(door: Door): Door {
    const saved = { ...door, from: { ...door.from }, to: { ...door.to } };
    const cell = cellOf(door);
    if (this.cells.contains(...cell) && this.cells.has(...cell) !== door.closed) delete saved.fillsCell;
    return saved;
  }

  /** The groups of walls, and the solid cells of a map too large for a grid. A later move may overwrite the segments. */
  get walls(): (WallGroup & { segments: Float64Array })[] {
    const groups = Array.from(this.groups.values(), ({ type, segments }) => ({ ...type, segments }));
    const boxes = this.scatteredSides;
    return boxes.length > 0 ? [...groups, { kind: 'solid', segments: Float64Array.from(boxes) }] : groups;
  }

  /** The sides of the solid cells of a map too large for a grid. */
  get scatteredSides(): number[] {
    return [...this.cells.scattered.values()].flatMap(({ x, y }) => sidesOf(x, y, x + 1, y + 1));
  }

  /** Whether whole solid cells are all that blocks. */
  get hasOnlyCells(): boolean {
    const isWhole = this.isGrid && this.width % 1 === 0 && this.height % 1 === 0;
    return isWhole && this.staticWalls === SIDES && this.groups.size === 0 && this.exposedDoors.size === 0;
  }

  /** The indexes of the doors whose bounds overlap a box. */
  doorsNear([left, top, right, bottom]: Bounds): number[] {
    const { doorEnds } = this;
    const near: number[] = [];
    for (let at = 0; at < doorEnds.length; at += 4) {
      if (segmentMeetsBox(doorEnds, at, left, top, right, bottom)) near.push(at / 4);
    }
    return near;
  }

  /** The doors that fill the cell in which a corner's triangle lies. */
  doorsFilling(corner: number): readonly number[] | undefined {
    return this.doorCells.get(this.mesh.cellAt(corner))?.doors;
  }

  /** Whether a wall stops a body that can open the doors that `opens` accepts. A door cell's outline never does. */
  stopsBody(wall: number, opens?: (door: number) => boolean): boolean {
    if (wall < this.staticWalls) return true;
    const { owner, type } = this.partOf[wall - this.staticWalls];
    return owner !== undefined && !type.passable && (owner.door === undefined || !opens?.(owner.door));
  }

  /**
   * The obstacle that a ray or a body hits at `point`, on the edge that `corner` faces. If `corner` is negative, the
   * obstacle is a solid cell at the point.
   */
  obstacleAt(corner: number, point: Point, heading: Point, isBody: boolean): Obstacle {
    const { mesh } = this;
    const cell = corner < 0 || !mesh.isOpen(across(mesh, corner)) ? this.cells.touching(point, heading) : undefined;
    if (cell) return { cell };
    if (corner < 0 || this.hasOnlyCells) return {};
    const stack = mesh.stackAt(corner);
    if (stack > 0) return this.stops(stack - 1, isBody) ? this.ownerOf(stack - 1) : {};
    for (const wall of mesh.walls.wallsIn(stack)) if (this.stops(wall, isBody)) return this.ownerOf(wall);
    return {};
  }

  private stops(wall: number, isBody: boolean): boolean {
    return isBody ? this.stopsBody(wall) : this.mesh.walls.opacityOf(wall) > 0;
  }

  private ownerOf(wall: number): WallOwner {
    if (wall < this.staticWalls) return wall < SIDES ? {} : { segment: wall - SIDES };
    const { owner = {}, walls } = this.partOf[wall - this.staticWalls];
    return owner.wall !== undefined ? { wall: owner.wall, segment: walls.indexOf(wall) } : { ...owner };
  }

  setCell(x: number, y: number, solid: boolean): void {
    const { cells } = this;
    checkedCell(this, x, y);
    const isSolid = checkedSwitch('solid', solid);
    if (cells.has(x, y) === isSolid) return;
    this.editor.setCell(x, y, isSolid);
    cells.set(x, y, isSolid);
    this.updateDoorCell(x, y);
    this.edits.add([x, y, x + 1, y + 1]);
  }

  setDoor(index: number, closed: boolean, { locked, secret }: Pick<Door, 'locked' | 'secret'> = {}): void {
    if (!Number.isInteger(index) || index < 0 || index >= this.doors.length) {
      const known = this.doors.length === 0 ? 'the map has none' : `give an index from 0 to ${this.doors.length - 1}`;
      throw new InputError(`there is no door ${shown(index)}; ${known}`);
    }
    const isClosed = checkedSwitch('closed', closed);
    const isSecret = secret === undefined ? undefined : checkedSwitch('secret', secret);
    if (locked !== undefined) this.setFlag(index, 'locked', checkedSwitch('locked', locked));
    if (isSecret === false && this.doors[index].secret) this.stopFillingCell(index);
    if (isSecret !== undefined) this.setFlag(index, 'secret', isSecret);
    if (this.doors[index].closed === isClosed) return;
    if (isClosed) this.insertPart(this.doorParts[index]);
    else this.removePart(this.doorParts[index]);
    const door = (this.doors[index] = frozen({ ...this.doors[index], closed: isClosed }));
    this.noteExposure(index);
    if (!door.fillsCell || !this.cells.contains(...cellOf(door))) return;
    if (this.cells.has(...cellOf(door)) === isClosed) this.updateDoorCell(...cellOf(door));
    else this.setCell(...cellOf(door), isClosed);
  }

  addWalls(segments: WallGroup['segments'], type: WallType): number {
    const id = this.nextId;
    const part = { owner: { wall: id }, type: checkedType(type), segments: checkedSegments(segments), walls: [] };
    checkCrossings(part.segments);
    this.insertPart(part);
    this.groups.set(this.nextId++, part);
    return id;
  }

  moveWalls(id: number, segments: WallGroup['segments']): void {
    const part = this.groupOf(id);
    const before = part.segments;
    const after = checkedSegments(segments, part.spare);
    checkCrossings(after);
    // The old walls go first, or the new ones would cross them.
    this.removePart(part);
    try {
      part.segments = after;
      this.insertPart(part);
      part.spare = before;
    } catch (error) {
      part.segments = before;
      this.insertPart(part);
      throw error;
    }
  }

  removeWalls(id: number): void {
    this.removePart(this.groupOf(id));
    this.groups.delete(id);
  }

  private setFlag(door: number, flag: 'locked' | 'secret', value: boolean): void {
    if (Boolean(this.doors[door][flag]) === value) return;
    this.doors[door] = frozen({ ...this.doors[door], [flag]: value });
    this.edits.add(this.doorParts[door].segments);
    const [x, y] = cellOf(this.doors[door]);
    if (this.doors[door].fillsCell) this.edits.add([x, y, x + 1, y + 1]);
  }

  /** A secret door fills its cell to look like rock. Once it is found, it is a line like any other door. */
  private stopFillingCell(index: number): void {
    const cell = this.doorCellAt(...cellOf(this.doors[index]));
    if (!cell?.doors.includes(index)) return;
    this.setDoor(index, false);
    cell.doors.splice(cell.doors.indexOf(index), 1);
    this.doors[index] = frozen({ ...this.doors[index], fillsCell: false });
  }

  /** Whether a closed door that is not secret fills this cell. */
  showsDoorAt(x: number, y: number): boolean {
    const cell = this.cells.contains(x, y) ? this.doorCellAt(x, y) : undefined;
    return cell?.doors.some((door) => this.doors[door].closed && !this.doors[door].secret) ?? false;
  }

  private doorCellAt(x: number, y: number): DoorCell | undefined {
    return this.doorCells.get(y * this.cells.columns + x);
  }

  private isFilled({ x, y, doors }: DoorCell): boolean {
    return this.cells.has(x, y) && doors.some((door) => this.doors[door].closed);
  }

  private updateDoorCell(x: number, y: number): void {
    const cell = this.doorCellAt(x, y);
    if (!cell) return;
    for (const door of cell.doors) this.noteExposure(door);
    const hasOutline = cell.outline.walls.length > 0;
    if (hasOutline && !this.isFilled(cell)) this.removePart(cell.outline);
    else if (!hasOutline && this.isFilled(cell)) this.insertPart(cell.outline);
  }

  private noteExposure(index: number): void {
    const door = this.doors[index];
    if (door.closed && !(liesInItsCell(door) && this.cells.has(...cellOf(door)))) this.exposedDoors.add(index);
    else this.exposedDoors.delete(index);
  }

  private groupOf(id: number): WallSet {
    const part = this.groups.get(id);
    if (part) return part;
    throw new InputError(
      `there are no walls with the id ${shown(id)}; use one that addWalls gave, until it is removed`,
    );
  }

  private insertPart(part: WallSet): void {
    part.walls = this.editor.add(part.segments, part.type);
    this.indexWalls(part);
    this.edits.add(part.segments);
  }

  private indexWalls(part: WallSet): void {
    for (const wall of part.walls) this.partOf[wall - this.staticWalls] = part;
  }

  private removePart(part: WallSet): void {
    this.editor.remove(part.walls);
    part.walls = NOT_IN_MESH;
    this.edits.add(part.segments);
  }

  private outline(): ArrayLike<number> {
    const { width, height, cells } = this;
    const outline = cells.grid ? outlineCells(cells.grid, cells.columns, cells.rows) : [];
    if (width === cells.columns && height === cells.rows) return outline;
    return Float64Array.from(outline, (value, at) => Math.min(value, at % 2 ? height : width));
  }
}
