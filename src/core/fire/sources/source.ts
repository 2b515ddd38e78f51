import type { Point, Size } from '../../geometry/index.js';
import type { StyleName } from '../styles/names.js';

/** What burns, drawn afresh for each size of fire. */
export type Source = (canvas: Canvas) => Contour;

export interface Canvas extends Size {
  /** Whether each pair of pixel rows is shown as one row, as in plain-character output. */
  hasTallPixels?: boolean;
}

export interface Contour {
  /** How much of each pixel the source covers, from 0 to 1, row by row. */
  cover: Float32Array;
  /** How tall its flames are, in pixels. */
  reach: number;
  /** Whether the source spans the full width, so that flames may wrap from one side to the other. */
  wraps?: boolean;
  /** How turbulent its flames are, from 0 for a candle in still air to 1, the default. */
  unrest?: number;
  look?: Shading;
  /** The default style for this source, at any size. */
  style?: StyleName;
  /** @internal Candle flames, which the style `fluid` draws instead of burning `cover`. */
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

/** How the source itself is drawn. */
export interface Shading {
  /** Each pixel is drawn at `heat × shade + glow`. */
  shade: Float32Array;
  glow: Float32Array;
  /** The indices of the pixels that the source's shape touches, and how much of each it covers. */
  figure?: { pixels: Int32Array; cover: Float32Array };
  /** A fixed colour for each of `figure.pixels`, which the palette does not affect. */
  picture?: Int32Array;
  /** The pixels whose glow pulses, as pairs of a pixel index and a phase in 256ths of a cycle. */
  coals?: Int32Array;
  /** @internal */
  blaze?: Blaze;
}

/** The fire on a figure's own surface. */
export interface Blaze {
  /** The pixels in and around the figure, how much of each it covers, and the strength of its edge flames at each. */
  pixels: Int32Array;
  cover: Float32Array;
  fringe: Float32Array;
  /** The width of one edge flame, in pixels. */
  flameWidth: number;
  /** From 0 to 1: how much the figure flickers, and how hot its edge flames are. */
  strength: number;
}

export const line: Source = ({ width, height }) => ({
  cover: new Float32Array(width * height).fill(1, width * (height - 1)),
  reach: height,
  wraps: true,
});
