import { InputError } from '../../errors.js';
import type { Reader } from '../file.js';
import { gridMap } from '../grid.js';
import { LIMITS, checkGridSize } from '../map.js';
import { countGlyphs } from '../text/glyphs.js';
import { withoutIndentation } from '../text/repairs.js';
import { chooseRows, toLines } from '../text/rows.js';
import { isProse } from '../text/words.js';

const ROW = /^[ _-]*[#*][#@+$*. _-]*$/;
const PLAYER = /[@+]/;
/** The start of a run-length row: a wall with a count before it, or with `|` after it. */
const PACKED_WALL = /^(?:[\d _(-]*\d\(*#(?!##)|[\d #_()-]+\|[^|]+\|)/;
const LETTERS: Record<string, string> = { p: '@', P: '+', b: '$', B: '*' };

const isRow = (text = '') => ROW.test(text) && text.includes('#') && /[#*].*[#*]/.test(text);

/** Recognised by having boxes, no more goals than boxes, and no other pieces but a player. Only `#` is a wall. */
export const readSokoban: Reader = (file) => {
  if (!/[$*bB]|\d#/.test(file.text) || !file.text.includes('#')) return undefined;
  const isPacked = file.lines.some((line) => PACKED_WALL.test(line)) && !/^ *\d+ ?###/m.test(file.text);
  const rowsByLine = isPacked ? unpacked(file.lines) : undefined;
  const texts = rowsByLine?.flat() ?? file.lines;
  const drawn = countGlyphs(texts.filter(isRow));
  const count = (glyphs: string) => [...glyphs].reduce((sum, glyph) => sum + (drawn.get(glyph) ?? 0), 0);
  const isForeign = (text: string) =>
    /^[.$*@]{3}/.test(text) || (/^\s*#.*#\s*$/.test(text) && !isProse(text.replaceAll('#', ' ')));
  const hasPieces = count(isPacked ? '$*@+' : '$*') > 0 && count('.') <= count('$ _+-');
  if (!hasPieces || texts.some((text) => !isRow(text) && isForeign(text))) return undefined;

  // A lone # belongs to a level that it touches, unless it ends a comment.
  const isTip = (at: number) =>
    ROW.test(texts[at]) && [-1, 1].some((side) => isRow(texts[at + side])) && !/^# \w/.test(texts[at - 1] ?? '');
  const meetsPlayer = (at: number, step: number) => {
    while (isRow(texts[(at += step)])) if (PLAYER.test(texts[at])) return true;
    return false;
  };
  // Dashes between two rows are an empty row, unless they separate two levels.
  const isGap = (at: number) => !/[^ _-]/.test(texts[at]) && isRow(texts[at - 1]) && isRow(texts[at + 1]);
  const belongs = (at: number) => isTip(at) || (isGap(at) && !(meetsPlayer(at, -1) && meetsPlayer(at, 1)));
  const lines = toLines(texts, (text, at) => (isRow(text) || belongs(at) ? text.trimEnd() : undefined));
  rowsByLine?.flatMap((rows, at) => rows.map(() => at + 1)).forEach((number, at) => (lines[at].number = number));
  const rows = withoutIndentation(chooseRows(lines, file, PLAYER));
  return gridMap(rows, file.option('walls') ?? '#', 'sokoban', PLAYER);
};

/** Expands run lengths, as in `3#` and `2(#-)`. `|` ends a row, and `p P b B` stand for `@ + $ *`. */
function unpacked(lines: string[]): string[][] {
  let budget = LIMITS.runLengthCells;
  const repeat = (_: string, count: string, run: string) => {
    if ((budget -= Number(count || 1) * (run.length || 1)) >= 0) return run.repeat(Number(count || 1));
    throw new InputError(`the run lengths come to over ${LIMITS.runLengthCells} cells; fix the counts`);
  };
  return lines.map((line, at) => {
    if (!line.includes('#') || /[^\d#@+$*.pPbB _|()-]/.test(line.trimEnd())) return [line];
    let text = line.replace(/[pb]/gi, (letter) => LETTERS[letter]).replace(/(?<!\d)(\d+)([^\d()])/g, repeat);
    for (let depth = 0; depth < LIMITS.nesting && text.includes('('); depth++) {
      text = text.replace(/(?<!\d)(\d*)\(([^()]*)\)/g, repeat);
    }
    if (/[\d()]/.test(text) && text.includes('|')) {
      throw new InputError(`line ${at + 1} has a count of nothing, or a parenthesis without its pair; fix it`);
    }
    const rows = text.split('|', LIMITS.cellsPerSide + 2);
    if (rows.at(-1)!.trim() === '') rows.pop();
    checkGridSize(1, rows.length);
    // Some collections give a whole level on each line.
    return rows.length > 2 && PLAYER.test(text) && /[@+pP].*\|/.test(lines[at + 1] ?? '') ? [...rows, ''] : rows;
  });
}
