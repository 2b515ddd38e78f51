/*
 * The encoder compares colours as inks: three channels with two spare bits each, so that one subtraction tests them
 * all. In the smaller colour modes an ink is a palette index.
 *
 *     │ 2 unused │ 10 red │ 10 green │ 10 blue │
 */
const EACH = 0x100401;
const SIGNS = 512 * EACH;

export const DEFAULT_TOLERANCE = 8;
export const MOST_TOLERANCE = 32;

/** These lie further from every colour, and from each other, than twice any tolerance. */
export const BACKGROUND_INK = 330 * EACH;
export const UNKNOWN_INK = 400 * EACH;

export const toInk = (color: number, background: number): number =>
  color === background ? BACKGROUND_INK : ((color & 0xff0000) << 4) | ((color & 0xff00) << 2) | (color & 0xff);

export const slackOf = (tolerance: number): number => SIGNS + tolerance * EACH;

/** Whether no channel differs by more than the tolerance that `slack` stands for. */
export const isNear = (a: number, b: number, slack: number): boolean =>
  ((slack + a - b) & (slack - a + b) & SIGNS) === SIGNS;

export const halfway = (a: number, b: number): number => ((a + b) >> 1) & (511 * EACH);
