import { cursorForward } from 'ansi-escapes';
import { isMultiplexed } from '../terminal/environment.js';

/** When a resize pushes text below the cursor off the screen's bottom, these scroll the text but not the cursor. */
const LOSES_CURSOR = /kitty|vscode|hyper|tabby/i;

/** Whether characters below the cursor are safe in a resize. A nameless `xterm` may be xterm.js, so there they are not. */
export function survivesReflow(env: NodeJS.ProcessEnv): boolean {
  const { TERM = '', TERM_PROGRAM, XTERM_VERSION, VTE_VERSION, WT_SESSION } = env;
  if (isMultiplexed(env)) return true;
  if (LOSES_CURSOR.test(`${TERM} ${TERM_PROGRAM}`)) return false;
  return !/^xterm(-256color)?$/.test(TERM) || [TERM_PROGRAM, XTERM_VERSION, VTE_VERSION, WT_SESSION].some(Boolean);
}

/** Erases to the background colour in place of printing spaces. A row without characters is never wrapped anew. */
export const asErasures = (line: string): string =>
  line.replace(/ +/g, ({ length }) => `\x1b[${length}X${cursorForward(length)}`);
