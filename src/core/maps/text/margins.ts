import type { Glyphs } from './glyphs.js';
import type { Line } from './lines.js';

const indentOf = (rows: Line[]): number =>
  rows.reduce((least, { text }) => Math.min(least, text.search(/\S/) >>> 0), Infinity);

const isRectangle = (texts: string[]): boolean => texts.every((text) => text.length === texts[0].length);

/** Whether spaces are the floor and no wall encloses it. Then any line, even a blank one, may be a row. */
export function isOpenField(rows: Line[]): boolean {
  const indent = indentOf(rows);
  const count = (holds: (text: string) => boolean) => rows.filter(({ text }) => holds(text)).length;
  const hasLeftWall = 2 * count((text) => text[indent] !== ' ') > rows.length;
  const hasTopAndBottom = [rows.at(0), rows.at(-1)].every((row) => /\S{3}/.test(row?.text ?? ''));
  const hasDottedFloor = 3 * count((text) => text.includes('.')) >= rows.length;
  return !hasLeftWall && !hasTopAndBottom && !hasDottedFloor;
}

/** The cells of the rows, without indentation, labels, or spaces that are only there to line things up. */
export function withoutMargins(rows: Line[], lines: Line[], glyphs: Glyphs): string[] {
  const indent = indentOf(rows);
  const trimmed = ({ text }: Line) => text.slice(indent).trimEnd();
  if (!isOpenField(rows)) return withoutSpacing(withoutLabels(rows.map(trimmed), glyphs));

  const isPadding = (line: Line | undefined) => line?.kind === 'blank' && line.source.length === rows[0].text.length;
  let start = rows[0].number - 1;
  let end = rows.at(-1)!.number;
  while (isPadding(lines[start - 1])) start--;
  while (isPadding(lines[end])) end++;
  const field = lines.slice(start, end).filter(({ kind }) => kind !== 'prose');
  return isRectangle(rows.map(({ text }) => text)) ? field.map(({ text }) => text) : field.map(trimmed);
}

/** An emoji, or the stand-in for one. */
const WIDE_GLYPH = /[⬛\ue000-\uf8ff]/;
const FILLED_ODD_COLUMN = /^(?:..)*?.\S/;

function withoutSpacing(rows: string[]): string[] {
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
  names.every((name, index) => Number(name) === Number(names[0]) + index);

/** Drops the row and column numbers that spreadsheets, data frames and careful people add. */
function withoutLabels(labelled: string[], glyphs: Glyphs): string[] {
  const namesOf = (cells: Iterable<string>) => Array.from(cells, (cell) => glyphs.nameOf(cell));
  const hasHeading = countsUp(namesOf(labelled[0].trimStart())) || /^ ?ABCD/.test(labelled[0]);
  const rows = labelled.slice(hasHeading ? 1 : 0);
  const gutter = /^ *\d+[ :|]+/.exec(rows[0] ?? '')?.[0].length ?? 0;
  const hasGutter = gutter > 0 && countsUp(rows.map((row) => String(parseInt(row.slice(0, gutter)))));
  const labelWidth = hasGutter ? gutter : Number(countsUp(namesOf(rows.map((row) => row[0] ?? ' '))));
  return rows.map((row) => row.slice(labelWidth));
}
