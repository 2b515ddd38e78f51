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

/** The part of the terminal that a show uses: the sequences that set it up and that restore it. */
export interface Screen {
  enter(): string;
  leave(): string;
}

const setUp = (wraps: boolean): string => cursorHide + (wraps ? '' : WRAP_OFF);
const TEAR_DOWN = RESET_COLORS + WRAP_ON + cursorShow;

/** Scrolls the screen's content into the scrollback, and moves the cursor to the top. */
const scrollAway = (): string => '\n'.repeat(terminalCells().height) + cursorTo(0, 0);

interface ScreenOptions {
  /** Whether text may wrap at the right edge. */
  wraps?: boolean;
  /** Undoes what the show itself has changed. */
  cleanUp: () => string;
  /** The lines that an inline show leaves behind. */
  remains?: () => string;
}

/** Uses the alternate screen, and restores the previous content afterwards. */
export function alternateScreen({ wraps = false, cleanUp }: ScreenOptions): Screen {
  // GNU screen's alternate screen is off by default, and the Linux console may have none.
  const mayHaveNone = Boolean(process.env.STY) || /^(screen|linux)/.test(process.env.TERM ?? '');
  const wipe = mayHaveNone ? ERASE_AND_HOME : '';
  return {
    enter: () => enterAlternativeScreen + setUp(wraps),
    leave: () => cleanUp() + RESET_COLORS + wipe + exitAlternativeScreen + TEAR_DOWN,
  };
}

/** Uses the whole normal screen, and leaves the last picture on it. */
export const normalScreen = ({ wraps = false, cleanUp }: ScreenOptions): Screen => ({
  enter: () => scrollAway() + setUp(wraps),
  leave: () => cleanUp() + TEAR_DOWN,
});

/** Moves to a new line unless the cursor is in column 0: a row's width of spaces wraps from any other column. */
export const freshLine = (): string => `${' '.repeat(terminalCells().width)}\r${eraseEndLine}`;

/** Uses the rows from the cursor down, and leaves only the text of `remains`. A partly written line is kept. */
export const inlineScreen = ({ cleanUp, remains }: ScreenOptions): Screen => ({
  enter: () => freshLine() + eraseDown + setUp(false),
  leave: () => cleanUp() + RESET_COLORS + eraseDown + (remains?.() ?? '') + TEAR_DOWN,
});
