import { mix, smoothstep } from '../../math.js';

/** Tuning for a large fire. Widths are fractions of the flame height, and speeds are in flame heights per step. */
const FINE = {
  /** The width of the curl noise's first octave, and the strength of its second. */
  eddyWidth: 0.115,
  fineEddies: 1.5,
  confinement: 0.3,
  /** The widths of the patches in the fuel supply and of the soot streaks. */
  sourceWidth: 0.085,
  streakWidth: 0.045,
  /** How much the soot streaks vary the burn rate and the brightness. */
  patchyBurn: 1.1,
  patchyGlow: 1.25,
  /** Draws gas sideways towards hotter gas, which narrows tongues to points. */
  pinch: 0.014,
  /** The fuel that burns in a step. */
  burnRate: 0.048,
  /** The emission curve: the range of fuel over which it fades in, and the strengths of its rim, fold and core. */
  edge: 0.07,
  rim: 0.92,
  fold: 0.38,
  core: 1,
};

/**
 * Tuning for a small fire. A coarse grid broadens eddies and tongues and aliases thin rims. These values compensate, so
 * that a small fire looks like a large one scaled down.
 */
const COARSE: typeof FINE = {
  ...FINE,
  eddyWidth: 0.09,
  confinement: 0.15,
  sourceWidth: 0.075,
  streakWidth: 0.035,
  patchyBurn: 1.8,
  patchyGlow: 1.35,
  pinch: 0.02,
  burnRate: 0.046,
  edge: 0.095,
  rim: 1,
  core: 0.9,
  fold: 0.33,
};

export type Detail = typeof FINE;

/** Interpolates the tuning for flames that are `reach` pixels tall on the fuel grid. */
export function detailFor(reach: number): Detail {
  const weight = smoothstep(80, 140, reach);
  const names = Object.keys(FINE) as (keyof Detail)[];
  return Object.fromEntries(names.map((name) => [name, mix(COARSE[name], FINE[name], weight)])) as Detail;
}
