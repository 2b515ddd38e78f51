export const BEGIN_FRAME = '\x1b[?2026h';
export const END_FRAME = '\x1b[?2026l';
export const RESET_COLORS = '\x1b[0m';
export const ERASE_SCREEN = '\x1b[2J';
export const ERASE_BELOW = '\x1b[J';
export const WRAP_OFF = '\x1b[?7l';
export const WRAP_ON = '\x1b[?7h';
export const HIDE_CURSOR = '\x1b[?25l';
export const SHOW_CURSOR = '\x1b[?25h';

/** Counts from 0. */
export const moveTo = (column: number, row: number): string => `\x1b[${row + 1};${column + 1}H`;

/** Up, if `rows` is negative. */
export const moveDown = (rows: number): string => (rows === 0 ? '' : `\x1b[${Math.abs(rows)}${rows > 0 ? 'B' : 'A'}`);

/** Scrolls, if there are not this many rows below the cursor. The cursor keeps its place in the text. */
export const makeRoom = (rows: number): string => '\x1bD'.repeat(rows) + moveDown(-rows);

/** The cursor's place and colours are as before. */
export const keepingCursor = (sequences: string): string => `\x1b7${sequences}\x1b8`;

/** A caption as printable ASCII that fills a row. */
export const captionLine = (caption: string, columns: number): string =>
  caption
    .replace(/[^ -~]/g, '?')
    .slice(0, columns)
    .padEnd(columns);
