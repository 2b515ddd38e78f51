import type { Visibility } from '../visibility/index.js';

/** The length of a pace: a cell, or less on a small map of free segments and more on a large one. */
export function paceOn(visibility: Visibility): number {
  const { width, height, world } = visibility;
  const longer = Math.max(width, height);
  return world.cells.grid || (longer >= 8 && longer <= 256) ? 1 : longer / 128;
}
