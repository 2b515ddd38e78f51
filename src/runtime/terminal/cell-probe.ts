import { cursorTo } from 'ansi-escapes';
import type { Size } from '../../core/geometry/index.js';

/** xterm's maximum width and height for a sixel image, in pixels, unless `maxGraphicSize` is set. */
export const XTERM_SIXEL_LIMIT = 1000;

/** Mode 8452 leaves the cursor to the right of an image, on its last row. `s` and `r` save and restore a mode. */
const CURSOR_AFTER_IMAGE = '\x1b[?8452s\x1b[?8452h';
const CURSOR_AS_BEFORE = '\x1b[?8452r';
/** DECXCPR. Its answer has a `?`, which distinguishes it from an ordinary cursor position report. */
const POSITION_QUESTION = '\x1b[?6n';
/** Pixels trimmed from each probe image. One image then spans nearly whole cells, for cells of up to 60 pixels. */
const TRIMS = [0, 15, 30, 45];

/**
 * Measures xterm's cell by drawing empty sixel images and querying how far each moved the cursor (fire2d's own method).
 * The only size in pixels that xterm reports is the largest sixel image, which is its window clamped to a limit, so a
 * larger window needs this probe.
 */
export class CellProbe {
  private readonly unanswered: Size[] = [];

  /** The probe images and their queries, which move the cursor. Each image fits in the window, so nothing scrolls. */
  questions(largest: Size): string {
    const trimmed = (side: number, trim: number) => Math.max(1, Math.floor(0.95 * side) - trim);
    const images = TRIMS.map((trim) => ({
      width: trimmed(largest.width, trim),
      height: trimmed(largest.height, trim),
    }));
    this.unanswered.push(...images);
    const ask = ({ width, height }: Size) =>
      `${cursorTo(0, 0)}\x1bP0;1q"1;1;${width};${height}?\x1b\\${POSITION_QUESTION}`;
    return CURSOR_AFTER_IMAGE + images.map(ask).join('') + CURSOR_AS_BEFORE;
  }

  /** Tightens `cell`, a lower bound on the cell's size, with the next answer. `row` and `column` count from 1. */
  refine(cell: Size, row: number, column: number): Size {
    const image = this.unanswered.shift();
    if (!image || !(row > 0 && column > 1)) return cell;
    return {
      width: Math.max(cell.width, Math.ceil(image.width / (column - 1))),
      height: Math.max(cell.height, Math.ceil(image.height / row)),
    };
  }
}

/** Whether `largest` may have been clamped to the limit, and so may not be the size of a window of `cells`. */
export const mayBeClamped = (largest: Size, cells: Size): boolean =>
  (['width', 'height'] as const).some(
    (side) => largest[side] === XTERM_SIXEL_LIMIT || largest[side] % cells[side] !== 0,
  );
