import { expect, test } from 'vitest';
import { Visibility, parseMap } from '../../../src/index.js';

const withNotes = (notes) => `{"width": 9, "height": 9, "segments": [], "notes": ${notes}}`;

test('cells that make too many walls are refused, from a file or not', () => {
  const side = 2049;
  const cells = new Uint8Array(side * side).map((_, cell) => cell % 2);
  expect(() => new Visibility({ width: side, height: side, cells })).toThrow('over 8000000 walls');
  expect(() => parseMap(Buffer.concat([Buffer.from(`P5 ${side} ${side} 1\n`), cells]))).toThrow('over 8000000 walls');
});

// None of these is valid JSON, so only a count before the parse gives these words.
test.each([
  ['lists and objects', () => withNotes('[]'.repeat(4_500_000))],
  ['objects', () => `[${'{}'.repeat(2_000_001)}`],
  ['objects', () => `{"_id": "a"}\n{${'{}\n'.repeat(2_000_000)}`],
  ['different names', () => withNotes(Array.from({ length: 100_000 }, (_, at) => `"k${at}" :`).join(''))],
  ['strings', () => withNotes('""'.repeat(4_000_000))],
  ['strings', () => withNotes('"7":'.repeat(4_000_000))],
  ['values', () => withNotes(','.repeat(30_000_000))],
  ['nested', () => withNotes('['.repeat(256))],
])('JSON with too many %s is refused', (words, text) => {
  expect(() => parseMap(text())).toThrow(new RegExp(`over \\d+ ${words}`));
});

test('what is inside a string does not count', () => {
  expect(parseMap(withNotes(JSON.stringify(['\\', `"${'['.repeat(300)}`]))).width).toBe(9);
});

test.each([
  ['fires', '^'],
  ['doors', '+#'],
])('too many %s are refused', (words, cells) => {
  expect(() => parseMap(`#${cells.repeat(501)}#\n`.repeat(500), { asIs: true })).toThrow(`over 250000 ${words}`);
});

test('a Foundry scene with too many lights is refused', () => {
  const lights = Array(10_001).fill({ x: 0, y: 0 });
  expect(() => parseMap({ width: 100, height: 100, grid: 50, walls: [], lights })).toThrow('over 10000 lights');
});

test('the keys of a saved typed array do not count as strings', () => {
  const saved = JSON.stringify({ width: 2001, height: 2000, cells: new Uint8Array(2001 * 2000) });
  expect(parseMap(saved).cells).toHaveLength(2001 * 2000);
});
