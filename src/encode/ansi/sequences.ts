// The library must load in a browser, where ansi-escapes would bring in Node. These are all that the encoder needs.
export const BEGIN_FRAME = '\x1b[?2026h';
export const END_FRAME = '\x1b[?2026l';
export const RESET_COLORS = '\x1b[0m';
export const ERASE_SCREEN = '\x1b[2J';

/** Counts from 0. */
export const moveTo = (column: number, row: number): string => `\x1b[${row + 1};${column + 1}H`;
