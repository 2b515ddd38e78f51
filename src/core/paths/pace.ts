import type { Visibility } from '../visibility/index.js';

/** The length of a pace: a cell, or less on a small map of free segments and more on a large one. */
export function paceOn(visibility: Visibility): number {
  const { width, height, isGrid } = visibility;
  const longer = Math.max(width, height);
  return isGrid || (longer >= 8 && longer <= 256) ? 1 : longer / 128;
}

/**
 * On a map of segments, nobody passes a gap narrower than this, since walls that are drawn by hand miss each other by as
 * much. It is a tenth of a square, or less on a map that is too small to be measured in squares.
 */
export const crackOn = ({ width, height }: Visibility): number => 0.1 * Math.min(1, width / 5, height / 5);
