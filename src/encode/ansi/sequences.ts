import { cursorMove, cursorTo, eraseScreen } from 'ansi-escapes';

// The sequences that ansi-escapes lacks.

export const RESET_COLORS = '\x1b[0m';
export const WRAP_OFF = '\x1b[?7l';
export const WRAP_ON = '\x1b[?7h';
export const RESET_SCROLL_REGION = '\x1b[r';
export const ERASE_AND_HOME = eraseScreen + cursorTo(0, 0);
export const ALTERNATE_SCREEN_MODES = ['47', '1047', '1049'];

/** Scrolls if needed, so that there are `rows` rows below the cursor. The cursor keeps its place in the text. */
export const makeRoom = (rows: number): string => '\x1bD'.repeat(rows) + cursorMove(0, -rows);

/** DECSC and DECRC, which save the colours too. ansi-escapes' `cursorSavePosition` does not. */
export const [SAVE_CURSOR, RESTORE_CURSOR] = ['\x1b7', '\x1b8'];
export const keepingCursor = (sequences: string): string => SAVE_CURSOR + sequences + RESTORE_CURSOR;

/** A caption as printable ASCII that fills a row. */
export const captionLine = (caption: string, columns: number): string =>
  caption
    .replace(/[^ -~]/g, '?')
    .slice(0, columns)
    .padEnd(columns);
