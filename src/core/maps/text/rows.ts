import { InputError, quoted } from '../../errors.js';
import type { MapFile } from '../file.js';
import { LIMITS, checkGridSize } from '../map.js';
import { mostCommon } from './glyphs.js';
import { isComment } from './words.js';

export interface Line {
  index: number;
  /** The line number in the file, from 1, for messages. Run-length rows from one line share a number. */
  number: number;
  /** For a row, one character per cell. */
  text: string;
  kind: 'row' | 'note' | 'blank';
  source: string;
}

export const notAGrid = (): InputError =>
  new InputError('this does not look like a grid; draw one with # for walls and . for floor, a row on each line');

/** Classifies lines. `cellsIn` returns a line's cells, or undefined if the line is not a row. */
export const toLines = (texts: string[], cellsIn: (text: string, index: number) => string | undefined): Line[] =>
  texts.map((source, index) => {
    const cells = /\S/.test(source) ? cellsIn(source, index) : '';
    const kind = cells ? 'row' : cells === '' ? 'blank' : 'note';
    return { index, number: index + 1, source, text: cells ?? source, kind };
  });

const isFilled = ({ kind }: Line): boolean => kind !== 'blank';

/** Groups consecutive rows into blocks. */
export function blocksOf(lines: Line[]): Line[][] {
  const blocks: Line[][] = [];
  lines.forEach((line, index) => {
    if (line.kind === 'row' && lines[index - 1]?.kind !== 'row') blocks.push([]);
    if (line.kind === 'row') blocks.at(-1)!.push(line);
  });
  return blocks;
}

/** Returns the test for a row that is nearly all wall, as the first and last rows of a closed map are. */
export function borderRowTest(rows: string[]): (line: Line | undefined) => boolean {
  const sample = rows.slice(1, 200).map((row) => row.trim().slice(0, 200));
  const leftEdge = new Set(sample.map((row) => row[0]));
  const floor = mostCommon([...sample.join('')].filter((cell) => !leftEdge.has(cell)));
  return (line) => {
    const cells = [...(line?.text.trim() ?? '')];
    return cells.filter((cell) => cell === floor || ' .0'.includes(cell)).length <= cells.length / 5;
  };
}

/**
 * The rows of the text's only map, or of the requested level. Blocks separated only by blank lines or comments
 * are one map, unless each looks complete: it is closed, has a different width, or has its own `player`.
 */
export function chooseRows(lines: Line[], file: MapFile, player = /@/): string[] {
  const all = blocksOf(lines);
  const texts = all.flat().map(({ text }) => text);
  const [width, isBorderRow] = [mostCommon(texts.map(({ length }) => length)), borderRowTest(texts)];
  const isRectangle = (block: Line[]) => block.every(({ text }) => text.length === block[0].text.length);
  const hasPlayer = (block: Line[]) => block.length > 2 && block.filter(({ text }) => player.test(text)).length === 1;
  // A line by itself is a stray note, unless it is as wide as a row or the whole file is double-spaced.
  const isDoubleSpaced = all.length > 2 && 2 * all.filter(({ length }) => length === 1).length > all.length + 2;
  const blocks = all.filter((block) => block.length > 1 || block[0].text.length === width || isDoubleSpaced);

  const levels: { name?: string; rows: Line[] }[] = [];
  for (const below of blocks) {
    const above = levels.at(-1)?.rows ?? [];
    const [last, first] = [above.at(-1), below[0]];
    const notes = lines.slice(last?.index ?? 0, first.index).filter(({ kind }) => kind === 'note');
    const differ = last && isRectangle(below) && isRectangle(above.slice(-9)) && last.text.length !== first.text.length;
    const areApart = () => (isBorderRow(last) && isBorderRow(first)) || [below, above.slice(-999)].every(hasPlayer);
    const stray = notes.find(({ source }) => !isComment(source) && !/^ *#+ ?\S/.test(source));
    if (!last || (above.length > 2 && below.length > 2 && (differ || areApart()))) {
      levels.push({ name: notes.at(-1)?.source.replace(/^[\s;'"]+|[\s'"]+$/g, ''), rows: [] });
    } else if (stray) {
      // In a map, the rows outnumber the other lines, and most are of one width.
      if (2 * texts.filter(({ length }) => length === width).length <= lines.filter(isFilled).length) throw notAGrid();
      const line = `line ${stray.number}, ${quoted(stray.source.trim())}`;
      throw new InputError(`${line}, interrupts the map; fix it or take it out`);
    }
    for (const line of below) levels.at(-1)!.rows.push(line);
  }
  if (levels.length === 0 || (blocks.flat().length === 1 && lines.some(({ kind }) => kind === 'note'))) {
    throw notAGrid();
  }
  // Some collections give each title just below its level.
  for (const level of levels) {
    level.name = /^Title: *(.+)/.exec(lines[level.rows.at(-1)!.index + 1]?.source ?? '')?.[1] ?? level.name;
  }
  const { rows } = file.chooseLevel(levels, ` (the second starts at line ${levels[1]?.rows[0].number})`);
  const kept = new Set(rows);
  const passed = lines.filter((line) => isFilled(line) && !kept.has(line));
  if (passed.length > 0) file.passedOver.push(`titles, notes or other maps: ${spansOf(passed)}`);
  if (rows.at(-1)!.index - rows[0].index >= rows.length + passed.length) {
    file.passedOver.push('blank lines between the rows');
  }
  return rows.map(({ text }) => text);
}

/** Formats line numbers, as in "line 1-3, 9". */
function spansOf(lines: Line[]): string {
  const starts = lines.filter(({ index }, at) => lines[at - 1]?.index !== index - 1);
  const ends = lines.filter(({ index }, at) => lines[at + 1]?.index !== index + 1);
  const shown = starts.slice(0, 12).map(({ number }, at) => [...new Set([number, ends[at].number])].join('-'));
  return `line ${shown.join(', ')}${starts.length > 12 ? ' and more' : ''}`;
}

/** Estimates the size from the middle line, so that a map far over the limit is refused before any real work. */
export function refuseOversized(source: string[]): void {
  const filled = source.filter((line) => line !== '');
  const middle = filled[filled.length >> 1];
  const fields = middle.trim().split(/[,;\t ]+/, 2 * LIMITS.cellsPerSide).length;
  const width = fields > 1 ? fields : middle.length;
  const isFarPast =
    width * filled.length > 1.05 * LIMITS.cells || Math.max(width, filled.length) > 1.05 * LIMITS.cellsPerSide;
  if (isFarPast && !/^\s*\[\s*[["]/.test(middle)) checkGridSize(width, filled.length);
}
