import { describe, expect, test } from 'vitest';
import { decodeRgba } from '../support/images.js';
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

describe.each(PLACES)("a banner's words at the %s of the screen", (_, count) => {
  const words = ['', '', '', '', '  db 日本', '   up'];
  const banner = String.raw`printf 'db \e[32m日本\n up' >b; f fire -i -b b`;

  test('stay where they burned, in their colours', async () => {
    const shell = await shellAfter(count);
    const before = await start(shell, `${banner} -d 1`);
    const rowOfWords = () => shell.screen.lines().findIndex((line) => line.startsWith('  db 日本'));
    await shell.settle();
    const row = rowOfWords();
    expect(await atPrompt(shell)).toEqual([...before, ...words, '$']);
    expect(rowOfWords()).toBe(row);
    expect(shell.screen.terminal.buffer.active.getLine(row).getCell(5).getFgColor()).toBe(2);
  });

  test('are left once, and not at Ctrl-Z', async () => {
    const shell = await shellAfter(count);
    await start(shell, banner);
    shell.type('\x1a');
    expect(await atPrompt(shell)).not.toContain('   up');
    await start(shell, 'fg');
    shell.type('q');
    expect((await atPrompt(shell)).slice(-3)).toEqual([...words.slice(-2), '$']);
  });
});

/** What a timed inline fire writes, up to the middle of its frames. */
async function firstHalfOf(args) {
  const shell = await shellAfter(1);
  await start(shell, `f fire -i -d 2 --seed 1 ${args}`);
  await atPrompt(shell);
  expect(shell.output).not.toContain('\x1b]11;?');
  const frames = framesOf(shell.output);
  return frames.slice(0, frames.length >> 1);
}

async function screenAfter(frames) {
  const screen = new Screen(60, 16);
  await screen.write(frames.join(''));
  return screen;
}

describe('with no question asked, a timed inline fire', () => {
  test('has real alpha in kitty', async () => {
    const [png] = (await firstHalfOf('-g kitty')).at(-1).match(/(?<=\x1b_Ga=T)[^]*/);
    const { data } = decodeRgba(Buffer.from(png.match(/(?<=q=2;)[^\x1b]*/g).join(''), 'base64'));
    expect(new Set(data.filter((_, at) => at % 4 === 3)).size).toBeGreaterThan(100);
  });

  test.each(['truecolor', '256'])("fades into the terminal's own background in %s", async (color) => {
    const cells = (await screenAfter(await firstHalfOf(`--color ${color}`))).cells();
    const shades = cells.filter(({ glyph }) => '░▒▓'.includes(glyph));
    expect(new Set(shades.map(({ glyph }) => glyph)).size).toBe(3);
    expect(new Set(shades.map(({ back }) => back))).toEqual(new Set([-1]));
  });

  test('has no pale pixel of a letter beside a background that may be white', async () => {
    const pixels = (await screenAfter(await firstHalfOf('--color truecolor --text Hello'))).pixels();
    const pale = [...pixels.keys()].filter((at) => pixels[at] >= 0 && ((pixels[at] >> 8) & 255) > 200);
    expect(pale.length).toBeGreaterThan(20);
    expect(pale.filter((at) => pixels[at - 1] < 0 || pixels[at + 1] < 0)).toEqual([]);
  });
});
