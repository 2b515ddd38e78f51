import { AnsiEncoder } from '../ansi/encoder.js';
import type { Display } from './display.js';

/** Two pixels to a cell, one above the other. */
export const blocks: Display = {
  pixelsPerCell: () => ({ width: 1, height: 2 }),
  encoder: ({ column, row }, fidelity) => new AnsiEncoder({ ...fidelity, column, row }),
};
