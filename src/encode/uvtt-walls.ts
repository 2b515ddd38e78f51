import { InputError } from '../core/errors.js';
import type { Point } from '../core/geometry/index.js';
import { outlineCells, type Door, type WallKind, type Walls } from '../core/maps/index.js';
import { cellOf, type Visibility } from '../core/visibility/index.js';

/** More walls would make a file that is too large to read back. */
const MAX_WALLS = 1_000_000;

/** A map's walls in the kinds that every importer of Universal VTT keeps. */
export interface VttWalls {
  /** Polylines. They include terrain, since Foundry and Roll20 do not block sight with `objects_line_of_sight`. */
  solid: Point[][];
  /** Foundry and Roll20 make a closed portal a door, and an open one a window. */
  portals: Door[];
  /** The walls to draw in the picture. Doors are left out because they move, but secret doors are drawn as walls. */
  fixed: Walls;
  /** Descriptions of what the format cannot represent. */
  losses: string[];
}

interface Vertex {
  point?: Point;
  neighbors: Set<Vertex>;
  unvisited?: Iterator<Vertex, undefined>;
}

const isHidden = ({ secret, closed }: Door) => secret === true && closed;

export function vttWallsOf(visibility: Visibility): VttWalls {
  const { width, height, doors, walls } = visibility;
  const { columns, rows } = visibility.cells;
  const cells = visibility.cells.grid?.slice();
  const isInCell = (door: Door) => cells && door.fillsCell && visibility.cells.contains(...cellOf(door));
  const [hidden, shown] = [doors.filter(isHidden), doors.filter((door) => !isHidden(door))];
  const doorCells = new Set(shown.filter(isInCell).map((door) => cellOf(door)[1] * columns + cellOf(door)[0]));
  for (const cell of doorCells) cells![cell] = 0;

  const segments = [...visibility.segments];
  for (const { from, to } of hidden.filter((door) => !isInCell(door))) segments.push(from.x, from.y, to.x, to.y);
  const ofKind = (kind: WallKind) => walls.filter((group) => (group.kind ?? 'solid') === kind);
  const linesIn = (groups: typeof walls) => groups.flatMap((group) => pairsOf(group.segments));
  const outline = cells ? outlineCells(cells, columns, rows) : [];
  const count = walls.reduce((sum, group) => sum + group.segments.length, segments.length + outline.length) / 4;
  if (count > MAX_WALLS) {
    throw new InputError(`the map has ${count} walls, and uvtt takes ${MAX_WALLS} at most; use a part of it`);
  }
  // The format's map size is in whole squares, so a map of fractional size needs a wall along its true edge.
  const edge = width % 1 || height % 1 ? [width, 0, width, height, width, height, 0, height] : [];
  const [oneWay, windows] = [linesIn(ofKind('one-way')), linesIn(ofKind('window').filter((group) => !group.passable))];
  const terrain = linesIn(ofKind('terrain'));
  const counts: [number, string][] = [
    [hidden.length, 'secret doors are written as walls'],
    [shown.filter(({ closed }) => !closed).length, 'open doors are written closed'],
    [shown.filter(({ locked }) => locked).length, 'locked doors lose their locks'],
    [windows.length, 'windows are open doors to importers other than Foundry and Roll20'],
    [oneWay.length, 'one-way walls block both ways'],
    [terrain.length, 'terrain walls are written as solid walls'],
    [linesIn(ofKind('solid').filter(({ passable }) => passable)).length, 'curtains are written as walls'],
  ];
  return {
    solid: polylinesOf([
      ...[outline, segments, edge].flatMap(pairsOf),
      ...linesIn(ofKind('solid')),
      ...oneWay,
      ...terrain,
    ]),
    portals: [
      ...shown.filter((door) => !isInCell(door)).map(({ from, to }) => ({ from, to, closed: true })),
      ...(cells ? facesOf(doorCells, cells, columns, rows) : []),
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

/** A door that fills its cell becomes a portal on each side of the cell that has no wall. */
function* facesOf(doors: Set<number>, cells: Uint8Array, columns: number, rows: number): Generator<Door> {
  for (const cell of doors) {
    const [x, y] = [cell % columns, Math.floor(cell / columns)];
    // prettier-ignore
    for (const [dx, dy] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
      const beside = cell + dy * columns + dx;
      if (x + dx < 0 || y + dy < 0 || x + dx >= columns || y + dy >= rows || cells[beside]) continue;
      if (doors.has(beside) && beside < cell) continue;
      const from = { x: x + Math.max(dx, 0), y: y + Math.max(dy, 0) };
      const to = { x: from.x + Math.abs(dy), y: from.y + Math.abs(dx) };
      yield { from, to, closed: true };
    }
  }
}

/**
 * Covers each line once with the fewest polylines, by Hierholzer's algorithm for Euler tours, in linear time. No two
 * polylines share an endpoint, since Foundry's importer would add a wall of zero length there.
 */
function polylinesOf(lines: Point[][]): Point[][] {
  const vertices = new Map<string, Vertex>();
  const vertexAt = (point: Point) => {
    const key = `${point.x},${point.y}`;
    if (!vertices.has(key)) vertices.set(key, { point, neighbors: new Set() });
    return vertices.get(key)!;
  };
  const join = (a: Vertex, b: Vertex) => {
    a.neighbors.add(b);
    b.neighbors.add(a);
  };
  for (const [from, to] of lines) if (from.x !== to.x || from.y !== to.y) join(vertexAt(from), vertexAt(to));
  // A tour needs even degrees, so the odd vertices are joined to an extra one, and the tour is cut there.
  const extra: Vertex = { neighbors: new Set() };
  for (const vertex of vertices.values()) if (vertex.neighbors.size % 2 === 1) join(vertex, extra);

  const polylines: Point[][] = [];
  for (const start of [extra, ...vertices.values()]) {
    let polyline: Point[] = [];
    const endPolyline = () => {
      if (polyline.length > 1) polylines.push(polyline);
      polyline = [];
    };
    for (const stack = [start]; stack.length > 0;) {
      const vertex = stack[stack.length - 1];
      // A new iterator would skip all the deleted entries again, in quadratic time.
      const next = (vertex.unvisited ??= vertex.neighbors.values()).next().value;
      if (next) {
        next.neighbors.delete(vertex);
        stack.push(next);
        continue;
      }
      stack.pop();
      if (vertex.point) polyline.push(vertex.point);
      else endPolyline();
    }
    endPolyline();
  }
  return polylines;
}
