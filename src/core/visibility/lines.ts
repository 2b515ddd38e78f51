import { segmentMeetsBox, type Bounds } from '../geometry/index.js';
import type { WallType } from '../maps/index.js';
import type { Visibility } from './visibility.js';

export const LINE_KINDS = ['walls', 'doors', 'openDoors', 'seeThrough'] as const;

/** Walls and doors by how they look, each as x1, y1, x2, y2… */
export type Lines = Record<(typeof LINE_KINDS)[number], number[]>;

export const noLines = (): Lines => ({ walls: [], doors: [], openDoors: [], seeThrough: [] });

/** The walls of one id. A later `moveWalls` may overwrite `segments`. */
export interface Group {
  type: WallType;
  segments: Float64Array;
}

/** Unlike `walls`, this allocates nothing. */
export const forEachGroup = (map: Visibility, visit: (group: Group) => void): void => map.world.groups.forEach(visit);

const EVERYWHERE: Bounds = [-Infinity, -Infinity, Infinity, Infinity];

function addLines(lines: number[], ends: ArrayLike<number>, bounds: Bounds): void {
  for (let at = 0; at < ends.length; at += 4) {
    if (segmentMeetsBox(ends, at, bounds[0], bounds[1], bounds[2], bounds[3])) {
      lines.push(ends[at], ends[at + 1], ends[at + 2], ends[at + 3]);
    }
  }
}

/** All that a map has besides its cells, near a box. `isClear` keeps to those that sight can pass. */
export function linesOf(map: Visibility, bounds = EVERYWHERE, isClear = false): Lines {
  const { world } = map;
  const lines = noLines();
  if (!isClear) addLines(lines.walls, world.segments, bounds);
  for (const door of world.doorsNear(bounds)) {
    const { from, to, closed } = world.doors[door];
    if (!closed || !isClear) addLines(closed ? lines.doors : lines.openDoors, [from.x, from.y, to.x, to.y], bounds);
  }
  // A curtain is drawn thin, like all that something passes. To a viewer it is a wall.
  forEachGroup(map, ({ type, segments }) => {
    if (type.kind !== 'solid' || (type.passable && !isClear)) addLines(lines.seeThrough, segments, bounds);
    else if (!isClear) addLines(lines.walls, segments, bounds);
  });
  if (!isClear) addLines(lines.walls, world.scatteredSides, bounds);
  return lines;
}
