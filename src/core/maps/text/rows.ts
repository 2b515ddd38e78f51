import { InputError, quoted } from '../../errors.js';
import { countGlyphs, mostCommon, type Glyphs } from './glyphs.js';
import { hasWord, isComment, type Line } from './lines.js';
import { isOpenField, withoutMargins } from './margins.js';

type Block = Line[];

const ink = (line: Line): string => line.text.replaceAll(' ', '');
const widthOf = (line: Line): number => line.text.trimEnd().length;
const size = (block: Block): number => block.reduce((sum, line) => sum + widthOf(line), 0);

/** Finds the map among titles, legends, comments and blank lines. Returns its rows, without margins. */
export function findRows(lines: Line[], glyphs: Glyphs): string[] {
  const blocks = splitIntoBlocks(lines);
  const shape = shapeOf(blocks, glyphs);
  // A line by itself is a stray note, unless it is as wide as a row or the whole file is double-spaced.
  const parts = blocks
    .map((block) => trimNotes(block, shape))
    .filter((block) =>
      block.length === 1 ? widthOf(block[0]) === shape.width || blocks.length > 4 || shape.isOpen : !isBanner(block),
    );
  const rows = parts.flat();
  const filled = lines.filter(({ kind }) => kind !== 'blank').length;
  if (rows.length === 0 || (rows.length === 1 && filled > 1)) {
    throw new InputError('there is no map in this text; draw one with # for walls and . for floor');
  }
  for (let part = 1; part < parts.length; part++) checkGap(parts[part - 1], parts[part], lines, shape);
  return withoutMargins(rows, lines, glyphs);
}

/** What the rows that surely belong to the map are like. */
interface Shape {
  alphabet: Map<string, number>;
  width: number | undefined;
  isOfDigits: boolean;
  isOpen: boolean;
  /** Whether a row is nearly all wall, as the first and last rows of a closed map are. */
  isLid: (line: Line) => boolean;
}

function shapeOf(blocks: Block[], glyphs: Glyphs): Shape {
  const largest = blocks.reduce((best, block) => (size(block) > size(best) ? block : best), []);
  const core = largest.length > 2 ? largest.slice(1, -1) : blocks.flat();
  const alphabet = countGlyphs(core.map(({ text }) => text));
  const byCount = [...alphabet.keys()].sort((a, b) => alphabet.get(b)! - alphabet.get(a)!);
  const leftEdge = new Set(core.map(({ text }) => text.trimStart()[0]));
  const floor = new Set([' ', '.', '0', glyphs.of('-1'), byCount.find((glyph) => !leftEdge.has(glyph))]);
  return {
    alphabet,
    width: mostCommon(core.map(widthOf)),
    isOpen: isOpenField(blocks.flat()),
    isOfDigits: /\d/.test(glyphs.nameOf(byCount.find((glyph) => glyph !== ' ') ?? '')),
    isLid: ({ text }) => [...text.trim()].filter((cell) => floor.has(cell)).length <= text.trim().length / 5,
  };
}

function splitIntoBlocks(lines: Line[]): Block[] {
  const blocks: Block[] = [[]];
  for (const line of lines) {
    if (line.kind === 'row') blocks.at(-1)!.push(line);
    else if (blocks.at(-1)!.length > 0) blocks.push([]);
  }
  return blocks.filter((block) => block.length > 0);
}

const RULE_OR_BARE_COMMENT = /^ *(# *$|# [-=~*\d]|[-=~]{3,} *$)/;

/** Drops the lines at a block's ends that touch the map but are no part of it: headings, underlines, rulers. */
function trimNotes(block: Block, { alphabet, width, isOfDigits, isOpen, isLid }: Shape): Block {
  const isNote = (line: Line, inner: Line | undefined) => {
    const fits = widthOf(line) === width;
    const isOutside = inner === undefined || isLid(inner);
    if (hasWord(line.text)) {
      return fits ? inner !== undefined && isOutside : isOutside || line.text.trim().includes(' ');
    }
    // A level's number, its size, or a ruler.
    const isCounting = /^[\d x×]+$/.test(line.text) && /\d/.test(line.text);
    if (isCounting && (!isOfDigits || (!fits && /\d[ x×]+\d/.test(line.text)))) return true;
    if (!fits && isOutside && !isOpen && RULE_OR_BARE_COMMENT.test(line.text)) return true;
    const glyphs = [...ink(line)];
    const isForeign = glyphs.filter((glyph) => alphabet.has(glyph)).length < glyphs.length / 2;
    // Walls drawn in lines have glyphs of their own in the top and bottom rows, and so does a map with open sides.
    return isForeign && (!fits || (inner !== undefined && isOutside));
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
function checkGap(above: Block, below: Block, lines: Line[], { isLid }: Shape): void {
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
  if (stray && !isComment(stray.text) && !/^ *#+ ?\S/.test(stray.text)) {
    throw new InputError(
      `line ${stray.number}, ${quoted(stray.source.trim())}, interrupts the map; fix it or take it out`,
    );
  }
}
