import type { Light } from './light.js';

/** 1 / glow² and 1 / range², which spare a division at each pixel. */
export interface Falloff {
  perGlow: number;
  perRange: number;
}

/** What a light gives wherever it reaches, so that a picture shows all of its polygon. */
export const MIN_LIGHT = 0.045;

export const GLOW_PER_RANGE = 0.2;
const GLOW_WITHOUT_RANGE = 2.4;

/** A length of 0 must not give Infinity, which times a distance of 0 is NaN. */
const inverseSquare = (length: number) => Math.min(1 / (length * length), Number.MAX_VALUE);

export const glowOf = ({ range = Infinity, glow }: Light): number =>
  glow ?? (range < Infinity ? GLOW_PER_RANGE * range : GLOW_WITHOUT_RANGE);

/** For distances in pixels, at `scale` pixels to a unit of the map. */
export function falloffOf({ range = Infinity, glow }: Light, scale = 1): Falloff {
  const usualGlow = range < Infinity ? GLOW_PER_RANGE * range : GLOW_WITHOUT_RANGE;
  return {
    // `glow ?? usualGlow` would box the fraction.
    perGlow: inverseSquare(glow === undefined || glow === null ? scale * usualGlow : scale * glow),
    perRange: inverseSquare(scale * range),
  };
}

/** Falls with the square of the distance, but not below `least`. Both ease to nothing at the range. */
export function brightnessAt(distanceSquared: number, perGlow: number, perRange: number, least: number): number {
  const share = distanceSquared * perRange;
  return share < 1 ? (1 - share) * (1 - share) * (1 + share) * (least + 4.2 / (1 + distanceSquared * perGlow)) : 0;
}
