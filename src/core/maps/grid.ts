import { InputError } from '../errors.js';
import type { Point } from '../geometry/index.js';
import { LIMITS, checkGridSize, type Dialect, type Door, type WallMap } from './map.js';
import { outlineCells } from './outline.js';
import { hasRun } from './text/shape.js';

export function cellMap(cells: Uint8Array, width: number, height: number, dialect: Dialect): WallMap {
  const segments = outlineCells(cells, Math.ceil(width), Math.ceil(height));
  return { width, height, dialect, gridded: true, cells, segments, outline: segments, doors: [], lights: [] };
}

/** A map from rows with one character per cell. Short rows end in spaces. */
export function gridMap(
  rows: string[],
  walls: Iterable<string>,
  dialect: Dialect,
  player: RegExp | null = /@/,
): WallMap {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const height = rows.length;
  checkGridSize(width, height);
  const isWall = new Uint8Array(0x10000);
  for (const glyph of walls) isWall[glyph.charCodeAt(0)] = 1;
  const cells = new Uint8Array(width * height).fill(isWall[0x20]);
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) cells[y * width + x] = isWall[row.charCodeAt(x)];
  });

  const map = cellMap(cells, width, height, dialect);
  const fires: Point[] = [];
  for (let y = 0; y < height && !isWall[0x5e]; y++) {
    for (const { index } of rows[y].matchAll(/\^/g)) addMark(fires, { x: index + 0.5, y: y + 0.5 }, 'fires');
  }
  if (fires.length > 0) map.fires = fires;
  // + is not a door if it marks the player, or if it is solid and is at the map's corner or in a run of three.
  const isClosed = isWall[0x2b] === 1;
  const isPlainWall = isClosed && (rows[0].trimStart()[0] === '+' || hasRun(rows, '+', 3));
  if (!player?.test('+') && !isPlainWall) map.doors = doorsIn(rows, map, '+', isClosed);
  const y = player && !isWall[0x40] ? rows.findIndex((row) => player.test(row)) : -1;
  return y < 0 ? map : { ...map, player: { x: rows[y].search(player!) + 0.5, y: y + 0.5 } };
}

/** Makes a door across the middle of each cell that holds `glyph` and lies between two walls. */
export function doorsIn(rows: string[], { cells, width, height }: WallMap, glyph: string, closed: boolean): Door[] {
  const isSolid = (x: number, y: number) => x < 0 || y < 0 || x >= width || y >= height || cells![y * width + x] === 1;
  const isJamb = (x: number, y: number) => isSolid(x, y) || rows[y][x] === glyph;
  const doors: Door[] = [];
  rows.forEach((row, y) => {
    for (let x = row.indexOf(glyph); x >= 0; x = row.indexOf(glyph, x + 1)) {
      const standsIn = (dx: number, dy: number) =>
        isJamb(x - dx, y - dy) && isJamb(x + dx, y + dy) && (isSolid(x - dx, y - dy) || isSolid(x + dx, y + dy));
      const [dx, dy] = standsIn(1, 0) ? [0.5, 0] : standsIn(0, 1) ? [0, 0.5] : [0, 0];
      if (
        dx + dy === 0 ||
        (closed && standsIn(1, 0) && standsIn(0, 1) && x * y > 0 && x < width - 1 && y < height - 1)
      ) {
        continue;
      }
      addMark(
        doors,
        {
          from: { x: x + 0.5 - dx, y: y + 0.5 - dy },
          to: { x: x + 0.5 + dx, y: y + 0.5 + dy },
          closed,
          ...(closed && { fillsCell: true }),
        },
        'doors',
      );
    }
  });
  return doors;
}

function addMark<Mark>(marks: Mark[], mark: Mark, what: string): void {
  if (marks.push(mark) > LIMITS.marks) throw new InputError(`the map has over ${LIMITS.marks} ${what}; crop it`);
}
