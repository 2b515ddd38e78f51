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
  [{ TERM: 'linux' }, '16'],
  [{ TERM: 'dumb' }, 'none'],
])('a terminal with %j gets %s', (env, mode) => {
  expect(detectColor(env, true)).toBe(mode);
});
