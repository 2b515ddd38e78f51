import { segmentMeetsBox, type Bounds } from '../geometry/index.js';
import type { WallType } from '../maps/index.js';
import type { Visibility } from './visibility.js';

export const LINE_KINDS = ['walls', 'doors', 'openDoors', 'seeThrough'] as const;

/** Walls and doors by how they look, each as x1, y1, x2, y2… */
export type Lines = Record<(typeof LINE_KINDS)[number], number[]>;

export const noLines = (): Lines => ({ walls: [], doors: [], openDoors: [], seeThrough: [] });

/** The walls of one id. `moveWalls` replaces `segments`, and never changes it in place. */
export interface Group {
  type: WallType;
  segments: Float64Array;
}

/** Unlike `walls`, this allocates nothing. */
export const forEachGroup = ({ world }: Visibility, visit: (group: Group) => void): void =>
  world['groups'].forEach(visit);

const EVERYWHERE: Bounds = [-Infinity, -Infinity, Infinity, Infinity];

/** All that a map has besides its cells, near a box. `isClear` keeps to those that sight can pass. */
export function linesOf({ world }: Visibility, bounds = EVERYWHERE, isClear = false): Lines {
  const [left, top, right, bottom] = bounds;
  const lines = noLines();
  const add = (kind: keyof Lines, ends: ArrayLike<number>) => {
    if (isClear && (kind === 'walls' || kind === 'doors')) return;
    for (let at = 0; at < ends.length; at += 4) {
      if (segmentMeetsBox(ends, at, left, top, right, bottom)) {
        lines[kind].push(ends[at], ends[at + 1], ends[at + 2], ends[at + 3]);
      }
    }
  };
  add('walls', world.segments);
  for (const door of world.doorsNear(bounds)) {
    const { from, to, closed } = world.doors[door];
    add(closed ? 'doors' : 'openDoors', [from.x, from.y, to.x, to.y]);
  }
  for (const { kind, passable, segments } of world.walls) {
    // A curtain is drawn thin, like all that something passes. To a viewer it is a wall.
    add(kind === 'solid' && (isClear || !passable) ? 'walls' : 'seeThrough', segments);
  }
  return lines;
}
