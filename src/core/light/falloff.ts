import type { Light } from './light.js';

/** 1 / glow² and 1 / range², which spare a division at each pixel. */
export interface Falloff {
  perGlow: number;
  perRange: number;
}

/** The minimum brightness of a light, so that a picture shows its whole polygon. */
export const MIN_LIGHT = 0.045;

export const GLOW_PER_RANGE = 0.2;
const GLOW_WITHOUT_RANGE = 2.4;

/** A length of 0 must not give Infinity, which times a distance of 0 is NaN. */
const inverseSquare = (length: number) => Math.min(1 / (length * length), Number.MAX_VALUE);

export const glowOf = ({ range = Infinity, glow }: Light): number =>
  glow ?? (range < Infinity ? GLOW_PER_RANGE * range : GLOW_WITHOUT_RANGE);

/** For distances in pixels, at `scale` pixels to a unit of the map. */
export function falloffOf({ range = Infinity, glow }: Light, scale = 1): Falloff {
  const defaultGlow = range < Infinity ? GLOW_PER_RANGE * range : GLOW_WITHOUT_RANGE;
  return {
    // `glow ?? defaultGlow` would make V8 box the float.
    perGlow: inverseSquare(glow === undefined || glow === null ? scale * defaultGlow : scale * glow),
    perRange: inverseSquare(scale * range),
  };
}

/** Inverse-square falloff on top of a constant `min`. The sum fades smoothly to 0 at the range. */
export function brightnessAt(distanceSquared: number, perGlow: number, perRange: number, min: number): number {
  const ratio = distanceSquared * perRange;
  return ratio < 1 ? (1 - ratio) * (1 - ratio) * (1 + ratio) * (min + 4.2 / (1 + distanceSquared * perGlow)) : 0;
}
