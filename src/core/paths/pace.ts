import type { Visibility } from '../visibility/index.js';

/** The length of a pace: a cell, or less on a small map of free segments and more on a large one. */
export function paceOn(visibility: Visibility): number {
  const { width, height, isGrid } = visibility;
  const longer = Math.max(width, height);
  return isGrid || (longer >= 8 && longer <= 256) ? 1 : longer / 128;
}
