export const TAU = 2 * Math.PI;

export const clamp = (value: number, least: number, most: number): number =>
  value < least ? least : value > most ? most : value;

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

/** The remainder that is never negative. */
export const wrap = (value: number, period: number): number => value - Math.floor(value / period) * period;

/** 0 up to `from`, 1 from `to` on, and an S-curve between. */
export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The item after this one, or the first if it is the last or not among them. */
export const nextIn = <T>(items: readonly T[], item: unknown): T =>
  items[(items.indexOf(item as T) + 1) % items.length];
