import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inVisualOrder } from '../../src/core/fire/sources/bidi.js';
import { SCENES } from '../../src/core/hearth/scenes/index.js';
import { luma } from '../../src/core/raster/color.js';
import { HearthScene } from '../../src/scenes/hearth.js';
import { Title } from '../../src/scenes/title.js';
import { Frame } from '../../src/index.js';
import { ROOT, fire2d, has } from '../support/cli.js';
import { Screen } from '../support/screen.js';

const still = (args, options = {}) => fire2d(['fire', '--seed', '1', '--frames', '1', ...args], options);

function show(name, title = undefined) {
  const [scene, frame] = [new HearthScene(SCENES[name], { seed: 1 }, title), new Frame(80, 48)];
  scene.enter({ width: 80, height: 48, color: 'truecolor', cell: { width: 1, height: 2 }, showsLetters: true });
  const draw = () => {
    Array.from(scene.draw(frame, 0));
    return frame.pixels.slice();
  };
  return { scene, frame, draw };
}

describe('words over a room', () => {
  test.each(Object.keys(SCENES))('stand out from the %s at 80x24, and leave the rest alone', (name) => {
    const titled = show(name, new Title('HH'));
    const [plain, pixels] = [show(name).draw(), titled.draw()];
    const changed = [...pixels.keys()].filter((at) => pixels[at] !== plain[at]);
    expect((changed.at(-1) - changed[0]) / 80).toBeLessThan(13);
    const ink = changed.filter((at) => luma(pixels[at]) > 150);
    // Two stems of 7 pixels and a bar of 3, twice.
    expect(ink).toHaveLength(34);
    const beside = ink.flatMap((at) => [at - 1, at + 1]).filter((at) => !ink.includes(at));
    expect(Math.max(...beside.map((at) => luma(pixels[at])))).toBeLessThan(90);
    expect(titled.draw()).toEqual(pixels);
  });

  test.each([
    [`${'#        #\n'.repeat(7)}#  ^^^^  #\n##########`, 1],
    [`#        #\n#^^^^^^^^#\n${'##########\n'.repeat(7)}`, 22],
  ])('keep away from the fire, and are characters if they are many', async (input, nearRow) => {
    const text = 'the quick brown fox jumps over the lazy dog '.repeat(2).trim();
    const screen = new Screen(80, 25);
    await screen.write(still(['--map', '-', '-W', '80', '-H', '24', '--text', text], { input }).bytes);
    expect(screen.lines()[nearRow]).toMatch(/[a-z]{3} [a-z]{3}/);
    expect(
      screen
        .lines()
        .join(' ')
        .match(/[a-z]+/g)
        .join(' '),
    ).toBe(text);
  });

  test.each([
    [['-s', 'candles', '-t', 'Far too many words', '--size', '20x10', '-f', 'png'], 'cannot be read at 20x10'],
    [['-s', 'candles', '-t', 'a\x1b[2J'], 'cannot draw'],
    [['-m', '-', '-t', '-'], 'only one of'],
    [['--shape', 'ring', '-t', 'a'], 'cannot be used with'],
    [['-s', 'candles', '-m', join(ROOT, 'examples/hearth.txt')], 'cannot be used with'],
  ])('%j is refused', (args, errors) => {
    expect(still(args, { input: '' })).toMatchObject({ status: 2, text: '', errors: expect.stringContaining(errors) });
  });
});

test('n goes round the scenes, and the words stay', () => {
  const title = new Title('Hi');
  const { scene, frame, draw } = show('campfire', title);
  for (const name of ['candles', 'fireplace', 'campfire']) {
    scene.input({ kind: 'key', key: 'n' });
    expect(draw()).toEqual(show(name, title).draw());
    expect(frame.caption).toBe(`scene ${name}`);
  }
});

test.each([
  [['שנת 2027'], ['2027| |<שנת']],
  [['ב-15% New York!'], ['<!|New| |York| |15%|<ב-']],
  [['go to תל אביב now'], ['go| |to| |<אביב| |<תל| |now']],
  [['עם (abc)'], ['<(|abc|<)| |<עם']],
  [['عام ٢٠٢٧'], ['٢٠٢٧| |<عام']],
  [
    ['שלום', 'Bob!'],
    ['<שלום', '<!|Bob'],
  ],
  [['\u200f1 2'], ['2| |1']],
  [['א 😀 1'], ['1| |<😀| |<א']],
  [['𞤀𞤁 𞤂 12'], ['12| |<𞤂| |<𞤀𞤁']],
])('%j is put in visual order', (lines, expected) => {
  const written = ({ text, direction }) => (direction === 'rtl' && text !== ' ' ? `<${text}` : text);
  expect(inVisualOrder(lines).map((spans) => spans.map(written).join('|'))).toEqual(expected);
});

describe.skipIf(!has('fc-match'))('--font', () => {
  const fileOf = (pattern) => execFileSync('fc-match', ['--format=%{file}', pattern], { encoding: 'utf8' });
  const burn = (text, font, options = {}) => still(['--text', text, '--font', font], options);
  const picture = (...args) => {
    const { status, text } = burn(...args);
    expect(status).toBe(0);
    return text;
  };

  /** DejaVu Sans, with some of its tables renamed and given new contents, as 16-bit words. */
  function altered(changes) {
    let font = readFileSync(fileOf('DejaVu Sans'));
    for (const [old, tag, words] of changes) {
      const entry = font.indexOf(old);
      font.write(tag, entry);
      font.writeUInt32BE(font.length, entry + 8);
      font.writeUInt32BE(2 * words.length, entry + 12);
      font = Buffer.concat([font, Buffer.from(Uint16Array.from(words).buffer).swap16()]);
    }
    return { input: font };
  }

  test.each([
    ['dejavu sans', 'DejaVu Sans'],
    ['DejaVu Sans Bold', 'DejaVu Sans:bold'],
    ['monospace', 'monospace'],
  ])('finds %s', (name, pattern) => {
    expect(picture('Rag', name)).toBe(picture('Rag', fileOf(pattern)));
  });

  test.each([
    ['No Such Face', {}, 'nor an installed font'],
    ['missing.ttf', {}, 'cannot read'],
    ['DejaVu Sans', { PATH: ROOT }, 'needs fontconfig'],
  ])('refuses %s', (name, env, errors) => {
    expect(burn('a', name, { env })).toMatchObject({ status: 2, errors: expect.stringContaining(errors) });
  });

  test('keeps a number in a right-to-left word in order', () => {
    // U+202D forces left to right, so the second is the picture spelled out.
    expect(picture('א12', 'DejaVu Sans')).toBe(picture('\u202d12א', 'DejaVu Sans'));
    expect(picture('א12', 'DejaVu Sans')).not.toBe(picture('\u202d21א', 'DejaVu Sans'));
  });

  test('draws the layers of a colour font', () => {
    // A, which is glyph 36, loses its outline, and gets that of B as its one layer.
    const { input } = altered([
      ['FFTM', 'COLR', [0, 1, 0, 14, 0, 20, 1, 36, 0, 1, 37, 0]],
      ['gasp', 'CPAL', [0, 1, 1, 1, 0, 14, 0, 0, 255]],
    ]);
    const offsetOf = (tag) => input.readUInt32BE(input.indexOf(tag) + 8);
    input.writeInt16BE(0, offsetOf('glyf') + input.readUInt32BE(offsetOf('loca') + 4 * 36));
    input.copy(input, offsetOf('hmtx') + 4 * 36, offsetOf('hmtx') + 4 * 37, offsetOf('hmtx') + 4 * 38);
    expect(picture('AH', '-', { input })).toBe(picture('BH', 'DejaVu Sans'));
  });

  test('says that a font of colour pictures is one', () => {
    expect(burn('A', '-', altered([['glyf', 'CBDT', [3, 0]]])).errors).toMatch(/^.*is a colour font.*\n$/);
  });
});
