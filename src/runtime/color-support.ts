import type { ColorMode } from '../core/raster/index.js';
import type { Capabilities } from '../encode/displays/display.js';

const FORCED: Partial<Record<string, ColorMode>> = { 0: 'none', false: 'none', 1: '16', 2: '256', 3: 'truecolor' };

/**
 * Resolves `--color auto` from FORCE_COLOR and NO_COLOR, then the terminal's answer, then the rest of the environment.
 * chalk and Node each get some of these cases wrong. `terminal` is undefined for a pipe or a file.
 */
export function detectColor(env: NodeJS.ProcessEnv, terminal: Capabilities | undefined): ColorMode {
  if (!terminal) return env.NO_COLOR ? 'none' : 'truecolor';
  const forced = FORCED[env.FORCE_COLOR ?? ''];
  if (forced) return forced;
  const depth = terminal.color ?? depthIn(env);
  if (env.FORCE_COLOR === 'true') return depth === 'none' ? '16' : depth;
  return env.NO_COLOR ? 'none' : depth;
}

/** Whether the terminal's answer could give more colours than the environment does. */
export const needsColorQuery = (env: NodeJS.ProcessEnv): boolean =>
  detectColor(env, { color: 'truecolor' }) !== detectColor(env, {});

/** The first xterm that has direct colour by default. */
const TRUECOLOR_XTERM = 331;

function depthIn(env: NodeJS.ProcessEnv): ColorMode {
  const { TERM = process.platform === 'win32' ? 'truecolor' : '', COLORTERM = '', STY, XTERM_VERSION = '' } = env;
  if (TERM === 'dumb') return 'none';
  // GNU screen inherits a COLORTERM that it cannot honour.
  if (STY) return '256';
  if (/^(truecolor|24bit)$/i.test(COLORTERM)) return 'truecolor';
  if (/truecolor|direct|kitty|alacritty|wezterm|ghostty|^foot/.test(TERM)) return 'truecolor';
  const namesItself =
    Number(/\d+/.exec(XTERM_VERSION)?.[0]) >= TRUECOLOR_XTERM ||
    env.TERMINAL_EMULATOR === 'JetBrains-JediTerm' ||
    env.LC_TERMINAL === 'iTerm2' ||
    Boolean(env.WT_SESSION);
  // A multiplexer inherits these variables, but sets its own TERM.
  if (namesItself && TERM.startsWith('xterm')) return 'truecolor';
  if (/256|^screen|^tmux|^(xterm|mlterm)$/.test(TERM)) return '256';
  return /^(vt[12]\d\d|)$/.test(TERM) ? 'none' : '16';
}
