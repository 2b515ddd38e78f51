export const TAU = 2 * Math.PI;

export const clamp = (value: number, min: number, max: number): number =>
  value < min ? min : value > max ? max : value;

export const mix = (from: number, to: number, t: number): number => from + (to - from) * t;

/** The remainder that is never negative. */
export const wrap = (value: number, period: number): number => value - Math.floor(value / period) * period;

/** 0 up to `from`, 1 from `to` on, and an S-curve between. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** The item after this one, or the first if it is the last or not among them. */
export const nextIn = <T>(items: readonly T[], item: unknown): T =>
  items[(items.indexOf(item as T) + 1) % items.length];
