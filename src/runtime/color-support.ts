import type { ColorMode } from '../core/color.js';

const FORCED: Partial<Record<string, ColorMode>> = {
  0: 'none',
  false: 'none',
  1: '16',
  true: '16',
  2: '256',
  3: 'truecolor',
};

/** What `--color auto` means. chalk and Node each get some of these cases wrong. */
export function detectColor(env: NodeJS.ProcessEnv, isTerminal: boolean): ColorMode {
  const forced = isTerminal ? FORCED[env.FORCE_COLOR ?? ''] : undefined;
  if (forced) return forced;
  if (env.NO_COLOR) return 'none';
  if (!isTerminal || /^(truecolor|24bit)$/i.test(env.COLORTERM ?? '')) return 'truecolor';
  const term = env.TERM ?? (process.platform === 'win32' ? 'truecolor' : 'dumb');
  if (/truecolor|direct|kitty|alacritty|wezterm|ghostty|^foot/.test(term)) return 'truecolor';
  if (term.includes('256')) return '256';
  return /^(dumb|vt[12]\d\d|)$/.test(term) ? 'none' : '16';
}
