import type { Capabilities } from '../../encode/displays/display.js';

export const isMultiplexed = ({ TERM = '', STY, TMUX }: NodeJS.ProcessEnv): boolean =>
  Boolean(STY || TMUX) || /^(screen|tmux)/.test(TERM);

/** A terminal that was started from GNU screen inherits `STY`, but sets its own `TERM`. */
export const isInGnuScreen = ({ TERM = '', STY }: NodeJS.ProcessEnv): boolean =>
  Boolean(STY) && TERM.startsWith('screen');

/** What the environment says of the terminal, until the terminal says otherwise. */
export function capabilitiesIn(env: NodeJS.ProcessEnv): Capabilities {
  const hasKitty = !isMultiplexed(env) && /^xterm-(kitty|ghostty)$/.test(env.TERM ?? '');
  return { hasKitty, garblesBlocks: !hasKitty && !isUtf8(env) };
}

function isUtf8({ LC_ALL, LC_CTYPE, LANG, XTERM_LOCALE, MLTERM, STY }: NodeJS.ProcessEnv): boolean {
  const locale = [XTERM_LOCALE, LC_ALL, LC_CTYPE, LANG].find(Boolean) ?? '';
  // These three follow the locale. Elsewhere one that names no character set, as in a container, says nothing.
  const isTelling = Boolean(XTERM_LOCALE ?? MLTERM ?? STY) || locale.includes('.');
  return !isTelling || /utf-?8/i.test(locale);
}
