import { expect, test } from 'vitest';
import { detectColor } from '../../src/runtime/color-support.js';

test.each([
  [{ FORCE_COLOR: '3', NO_COLOR: '1', TERM: 'xterm-256color' }, 'truecolor'],
  [{ FORCE_COLOR: '2', COLORTERM: 'truecolor' }, '256'],
  [{ FORCE_COLOR: '1', TERM: 'dumb' }, '16'],
  [{ FORCE_COLOR: '0', COLORTERM: 'truecolor' }, 'none'],
  [{ NO_COLOR: '1', COLORTERM: 'truecolor' }, 'none'],
  [{ NO_COLOR: '', COLORTERM: '24bit', TERM: 'xterm' }, 'truecolor'],
  [{ TERM: 'xterm-direct' }, 'truecolor'],
  [{ TERM: 'xterm-256color' }, '256'],
  [{ TERM: 'xterm' }, '256'],
  [{ TERM: 'mlterm' }, '256'],
  [{ TERM: 'xterm', XTERM_VERSION: 'XTerm(379)' }, 'truecolor'],
  [{ TERM: 'xterm', XTERM_VERSION: 'XTerm(297)' }, '256'],
  [{ TERM: 'screen', XTERM_VERSION: 'XTerm(379)' }, '256'],
  [{ TERM: 'xterm-256color', TERMINAL_EMULATOR: 'JetBrains-JediTerm' }, 'truecolor'],
  [{ TERM: 'xterm-256color', LC_TERMINAL: 'iTerm2' }, 'truecolor'],
  [{ TERM: 'xterm-256color', WT_SESSION: '1' }, 'truecolor'],
  [{ TERM: 'tmux-256color', WT_SESSION: '1' }, '256'],
  [{ TERM: 'linux' }, '16'],
  [{ TERM: 'dumb', COLORTERM: 'truecolor' }, 'none'],
  [{ STY: '1.pts', TERM: 'screen', COLORTERM: 'truecolor' }, '256'],
  [{ FORCE_COLOR: 'true', COLORTERM: 'truecolor' }, 'truecolor'],
  [{ FORCE_COLOR: 'true', NO_COLOR: '1', TERM: 'dumb' }, '16'],
])('a terminal with %j gets %s', (env, mode) => {
  expect(detectColor(env, {})).toBe(mode);
});

test.each([
  [{ TERM: 'xterm' }, 'truecolor', 'truecolor'],
  [{ COLORTERM: 'truecolor' }, '256', '256'],
  [{ FORCE_COLOR: 'true', TERM: 'xterm' }, 'truecolor', 'truecolor'],
  [{ FORCE_COLOR: '1' }, 'truecolor', '16'],
  [{ NO_COLOR: '1' }, 'truecolor', 'none'],
])('with %j, a terminal that answers %s gets %s', (env, color, mode) => {
  expect(detectColor(env, { color })).toBe(mode);
});
