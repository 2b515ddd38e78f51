import { InputError } from '../../errors.js';
import type { Reader } from '../file.js';
import { gridMap } from '../grid.js';
import { LIMITS } from '../map.js';
import { withoutIndentation } from '../text/repairs.js';
import { chooseRows, toLines } from '../text/rows.js';
import { isProse } from '../text/words.js';

const ROW = /^[ _-]*[#*][#@+$*. _-]*$/;
/** Rows with a count before a character, or `|` between them. */
const PACKED = /^(?=.*#)(?=.*(\d[#$ _.-].*\||\|.*\d[#$ _.-]))[\d#@+$*. _|-]+$/;

/** The sure sign is boxes, no more goals than boxes, and nothing else but a player. Only `#` is a wall. */
export const readSokoban: Reader = (file) => {
  if (!/[$*]/.test(file.text) || !file.text.includes('#')) return undefined;
  const texts = file.lines.flatMap((line) => (line.length < 9999 && PACKED.test(line) ? unpacked(line) : line));
  const isRow = (text: string) => ROW.test(text) && /#.*[#*]/.test(text);
  const drawn = texts.filter(isRow).join('');
  const count = (glyphs: RegExp) => drawn.length - drawn.replace(glyphs, '').length;
  const isOtherMap = texts.some(
    (text) => !isRow(text) && /^\s*#.*#\s*$/.test(text) && !isProse(text.replaceAll('#', ' ')),
  );
  if (
    count(/[$*]/g) === 0 ||
    count(/\./g) > count(/[$ _+-]/g) ||
    isOtherMap ||
    texts.some((text) => /^[.$*@]{3}/.test(text))
  ) {
    return undefined;
  }

  // A lone # is the tip of a level that it touches, unless it ends a comment.
  const isTip = (at: number) =>
    ROW.test(texts[at]) && [-1, 1].some((side) => isRow(texts[at + side] ?? '')) && !/^# \w/.test(texts[at - 1] ?? '');
  const lines = toLines(texts, (text, number) => (isRow(text) || isTip(number - 1) ? text.trimEnd() : undefined));
  const rows = withoutIndentation(chooseRows(lines, file, /[@+]/).map(({ text }) => text));
  return gridMap(rows, file.option('walls') ?? '#', 'sokoban', /[@+]/);
};

function unpacked(line: string): string[] {
  const repeat = (_: string, count: string, glyph: string) => {
    if (Number(count) > LIMITS.cellsPerSide / 64) {
      throw new InputError(`a run of ${count} cells is too long for a Sokoban level`);
    }
    return glyph.repeat(Number(count));
  };
  return line.replace(/(\d+)(\D)/g, repeat).split('|');
}
