import type { Point, Size } from '../../core/geometry/index.js';
import type { ColorMode, Frame } from '../../core/raster/index.js';
import type { Encoder } from '../encoder.js';

/** What a terminal has reported about itself. For a pipe, every field is undefined. */
export interface Capabilities {
  name?: string;
  color?: ColorMode;
  /** 0xRRGGBB. */
  background?: number;
  /** True where a half-block does not come out one cell wide, as without UTF-8. */
  garblesBlocks?: boolean;
  /** The size of one character cell, in screen pixels. */
  cell?: Size;
  hasKitty?: boolean;
  /** Whether the terminal accepts kitty's `N=1`, which keeps an image out of the disk cache. */
  hasTransientImages?: boolean;
  hasSixel?: boolean;
  sixelColors?: number;
  /** In pixels. A larger picture is sent in tiles. */
  maxSixelSize?: Size;
  /** Whether images go through tmux. If so, `hasKitty` and `hasSixel` say what tmux passes on. */
  isTmux?: boolean;
  /** By a display's name, why it cannot be used through tmux, in words for the user. */
  tmuxObstacles?: Partial<Record<string, string>>;
}

/** Where a picture lies on a screen. */
export interface Layout {
  /** Its top left cell, counted from 0. */
  column: number;
  row: number;
  cells: Size;
  /** The size of its frames. */
  pixels: Size;
  pixelsPerCell: Size;
  /** Whether the user chose the size in pixels, which must then not be scaled to the cells. */
  isExact?: boolean;
}

export interface ColorOptions {
  color: ColorMode;
  /** The most that a channel on screen may differ from the frame. */
  tolerance?: number;
  /** Whether frames have an opacity for each pixel. */
  hasAlpha?: boolean;
  /** Whether, in 256 colours, the glyphs ░▒▓ blend two palette colours. */
  mixesColors?: boolean;
}

/** The inherited `encode` returns one frame of an animation. The first frame clears the screen. */
export interface ScreenEncoder extends Encoder {
  /** Encodes a still picture that is printed at the cursor and scrolls with the text. */
  lines(frame: Frame): Uint8Array;
}

/** One way for a terminal to show pixels. */
export interface Display {
  /** Whether it draws real graphics, and not characters. */
  hasPixels?: boolean;
  /** Whether it can blend translucent pixels with the terminal's background. */
  showsAlpha?: boolean;
  /** A sequence that removes any images that would remain after the program leaves the screen. */
  cleanUp?: string;
  worksOn(terminal: Capabilities): boolean;
  /** The usable part of `cells`, for a display that cannot use them all. */
  roomIn?(cells: Size): Size;
  /** The resolution for a picture that fills `cells`. A display that can scale keeps the total within `maxPixels`. */
  pixelsPerCell(cells: Size, terminal: Capabilities, maxPixels: number): Size;
  encoder(layout: Layout, colorOptions: ColorOptions, terminal: Capabilities): ScreenEncoder;
}

/** The cell size in pixels. Defaults to that of a VT340. */
export const cellOf = ({ cell }: Capabilities): Size => cell ?? { width: 10, height: 20 };

/** The point of the frame under the middle of a cell of the screen. */
export const pixelAt = ({ column, row, pixelsPerCell }: Layout, { x, y }: Point): Point => ({
  x: (x - column + 0.5) * pixelsPerCell.width,
  y: (y - row + 0.5) * pixelsPerCell.height,
});
