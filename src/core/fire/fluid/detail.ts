import { clamp, mix } from '../../math.js';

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
  /** Steps until the updraught has built up, and the fire is like any later one. */
  warmUp: 46,
};

/** In few pixels fine curls are only mud, so a small fire has broader and brighter tongues. */
const COARSE: typeof FINE = {
  eddyWidth: 0.175,
  fineEddies: 0.75,
  confinement: 0.22,
  sourceWidth: 0.14,
  streakWidth: 0.07,
  patchyBurn: 0.8,
  patchyGlow: 0.75,
  pinch: 0.012,
  burnRate: 0.044,
  edge: 0.12,
  rim: 0.58,
  fold: 0.1,
  core: 2,
  warmUp: 24,
};

export type Detail = typeof FINE;

/** For flames that are this many pixels tall in the picture. */
export function detailFor(reach: number): Detail {
  const share = clamp(Math.log(reach / 48) / Math.log(200 / 48), 0, 1);
  const names = Object.keys(FINE) as (keyof Detail)[];
  return Object.fromEntries(names.map((name) => [name, mix(COARSE[name], FINE[name], share)])) as Detail;
}
