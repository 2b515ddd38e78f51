import type { Visibility } from '../visibility/index.js';

/**
 * A pace is the unit for walking distances: one cell, or 1/128 of the longer side on a very small or large map of
 * segments.
 */
export function paceOn(visibility: Visibility): number {
  const { width, height, isGrid } = visibility;
  const longer = Math.max(width, height);
  return isGrid || (longer >= 8 && longer <= 256) ? 1 : longer / 128;
}

/**
 * The width of a crack. On a map of segments, routes do not pass narrower gaps, since hand-drawn walls often miss each
 * other by this much. It is a tenth of a square, or less on a map too small to be measured in squares.
 */
export const crackOn = ({ width, height }: Visibility): number => 0.1 * Math.min(1, width / 5, height / 5);
