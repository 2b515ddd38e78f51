import type { Viewpoint } from '../viewpoint.js';

export interface AlgorithmOptions {
  /** How many rays `rays` casts. 360 by default. */
  rays?: number;
  /** How many pixels `pixels` tests along one map unit. By default, 128 along the longer side of the map. */
  resolution?: number;
}

/**
 * Writes the polygon that the light sees as x0, y0, x1, y1…, and returns how many numbers that takes, even if `out`
 * is too short for them. The polygon may overshoot the light's range.
 */
export type Algorithm = (view: Viewpoint, out: Float64Array, options?: AlgorithmOptions) => number;
