import {
  cursorHide,
  cursorShow,
  cursorTo,
  enterAlternativeScreen,
  eraseDown,
  eraseEndLine,
  exitAlternativeScreen,
} from 'ansi-escapes';
import { ERASE_AND_HOME, RESET_COLORS, WRAP_OFF, WRAP_ON } from '../../encode/ansi/sequences.js';
import { terminalCells } from './device.js';

/** Where on a terminal a show takes place: the sequences that make room for it, and those that give the room back. */
export interface Screen {
  enter(): string;
  leave(): string;
}

const setUp = (wraps: boolean): string => cursorHide + (wraps ? '' : WRAP_OFF);
const TEAR_DOWN = RESET_COLORS + WRAP_ON + cursorShow;

/** Keeps what the screen shows in the scrollback, and starts at the top. */
const scrollAway = (): string => '\n'.repeat(terminalCells().height) + cursorTo(0, 0);

interface ScreenOptions {
  /** Whether text may wrap at the right edge. */
  wraps?: boolean;
  /** Undoes what the show itself has changed. */
  cleanUp: () => string;
  /** The lines that an inline show leaves behind. */
  remains?: () => string;
}

/** The whole screen, and afterwards the one that was there before. */
export function alternateScreen({ wraps = false, cleanUp }: ScreenOptions): Screen {
  // GNU screen's alternate screen is off by default, and the Linux console may have none.
  const mayHaveNone = Boolean(process.env.STY) || /^(screen|linux)/.test(process.env.TERM ?? '');
  const wipe = mayHaveNone ? ERASE_AND_HOME : '';
  return {
    enter: () => enterAlternativeScreen + setUp(wraps),
    leave: () => cleanUp() + RESET_COLORS + wipe + exitAlternativeScreen + TEAR_DOWN,
  };
}

/** The whole screen, which stays as the show leaves it. */
export const normalScreen = ({ wraps = false, cleanUp }: ScreenOptions): Screen => ({
  enter: () => scrollAway() + setUp(wraps),
  leave: () => cleanUp() + TEAR_DOWN,
});

/** Moves to a new line unless the cursor is in the first column, from where a row of spaces just fills its line. */
export const freshLine = (): string => `${' '.repeat(terminalCells().width)}\r${eraseEndLine}`;

/** The rows from the cursor down, which are left with only the text of `remains`. A line that has been begun is kept. */
export const inlineScreen = ({ cleanUp, remains }: ScreenOptions): Screen => ({
  enter: () => freshLine() + eraseDown + setUp(false),
  leave: () => cleanUp() + RESET_COLORS + eraseDown + (remains?.() ?? '') + TEAR_DOWN,
});
