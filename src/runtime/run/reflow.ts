import { cursorForward } from 'ansi-escapes';

/** When a resize pushes text below the cursor off the screen's bottom, these scroll the text but not the cursor. */
const LOSES_CURSOR = /kitty|xterm\.js|vscode|hyper|tabby/i;

/**
 * Whether the terminal is known to keep its cursor in place when there are characters below it. `name` is what it calls
 * itself. Most terminals that are built on xterm.js give none.
 */
export function survivesReflow(name: string | undefined, env: NodeJS.ProcessEnv): boolean {
  if (env.TMUX || env.STY || /^(screen|tmux|linux)/.test(env.TERM ?? '')) return true;
  if (env.TERM === 'xterm-kitty') return false;
  const identity = name ?? env.TERM_PROGRAM ?? env.XTERM_VERSION ?? env.VTE_VERSION ?? env.WT_SESSION;
  return identity !== undefined && !LOSES_CURSOR.test(identity);
}

/** Erases to the background colour in place of printing spaces. A row without characters is never wrapped anew. */
export const asErasures = (line: string): string =>
  line.replace(/ +/g, ({ length }) => `\x1b[${length}X${cursorForward(length)}`);
