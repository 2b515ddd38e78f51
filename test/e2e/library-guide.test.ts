import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';
import { codeBlocks } from '../support/markdown.js';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const BLOCKS = codeBlocks('docs/library.md', 'js');

/** Runs in the package's folder, where `fire2d` resolves to the build. */
function run(code) {
  const options = { cwd: ROOT, input: code, encoding: 'utf8', timeout: 50_000, maxBuffer: 2 ** 26 };
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], options);
  expect([status, stderr]).toEqual([0, '']);
  return stdout;
}

test('the guide draws its game until the guard sees the hero', { timeout: 60_000 }, () => {
  expect(BLOCKS).toHaveLength(5);
  const output = run(BLOCKS.join('\n'));
  expect(output).toMatch(/[▀▄]/);
  expect(output.split('\n').at(-2)).toBe('Spotted! The hero sees the guard.');
});

test("the guide's guard starts hidden, keeps off the walls, and visits every post on each round", () => {
  const trace = `
    const before = [guardSeesHero(), heroSeesGuard()];
    const steps = Array.from({ length: 700 }, () => (moveGuard(0.15), [guard.x, guard.y]));
    console.log(JSON.stringify({ before, steps, posts }));`;
  const { before, steps, posts } = JSON.parse(run(BLOCKS.slice(0, -1).join('\n') + trace));
  const rows = BLOCKS[0].match(/^#.*#$/gm);
  const walls = rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === '#' ? [[x + 0.5, y + 0.5]] : [])));
  const gap = (from, to) => Math.hypot(...from.map((value, axis) => Math.max(Math.abs(value - to[axis]) - 0.5, 0)));
  expect(before).toEqual([false, false]);
  expect(Math.min(...steps.map((step) => Math.min(...walls.map((wall) => gap(step, wall)))))).toBeGreaterThan(0.299);
  for (const half of [steps.slice(0, 350), steps.slice(350)]) {
    expect(posts.filter(([x, y]) => !half.some((step) => Math.hypot(step[0] - x, step[1] - y) < 0.15))).toEqual([]);
  }
});

test('every export has an entry in the reference', () => {
  const lists = [...read('src/index.ts').matchAll(/^export (?:type )?\{([^}]*)\}/gm)];
  const names = lists.flatMap(([, list]) => list.match(/\w+/g)).filter((name) => name !== 'type');
  const reference = read('docs/library.md').split(/^## /m)[2];
  const headings = [...reference.matchAll(/^### (\w+)$/gm)];
  const firstColumns = reference.slice(reference.indexOf('### Other')).match(/^\|[^|]*/gm);
  const rows = [...firstColumns.join('').matchAll(/`(?:new )?(\w+)[^`]*`/g)];
  expect([...headings, ...rows].map(([, name]) => name).sort()).toEqual(names.sort());
});
