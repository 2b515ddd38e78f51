import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { AnsiEncoder, Fire, Frame, TRANSPARENT } from '../../src/index.js';
import { Screen, worstError } from '../support/screen.js';

function* burning(count, options = {}) {
  const [fire, frame] = [new Fire({ width: 48, height: 24, seed: 1, ...options }), new Frame(48, 24)];
  for (let made = 0; made < count; made++, fire.step()) {
    fire.draw(frame);
    yield frame;
  }
}

/** Pixels that creep by one, jump, and match their neighbours, which between them take every path of the encoder. */
function* restless(count, background) {
  const [random, frame] = [new Random(7), new Frame(300, 6)];
  frame.background = background;
  for (let made = 0; made < count; made++) {
    frame.pixels.forEach((color, at, pixels) => {
      const choices = [
        random.bits() & 0xffffff,
        background,
        pixels.at(at - 1),
        pixels.at(at - 300),
        color < 0 ? color : (color + 1) & 0xffffff,
      ];
      if (made === 0 || at % 300 > 270 || made % 2) pixels[at] = choices[Math.min(4, Math.floor(7 * random.next()))];
    });
    yield frame;
  }
}

describe.each([0, 3, 8, 32])('at tolerance %i the screen never strays further from', (tolerance) => {
  test.each([
    ['a fire', () => burning(60)],
    ['a transparent fire', () => burning(20, { background: TRANSPARENT })],
    ['random pixels', () => restless(30, 0x102030)],
    ['random transparent pixels', () => restless(30, TRANSPARENT)],
  ])('%s', async (_, frames) => {
    const encoder = new AnsiEncoder({ tolerance });
    let screen;
    for (const frame of frames()) {
      screen ??= new Screen(frame.width, frame.height / 2);
      await screen.write(encoder.encode(frame));
      const shown = screen.pixels();
      expect(worstError(shown, frame.pixels)).toBeLessThanOrEqual(tolerance);
      expect(frame.pixels.every((color, at) => color !== frame.background || shown[at] === color)).toBe(true);
    }
  });
});

test('the default tolerance takes under 60% of the lossless bytes, and an unchanged frame next to none', () => {
  const bytesAt = (tolerance) => {
    const [encoder, fire, frame] = [
      new AnsiEncoder({ tolerance }),
      new Fire({ width: 200, height: 100 }),
      new Frame(200, 100),
    ];
    fire.draw(frame);
    const first = encoder.encode(frame).length;
    expect(encoder.encode(frame).length).toBeLessThan(32);
    return first;
  };
  expect(bytesAt(undefined)).toBeLessThan(0.6 * bytesAt(0));
});

test.each(['256', '16', 'none'])('in %s, changes add up to the same screen as a fresh picture', async (color) => {
  const [encoder, screen] = [new AnsiEncoder({ color }), new Screen(48, 13)];
  for (const frame of burning(10, { background: TRANSPARENT })) {
    const fresh = new Screen(48, 13);
    await Promise.all([screen.write(encoder.encode(frame)), fresh.write(new AnsiEncoder({ color }).lines(frame))]);
    expect(screen.pixels(12)).toEqual(fresh.pixels(12));
    if (color === 'none') expect(screen.lines()).toEqual(fresh.lines());
  }
});

test('a fire is warm in 16 colours and in 256', async () => {
  const colorsIn = async (color) => {
    const screen = new Screen(48, 12);
    await screen.write(new AnsiEncoder({ color }).encode([...burning(1)][0]));
    return [...new Set(screen.pixels())].sort((a, b) => a - b);
  };
  expect([0, 1, 3, 7, 9, 11, 15]).toEqual(expect.arrayContaining(await colorsIn('16')));
  const cube = (await colorsIn('256'))
    .filter((index) => index < 232)
    .map((index) => [36, 6, 1].map((place) => Math.floor((index - 16) / place) % 6));
  expect(cube.length).toBeGreaterThan(8);
  expect(cube.filter(([red, green, blue]) => red < green || green < blue)).toEqual([]);
});

test('a caption covers the top row as plain text, and the picture comes back after it', async () => {
  const [encoder, screen, [frame]] = [new AnsiEncoder({ tolerance: 0 }), new Screen(48, 12), burning(1)];
  await screen.write(encoder.encode(Object.assign(frame, { caption: 'hi\x1b[2J' })));
  expect(screen.lines()[0].trim()).toBe('hi?[2J');
  await screen.write(encoder.encode(Object.assign(frame, { caption: '' })));
  expect(worstError(screen.pixels(), frame.pixels)).toBe(0);
});

test('in 16 colours, orange is a mix of red and yellow, and a ramp has many steps', async () => {
  const [frame, screen] = [new Frame(32, 2), new Screen(32, 1)];
  frame.pixels.forEach((_, at) => (frame.pixels[at] = ((at % 32) * 8 * 0x10000) | ((at % 32) * 4 * 0x100)));
  await screen.write(new AnsiEncoder({ color: '16' }).encode(frame));
  const cells = screen.cells().map(({ glyph, fore, back }) => (glyph === ' ' ? `${back}` : `${fore}${glyph}${back}`));
  expect(cells.at(-1)).toMatch(/^(3|11|9)[░▒▓](1|9|3)$/);
  expect(new Set(cells).size).toBeGreaterThanOrEqual(6);
});
