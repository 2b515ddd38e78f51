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
const WORD = /^ *(["']?)\p{L}[\p{L}\d_-]+\1 *$/u;
const SEPARATORS = [',', ';', '\t', '|', / +/];
type Separator = (typeof SEPARATORS)[number];

/** Reads cells separated by commas, semicolons, tabs, bars or spaces. Every line that splits into cells is a row. */
export const readSeparated: Reader = (file) => {
  refuseOversized(file.lines);
  const texts = unwrapPasted(file);
  const sample = texts
    .filter((text) => /\S/.test(text))
    .slice(0, 200)
    .map((text) => text.slice(0, 1000) + text.slice(1000, 2000).replace(/[,;\t| ][^,;\t| ]{0,40}$/, ''));
  const ofWords = SEPARATORS.find((separator) => separatesWords(sample, separator));
  const separator = ofWords ?? SEPARATORS.find((separator) => separatesCells(sample, separator));
  if (!separator) return undefined;
  const glyphs = new Glyphs();
  const width = ofWords && mostCommon(texts.filter(hasWord).map((text) => split(text, separator).length));
  // A JSON array's rows need not be one to a line.
  const unit = texts.length === file.lines.length ? 'line' : 'row';
  const lines = toLines(texts, (text, index) => {
    const words = ofWords && !isComment(text) ? split(text, separator) : [];
    const isOfWords = words.length === width || (words.length > 2 && new Set(words).size < words.length);
    const cells = isOfWords ? words : cellsOf(text, separator);
    if (!cells) refuseBadRow(text, separator, `${unit} ${index + 1}`);
    const row = cells?.map((cell) => glyphs.of(cell)).join('');
    // A row of empty cells is a blank line.
    return /[^\s,;]/.test(text) ? row?.trimEnd() : '';
  });
  markSizeLine(lines, glyphs);
  const rows = applyRepairs(chooseRows(lines, file), file, {
    'row and column numbers': (rows) => withoutLabels(rows, glyphs),
    'empty columns': withoutIndentation,
  });
  const { dialect, walls } = chooseWalls(rows, glyphs, lines, file.option('walls'));
  return gridMap(rows, walls, dialect);
};

/** Marks the first line as a note if it only gives the numbers of rows and columns. */
function markSizeLine(lines: Line[], glyphs: Glyphs): void {
  const [first, ...rest] = lines.filter(({ kind }) => kind === 'row');
  if (first?.text.length !== 2 || rest.length < 2 || rest.some(({ text }) => text.length < 3)) return;
  first.kind = 'note';
  if ([...first.text].map(glyphs.nameOf).sort().join() === [rest.length, rest[0].text.length].sort().join()) return;
  throw new InputError(`line ${first.number} is too short for a row, and is not the map's size; fix it or take it out`);
}

/** Whether the separator also occurs in drawings, as spaces and bars do. */
const isDrawable = (separator: Separator): boolean => typeof separator !== 'string' || separator === '|';

function split(line: string, separator: Separator): string[] {
  const [text] = line.split(' //');
  return (isDrawable(separator) ? text.trim().replace(/^\||\|$/g, '') : text).split(separator);
}

function cellsOf(text: string, separator: Separator): string[] | undefined {
  const cells = split(text, separator);
  if (cells.length < 2) return undefined;
  const takesCharacters = !isDrawable(separator) || 2 * cells.filter((cell) => /\d/.test(cell)).length > cells.length;
  const isCell = (cell: string) =>
    cell.length <= 40 && (NUMBER.test(cell) || (takesCharacters && ONE_CHARACTER.test(cell)));
  return [...new Set(cells)].every(isCell) ? cells : undefined;
}

/** A row with one bad value must not be taken for a title, or every row below it would move up. */
function refuseBadRow(text: string, separator: Separator, place: string): void {
  const cells = text.trim().split(separator);
  const bad = cells.filter((cell) => !NUMBER.test(cell.slice(0, 40)) && !ONE_CHARACTER.test(cell.slice(0, 40)));
  const isMostlyNumbers = cells.filter((cell) => /\d/.test(cell)).length >= 3 * bad.length;
  if (bad.length === 0 || !isMostlyNumbers || isComment(text) || text.startsWith('# ')) return;
  throw new InputError(`${place} has ${quoted(bad[0].trim())} for a cell; give it a plain number`);
}

/** Words are cells if most lines have the same number of them, and words repeat within rows, unlike in prose. */
function separatesWords(sample: string[], separator: Separator): boolean {
  const all = sample.map((text) => split(text, separator));
  const width = mostCommon(all.map(({ length }) => length))!;
  const rows = all.filter(({ length }) => length === width);
  const kinds = [...new Set(rows.flat())];
  const areCodes = kinds.length > 1 && kinds.every(({ length }) => length === kinds[0].length);
  return (
    (areCodes || kinds.some((cell) => WORD.test(cell) && !/^(.)\1+$/.test(cell))) &&
    kinds.every((cell) => WORD.test(cell) || cell.trim().length < 3 || NUMBER.test(cell)) &&
    rows.length > Math.max(2, all.length / 2) &&
    3 * rows.filter((row) => new Set(row).size < width).length > 2 * rows.length &&
    2 * rows.filter((row) => row.some((cell) => WORD.test(cell))).length > rows.length &&
    !sample.some((text) => /^(\S)\1{3,}$/.test(text) && WORD.test(text))
  );
}

/** A separator wins if it explains most of the lines that are not prose. */
function separatesCells(texts: string[], separator: Separator): boolean {
  const sample = texts.filter((text) => !isProse(text));
  const rows = sample.filter((text) => cellsOf(text, separator));
  // Commas may be drawn grass, and tabs or spaces floor. The sign is a row of one character, such as the top wall.
  const length = mostCommon(rows.map((text) => text.length));
  const isSolid = (text: string) => /^([^\s,;])\1*$/.test(text) && /\d/.test(text) === /\d/.test(rows[0]);
  if (sample.some((text) => (text.length === length || separator === '\t') && isSolid(text))) return false;
  if (typeof separator !== 'string') {
    // In a drawing of digits with spaces for floor, adjacent walls run together into long numbers.
    if (rows.some((text) => /(^| )0\d|\d{6}/.test(text) && !text.includes('-1'))) return false;
    if (sample.filter((text) => /^ *\d{4,} *$/.test(text)).length > 1) return false;
    // In a drawing that is spaced out, every other column is empty, whatever is in the rest.
    if (rows.length < sample.length && sample.every((text) => /^(\S )*\S ?$/.test(text))) return false;
  }
  return 2 * rows.length > sample.filter((text) => !hasWord(text) && !/^([^\d\s])\1*$/.test(text)).length;
}
