import { cursorMove, cursorTo, endSynchronizedOutput, eraseDown, eraseScreen } from 'ansi-escapes';
import type { Size } from '../core/geometry/index.js';
import type { ColorMode, Letter } from '../core/raster/index.js';
import { letterParameters } from './ansi/letter-colors.js';
import { RESET_COLORS, WRAP_OFF, WRAP_ON, keepingCursor } from './ansi/sequences.js';
import type { Encoder } from './encoder.js';

/** A move to a place, an erased screen, or a sixel image, after which terminals differ on where the cursor is. */
const PLACING = /\x1b\[(\d+);(\d+)H|\x1b\[2J|\x1bP[^\x1b]*\x1b\\/g;

/** The rows become one wrapped line with the cursor in it, or some terminals would move the cursor when they reflow. */
const clearing = ({ width, height }: Size): string =>
  `\r${eraseDown}${WRAP_ON}${' '.repeat(width * (height - 1) + 1)}${WRAP_OFF}\r${cursorMove(0, 1 - height)}`;

/**
 * Turns frames for the top of a screen into frames for `room`, the rows from the cursor down. Between frames the cursor
 * rests at their top left, which is the one place that a terminal keeps track of through a resize.
 */
export const inline = (screen: Encoder, room: Size): Encoder => ({
  encode(frame) {
    let cursorRow = 0;
    const relocate = (sequence: string, row?: string, column?: string) => {
      if (sequence === eraseScreen) return clearing(room);
      if (row === undefined) return keepingCursor(sequence);
      const distance = Number(row) - 1 - cursorRow;
      cursorRow += distance;
      return cursorMove(0, distance) + cursorTo(Number(column) - 1);
    };
    const text = Buffer.from(screen.encode(frame)).toString('latin1').replace(PLACING, relocate);
    return Buffer.from(
      `${text.slice(0, -endSynchronizedOutput.length)}${cursorMove(0, -cursorRow)}\r${endSynchronizedOutput}`,
      'latin1',
    );
  },
});

/** A frame's letters without its picture, as lines of text that have them in the same cells. */
export function letterLines(rows: Letter[][], mode: ColorMode): string {
  const colored = ({ text, fore, back }: Letter) =>
    mode === 'none' || !(fore ?? back)
      ? text
      : `\x1b[${letterParameters(fore, 38, mode)};${letterParameters(back, 48, mode)}m${text}${RESET_COLORS}`;
  const lineOf = (row: Letter[]) =>
    row.map((letter, at) => {
      const end = at > 0 ? row[at - 1].column + row[at - 1].width : 0;
      return ' '.repeat(letter.column - end) + colored(letter);
    });
  const used = rows.slice(0, rows.findLastIndex((row) => row.length > 0) + 1);
  return used.map((row) => `${lineOf(row).join('')}\r\n`).join('');
}
