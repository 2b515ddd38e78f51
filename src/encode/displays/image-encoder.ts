import { beginSynchronizedOutput, cursorTo, endSynchronizedOutput, eraseScreen } from 'ansi-escapes';
import type { Size } from '../../core/geometry/index.js';
import type { Frame } from '../../core/raster/index.js';
import { RESET_COLORS, captionLine } from '../ansi/sequences.js';
import type { Layout, ScreenEncoder } from './display.js';

/** The most pixels that a frame has along a side. */
const LONGEST_SIDE = 8192;

/** By how much each side of a picture must shrink to keep within a number of pixels. */
export function downscaleFactor(cells: Size, cell: Size, maxPixels: number): number {
  const [width, height] = [cells.width * cell.width, cells.height * cell.height];
  return Math.max(1, Math.sqrt((width * height) / maxPixels), Math.max(width, height) / LONGEST_SIDE);
}

export type Piece = string | Uint8Array;

/** The part that displays with real pixels share. Each frame is a whole image, below the caption if there is one. */
export abstract class ImageEncoder implements ScreenEncoder {
  /** Undefined before the first frame. */
  private caption: string | undefined;

  constructor(protected readonly layout: Layout) {}

  encode(frame: Frame): Uint8Array {
    const { column, row, cells } = this.layout;
    const caption = cells.height > 1 ? frame.caption : '';
    const captionRows = caption ? 1 : 0;
    const opening = this.caption === undefined ? RESET_COLORS + eraseScreen + this.backdrop(frame) : '';
    const text = caption && caption !== this.caption ? cursorTo(column, row) + captionLine(caption, cells.width) : '';
    const wipe = !caption && this.caption ? this.blankRows(0, 1) : '';
    this.caption = caption;
    return join([
      beginSynchronizedOutput + opening + wipe + text,
      ...this.replaceImage(frame, captionRows),
      cursorTo(0, row + cells.height - 1) + endSynchronizedOutput,
    ]);
  }

  lines(frame: Frame): Uint8Array {
    return join([...this.image(frame), '\n']);
  }

  /** An image at the cursor. */
  protected abstract image(frame: Frame): Piece[];
  /** An image in its place, less some rows of cells at the top, instead of the one before. */
  protected abstract replaceImage(frame: Frame, skippedRows: number): Piece[];
  /** What goes on the empty screen, under the first image. */
  protected abstract backdrop(frame: Frame): string;

  /** Erases rows of the picture's cells, from one up to another. */
  protected blankRows(from: number, to: number): string {
    const { column, row, cells } = this.layout;
    const blank = (_: unknown, index: number) => `${cursorTo(column, row + from + index)}\x1b[${cells.width}X`;
    return Array.from({ length: to - from }, blank).join('');
  }
}

const join = (pieces: Piece[]): Uint8Array =>
  Buffer.concat(pieces.map((piece) => (typeof piece === 'string' ? Buffer.from(piece, 'latin1') : piece)));
