import { MosaicEncoder, type Mosaic } from '../ansi/mosaic-encoder.js';
import type { Display } from './display.js';

/** A cell is twice as tall as a pixel, so it shows the mean of two. */
const SPACES: Mosaic = { pixels: { width: 1, height: 2 }, rows: 1, glyphs: '  ' };

/** Coloured spaces, which need nothing of a font or an encoding. */
export const cells: Display = {
  worksOn: () => true,
  pixelsPerCell: () => SPACES.pixels,
  encoder: (layout, colorOptions) => new MosaicEncoder(SPACES, { ...layout, ...colorOptions }),
};
