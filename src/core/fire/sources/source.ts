import type { Size } from '../../math.js';

/** What burns, drawn afresh for each size of fire. */
export type Source = (size: Size) => Contour;

export interface Contour {
  /** How much of each pixel the source covers, from 0 to 1, row by row. */
  cover: Float32Array;
  /** How tall its flames are, in pixels. */
  reach: number;
  /** Whether the source runs from side to side, so that the sides may be joined. */
  wraps?: boolean;
  /** Shows the source itself: each pixel is drawn at `heat × shade + glow`. */
  look?: { shade: Float32Array; glow: Float32Array };
}

export const line: Source = ({ width, height }) => ({
  cover: new Float32Array(width * height).fill(1, width * (height - 1)),
  reach: height,
  wraps: true,
});
