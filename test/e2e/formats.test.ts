import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { GifReader } from 'omggif';
import { describe, expect, test } from 'vitest';
import { Fire, Frame, TRANSPARENT } from '../../src/index.js';
import { CLI, fire2d, has, scratch } from '../support/cli.js';
import { decodeRgba } from '../support/images.js';
import { Screen, framesOf, worstError } from '../support/screen.js';

const SMALL = 'fire --seed 5 --width 40 --height 12';

/** The frames that the library makes for the same fire. */
function expectedFrames(count, options = {}) {
  const [fire, frame] = [new Fire({ width: 40, height: 24, seed: 5, ...options }), new Frame(40, 24)];
  return Array.from({ length: count }, () => {
    fire.draw(frame);
    fire.step();
    return frame.pixels.slice();
  });
}

function toPixels(rgba, width, height, scale = 1) {
  return Int32Array.from({ length: (width * height) / scale ** 2 }, (_, pixel) => {
    const [x, y] = [pixel % (width / scale), Math.floor(pixel / (width / scale))];
    const at = 4 * (((y + 1) * scale - 1) * width + (x + 1) * scale - 1);
    return rgba[at + 3] === 0 ? -1 : (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2];
  });
}

function readGif(bytes, scale = 1) {
  const gif = new GifReader(bytes);
  const canvas = new Uint8Array(4 * gif.width * gif.height);
  const frames = Array.from({ length: gif.numFrames() }, (_, index) => {
    if (index > 0 && gif.frameInfo(index - 1).disposal === 2) canvas.fill(0);
    gif.decodeAndBlitFrameRGBA(index, canvas);
    return toPixels(canvas, gif.width, gif.height, scale);
  });
  return { gif, frames, delays: frames.map((_, index) => gif.frameInfo(index).delay) };
}

function readPng(bytes, scale = 1) {
  const { data, width, height } = decodeRgba(bytes);
  return toPixels(data, width, height, scale);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const distance = (a, b) => sum(Array.from(a, (color, at) => Math.abs(((color >> 8) & 255) - ((b[at] >> 8) & 255))));

describe('.ans', () => {
  test('ends by itself, carries its header, and leaves a terminal usable', async () => {
    const { text, status } = fire2d('fire');
    expect(status).toBe(0);
    expect(text.startsWith('\x1b]3473;fire2d;version=1;columns=80;rows=24;fps=30\x1b\\')).toBe(true);
    expect(framesOf(text)).toHaveLength(150);
    const screen = new Screen(80, 24);
    const before = screen.state();
    await screen.write(`${text}$ `);
    expect(screen.state()).toEqual(before);
    expect(screen.lines().at(-1)).toBe('$ ');
    expect(screen.lines().slice(0, -1).join('')).toMatch(/^[ ▀▄]+$/);
  });

  test('shows the frames of the library', async () => {
    const frames = framesOf(fire2d(`${SMALL} --duration 0.5 --tolerance 0`).text);
    expect(frames).toHaveLength(15);
    const screen = new Screen(40, 12);
    for (const [index, expected] of expectedFrames(15).entries()) {
      await screen.write(frames[index]);
      expect(worstError(screen.pixels(), expected)).toBe(0);
    }
  });

  test.each([10, 60])('moves at the same speed at --fps %i', async (fps) => {
    const screen = new Screen(40, 12);
    await screen.write(framesOf(fire2d(`${SMALL} --fps ${fps} --frames ${fps + 1} --tolerance 0`).text).join(''));
    expect(worstError(screen.pixels(), expectedFrames(31)[30])).toBe(0);
  });

  test.each([
    'fire',
    'fire --style classic --reseed 4',
    'fire --style doom --wind 0.5',
    'fire --text Hi',
    'light --torch',
    'fire --format gif',
  ])('%s has the same bytes for the same seed', (command) => {
    const run = (seed) => fire2d(`${command} --width 40 --height 12 --frames 5 --seed ${seed}`).bytes;
    expect(run(1).equals(run(1))).toBe(true);
    expect(run(1).equals(run(2))).toBe(false);
  });

  test('one frame is plain coloured lines', async () => {
    const { text } = fire2d(`${SMALL} --frames 1`);
    expect(text.replace(/\x1b\[[\d;]*m/g, '')).toMatch(/^([ ▀▄]{40}\n){12}$/);
    const screen = new Screen(40, 13);
    await screen.write(text);
    expect(worstError(screen.pixels(12), expectedFrames(1)[0])).toBe(0);
  });

  test('a pipe is truecolor unless NO_COLOR is set, and images ignore that', () => {
    expect(fire2d(`${SMALL} --frames 1`, { env: { TERM: 'dumb', COLORTERM: '' } }).text).toContain('8;2;');
    expect(fire2d(`${SMALL} --frames 1`, { env: { NO_COLOR: '1' } }).text).toMatch(/^[ -~\n]+$/);
    expect(fire2d(`${SMALL} --format png`, { env: { NO_COLOR: '1' } }).bytes).toEqual(
      fire2d(`${SMALL} --format png`).bytes,
    );
  });

  test('ends quietly under head', () => {
    const { status, stderr } = spawnSync('bash', [
      '-o',
      'pipefail',
      '-c',
      '"$0" "$1" fire --duration 9999 | head -c 10',
      process.execPath,
      CLI,
    ]);
    expect([status, stderr.toString()]).toEqual([0, '']);
  });
});

describe('GIF', () => {
  test.each([undefined, TRANSPARENT])('has the pixels of the frames, on background %s', (background) => {
    const { gif, frames } = readGif(
      fire2d(
        `${SMALL} --format gif --tolerance 0 --frames 12 --scale 3 --no-loop${background ? ' --background transparent' : ''}`,
      ).bytes,
      3,
    );
    expect([gif.width, gif.height, gif.loopCount()]).toEqual([120, 72, null]);
    expectedFrames(12, { background }).forEach((expected, index) =>
      expect(worstError(frames[index], expected)).toBeLessThanOrEqual(3),
    );
  });

  test('leaves a pixel as it is within --tolerance, and the error does not build up', () => {
    const [exact, thrifty] = [0, 12].map(
      (tolerance) => fire2d(`${SMALL} -f gif -n 30 --scale 1 --no-loop --tolerance ${tolerance}`).bytes,
    );
    const { frames } = readGif(thrifty);
    expectedFrames(30).forEach((expected, index) =>
      expect(worstError(frames[index], expected)).toBeLessThanOrEqual(12 + 3),
    );
    expect(thrifty.length).toBeLessThan(0.95 * exact.length);
  });

  test.each([30, 24, 50, 7])('lasts --duration at --fps %i', (fps) => {
    const { delays } = readGif(fire2d(`${SMALL} --format gif --scale 1 --duration 2 --fps ${fps}`).bytes);
    expect([delays.length, sum(delays)]).toEqual([2 * fps, 200]);
    expect(Math.min(...delays)).toBeGreaterThanOrEqual(2);
  });

  test.each([
    SMALL,
    `${SMALL} --style classic --fps 25`,
    `${SMALL} --style doom`,
    `${SMALL} --text HI --wind 0.5`,
    'light --width 80 --torch --path 10,5 3,14',
  ])('%s repeats for ever without a seam', (command) => {
    const { gif, frames } = readGif(fire2d(`${command} --format gif --scale 1 --frames 47`).bytes);
    const jumps = frames.map((frame, index) => distance(frame, frames.at(index - 1)));
    expect([gif.loopCount(), frames.length]).toEqual([0, 47]);
    expect(jumps[0]).toBeLessThan(1.1 * Math.max(...jumps.slice(1)));
    expect(jumps[0]).toBeGreaterThan(0.5 * Math.min(...jumps.slice(1)));
  });

  test('stays close to a scene with several coloured lights', () => {
    const lights = 'light --at 10,5 --at 34,14 --at 24,4 --width 160 --scale 1 --format';
    const [shown, wanted] = [readGif(fire2d(`${lights} gif`).bytes).frames[0], readPng(fire2d(`${lights} png`).bytes)];
    expect(distance(shown, wanted) / wanted.length).toBeLessThan(2);
    expect(worstError(shown, wanted)).toBeLessThan(24);
  });
});

test('PNG is one frame, or a numbered sequence', () => {
  const cwd = scratch();
  fire2d(`${SMALL} --scale 2 -o one.png`, { cwd });
  expect(worstError(readPng(readFileSync(join(cwd, 'one.png')), 2), expectedFrames(1)[0])).toBe(0);
  const soft = new Frame(40, 24, { alpha: true });
  new Fire({ width: soft.width, height: soft.height, seed: 5, background: TRANSPARENT }).draw(soft);
  const { data } = decodeRgba(fire2d(`${SMALL} --scale 1 --background transparent --format png`).bytes);
  expect([...data]).toEqual([...soft.toRgba()]);

  expect(fire2d(`${SMALL} --scale 1 --duration 0.1 -o frames/%04d.png`, { cwd }).errors).toMatch(
    /^frames\/%04d.png: 3 frames, [\d.]+ KB\n$/,
  );
  const names = readdirSync(join(cwd, 'frames'));
  expect(names).toEqual(['0001.png', '0002.png', '0003.png']);
  expectedFrames(3).forEach((expected, index) =>
    expect(readPng(readFileSync(join(cwd, 'frames', names[index])))).toEqual(expected),
  );
});

test('asciicast has each frame at its time, and lasts --duration', async () => {
  const [header, ...events] = fire2d(`${SMALL} --format cast --duration 0.4 --tolerance 0`)
    .text.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(header).toEqual({ version: 2, width: 40, height: 12 });
  expect(events.at(-1)[0]).toBe(0.4);
  const screen = new Screen(40, 12);
  for (const [index, expected] of expectedFrames(12).entries()) {
    expect(events[index][0]).toBeCloseTo(index / 30, 5);
    await screen.write(events[index][2]);
    expect(worstError(screen.pixels(), expected)).toBe(0);
  }
});

test.skipIf(!has('ffmpeg')).each(['fire.gif', '%03d.png'])('ffmpeg reads %s', (name) => {
  const cwd = scratch();
  fire2d(`${SMALL} --scale 1 --frames 6 --no-loop --tolerance 0 -o ${name}`, { cwd });
  const { stdout } = spawnSync('ffmpeg', ['-i', name, '-vsync', '0', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'], {
    cwd,
  });
  expect(
    worstError(
      toPixels(stdout, 40, 24 * 6),
      expectedFrames(6).flatMap((frame) => [...frame]),
    ),
  ).toBeLessThanOrEqual(3);
  expect(stdout).toHaveLength(4 * 40 * 24 * 6);
});
