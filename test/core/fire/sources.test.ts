import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { glyphFor } from '../../../src/core/fire/sources/font.js';
import { maskSource, textSource } from '../../../src/index.js';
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
