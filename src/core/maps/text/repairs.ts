import type { MapFile } from '../file.js';
import type { Glyphs } from './glyphs.js';
import type { Line } from './rows.js';

/** Removes something that cannot be part of the map, or returns the rows unchanged. */
type Repair = (rows: string[]) => string[];

/** Applies the repairs in order, and adds the name of each one that changed the rows to `passedOver`. */
export function applyRepairs(rows: string[], file: MapFile, repairs: Record<string, Repair>): string[] {
  for (const [name, repair] of Object.entries(repairs)) {
    const repaired = repair(rows);
    if (repaired.length !== rows.length || repaired.some((row, y) => row !== rows[y])) file.passedOver.push(name);
    rows = repaired;
  }
  return rows;
}

export function withoutIndentation(rows: string[]): string[] {
  const indent = rows.reduce((min, row) => Math.min(min, row.search(/\S/) >>> 0), Infinity);
  return rows.map((row) => row.slice(indent));
}

/** Whether spaces are the floor and no wall encloses it. */
export function isOpenField(lines: Line[]): boolean {
  const rows = withoutIndentation(lines.map(({ text }) => text));
  const hasLeftWall = 2 * rows.filter((row) => row[0] !== ' ').length > rows.length;
  const hasTopAndBottom = [rows[0], rows.at(-1)!].every((row) => /\S{3}/.test(row));
  const hasDottedFloor = 3 * rows.filter((row) => row.includes('.')).length >= rows.length;
  return !hasLeftWall && !hasTopAndBottom && !hasDottedFloor;
}

const isRectangle = (rows: string[]): boolean => rows.every((row) => row.length === rows[0].length);

/** An emoji, or the placeholder for one. */
const WIDE_GLYPH = /[⬛\ue000-\uf8ff]/;
const FILLED_ODD_COLUMN = /^(?:..)*?.\S/;

export function withoutSpacing(rows: string[]): string[] {
  // An emoji is two columns wide, so people line it up with two spaces to a cell.
  if (WIDE_GLYPH.test(rows[0] ?? '') && !isRectangle(rows)) {
    const halved = rows.map((row) => row.replaceAll('  ', ' '));
    if (isRectangle(halved)) return halved;
  }
  const isSpacedOut = !rows.some((row) => FILLED_ODD_COLUMN.test(row)) && rows.some((row) => /\S \S \S/.test(row));
  return isSpacedOut ? rows.map((row) => row.replace(/(.) /g, '$1')) : rows;
}

const countsUp = (names: string[]): boolean =>
  names.length > 3 &&
  /^[01]$/.test(names[0]) &&
  names.every((name, index) => /^\d+$/.test(name) && (Number(name) - Number(names[0]) - index) % 10 === 0);

/** Drops the row and column numbers that spreadsheets, data frames and careful people add. */
export function withoutLabels(labelled: string[], glyphs: Glyphs): string[] {
  const namesOf = (cells: Iterable<string>) => Array.from(cells, (cell) => glyphs.nameOf(cell));
  const isCounting = countsUp(namesOf(labelled[0].trimStart())) || /^ ?ABCD/.test(labelled[0]);
  // A first row of consecutive tile ids is not a ruler. Tile maps contain -1, or have no 0 in the later rows.
  const below = labelled.slice(1, 100).join('');
  const isOfTiles =
    labelled[0][0] !== ' ' && (below.includes(glyphs.of('-1')) || (/\d/.test(below) && !below.includes('0')));
  const rows = labelled.slice(isCounting && !isOfTiles ? 1 : 0);
  const gutter = /^ *\d+[ :|]+/.exec(rows[0] ?? '')?.[0].length ?? 0;
  const hasGutter = gutter > 0 && countsUp(rows.map((row) => String(parseInt(row.slice(0, gutter)))));
  const labelWidth = hasGutter ? gutter : Number(!isOfTiles && countsUp(namesOf(rows.map((row) => row[0] ?? ' '))));
  return rows.map((row) => row.slice(labelWidth));
}
