import { AnsiEncoder } from '../ansi/encoder.js';
import type { Display } from './display.js';

/** Two pixels to a cell, one above the other. */
export const blocks: Display = {
  worksOn: ({ garblesBlocks }) => !garblesBlocks,
  pixelsPerCell: () => ({ width: 1, height: 2 }),
  encoder: ({ column, row }, { color, tolerance }) => new AnsiEncoder({ color, tolerance, column, row }),
};
