import { doubled } from '../../arrays.js';
import { WALL_KINDS, type WallType } from '../../maps/index.js';
import { LIGHT, type Points } from './points.js';

/** The four sides of the map are the first walls, each running with the map on its left. */
export const SIDES = 4;

/** The total opacity that stops sight: one solid wall, or two terrain walls. */
export const OPAQUE = 2;

/**
 * The walls that lie on an edge: 0 for none, w + 1 for wall w alone, and `~index` of a list for several.
 * An edge between a solid and an open cell is a wall too, but needs no entry.
 */
export type Stack = number;
export const NO_WALLS: Stack = 0;

const SOLID = WALL_KINDS.indexOf('solid');
const TERRAIN = WALL_KINDS.indexOf('terrain');
const WINDOW = WALL_KINDS.indexOf('window');
/** A wall's type is the index of its kind, with or without this bit. */
const PASSABLE = 8;
const PLAIN: WallType = {};

/** Numbered walls, and the stacks of them that edges hold. */
export class WallTable {
  /** Wall w runs from point `ends[2w]` to `ends[2w + 1]`. */
  ends: Int32Array;
  /** The number of walls that are not of the solid kind, and so may let sight through. */
  seeThrough = 0;
  /** The number of walls that bodies can pass through. */
  passable = 0;
  private types: Uint8Array;
  private count: number;
  private readonly unused: number[] = [];
  private readonly lists: number[][] = [];
  private readonly unusedLists: number[] = [];

  /** The first walls are solid until `setType` says otherwise. */
  constructor(
    private readonly points: Points,
    ends: Int32Array,
  ) {
    this.ends = ends;
    this.count = ends.length / 2;
    this.types = new Uint8Array(this.count);
  }

  add(start: number, end: number, type: WallType): number {
    const wall = this.unused.pop() ?? this.count++;
    if (wall === this.types.length) {
      this.types = doubled(this.types);
      this.ends = doubled(this.ends);
    }
    this.ends[2 * wall] = start;
    this.ends[2 * wall + 1] = end;
    this.setType(wall, type);
    return wall;
  }

  remove(wall: number): void {
    this.setType(wall, PLAIN);
    this.unused.push(wall);
  }

  setType(wall: number, { kind = 'solid', passable = false }: WallType): void {
    this.seeThrough += Number(kind !== 'solid') - Number((this.types[wall] & ~PASSABLE) !== SOLID);
    this.passable += Number(passable) - Number(this.types[wall] >= PASSABLE);
    this.types[wall] = (kind === 'solid' ? SOLID : WALL_KINDS.indexOf(kind)) | (passable ? PASSABLE : 0);
  }

  /** A wall's opacity, seen from the LIGHT point. */
  opacityOf(wall: number): number {
    const kind = this.types[wall] & ~PASSABLE;
    if (kind === WINDOW) return 0;
    if (kind === TERRAIN) return 1;
    return kind === SOLID || this.points.orient(this.ends[2 * wall], this.ends[2 * wall + 1], LIGHT) > 0 ? OPAQUE : 0;
  }

  opacityOfStack(stack: Stack): number {
    if (stack > 0) return this.opacityOf(stack - 1);
    let opacity = 0;
    for (const wall of this.lists[~stack]) if ((opacity += this.opacityOf(wall)) >= OPAQUE) break;
    return opacity;
  }

  wallsIn(stack: Stack): readonly number[] {
    return stack < 0 ? this.lists[~stack] : stack === NO_WALLS ? [] : [stack - 1];
  }

  firstIn(stack: Stack): number {
    return stack < 0 ? this.lists[~stack][0] : stack - 1;
  }

  holds(stack: Stack, wall: number): boolean {
    return stack < 0 ? this.lists[~stack].includes(wall) : stack === wall + 1;
  }

  // A list belongs to one edge. These methods change or free it, so the stack that they are given becomes invalid.

  with(stack: Stack, wall: number): Stack {
    if (stack >= 0) return stack === NO_WALLS ? wall + 1 : this.listOf([stack - 1, wall]);
    this.lists[~stack].push(wall);
    return stack;
  }

  without(stack: Stack, wall: number): Stack {
    if (stack >= 0) return NO_WALLS;
    const list = this.lists[~stack];
    list.splice(list.indexOf(wall), 1);
    if (list.length > 1) return stack;
    this.drop(stack);
    return list[0] + 1;
  }

  drop(stack: Stack): void {
    if (stack < 0) this.unusedLists.push(~stack);
  }

  copy(stack: Stack): Stack {
    return stack < 0 ? this.listOf([...this.lists[~stack]]) : stack;
  }

  private listOf(walls: number[]): Stack {
    const index = this.unusedLists.pop() ?? this.lists.length;
    this.lists[index] = walls;
    return ~index;
  }
}
