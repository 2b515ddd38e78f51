export const BEGIN_FRAME = '\x1b[?2026h';
export const END_FRAME = '\x1b[?2026l';
export const RESET_COLORS = '\x1b[0m';
export const ERASE_SCREEN = '\x1b[2J';
export const HIDE_CURSOR = '\x1b[?25l';
export const SHOW_CURSOR = '\x1b[?25h';

/** Counts from 0. */
export const moveTo = (column: number, row: number): string => `\x1b[${row + 1};${column + 1}H`;

/** A caption as printable ASCII that fills a row. */
export const captionLine = (caption: string, columns: number): string =>
  caption
    .replace(/[^ -~]/g, '?')
    .slice(0, columns)
    .padEnd(columns);
