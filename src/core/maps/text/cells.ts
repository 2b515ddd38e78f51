import { InputError, quoted } from '../../errors.js';
import { Glyphs, mostCommon } from './glyphs.js';
import { hasWord, isComment, isProse, type Line } from './lines.js';
import { unwrapPasted } from './pasted.js';

const NUMBER = /^ *(["']?)[-+]?\d+(\.\d*)?(e[-+]?\d+)?\1 *$/i;
const ONE_CHARACTER = /^ *("[^"]?"|'[^']?'|\S)? *$/u;
const SEPARATORS = [',', ';', '\t', '|', / +/];
/** Enough lines, and enough of each, to tell how the file is written. */
const SAMPLE_LINES = 200;
const SAMPLE_LENGTH = 2000;

/** Rewrites the file's lines so that each cell is one character, however the cells were separated or wrapped. */
export function splitCells(source: string[], glyphs: Glyphs): Line[] {
  const texts = unwrapPasted(source).map((text) => text.replaceAll('−', '-'));
  if (/^\W*x1\W+y1\W+x2\W+y2/i.test(texts[0])) {
    throw new InputError('this is a table of segments; save it as JSON: {"width", "height", "segments"}');
  }
  const separator = findSeparator(texts);
  const lines = texts.map((text, index): Line => {
    const number = index + 1;
    if (!/[^\s,;]/.test(text) && (separator || !/\S/.test(text))) {
      return { number, text: '', kind: 'blank', source: text };
    }
    if (separator === undefined) return { number, text: plainText(text, glyphs), kind: 'row', source: text };
    const cells = cellsOf(text, separator);
    if (!cells) refuseSpoiledRow(text, separator, number);
    return cells
      ? { number, text: cells.map((cell) => glyphs.of(cell)).join(''), kind: 'row', source: text }
      : { number, text, kind: 'prose', source: text };
  });
  if (separator === undefined) markProse(lines);
  return lines;
}

function cellsOf(text: string, separator: string | RegExp): string[] | undefined {
  text = text.split(' //')[0];
  const isSpaced = typeof separator !== 'string';
  const cells = (isSpaced || separator === '|' ? text.trim().replace(/^\||\|$/g, '') : text).split(separator);
  if (cells.length < 2) return undefined;
  // Blanks and bars are also part of drawings, so they only separate cells that are mostly numbers.
  const takesCharacters =
    (!isSpaced && separator !== '|') || 2 * cells.filter((cell) => /\d/.test(cell)).length > cells.length;
  for (const cell of new Set(cells)) {
    if (cell.length > 40 || !(NUMBER.test(cell) || (takesCharacters && ONE_CHARACTER.test(cell)))) return undefined;
  }
  return cells;
}

/** A row with one bad value must not pass for a title, or every row below it would move up. */
function refuseSpoiledRow(text: string, separator: string | RegExp, number: number): void {
  const cells = text.trim().split(separator);
  const bad = cells.filter((cell) => !NUMBER.test(cell.slice(0, 40)) && !ONE_CHARACTER.test(cell.slice(0, 40)));
  if (
    bad.length === 0 ||
    cells.filter((cell) => /\d/.test(cell)).length < 3 * bad.length ||
    isComment(text) ||
    text.startsWith('# ')
  ) {
    return;
  }
  throw new InputError(`line ${number} has ${quoted(bad[0].trim())} for a cell; give it a plain number`);
}

/** A separator wins if it explains most of the lines that are not prose. */
function findSeparator(texts: string[]): string | RegExp | undefined {
  const sample = texts
    .filter((text) => /\S/.test(text))
    .slice(0, SAMPLE_LINES)
    .map((text) => text.slice(0, SAMPLE_LENGTH).replace(/(?<=.{1000})[,;\t| ][^,;\t| ]{0,40}$/, ''))
    .filter((text) => !isProse(text));
  return SEPARATORS.find((separator) => {
    const split = sample.filter((text) => cellsOf(text, separator));
    // Commas can be grass. Then a row without any, such as the top wall, is as long as the rest.
    const length = mostCommon(split.map((text) => text.length));
    const isDrawn = sample.some((text) => text.length === length && /^([^\d\s,;])\1*$/.test(text));
    return 2 * split.length > sample.length && !isDrawn;
  });
}

function plainText(text: string, glyphs: Glyphs): string {
  if (!/[^ -~]/.test(text)) return text;
  let shift = 0;
  return text
    .replace(/[\ufe0e\ufe0f\u200b\ufeff\x1a]|\x1b\[[\d;]*m/gu, '')
    .replace(/[\xa0\u2000-\u200a\u3000]/g, ' ')
    .replace(/…/g, '...')
    .replace(/[\u{10000}-\u{10ffff}]/gu, (emoji) => glyphs.of(emoji))
    .replace(/\t/g, (_, at: number) => {
      const spaces = 8 - ((at + shift) % 8);
      shift += spaces - 1;
      return ' '.repeat(spaces);
    });
}

/** Cuts off notes that stand to the right of a row, and marks the lines that are nothing but notes. */
function markProse(lines: Line[]): void {
  const rows = lines.filter(({ kind }) => kind === 'row');
  const width = mostCommon(rows.filter(({ text }) => !hasWord(text)).map(({ text }) => text.trimEnd().length)) ?? 0;
  for (const line of rows) {
    const drawn = line.text.slice(0, width);
    const beside = line.text.slice(width);
    const isNote = /^ +(\/\/|;|<-)/.test(beside) || (beside[0] === ' ' && hasWord(beside));
    if (isNote && drawn.length > 2 && !drawn.endsWith(' ') && !hasWord(drawn)) line.text = drawn;
    const isCrowdedRow = line.text.length === width && !line.text.includes(' ') && /[#.].*[#.]/.test(line.text);
    if (isComment(line.text) || (isProse(line.text) && !isCrowdedRow)) line.kind = 'prose';
  }
}
