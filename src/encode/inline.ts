import { cursorMove, cursorTo, endSynchronizedOutput, eraseDown, eraseScreen } from 'ansi-escapes';
import type { Size } from '../core/geometry/index.js';
import type { ColorMode, Letter } from '../core/raster/index.js';
import { letterParameters } from './ansi/letter-colors.js';
import { RESET_COLORS, WRAP_OFF, WRAP_ON, keepingCursor } from './ansi/sequences.js';
import type { Encoder } from './encoder.js';

/** Matches an absolute move, a screen erase, or a sixel image, after which the cursor's position varies by terminal. */
const PLACING = /\x1b\[(\d+);(\d+)H|\x1b\[2J|\x1bP[^\x1b]*\x1b\\/g;

/** Clears the rows by filling them with one wrapped line. Otherwise some terminals move the cursor when they reflow. */
const clearing = ({ width, height }: Size): string =>
  `\r${eraseDown}${WRAP_ON}${' '.repeat(width * (height - 1) + 1)}${WRAP_OFF}\r${cursorMove(0, 1 - height)}`;

/**
 * Adapts an encoder that draws at the top of the screen to draw in `room`, the rows from the cursor down. Between
 * frames the cursor rests at the picture's top left, since it is the only position that a terminal tracks through a
 * resize.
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

/** A frame's letters without its picture, as lines of text with each letter in its original cell. */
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
