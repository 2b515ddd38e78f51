import { cursorMove, cursorTo, endSynchronizedOutput, eraseDown, eraseScreen } from 'ansi-escapes';
import type { Size } from '../core/geometry/index.js';
import { WRAP_OFF, WRAP_ON, keepingCursor } from './ansi/sequences.js';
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
