import type { ColorMode } from '../../core/color.js';
import type { Frame } from '../../core/frame.js';
import type { Point, Size } from '../../core/math.js';
import type { Encoder } from '../encoder.js';

/** Where a picture lies on a screen. */
export interface Layout {
  /** Its top left cell, counted from 0. */
  column: number;
  row: number;
  cells: Size;
  /** The size of its frames. */
  pixels: Size;
  pixelsPerCell: Size;
}

export interface Fidelity {
  color: ColorMode;
  /** The most that a channel on screen may differ from the frame. */
  tolerance?: number;
}

/** `encode` makes one frame of an animation, and the first one clears the screen. */
export interface ScreenEncoder extends Encoder {
  /** A picture that flows with the text around it. */
  lines(frame: Frame): Uint8Array;
}

/** One way for a terminal to show pixels. */
export interface Display {
  pixelsPerCell(): Size;
  encoder(layout: Layout, fidelity: Fidelity): ScreenEncoder;
}

/** The point of the frame under the middle of a cell of the screen. */
export const pixelAt = ({ column, row, pixelsPerCell }: Layout, { x, y }: Point): Point => ({
  x: (x - column + 0.5) * pixelsPerCell.width,
  y: (y - row + 0.5) * pixelsPerCell.height,
});
