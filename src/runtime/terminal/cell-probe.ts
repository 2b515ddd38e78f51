import { cursorTo } from 'ansi-escapes';
import type { Size } from '../../core/geometry/index.js';

/** The side that xterm limits a sixel image to, unless `maxGraphicSize` is set. */
export const XTERM_SIXEL_LIMIT = 1000;

/** Mode 8452 leaves the cursor to the right of an image, on its last row. `s` and `r` save and restore a mode. */
const CURSOR_AFTER_IMAGE = '\x1b[?8452s\x1b[?8452h';
const CURSOR_AS_BEFORE = '\x1b[?8452r';
/** DECXCPR, whose answer has a `?` that tells it from any other position. */
const POSITION_QUESTION = '\x1b[?6n';
/** One of these sizes comes close enough to a whole number of cells to settle a cell of up to 60 pixels. */
const TRIMS = [0, 15, 30, 45];

/**
 * xterm tells no size in pixels but that of the largest sixel image, which is its window cut off at a limit. In a larger
 * window, a cell is measured by drawing empty images and asking how far each moved the cursor.
 */
export class CellProbe {
  private readonly unanswered: Size[] = [];

  /** They move the cursor. Each image fits in the window, so nothing scrolls. */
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

  /** Raises a lower bound on the cell's size by the next answer, whose row and column count from 1. */
  refine(cell: Size, row: number, column: number): Size {
    const image = this.unanswered.shift();
    if (!image || !(row > 0 && column > 1)) return cell;
    return {
      width: Math.max(cell.width, Math.ceil(image.width / (column - 1))),
      height: Math.max(cell.height, Math.ceil(image.height / row)),
    };
  }
}

/** Whether a size may have been cut off at the limit, and so is not the window of these cells. */
export const mayBeCutOff = (largest: Size, cells: Size): boolean =>
  (['width', 'height'] as const).some(
    (side) => largest[side] === XTERM_SIXEL_LIMIT || largest[side] % cells[side] !== 0,
  );
