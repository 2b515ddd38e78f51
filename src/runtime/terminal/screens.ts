import {
  ERASE_BELOW,
  ERASE_SCREEN,
  HIDE_CURSOR,
  RESET_COLORS,
  SHOW_CURSOR,
  WRAP_OFF,
  WRAP_ON,
  moveTo,
} from '../../encode/ansi/sequences.js';
import { terminalCells } from './device.js';

/** Where on a terminal a show takes place: the sequences that make room for it, and those that give the room back. */
export interface Screen {
  enter(): string;
  leave(): string;
}

const setUp = (wraps: boolean): string => HIDE_CURSOR + (wraps ? '' : WRAP_OFF);
const TEAR_DOWN = RESET_COLORS + WRAP_ON + SHOW_CURSOR;

/** Keeps what the screen shows in the scrollback, and starts at the top. */
const scrollAway = (): string => '\n'.repeat(terminalCells().height) + moveTo(0, 0);

interface ScreenOptions {
  /** Whether text may wrap at the right edge. */
  wraps?: boolean;
  /** Undoes what the show itself has changed. */
  cleanUp: () => string;
}

/** The whole screen, and afterwards the one that was there before. */
export function alternateScreen({ wraps = false, cleanUp }: ScreenOptions): Screen {
  // GNU screen's alternate screen is off by default, and the Linux console may have none.
  const mayHaveNone = Boolean(process.env.STY) || /^(screen|linux)/.test(process.env.TERM ?? '');
  const wipe = mayHaveNone ? ERASE_SCREEN + moveTo(0, 0) : '';
  return {
    enter: () => `\x1b[?1049h${setUp(wraps)}`,
    leave: () => `${cleanUp()}${RESET_COLORS}${wipe}\x1b[?1049l${TEAR_DOWN}`,
  };
}

/** The whole screen, which stays as the show leaves it. */
export const normalScreen = ({ wraps = false, cleanUp }: ScreenOptions): Screen => ({
  enter: () => scrollAway() + setUp(wraps),
  leave: () => cleanUp() + TEAR_DOWN,
});

/** The rows from the cursor down, which are left empty. A line that has been begun is kept. */
export const inlineScreen = ({ cleanUp }: ScreenOptions): Screen => ({
  // From the first column, a row of spaces just fills its line. From any other it runs on into the next.
  enter: () => `${' '.repeat(terminalCells().width)}\r${ERASE_BELOW}${setUp(false)}`,
  leave: () => `${cleanUp()}${RESET_COLORS}\r${ERASE_BELOW}${TEAR_DOWN}`,
});
