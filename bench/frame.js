// A whole frame of a stealth game, in Node and in Chromium.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fire2d from '../dist/index.js';
import { floorCentres, rowsOf } from './maps.js';
import {
  CLI,
  SHARED,
  fromRoot,
  garbageOf,
  heading,
  isInstalled,
  mean,
  percentile,
  row,
  runNode,
  skip,
} from './measure.js';
import { stealthGame, timesOf } from './stealth-game.js';

/** A minute at 60 frames a second, of which the first five seconds warm up. */
const FRAMES = 3600;
const WARM_UP = 300;

const ms = (time) => `${time.toFixed(2)} ms`;

function report(times) {
  const warm = times.slice(WARM_UP);
  row('the first frame', ms(times[0]));
  row('the mean of the first five seconds', ms(mean(times.slice(0, WARM_UP))));
  row('the mean after that', ms(mean(warm)), '', 'under 2 ms', mean(warm) < 2);
  row('the 99th percentile', ms(percentile(warm, 99)), `the slowest ${ms(Math.max(...warm))}`);
}

async function timesInChromium(text, floor) {
  const { chromium } = await import('playwright-core');
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const sources = ['dist/index.js', 'bench/stealth-game.js'].map((name) => readFileSync(fromRoot(name), 'utf8'));
    const play = async ([sources, text, floor, frames]) => {
      const load = (source) => import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
      const [library, { stealthGame, timesOf }] = await Promise.all(sources.map(load));
      return timesOf(stealthGame(library, library.parseMap(text), floor), frames);
    };
    return await (await browser.newPage()).evaluate(play, [sources, text, floor, FRAMES]);
  } finally {
    await browser.close();
  }
}

/** With no range, each look takes in thousands of thin rays. */
function hallOfPillars(scratch, side) {
  const isWall = (x, y) => x % (side - 1) === 0 || y % (side - 1) === 0 || (x % 4 === 0 && y % 4 === 0);
  const line = (_, y) => Array.from({ length: side }, (_, x) => (isWall(x, y) ? '#' : '.')).join('');
  const file = join(scratch, 'hall.txt');
  writeFileSync(file, Array.from({ length: side }, line).join('\n'));
  const { milliseconds } = runNode(CLI, 'light', '-m', file, '--path', '2,2', `${side - 3},${side - 3}`, '-f', 'mask');
  row(`${side}x${side} cells`, `${(milliseconds / 1000).toFixed(1)} s`);
}

export default async function run(scratch) {
  heading('A frame of a stealth game, in Node');
  const file = join(SHARED, 'stealth.json');
  if (!existsSync(file)) return skip('the frame', `there is no ${file}`);
  const text = readFileSync(file, 'utf8');
  const map = fire2d.parseMap(text);
  const floor = floorCentres(rowsOf(map), 2000);
  const game = stealthGame(fire2d, map, floor);
  report(timesOf(game, FRAMES));
  const kilobytes = garbageOf(() => timesOf(game, 1200)) / 1200 / 1024;
  row('garbage', `${kilobytes.toFixed(0)} KB`, '', 'under 100 KB', kilobytes < 100);

  heading('The same in Chromium, whose clock has steps of 0.1 ms');
  if (isInstalled('chromium')) report(await timesInChromium(text, floor));
  else skip('Chromium', 'it is not installed');

  heading('--fog --path with no range, across a hall with a pillar every four cells');
  for (const side of [128, 404]) hallOfPillars(scratch, side);
}
