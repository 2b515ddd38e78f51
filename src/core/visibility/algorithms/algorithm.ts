import { InputError, inRange } from '../../errors.js';
import type { Viewpoint } from '../viewpoint.js';

export interface AlgorithmOptions {
  /** How many rays `rays` casts. 360 by default. */
  rays?: number;
  /** How many pixels `pixels` tests along one map unit. By default, 128 along the longer side of the map. */
  resolution?: number;
  /** The maximum number of ray-wall tests. The default is a minute or two of work. */
  mostTests?: number;
}

/** Thrown when a polygon would take more than `mostTests` ray-wall tests. */
export class TooSlowError extends InputError {}

export function checkTests(tests: number, walls: Float64Array, options: AlgorithmOptions | undefined): void {
  if (tests <= inRange('mostTests', options?.mostTests ?? 3e10, 0, Infinity)) return;
  throw new TooSlowError(`this algorithm is too slow for ${walls.length / 4} walls; set a range, or use exact`);
}

/**
 * Writes the polygon that the light sees as x0, y0, x1, y1…, and returns how many numbers that takes, even if `out`
 * is too short for them. The polygon may overshoot the light's range.
 */
export type Algorithm = (view: Viewpoint, out: Float64Array, options?: AlgorithmOptions) => number;
