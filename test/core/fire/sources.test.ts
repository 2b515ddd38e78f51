import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { glyphFor } from '../../../src/core/fire/sources/font.js';
import { Fire, Frame, maskSource, shapeSource, textSource } from '../../../src/index.js';
import { fire2d } from '../../support/cli.js';

/** The covered pixels, without the empty margin. */
function drawn(source, width, height) {
  const { cover } = source({ width, height });
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from(cover.subarray(y * width, (y + 1) * width), (ink) => (ink > 0.5 ? '#' : '.')).join(''),
  );
  const inked = rows.slice(
    rows.findIndex((row) => row.includes('#')),
    rows.findLastIndex((row) => row.includes('#')) + 1,
  );
  const left = Math.min(...inked.map((row) => row.indexOf('#') >>> 0));
  const right = Math.max(...inked.map((row) => row.lastIndexOf('#')));
  return { rows: inked.map((row) => row.slice(left, right + 1)), left, right: width - 1 - right };
}

test('small text is crisp and centred', () => {
  const { rows, left, right } = drawn(textSource('HÉ'), 21, 14);
  // prettier-ignore
  expect(rows).toEqual([
    '.........#.',
    '........#..',
    '...........',
    '#...#.#####',
    '#...#.#....',
    '#...#.#....',
    '#####.####.',
    '#...#.#....',
    '#...#.#....',
    '#...#.#####',
  ]);
  expect(left).toBe(right);
});

test('text breaks into lines when that makes it larger', () => {
  const linesIn = (width, height) =>
    drawn(textSource('ONE TWO SIX'), width, height)
      .rows.map((row) => (row.includes('#') ? 'x' : ' '))
      .join('')
      .split(/ +/).length;
  expect([linesIn(200, 30), linesIn(60, 100)]).toEqual([1, 3]);
});

test('the font has ASCII, accented Latin and Cyrillic, and tells its letters apart', () => {
  const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at));
  const letters = [...range(0x21, 0x7e), ...range(0xc0, 0x17e), ...range(0x400, 0x45f), ...'ҐґȘșȚțẾệơ'];
  expect(letters.filter((letter) => !glyphFor(letter))).toEqual(['ĸ', 'ŉ']);
  for (const alphabet of [
    [...range(0x21, 0x7e), ...'ÀÁÂÃÄÅÇ'],
    [...range(0x410, 0x44f), ...'ЁЇЎ'],
  ]) {
    expect(new Set(alphabet.map((letter) => JSON.stringify(glyphFor(letter)))).size).toBe(alphabet.length);
  }
});

test.each(['#  \n###\n', '\ufeff\r\n  X\r\n  XXX\r\n', '.....\n.#...\n.###.\n'])('ASCII art %j is a mask', (art) => {
  expect(drawn(maskSource(art), 5, 8).rows).toEqual(['#..', '#..', '###', '###']);
});

test.each([
  ['black on transparent', [0, 0, 0, 255], [0, 0, 0, 0]],
  ['dark on white', [0, 0, 90, 255], [255, 255, 255, 255]],
  ['light on black', [255, 200, 0, 255], [0, 0, 0, 255]],
])('a PNG logo that is %s burns like the same ASCII art', (_, figure, ground) => {
  const rows = ['.....', '.#...', '.#...', '.###.', '.###.', '.....'];
  const png = encode({
    width: 5,
    height: 6,
    data: Uint8Array.from([...rows.join('')].flatMap((cell) => (cell === '#' ? figure : ground))),
  });
  const burn = (input) => fire2d('fire --mask - --seed 1 --frames 1', { input });
  expect(burn(png)).toMatchObject({ status: 0, text: burn('#\n###\n').text });
});

test('lower case is lower case', () => {
  const { rows } = drawn(textSource('pd'), 13, 12);
  // prettier-ignore
  expect(rows).toEqual([
    '..........#',
    '..........#',
    '####...####',
    '#...#.#...#',
    '#...#.#...#',
    '#...#.#...#',
    '####...####',
    '#..........',
    '#..........',
  ]);
});

test('a word is narrowed before it is broken, and then broken after a hyphen', () => {
  const linesIn = (text) =>
    drawn(textSource(text), 80, 48)
      .rows.map((row) => (row.includes('#') ? 'x' : ' '))
      .join('')
      .split(/ {3,}/).length;
  expect(['production-db-0001', 'production-database-0001'].map(linesIn)).toEqual([1, 2]);
});

test.each([false, true])('no flame fills a small letter, with tall pixels %j', (hasTallPixels) => {
  const canvas = { width: 80, height: 48, hasTallPixels };
  const source = textSource('ooOOoooOOo');
  const { cover } = source(canvas);
  const fire = new Fire({ ...canvas, source });
  const isInk = (at, step) =>
    [1, 2, 3, 4, 5, 6].slice(0, Math.abs(step) > 1 ? 6 : 3).some((far) => cover[at + far * step] === 1);
  const holes = [...cover.keys()].filter((at) => cover[at] === 0 && [-1, 1, -80, 80].every((step) => isInk(at, step)));
  expect(holes.length).toBeGreaterThan(20);
  for (let step = 0; step < 30; step++, fire.step()) {
    expect(Math.max(...holes.map((at) => fire.heatMap()[at]))).toBeLessThan(0.1);
  }
});

test('a font gives its own outlines, holes included, and says what it lacks', () => {
  const box = (from, to, isHole) =>
    (isHole
      ? [
          [from, from],
          [to, from],
          [to, to],
          [from, to],
        ]
      : [
          [from, from],
          [from, to],
          [to, to],
          [to, from],
        ]
    ).map((args, at) => ({ command: at ? 'lineTo' : 'moveTo', args }));
  const glyphOf = (letter) => ({
    id: Number(letter === '口'),
    codePoints: [letter.codePointAt(0)],
    path: { commands: [...box(0, 72), ...box(24, 48, true)] },
  });
  const layout = (text) => ({
    glyphs: [...text].map(glyphOf),
    positions: [...text].map(() => ({ xAdvance: 72, xOffset: 0, yOffset: 0 })),
  });
  const font = { unitsPerEm: 100, layout };
  expect(drawn(textSource('口', { font }), 7, 9).rows.join(' ')).toMatch(/^#+ (#+ )?#+\.+#+ /);
  expect(() => textSource('口x', { font })).toThrow('U+0078');
});

test('--text - reads standard input, and --font and --mask say what is wrong with a file', () => {
  const burn = (args, input) => fire2d(`fire --seed 1 --frames 1 ${args}`, { input });
  expect(burn('--text -', 'Hi\n').text).toBe(burn('--text Hi').text);
  expect(burn('--text Hi --font -', 'no font')).toMatchObject({
    status: 2,
    errors: expect.stringContaining('TrueType'),
  });
  expect(burn('--mask -', '<svg width="9"></svg>')).toMatchObject({
    status: 2,
    errors: expect.stringContaining('as a PNG'),
  });
});

test('a logo of several colours keeps them, and flames rise from it', () => {
  const data = Uint8Array.from(
    Array.from({ length: 400 }, (_, at) =>
      at % 20 < 10 ? [0, 0, 255, 255] : [0, 200, 0, 255 * Number(at > 99)],
    ).flat(),
  );
  const frame = new Frame(80, 48);
  new Fire({ width: 80, height: 48, source: maskSource({ width: 20, height: 20, data }) }).draw(frame);
  const count = (holds) => frame.pixels.filter(holds).length;
  expect([count((color) => color === 0x0000ff), count((color) => color === 0x00c800)]).toEqual([200, 150]);
  expect(count((color) => color >> 16 > 200)).toBeGreaterThan(40);
});

test('logs keep their colour under any palette', () => {
  const woodIn = (palette) => {
    const frame = new Frame(160, 96);
    new Fire({ width: 160, height: 96, palette, source: shapeSource('campfire') }).draw(frame);
    return frame.pixels[87 * 160 + 54];
  };
  expect(woodIn('blue')).toBe(woodIn('green'));
  expect(woodIn('blue') >> 16).toBeGreaterThan(1.5 * (woodIn('blue') & 255));
});

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const deviation = (values) => Math.sqrt(mean(values.map((value) => value ** 2)) - mean(values) ** 2);

test.each([
  ['text', 80, 48],
  ['text', 133, 80],
  ['text', 320, 160],
  ['heart', 80, 48],
  ['heart', 240, 240],
])('%s at %ix%i burns, and stands out from its flames', (name, width, height) => {
  const source = name === 'text' ? textSource('Hello') : shapeSource(name);
  const { cover } = source({ width, height });
  const fire = new Fire({ width, height, source, seed: 1 });
  const frames = Array.from({ length: 20 }, () => (fire.step(), fire.step(), fire.heatMap().slice()));
  const ink = [...cover.keys()].filter((at) => cover[at] === 1);
  const heatOn = (pixels) => mean(frames.flatMap((heat) => pixels.map((at) => heat[at])));
  expect(mean(frames.map((heat) => deviation(ink.map((at) => heat[at]))))).toBeGreaterThan(0.07);
  expect(mean(ink.map((at) => deviation(frames.map((heat) => heat[at]))))).toBeGreaterThan(0.07);

  const columns = Array.from({ length: width }, (_, x) => ink.find((at) => at % width === x));
  const above = (rows) =>
    columns
      .filter(Boolean)
      .map((at) => at - rows * width)
      .filter((at) => cover[at] === 0);
  expect(heatOn(above(2))).toBeGreaterThan(Math.max(0.25, 0.9 * heatOn(above(Math.round(height / 12)))));
  expect(heatOn(ink) - heatOn(above(2))).toBeGreaterThan(0.2);
});

test.each(['fluid', 'flame'])('burning letters in the style %s repeat after a period', (style) => {
  const fire = new Fire({ width: 80, height: 48, source: textSource('Hi'), style, period: 40 });
  const first = fire.heatMap(0.5).slice();
  const changeAfter = (steps) => {
    for (let step = 0; step < steps; step++) fire.step();
    return Math.max(...fire.heatMap(0.5).map((heat, at) => Math.abs(heat - first[at])));
  };
  expect(changeAfter(20)).toBeGreaterThan(0.2);
  expect(changeAfter(20)).toBeLessThan(0.002);
});

test('text is fluid unless its strokes are one pixel wide or made of characters', () => {
  const styleOf = (text, hasTallPixels) =>
    new Fire({ width: 80, height: 48, hasTallPixels, source: textSource(text) }).style;
  expect([styleOf('Hello'), styleOf('production'), styleOf('Hello', true)]).toEqual(['fluid', 'flame', 'flame']);
});

test('a large o is round, and large letters keep their widths', () => {
  const { rows } = drawn(textSource('o'), 400, 400);
  const radius = rows.length / 2;
  const distances = rows.map((row, y) => Math.hypot(row.indexOf('#') - radius, y + 0.5 - radius) / radius);
  // An octagon's corners are 8% further out than its sides.
  expect(Math.max(...distances) / Math.min(...distances)).toBeLessThan(1.07);
  const letters = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at)).concat('Ж');
  expect(letters.filter((letter) => glyphFor(letter, true).width !== glyphFor(letter).width)).toEqual([]);
  const { strokes } = glyphFor('O', true);
  const headings = strokes[0].slice(1).flatMap(({ x, y }, at) => {
    const [dx, dy] = [x - strokes[0][at].x, y - strokes[0][at].y];
    return Math.hypot(dx, dy) > 1e-9 ? Math.atan2(dy, dx) : [];
  });
  expect(Math.min(...headings.slice(1).map((heading, at) => Math.cos(heading - headings[at])))).toBeGreaterThan(0.98);
});

test('no flame closes the top of a small H', () => {
  const source = textSource('H');
  const stem = source({ width: 20, height: 16 }).cover.indexOf(1);
  const fire = new Fire({ width: 20, height: 16, source });
  for (let step = 0; step < 30; step++, fire.step()) {
    expect(Math.max(...[-40, -20, 0].map((rows) => fire.heatMap()[stem + 2 + rows]))).toBeLessThan(0.1);
  }
});
