import type { Capabilities } from '../../encode/displays/display.js';

export const isMultiplexed = ({ TERM = '', STY, TMUX }: NodeJS.ProcessEnv): boolean =>
  Boolean(STY || TMUX) || /^(screen|tmux)/.test(TERM);

/** A terminal that was started from GNU screen inherits `STY`, but sets its own `TERM`. */
export const isInGnuScreen = ({ TERM = '', STY }: NodeJS.ProcessEnv): boolean =>
  Boolean(STY) && TERM.startsWith('screen');

/** The capabilities that the environment implies. The terminal's answers override them. */
export function capabilitiesIn(env: NodeJS.ProcessEnv): Capabilities {
  const hasKitty = !isMultiplexed(env) && /^xterm-(kitty|ghostty)$/.test(env.TERM ?? '');
  return { hasKitty, garblesBlocks: !hasKitty && !isUtf8(env) };
}

function isUtf8({ LC_ALL, LC_CTYPE, LANG, XTERM_LOCALE, MLTERM, STY }: NodeJS.ProcessEnv): boolean {
  const locale = [XTERM_LOCALE, LC_ALL, LC_CTYPE, LANG].find(Boolean) ?? '';
  // xterm, mlterm and GNU screen follow the locale. Elsewhere, a locale with no character set is no evidence.
  const isLocaleReliable = Boolean(XTERM_LOCALE ?? MLTERM ?? STY) || locale.includes('.');
  return !isLocaleReliable || /utf-?8/i.test(locale);
}
