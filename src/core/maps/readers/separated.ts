import { InputError, quoted } from '../../errors.js';
import type { Reader } from '../file.js';
import { gridMap } from '../grid.js';
import { Glyphs, mostCommon } from '../text/glyphs.js';
import { unwrapPasted } from '../text/pasted.js';
import { applyRepairs, withoutIndentation, withoutLabels } from '../text/repairs.js';
import { chooseRows, refuseOversized, toLines, type Line } from '../text/rows.js';
import { chooseWalls } from '../text/walls.js';
import { hasWord, isComment, isProse } from '../text/words.js';

const NUMBER = /^ *(["']?)[-+]?\d+(\.\d*)?(e[-+]?\d+)?\1 *$/i;
const ONE_CHARACTER = /^ *("[^"]?"|'[^']?'|\S)? *$/u;
const SEPARATORS = [',', ';', '\t', '|', / +/];
type Separator = (typeof SEPARATORS)[number];

/** Cells between commas or the like. Every line that splits into cells is a row. */
export const readSeparated: Reader = (file) => {
  refuseOversized(file.lines);
  const texts = unwrapPasted(file).map((text) =>
    text.replace(/[−０-９]/g, (form) => form.normalize('NFKC').replace('−', '-')),
  );
  const separator = findSeparator(texts);
  if (!separator) return undefined;
  const glyphs = new Glyphs();
  const lines = toLines(texts, (text, number) => {
    const cells = cellsOf(text, separator);
    if (!cells) refuseSpoiledRow(text, separator, number);
    // A row of empty cells is a blank line.
    return (
      cells &&
      (/[^\s,;]/.test(text)
        ? cells
            .map((cell) => glyphs.of(cell))
            .join('')
            .trimEnd()
        : '')
    );
  });
  markSizeLine(lines, glyphs);
  const chosen = chooseRows(lines, file).map(({ text }) => text);
  const rows = applyRepairs(chosen, file, {
    'row and column numbers': (rows) => withoutLabels(rows, glyphs),
    'empty columns': withoutIndentation,
  });
  const { dialect, walls } = chooseWalls(rows, glyphs, lines, file.option('walls'));
  const width = mostCommon(rows.map((row) => row.length));
  if (2 * rows.filter((row) => row.length === width).length <= rows.length && /^\s*[([]/.test(file.text)) {
    throw new InputError('these lists differ in length, so they are not the rows of a map; give rows of one length');
  }
  return gridMap(rows, walls, dialect);
};

/** A first line that gives just the number of rows and columns is no row. */
function markSizeLine(lines: Line[], glyphs: Glyphs): void {
  const [first, ...rest] = lines.filter(({ kind }) => kind === 'row');
  const sides = [rest.length, rest[0]?.text.length].sort().join();
  const given =
    first?.text.length === 2 &&
    Array.from(first.text, (glyph) => glyphs.nameOf(glyph))
      .sort()
      .join();
  if (!given || rest.length < 2 || rest.some(({ text }) => text.length < 3)) return;
  if (given !== sides) {
    throw new InputError(
      `line ${first.number} is too short for a row, and is not the map's size; fix it or take it out`,
    );
  }
  first.kind = 'note';
}

function cellsOf(text: string, separator: Separator): string[] | undefined {
  text = text.split(' //')[0];
  const isSpaced = typeof separator !== 'string';
  const cells = (isSpaced || separator === '|' ? text.trim().replace(/^\||\|$/g, '') : text).split(separator);
  if (cells.length < 2) return undefined;
  // Blanks and bars are also part of drawings, so they only separate cells that are mostly numbers.
  const takesCharacters =
    (!isSpaced && separator !== '|') || 2 * cells.filter((cell) => /\d/.test(cell)).length > cells.length;
  const isCell = (cell: string) =>
    cell.length <= 40 && (NUMBER.test(cell) || (takesCharacters && ONE_CHARACTER.test(cell)));
  return [...new Set(cells)].every(isCell) ? cells : undefined;
}

/** A row with one bad value must not pass for a title, or every row below it would move up. */
function refuseSpoiledRow(text: string, separator: Separator, number: number): void {
  const cells = text.trim().split(separator);
  const bad = cells.filter((cell) => !NUMBER.test(cell.slice(0, 40)) && !ONE_CHARACTER.test(cell.slice(0, 40)));
  const isMostlyNumbers = cells.filter((cell) => /\d/.test(cell)).length >= 3 * bad.length;
  if (bad.length === 0 || !isMostlyNumbers || isComment(text) || text.startsWith('# ')) return;
  throw new InputError(`line ${number} has ${quoted(bad[0].trim())} for a cell; give it a plain number`);
}

/** A separator wins if it explains most of the lines that are not prose, in a sample of them. */
function findSeparator(texts: string[]): Separator | undefined {
  const sample = texts
    .filter((text) => /\S/.test(text))
    .slice(0, 200)
    .map((text) => text.slice(0, 1000) + text.slice(1000, 2000).replace(/[,;\t| ][^,;\t| ]{0,40}$/, ''))
    .filter((text) => !isProse(text));
  return SEPARATORS.find((separator) => {
    const split = sample.filter((text) => cellsOf(text, separator));
    // Commas can be grass, and tabs or spaces floor. Then a row without any, such as the top wall, is a solid run.
    const length = mostCommon(split.map((text) => text.length))!;
    const isDrawn = sample.some(
      (text) =>
        (text.length === length || separator === '\t') &&
        /^([^\s,;])\1*$/.test(text) &&
        /\d/.test(text) === /\d/.test(split[0]),
    );
    // Digits that are drawn with spaces for floor keep to columns, and run together where walls do.
    const isDrawnInDigits =
      typeof separator !== 'string' && split.some((text) => /(^| )0\d|\d{6}/.test(text) && !text.includes('-1'));
    // In a drawing that is spaced out, every other column is empty, whatever is in the rest.
    const isSpacedOut =
      typeof separator !== 'string' &&
      split.length < sample.length &&
      sample.every((text) => /^(\S )*\S ?$/.test(text));
    const rest = sample.filter((text) => !hasWord(text) && !/^([^\d\s])\1*$/.test(text));
    return split.length > 0 && 2 * split.length > rest.length && !isDrawn && !isDrawnInDigits && !isSpacedOut;
  });
}
