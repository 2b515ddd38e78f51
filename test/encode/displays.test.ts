import { unicodeName } from 'unicode-name';
import { describe, expect, test } from 'vitest';
import { DISPLAYS, finestDisplayOn } from '../../src/encode/displays/index.js';
import { viewFor } from '../../src/runtime/view.js';
import { Fire, Frame, TRANSPARENT } from '../../src/index.js';
import { kittyImages, sixelImages } from '../support/images.js';
import { Screen, worstError } from '../support/screen.js';

function open(graphics, cells, { terminal = {}, ...request } = {}) {
  const view = viewFor({ place: 'file', color: 'truecolor', graphics, cells, fileCells: cells, ...request }, terminal);
  const encoder = view.display.encoder(view.layout, view, terminal);
  const frame = new Frame(view.layout.pixels.width, view.layout.pixels.height);
  return { frame, encode: (drawn = frame) => Buffer.from(encoder.encode(drawn)).toString() };
}

function* burning(frame, background) {
  const fire = new Fire({ width: frame.width, height: frame.height, style: 'flame', seed: 2, background });
  for (let made = 0; made < 5; made++, fire.step()) yield (fire.draw(frame), frame);
}

/** Whether a glyph covers a point of its cell, from 0 to 1 each way, going by its name in Unicode. */
function coverOf(glyph) {
  const name = unicodeName(glyph);
  const [, kind, parts] = /BLOCK (SEXTANT|OCTANT)-(\d+)/.exec(name) ?? [];
  if (kind) return (x, y) => parts.includes(1 + Math.floor(2 * x) + 2 * Math.floor(y * (kind === 'OCTANT' ? 4 : 3)));
  const side = (x) => (x < 0.5 ? 'LEFT' : 'RIGHT');
  if (name.startsWith('QUADRANT')) return (x, y) => name.includes(`${y < 0.5 ? 'UPPER' : 'LOWER'} ${side(x)}`);
  if (name.startsWith('MIDDLE')) return (x, y) => name.includes(side(x)) && Math.abs(y - 0.5) < 0.25;
  const [, edge, share] = /(UPPER|LOWER) (HALF|ONE QUARTER|THREE QUARTERS)/.exec(name) ?? [];
  const depth = { HALF: 0.5, 'ONE QUARTER': 0.25, 'THREE QUARTERS': 0.75 }[share] ?? 1;
  return (x, y) =>
    name !== 'SPACE' &&
    (!/(LEFT|RIGHT) HALF/.test(name) || name.includes(side(x))) &&
    (edge === 'LOWER' ? 1 - y : y) < depth;
}

/** The screen as pixels, so many to a cell. */
function pixelsOf(screen, across, down) {
  const { cols, rows } = screen.terminal;
  const cells = screen.cells().map((cell) => ({ ...cell, covers: coverOf(cell.glyph) }));
  return Int32Array.from({ length: cols * across * rows * down }, (_, at) => {
    const [x, y] = [((at % (cols * across)) + 0.5) / across, (Math.floor(at / (cols * across)) + 0.5) / down];
    const { covers, fore, back } = cells[Math.floor(y) * cols + Math.floor(x)];
    return covers(x % 1, y % 1) ? fore : back;
  });
}

const meanError = (actual, expected) =>
  expected.reduce((sum, color, at) => sum + worstError([actual[at]], [color]), 0) / expected.length;

describe.each([
  ['cells', 1, 2, 9],
  ['quadrants', 2, 4, 5],
  ['sextants', 2, 4, 5],
  ['octants', 2, 4, 5],
])('%s', (graphics, across, down, allowed) => {
  test('show a fire, frame after frame', async () => {
    const [{ frame, encode }, screen] = [open(graphics, { width: 60, height: 24 }), new Screen(60, 24)];
    for (const drawn of burning(frame)) await screen.write(encode(drawn));
    expect(meanError(pixelsOf(screen, across, down), frame.pixels)).toBeLessThan(allowed);
  });

  test("leave the terminal's own background", async () => {
    const [{ frame, encode }, screen] = [open(graphics, { width: 30, height: 12 }), new Screen(30, 12)];
    Array.from(burning(frame, TRANSPARENT));
    await screen.write(encode());
    const shown = pixelsOf(screen, across, down);
    const agreeing = frame.pixels.filter((color, at) => color < 0 === shown[at] < 0);
    expect(agreeing.length / shown.length).toBeGreaterThan(0.95);
    expect(shown).toContain(TRANSPARENT);
  });
});

test.each([
  ['quadrants', 2],
  ['octants', 4],
])('%s show each of their patterns exactly', async (graphics, rows) => {
  const count = 4 ** rows;
  const [{ frame, encode }, screen] = [open(graphics, { width: count, height: 1 }), new Screen(count, 1)];
  frame.pixels.forEach((_, at) => {
    const [x, y] = [at % frame.width, Math.floor(at / frame.width)];
    frame.pixels[at] = ((x >> 1) >> ((x & 1) + 2 * Math.floor((y * rows) / 4))) & 1 ? 0xff8000 : TRANSPARENT;
  });
  frame.background = TRANSPARENT;
  await screen.write(encode());
  expect(pixelsOf(screen, 2, 4)).toEqual(frame.pixels);
});

describe.each([
  ['kitty', kittyImages],
  ['sixel', sixelImages],
])('%s', (graphics, imagesIn) => {
  const cells = { width: 20, height: 7 };

  test.each([0x102030, TRANSPARENT])('shows each frame of a fire on %i within the tolerance', (background) => {
    const { frame, encode } = open(graphics, cells);
    for (const drawn of burning(frame, background)) {
      const [image, ...more] = imagesIn(encode(drawn));
      expect([image.width, image.height, more.length]).toEqual([200, 140, 0]);
      // Sixel gives colours in percent.
      expect(worstError(image.pixels, frame.pixels)).toBeLessThanOrEqual(10);
    }
  });

  test('has the size that is asked for, and leaves the top row to a caption', () => {
    const terminal = { cell: { width: 7, height: 15 } };
    const { frame, encode } = open(graphics, cells, { size: { width: 101, height: 50 }, terminal });
    frame.pixels.forEach((_, at) => (frame.pixels[at] = 0x330000 * (at % 5) + 0x33 * (at % 3)));
    expect(imagesIn(encode())).toMatchObject([{ width: 101, height: 50, pixels: frame.pixels }]);
    frame.caption = 'status';
    const text = encode();
    expect(text).toContain('status');
    expect(imagesIn(text)).toMatchObject([{ height: 35, pixels: frame.pixels.slice(15 * 101) }]);
  });
});

test('kitty takes turns with two images, removes the other, and never asks for an answer', () => {
  const { encode } = open('kitty', { width: 4, height: 2 });
  const texts = [encode(), encode(), encode()];
  const ids = texts.map((text) => kittyImages(text)[0].keys.i);
  expect([ids[0] === ids[1], ids[0] === ids[2]]).toEqual([false, true]);
  expect(texts[1].indexOf(`a=d,d=I,i=${ids[0]}`)).toBeGreaterThan(texts[1].indexOf('a=T'));
  for (const id of ids) expect(DISPLAYS.kitty.cleanUp).toContain(`d=I,i=${id}`);
  expect(
    texts
      .join('')
      .match(/\x1b_G[^;\x1b]*/g)
      .filter((keys) => !keys.includes('q=2')),
  ).toEqual([]);
});

test('kitty itself gets only what has changed in a picture of many colours', () => {
  const terminal = { name: 'kitty(0.26.5)', cell: { width: 7, height: 15 } };
  const { frame, encode } = open('kitty', { width: 21, height: 7 }, { terminal, tolerance: 2 });
  frame.pixels.forEach((_, at) => (frame.pixels[at] = Math.imul(at + 1, 0x9e3779b1) & 0x7f7f7f));
  const actions = [];
  let screen;
  for (let step = 0; step < 8; step++) {
    frame.caption = step < 4 ? '' : 'status';
    for (let at = 40 * frame.width + 3; at < 61 * frame.width; at += 50) frame.pixels[at] += 0x000100;
    frame.pixels[frame.pixels.length - 1] ^= 0x800000;
    const [image] = kittyImages(encode());
    actions.push(image.keys.a);
    if (image.keys.a === 'T') screen = image;
    else {
      expect(image.keys.i).toBe(screen.keys.i);
      expect(image.height).toBeLessThan(screen.height);
      image.pixels.forEach(
        (color, at) => color === TRANSPARENT || (screen.pixels[image.keys.y * image.width + at] = color),
      );
    }
    expect(worstError(screen.pixels, frame.pixels.slice(-screen.pixels.length))).toBeLessThanOrEqual(2);
  }
  expect(actions.join('')).toBe('TfffTfff');
  const atRest = Array.from({ length: 30 }, () => kittyImages(encode())).flat();
  expect(atRest.map(({ keys }) => keys.a)).toEqual(['T']);
});

test('a large picture has fewer pixels, scaled to the same cells', () => {
  const cells = { width: 40, height: 10 };
  const [kitty, sixel] = ['kitty', 'sixel'].map((graphics) => open(graphics, cells, { maxPixels: 20_000 }));
  expect(kittyImages(kitty.encode())).toMatchObject([{ width: 200, height: 100, keys: { c: '40', r: '10' } }]);
  expect(sixel.frame).toMatchObject({ width: 200, height: 100 });
  expect(sixelImages(sixel.encode())).toMatchObject([{ width: 400, height: 200 }]);
});

test('sixel defines register 0, without which tmux blanks an image', () => {
  expect(open('sixel', { width: 4, height: 2 }).encode()).toMatch(/#0;2;\d+;\d+;\d+/);
});

test('sixel tiles make up the whole picture, though their edges cut through its scaled pixels', () => {
  const cell = { width: 7, height: 15 };
  const [whole, tiled] = [undefined, { width: 50, height: 100 }].map((maxSixelSize) => {
    const { frame, encode } = open(
      'sixel',
      { width: 20, height: 8 },
      { maxPixels: 5000, terminal: { cell, maxSixelSize } },
    );
    frame.pixels.forEach((_, at) => (frame.pixels[at] = 0x330000 * ((at >> 1) % 5) + 0x33 * (at % 3)));
    const pixels = new Int32Array(140 * 120).fill(-2);
    const placed = [...encode().matchAll(/\x1b\[(\d+);(\d+)H(\x1bP[^\x1b]*\x1b\\)/g)];
    for (const [, row, column, data] of placed) {
      const [image] = sixelImages(data);
      const corner = (row - 1) * 15 * 140 + (column - 1) * 7;
      image.pixels.forEach(
        (color, at) => (pixels[corner + Math.floor(at / image.width) * 140 + (at % image.width)] = color),
      );
    }
    return { count: placed.length, pixels };
  });
  expect([whole.count, tiled.count]).toEqual([1, 6]);
  expect(tiled.pixels).toEqual(whole.pixels);
  expect(tiled.pixels).not.toContain(-2);
});

test('sixel for tmux comes in whole bands, and in sequences of under a megabyte', () => {
  const terminal = { isTmux: true, hasSixel: true, cell: { width: 10, height: 17 } };
  const { frame, encode } = open('sixel', { width: 100, height: 25 }, { terminal });
  frame.pixels.forEach((_, at) => (frame.pixels[at] = Math.imul(at * at, 0x9e3779b1) & 0xe0e0c0));
  const images = encode().match(/\x1bP[^\x1b]*/g);
  expect(images.join('').length).toBeGreaterThan(2 ** 20);
  expect(Math.max(...images.map(({ length }) => length))).toBeLessThan(2 ** 20);
  expect(images.reduce((sum, image) => sum + Number(/"1;1;\d+;(\d+)/.exec(image)[1]), 0)).toBe(420);
});

test.each([
  [{}, 'blocks'],
  [{ garblesBlocks: true }, 'cells'],
  [{ name: 'VTE(7000)' }, 'sextants'],
  [{ hasSixel: true }, 'sixel'],
  [{ hasSixel: true, hasKitty: true }, 'kitty'],
])('the finest display on %j is %s', (terminal, name) => {
  expect(finestDisplayOn(terminal)).toBe(name);
});
