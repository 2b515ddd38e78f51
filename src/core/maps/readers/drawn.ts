import { InputError } from '../../errors.js';
import type { MapFile, Reader } from '../file.js';
import { doorsIn, gridMap } from '../grid.js';
import type { WallMap } from '../map.js';
import { Glyphs } from '../text/glyphs.js';
import { hasRun } from '../text/shape.js';
import { namedInLegend } from '../text/legend.js';
import { markNotes } from '../text/notes.js';
import { unwrapPasted } from '../text/pasted.js';
import { applyRepairs, isOpenField, withoutIndentation, withoutLabels, withoutSpacing } from '../text/repairs.js';
import { chooseRows, refuseOversized, toLines, type Line } from '../text/rows.js';
import { chooseWalls } from '../text/walls.js';

/** Each line is a row and each character a cell, whatever they look like. */
export const readAsIs: Reader = (file) => {
  if (!file.option('asIs')) return undefined;
  refuseOversized(file.lines);
  const glyphs = new Glyphs();
  const rows = file.lines.slice(0, file.lines.at(-1) === '' ? -1 : undefined).map(glyphs.inText);
  return mapOf(rows, glyphs, [], file);
};

/** Reads text with one character per cell, ignoring titles, legends, rulers, indentation and side notes. */
export const readDrawn: Reader = (file) => {
  const glyphs = new Glyphs();
  const lines = toLines(withoutTabs(unwrapPasted(file)), (text) => glyphs.inText(text).trimEnd());
  markNotes(lines, file);
  const drawn = lines.filter(({ kind }) => kind === 'row');
  const isField = drawn.length > 0 && (isOpenField(drawn) || hasRowOfSpaces(lines));
  if (isField) return mapOf(fieldOf(lines, drawn), glyphs, lines, file);
  const rows = applyRepairs(chooseRows(lines, file), file, {
    indentation: withoutIndentation,
    'row and column numbers': (rows) => withoutLabels(rows, glyphs),
    'the spaces between cells': withoutSpacing,
  });
  return mapOf(rows, glyphs, lines, file);
};

function mapOf(rows: string[], glyphs: Glyphs, lines: Line[], file: MapFile): WallMap {
  const { dialect, walls } = chooseWalls(rows, glyphs, lines, file.option('walls'));
  // A character that occurs three in a row is not a door, even if "# door to the east" looks like a legend.
  const isDoor = (glyph: string) => glyph.length === 1 && !hasRun(rows, glyph, 3);
  const glyphsOf = (meaning: string) => [...new Set(namedInLegend(lines, meaning).map(glyphs.inText))].filter(isDoor);
  const secrets = glyphsOf('secret door');
  const solid = [...walls, ...secrets];
  const map = gridMap(rows, solid, dialect);
  const others = glyphsOf('door').filter((glyph) => glyph !== '+' && !secrets.includes(glyph));
  map.doors = [
    ...(secrets.includes('+') ? [] : map.doors),
    ...others.flatMap((glyph) => doorsIn(rows, map, glyph, solid.includes(glyph))),
    ...secrets.flatMap((glyph) => doorsIn(rows, map, glyph, true)).map((door) => ({ ...door, secret: true })),
  ];
  return map;
}

/** A line of spaces is a row of floor if it is as long as both neighbouring rows, and those have gaps too. */
const hasRowOfSpaces = (lines: Line[]): boolean =>
  lines.some(({ kind, source }, at) =>
    [lines[at - 1], lines[at + 1]].every(
      (row) => kind === 'blank' && row?.kind === 'row' && row.source.length === source.length && /\S \S/.test(row.text),
    ),
  );

/** Where spaces are the floor and no wall encloses it, blank lines and margins are floor too. */
function fieldOf(lines: Line[], rows: Line[]): string[] {
  const { length } = rows[0].source;
  const isPadding = (line: Line | undefined) => line?.kind === 'blank' && line.source.length === length;
  let [start, end] = [rows[0].index, rows.at(-1)!.index + 1];
  while (isPadding(lines[start - 1])) start--;
  while (isPadding(lines[end])) end++;
  const field = lines.slice(start, end).flatMap(({ kind, text }) => (kind === 'note' ? [] : text));
  const isPadded = rows.every(({ source }) => source.length === length);
  return isPadded ? field.map((row) => row.padEnd(length)) : withoutIndentation(field);
}

/** Expands tabs. Editors differ on tab width, so this picks the first of 8, 4 and 2 at which the rows line up. */
function withoutTabs(texts: string[]): string[] {
  if (!texts.some((text) => text.includes('\t'))) return texts;
  const expanded = (stop: number) =>
    texts.map((text) =>
      text.split('\t').reduce((line, part) => line.padEnd(stop * Math.floor(line.length / stop + 1)) + part),
    );
  const walled = texts.flatMap((text, index) => (/^\s*([^\s\w]).*\1\s*$/.test(text) ? index : []));
  const matters =
    new Set(walled.map((index) => texts[index].trimEnd().replace(/[^\t]*$/, ''))).size > 1 ||
    walled.some((index) => /\S\t/.test(texts[index].trimEnd()));
  const fitting = [8, 4, 2]
    .map(expanded)
    .filter((lines) => !matters || new Set(walled.map((index) => lines[index].trimEnd().length)).size === 1);
  if (fitting.length > 0) return fitting[0];
  throw new InputError('the rows have tabs in them, and line up at no width of a tab; replace the tabs with spaces');
}
