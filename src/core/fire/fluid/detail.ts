import { mix, smoothstep } from '../../math.js';

/** The look of a large fire. Widths are shares of the flames' reach, and speeds are in reaches per step. */
const FINE = {
  /** The broadest eddies that are added to the air's own, and the strength of those half as wide. */
  eddyWidth: 0.115,
  fineEddies: 1.5,
  confinement: 0.3,
  /** The patches of the source, and the streaks of soot. */
  sourceWidth: 0.085,
  streakWidth: 0.045,
  /** How much those streaks vary the rate of burning, and the brightness. */
  patchyBurn: 1.1,
  patchyGlow: 1.25,
  /** Draws gas sideways towards hotter gas, which narrows tongues to points. */
  pinch: 0.014,
  /** The fuel that burns in a step. */
  burnRate: 0.048,
  /** What a sheet emits: over how much fuel its edge sets in, and the strength of its rim, its fold and its core. */
  edge: 0.07,
  rim: 0.92,
  fold: 0.38,
  core: 1,
};

/**
 * A coarse grid broadens eddies and tongues, and aliases thin rims. These values make up for that, so that a small fire
 * looks like a large one reduced.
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

/** For flames that are this many pixels tall on the grid of fuel. */
export function detailFor(reach: number): Detail {
  const share = smoothstep(80, 140, reach);
  const names = Object.keys(FINE) as (keyof Detail)[];
  return Object.fromEntries(names.map((name) => [name, mix(COARSE[name], FINE[name], share)])) as Detail;
}
