import { beginSynchronizedOutput, cursorTo, endSynchronizedOutput, eraseScreen } from 'ansi-escapes';
import type { Size } from '../../core/geometry/index.js';
import type { Frame } from '../../core/raster/index.js';
import { RESET_COLORS, captionLine } from '../ansi/sequences.js';
import type { Layout, ScreenEncoder } from './display.js';

/** The maximum width or height of a frame, in pixels. */
const MAX_SIDE = 8192;

/** The factor by which to divide each side of a picture, so that it has at most `maxPixels` pixels. */
export function downscaleFactor(cells: Size, cell: Size, maxPixels: number): number {
  const [width, height] = [cells.width * cell.width, cells.height * cell.height];
  return Math.max(1, Math.sqrt((width * height) / maxPixels), Math.max(width, height) / MAX_SIDE);
}

export type Piece = string | Uint8Array;

/** The base class of encoders that send images. Each frame is a whole image, below the caption if there is one. */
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
  /** Replaces the previous image at the layout's position, leaving out the top `skippedRows` rows of cells. */
  protected abstract replaceImage(frame: Frame, skippedRows: number): Piece[];
  /** The sequence to send after the screen is cleared and before the first image. */
  protected abstract backdrop(frame: Frame): string;

  /** Erases the picture's rows of cells from `from` up to `to`. */
  protected blankRows(from: number, to: number): string {
    const { column, row, cells } = this.layout;
    const blank = (_: unknown, index: number) => `${cursorTo(column, row + from + index)}\x1b[${cells.width}X`;
    return Array.from({ length: to - from }, blank).join('');
  }
}

const join = (pieces: Piece[]): Uint8Array =>
  Buffer.concat(pieces.map((piece) => (typeof piece === 'string' ? Buffer.from(piece, 'latin1') : piece)));
