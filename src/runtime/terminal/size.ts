import type { Size } from '../../core/math.js';

/** In cells. A terminal that does not know its size reports 0. */
export const terminalCells = (): Size => ({ width: process.stdout.columns || 80, height: process.stdout.rows || 24 });
