import { InputError } from '../core/errors.js';
import type { Point } from '../core/geometry/index.js';
import { outlineCells, type Door, type WallKind, type Walls } from '../core/maps/index.js';
import { cellOf, type Visibility } from '../core/visibility/index.js';

/** More would make a file that is too large to read back. */
const MOST_WALLS = 1_000_000;

/** A map's walls in the three kinds that Universal VTT has. */
export interface VttWalls {
  solid: Point[][];
  objects: Point[][];
  portals: Door[];
  /** What the picture is to show: no doors, which will move, and a wall for each secret one. */
  fixed: Walls;
  /** What the format cannot hold, in words. */
  losses: string[];
}

const isHidden = ({ secret, closed }: Door) => secret === true && closed;

export function vttWallsOf(visibility: Visibility): VttWalls {
  const { width, height, doors, walls } = visibility;
  const { columns, rows } = visibility.cells;
  const cells = visibility.cells.grid?.slice();
  const isInCell = (door: Door) => cells && door.fillsCell && visibility.cells.contains(...cellOf(door));
  const [hidden, shown] = [doors.filter(isHidden), doors.filter((door) => !isHidden(door))];
  const cellDoors = new Map(shown.filter(isInCell).map((door) => [cellOf(door)[1] * columns + cellOf(door)[0], door]));
  for (const cell of cellDoors.keys()) cells![cell] = 0;

  const segments = [...visibility.segments];
  for (const { from, to } of hidden.filter((door) => !isInCell(door))) segments.push(from.x, from.y, to.x, to.y);
  const ofKind = (kind: WallKind) => walls.filter((group) => (group.kind ?? 'solid') === kind);
  const linesIn = (groups: typeof walls) => groups.flatMap((group) => pairsOf(group.segments));
  const outline = cells ? outlineCells(cells, columns, rows) : [];
  const count = walls.reduce((sum, group) => sum + group.segments.length, segments.length + outline.length) / 4;
  if (count > MOST_WALLS) {
    throw new InputError(`the map has ${count} walls, and uvtt takes ${MOST_WALLS} at most; use a part of it`);
  }
  // The file has whole squares, so a map that ends within one needs its edge as a wall.
  const edge = width % 1 || height % 1 ? [width, 0, width, height, width, height, 0, height] : [];
  const [oneWay, windows] = [linesIn(ofKind('one-way')), linesIn(ofKind('window').filter((group) => !group.passable))];
  const terrain = linesIn(ofKind('terrain'));
  const counts: [number, string][] = [
    [hidden.length, 'secret doors are written as walls'],
    [shown.filter(({ locked }) => locked).length, 'locked doors lose their locks'],
    [windows.length, 'windows are written as open doors'],
    [oneWay.length, 'one-way walls block both ways'],
    [terrain.length, 'terrain walls are written as objects, which a tabletop may take for solid'],
    [linesIn(ofKind('solid').filter(({ passable }) => passable)).length, 'curtains are written as walls'],
  ];
  return {
    solid: [...[outline, segments, edge].flatMap(pairsOf), ...linesIn(ofKind('solid')), ...oneWay],
    objects: ringsOf(terrain),
    portals: [
      ...shown.filter((door) => !isInCell(door)),
      ...(cells ? facesOf(cellDoors, cells, columns, rows) : []),
      ...windows.map(([from, to]) => ({ from, to, closed: false })),
    ],
    fixed: { width, height, cells, segments, walls },
    losses: counts.filter(([count]) => count > 0).map(([count, loss]) => `${loss} (${count})`),
  };
}

function pairsOf(ends: ArrayLike<number>): Point[][] {
  return Array.from({ length: ends.length / 4 }, (_, index) =>
    [4 * index, 4 * index + 2].map((at) => ({ x: ends[at], y: ends[at + 1] })),
  );
}

/** A door that fills its cell blocks at each side that has no wall, so each of those is a portal. */
function* facesOf(doors: Map<number, Door>, cells: Uint8Array, columns: number, rows: number): Generator<Door> {
  for (const [cell, { closed }] of doors) {
    const [x, y] = [cell % columns, Math.floor(cell / columns)];
    // prettier-ignore
    for (const [dx, dy] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
      const beside = cell + dy * columns + dx;
      if (x + dx < 0 || y + dy < 0 || x + dx >= columns || y + dy >= rows || cells[beside]) continue;
      if (doors.has(beside) && beside < cell) continue;
      const from = { x: x + Math.max(dx, 0), y: y + Math.max(dy, 0) };
      const to = { x: from.x + Math.abs(dy), y: from.y + Math.abs(dx) };
      yield { from, to, closed: closed || doors.get(beside)?.closed === true };
    }
  }
}

/** Joins the runs of lines that come back to their start. The rest stay apart, since a reader closes an object. */
function ringsOf(lines: Point[][]): Point[][] {
  const meet = (a: Point, b: Point) => a.x === b.x && a.y === b.y;
  const objects: Point[][] = [];
  for (let first = 0, last = 0; last < lines.length; last++) {
    const isRing = last - first >= 2 && meet(lines[last][1], lines[first][0]);
    if (!isRing && last + 1 < lines.length && meet(lines[last][1], lines[last + 1][0])) continue;
    const run = lines.slice(first, last + 1);
    for (const object of isRing ? [[run[0][0], ...run.map(([, to]) => to)]] : run) objects.push(object);
    first = last + 1;
  }
  return objects;
}
