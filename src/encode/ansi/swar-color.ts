/*
 * Colours for SWAR (SIMD within a register): three channels with two guard bits each, so that one subtraction compares
 * them all. In the smaller colour modes the value is a palette index.
 *
 *     │ 2 unused │ 10 red │ 10 green │ 10 blue │
 */
const EACH = 0x100401;
const SIGNS = 512 * EACH;

export const DEFAULT_TOLERANCE = 8;
export const MAX_TOLERANCE = 32;

/** Sentinels. They differ from every colour, and from each other, by more than twice the maximum tolerance. */
export const SWAR_BACKGROUND = 330 * EACH;
export const SWAR_UNKNOWN = 400 * EACH;

export const toSwar = (color: number, background: number): number =>
  color === background ? SWAR_BACKGROUND : ((color & 0xff0000) << 4) | ((color & 0xff00) << 2) | (color & 0xff);

export const biasOf = (tolerance: number): number => SIGNS + tolerance * EACH;

/** Whether every channel is within the tolerance. `bias` is `biasOf(tolerance)`. */
export const isNear = (a: number, b: number, bias: number): boolean =>
  ((bias + a - b) & (bias - a + b) & SIGNS) === SIGNS;

export const average = (a: number, b: number): number => ((a + b) >> 1) & (511 * EACH);
