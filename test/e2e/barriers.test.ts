import { expect, test } from 'vitest';
import { fire2d } from '../support/cli.js';

const wall = (x, top, bottom, more = {}) => ({ c: [x, top, x, bottom].map((side) => 10 * side), ...more });
const scene = (walls) => JSON.stringify({ width: 120, height: 100, padding: 0, grid: 10, walls });
const LOCKED = { door: 1, ds: 2 };

/** A wall at x = 5 with the given piece straight ahead of the walk, and a gap at its far end. */
const withGap = (piece) => [wall(5, 0, 1), wall(5, 1, 3, piece), wall(5, 3, 8)];
const sealed = (piece) => [...withGap(piece), wall(5, 8, 10)];
const walk = (walls, options) => fire2d(`light --map - --path 2,1 9,1 ${options}`, { input: scene(walls) });

/** The gap is too far from the straight way to be seen from it. */
function goesRound(piece, options = '') {
  const { explored } = JSON.parse(walk(withGap(piece), `--fog --range 1 --format json${options}`).text);
  return explored.flat().some(([, y]) => y > 7);
}

test.each([
  ['a window', { sight: 0 }, '', true],
  ['a locked door', LOCKED, '', true],
  ['a door that --close shut', { door: 1, ds: 1 }, ' --close 5,1', true],
  ['a curtain', { move: 0 }, '', false],
  ['a closed door', { door: 1, ds: 0 }, '', false],
  ['a locked door with --open', LOCKED, ' --open 5,1', false],
])('--path at %s', (_, piece, options, isRound) => expect(goesRound(piece, options)).toBe(isRound));

test.each([
  [sealed(LOCKED), '', 'the door at 5.0,2.0, which is locked; add --open 5.0,2.0'],
  [sealed({ door: 1 }), ' --close 5,1', '--close 5,1 shuts a door that --path needs'],
  [[...withGap(LOCKED), wall(7, 0, 10, LOCKED)], '', 'the door at 7.0,5.0'],
  [sealed({ door: 2, ds: 2 }), '', 'no route leads from'],
  [sealed({ door: 2 }), ' --close 5,1', '--close 5,1 shuts a door that --path needs'],
  [[...sealed(LOCKED), wall(7, 0, 10, { sight: 0 })], '', 'no route leads from'],
])('with no way, a door is named only if it is the cause: %#', (walls, options, message) => {
  const { status, errors } = walk(walls, `--format json${options}`);
  expect([status, errors]).toEqual([2, expect.stringContaining(message)]);
});
