import type { Point, Size } from '../../geometry/index.js';
import type { StyleName } from '../styles/names.js';

/** What burns, drawn afresh for each size of fire. */
export type Source = (canvas: Canvas) => Contour;

export interface Canvas extends Size {
  /** Whether each two rows of pixels are shown as one, as in plain characters. */
  hasTallPixels?: boolean;
}

export interface Contour {
  /** How much of each pixel the source covers, from 0 to 1, row by row. */
  cover: Float32Array;
  /** How tall its flames are, in pixels. */
  reach: number;
  /** Whether the source runs from side to side, so that the sides may be joined. */
  wraps?: boolean;
  /** How wild its flames are, from 0 for a candle in still air to 1, the default. */
  unrest?: number;
  look?: Shading;
  /** The style that suits it, whatever its size. */
  style?: StyleName;
  /** @internal Where the style `fluid` burns quiet flames in place of the cover. */
  wicks?: Wick[];
  /** @internal */
  smoke?: Chimney;
  /** @internal A box with a small fire of its own, in front of all else. */
  foreground?: Point & Size & { contour: Contour };
}

/** The tip of a wick, and the height of its flame, in pixels. */
export type Wick = Point & { height: number };

/** Where smoke rises from, and the row at which it is gone, in pixels of the picture. */
export type Chimney = Point & { top: number };

/** Shows the source itself. */
export interface Shading {
  /** Each pixel is drawn at `heat × shade + glow`. */
  shade: Float32Array;
  glow: Float32Array;
  /** The pixels of its shape, and how much of each it covers. */
  figure?: { pixels: Int32Array; cover: Float32Array };
  /** For each of those, a colour that it keeps under any palette. */
  picture?: Int32Array;
  /** For each pixel whose glow comes and goes, its number and then its phase in 256ths of a turn. */
  coals?: Int32Array;
  /** @internal */
  blaze?: Blaze;
}

/** The fire on a figure's own surface. */
export interface Blaze {
  /** The pixels in and around the figure, how much of each it covers, and how far its small flames get there. */
  pixels: Int32Array;
  cover: Float32Array;
  fringe: Float32Array;
  /** The width of one such flame, in pixels. */
  grain: number;
  /** From 0 to 1: how much the figure flickers, and how hot those flames are. */
  strength: number;
}

export const line: Source = ({ width, height }) => ({
  cover: new Float32Array(width * height).fill(1, width * (height - 1)),
  reach: height,
  wraps: true,
});
