import { describe, expect, test } from 'vitest';
import { Screen, framesOf } from '../support/screen.js';
import { PLACES, atPrompt, shellAfter, start, testInterruptions, transcript } from '../support/transcript.js';

describe.each(PLACES)('at the %s of the screen', (_, count) => {
  test.each(['fire --inline -d 1s', 'light --inline --torch -d 1s', 'fire -i -d 1s -g sextants'])(
    '%s leaves only the prompt',
    async (args) => {
      const shell = await shellAfter(count);
      const state = await shell.state();
      const before = await start(shell, `f ${args}`);
      const during = await transcript(shell);
      expect(during.slice(0, before.length)).toEqual(before);
      expect(during.slice(before.length)).toContain('(fire)');
      expect(await atPrompt(shell)).toEqual([...before, '$']);
      expect(await shell.state()).toEqual(state);
    },
  );

  describe.each(['fire --inline', 'light --inline --torch -d 60'])('%s', (args) => testInterruptions(count, args));
});

test('a timed inline fire catches, burns and dies down', async () => {
  const shell = await shellAfter(1);
  await start(shell, 'f fire --inline -d 2s --seed 1');
  await atPrompt(shell);
  const screen = new Screen(60, 16);
  const lit = [];
  for (const frame of framesOf(shell.output)) {
    await screen.write(frame);
    lit.push(screen.pixels().filter((color) => color >> 16 > 100).length);
  }
  expect(Math.max(...lit)).toBeGreaterThan(200);
  expect(Math.max(lit[0], lit.at(-1))).toBeLessThan(20);
});

test('an inline fire keeps a line that has been begun', async () => {
  const shell = await shellAfter(1);
  const before = await start(shell, 'printf begun; f fire -i -d 1s');
  expect(await atPrompt(shell)).toEqual([...before, 'begun', '$']);
});
