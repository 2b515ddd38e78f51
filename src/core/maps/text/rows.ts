import { InputError, quoted } from '../../errors.js';
import { countGlyphs, mostCommon, type Glyphs } from './glyphs.js';
import { hasWord, isComment, isProse, type Line } from './lines.js';

type Block = Line[];

const ink = (line: Line): string => line.text.replaceAll(' ', '');
const widthOf = (line: Line): number => line.text.trimEnd().length;
const size = (block: Block): number => block.reduce((sum, line) => sum + widthOf(line), 0);

/** Finds the map among titles, legends, comments and blank lines. Returns its rows, without margins. */
export function findRows(lines: Line[], glyphs: Glyphs): string[] {
  const floor = new Set([' ', '.', '_', '0', '·', glyphs.of('-1')]);
  /** A row that is nearly all wall, as the first and last rows of a closed map are. */
  const isLid = (line: Line) => {
    const cells = [...line.text.trim()];
    return cells.filter((cell) => floor.has(cell)).length <= cells.length / 5;
  };

  const blocks = splitIntoBlocks(lines);
  const largest = blocks.reduce((best, block) => (size(block) > size(best) ? block : best), []);
  const core = largest.length > 2 ? largest.slice(1, -1) : blocks.flat();
  const alphabet = countGlyphs(core.map(({ text }) => text));
  const width = mostCommon(core.map(widthOf));
  const parts = blocks
    .map((block) => trimNotes(block, alphabet, width, isLid))
    .filter((block) => (block.length === 1 ? widthOf(block[0]) === width || blocks.length > 4 : !isBanner(block)));
  const rows = parts.flat();
  const filled = lines.filter(({ kind }) => kind !== 'blank').length;
  if (rows.length === 0 || (rows.length === 1 && filled > 1)) {
    throw new InputError('there is no map in this text; draw one with # for walls and . for floor');
  }
  for (let part = 1; part < parts.length; part++) checkGap(parts[part - 1], parts[part], lines, isLid);
  return withoutMargins(rows, lines, glyphs);
}

function splitIntoBlocks(lines: Line[]): Block[] {
  const blocks: Block[] = [[]];
  for (const line of lines) {
    if (line.kind === 'row') blocks.at(-1)!.push(line);
    else if (blocks.at(-1)!.length > 0) blocks.push([]);
  }
  return blocks.filter((block) => block.length > 0);
}

/** Drops the lines at a block's ends that touch the map but are no part of it: headings, underlines, rulers. */
function trimNotes(
  block: Block,
  alphabet: Map<string, number>,
  width: number | undefined,
  isLid: (line: Line) => boolean,
): Block {
  const isNote = (line: Line, inner: Line | undefined) => {
    const glyphs = [...ink(line)];
    const fits = widthOf(line) === width;
    if (hasWord(line.text)) return !fits || (inner !== undefined && isLid(inner));
    if (!fits && /^(#+ *$(?<!##.*)|# [-=~*\d]|[-=~]{3,} *$|[\d x×]+$(?<=[ x×].*))/.test(line.text.slice(0, 200))) {
      return inner === undefined || isLid(inner);
    }
    const isForeign = glyphs.filter((glyph) => alphabet.has(glyph)).length < glyphs.length / 2;
    // Walls drawn in lines have glyphs of their own in the top and bottom rows, and so does a map with open sides.
    return isForeign && !(fits && (inner === undefined || !isLid(inner)) && !/^[ \d]*123/.test(line.text));
  };
  let start = 0;
  let end = block.length;
  while (start < end && isNote(block[start], start + 1 < end ? block[start + 1] : undefined)) start++;
  while (start < end && isNote(block[end - 1], end - 2 >= start ? block[end - 2] : undefined)) end--;
  return block.slice(start, end);
}

/** A title in a box. */
const isBanner = (block: Block): boolean =>
  block.length === 0 ||
  (block.length === 3 &&
    /^\S+ +\p{L}[\p{L}\d :,'-]* +\S+$/u.test(block[1].text.slice(0, 200).trim()) &&
    hasWord(block[1].text));

/** Rows with only blank lines or comments between them are one map, unless each side is whole by itself. */
function checkGap(above: Block, below: Block, lines: Line[], isLid: (line: Line) => boolean): void {
  const last = above.at(-1)!;
  const [first] = below;
  const stray = lines.slice(last.number, first.number - 1).find(({ kind }) => kind === 'prose');
  const isRectangle = (block: Block) => block.every((line) => widthOf(line) === widthOf(block[0]));
  const differ = isRectangle(above) && isRectangle(below) && widthOf(last) !== widthOf(first);
  if (above.length > 2 && below.length > 2 && (differ || (isLid(last) && isLid(first)))) {
    throw new InputError(
      `the file holds more than one map (the second starts at line ${first.number}); save each by itself`,
    );
  }
  if (stray && !isComment(stray.text) && !(stray.text.startsWith('#') && isProse(stray.text))) {
    throw new InputError(
      `line ${stray.number}, ${quoted(stray.source.trim())}, interrupts the map; fix it or take it out`,
    );
  }
}

function withoutMargins(rows: Line[], lines: Line[], glyphs: Glyphs): string[] {
  const indent = rows.reduce((least, { text }) => Math.min(least, text.search(/\S/) >>> 0), Infinity);
  const hasLeftWall = 2 * rows.filter(({ text }) => text[indent] !== ' ').length > rows.length;
  // Where spaces are the floor and no wall closes the side, blank lines and margins are floor too.
  if (!hasLeftWall && 3 * rows.filter(({ text }) => text.includes('.')).length < rows.length) {
    const isPadding = (line: Line | undefined) => line?.kind === 'blank' && line.source.length === rows[0].text.length;
    let start = rows[0].number - 1;
    let end = rows.at(-1)!.number;
    while (isPadding(lines[start - 1])) start--;
    while (isPadding(lines[end])) end++;
    const isPadded = rows.every(({ text }) => text.length === rows[0].text.length);
    return lines
      .slice(start, end)
      .filter(({ kind }) => kind !== 'prose')
      .map(({ text }) => (isPadded ? text : text.slice(indent).trimEnd()));
  }
  const texts = withoutLabels(
    rows.map(({ text }) => text.slice(indent).trimEnd()),
    glyphs,
  );
  const isSpacedOut = texts.every((text) => !/^(?:..)*?.\S/.test(text)) && texts.some((text) => /\S \S \S/.test(text));
  return isSpacedOut ? texts.map((text) => text.replace(/(.) /g, '$1')) : texts;
}

/** Drops the row and column numbers that spreadsheets, data frames and careful people add. */
function withoutLabels(rows: string[], glyphs: Glyphs): string[] {
  const counts = (values: string[]) =>
    values.length > 3 &&
    /^[01]$/.test(values[0]) &&
    values.every((value, index) => Number(value) === Number(values[0]) + index);
  const namesOf = (cells: Iterable<string>) => Array.from(cells, (cell) => glyphs.nameOf(cell));
  if (counts(namesOf(rows[0].trimStart())) || /^ ?ABCD/.test(rows[0])) rows = rows.slice(1);
  const gutter = /^ *\d+[ :|]+/.exec(rows[0] ?? '')?.[0].length ?? 0;
  if (gutter && counts(rows.map((row) => String(parseInt(row.slice(0, gutter))))))
    return rows.map((row) => row.slice(gutter));
  return counts(namesOf(rows.map((row) => row[0]))) ? rows.map((row) => row.slice(1)) : rows;
}
