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

/** How the sides of a solid cell look. */
export const kindOfCell = (map: Visibility, x: number, y: number): 'doors' | 'walls' =>
  map.world.showsDoorAt(x, y) ? 'doors' : 'walls';

const EVERYWHERE: Bounds = [-Infinity, -Infinity, Infinity, Infinity];

function addLines(lines: number[], ends: ArrayLike<number>, bounds: Bounds): void {
  for (let at = 0; at < ends.length; at += 4) {
    if (segmentMeetsBox(ends, at, bounds[0], bounds[1], bounds[2], bounds[3])) {
      lines.push(ends[at], ends[at + 1], ends[at + 2], ends[at + 3]);
    }
  }
}

/** The walls and doors near a box, excluding grid cells. `onlySeeThrough` selects those that sight can pass. */
export function linesOf(map: Visibility, bounds = EVERYWHERE, onlySeeThrough = false): Lines {
  const { world } = map;
  const lines = noLines();
  if (!onlySeeThrough) addLines(lines.walls, world.segments, bounds);
  for (const door of world.doorsNear(bounds)) {
    const { from, to, closed } = world.doors[door];
    if (!closed || !onlySeeThrough) {
      addLines(closed ? lines.doors : lines.openDoors, [from.x, from.y, to.x, to.y], bounds);
    }
  }
  // A curtain (solid but passable) is drawn thin, like a see-through wall, but to a viewer it is a wall.
  forEachGroup(map, ({ type, segments }) => {
    if (type.kind !== 'solid' || (type.passable && !onlySeeThrough)) addLines(lines.seeThrough, segments, bounds);
    else if (!onlySeeThrough) addLines(lines.walls, segments, bounds);
  });
  if (!onlySeeThrough) addLines(lines.walls, world.scatteredSides, bounds);
  return lines;
}
