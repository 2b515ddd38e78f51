import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { GifReader } from 'omggif';
import { describe, expect, test } from 'vitest';
import { StagedFiles } from '../../src/runtime/staged-files.js';
import { sharedBrowser } from '../support/browser.js';
import { CLI, ENV, fire2d, has, scratch, until } from '../support/cli.js';

const openPage = sharedBrowser();
const ONE_LINE = expect.stringMatching(/^fire2d: .*\n$/);
const sizeOf = (args) => (({ width, height }) => [width, height])(decode(fire2d(`fire -f png ${args}`).bytes));

test('an image with no size has its own resolution and the shape of its subject', () => {
  expect(sizeOf('--seed 1')).toEqual([960, 540]);
  expect(sizeOf('--shape heart')).toEqual([720, 720]);
  expect(sizeOf('--text prod-db-01')[0]).toBeGreaterThan(1200);
  expect(sizeOf('--scale 2')).toEqual([160, 96]);
  expect(sizeOf('--width 40')).toEqual([(384 / 48) * 40, 384]);
});

test.each(['--seed 1', '--scene fireplace', '--style classic'])('the default GIF of %s is under 3 MB', (args) => {
  const { bytes } = fire2d(`fire -f gif ${args}`);
  expect(new GifReader(bytes).numFrames()).toBe(60);
  expect(bytes.length).toBeLessThan(3e6);
});

test('a sheet holds the frames of the loop in rows, with real alpha', () => {
  const cwd = scratch();
  const args = 'fire --shape campfire --size 40x30 --frames 5 --seed 2';
  fire2d(`${args} --loop --background transparent -o %d.png`, { cwd });
  const sheet = decode(fire2d(`${args} --sheet 3`).bytes);
  expect([sheet.width, sheet.height, sheet.channels]).toEqual([120, 60, 4]);
  for (let index = 0; index < 6; index++) {
    const rowAt = (y) => 4 * ((30 * Math.floor(index / 3) + y) * 120 + 40 * (index % 3));
    const tile = Array.from({ length: 30 }, (_, y) => [...sheet.data.subarray(rowAt(y), rowAt(y) + 160)]).flat();
    if (index === 5) expect(Math.max(...tile)).toBe(0);
    else expect(tile).toEqual([...decode(fs.readFileSync(join(cwd, `${index + 1}.png`))).data]);
  }
  expect(new Set(sheet.data.filter((_, at) => at % 4 === 3)).size).toBeGreaterThan(20);
});

describe.runIf(has('ffmpeg')).each(['mp4', 'webm'])('.%s', (format) => {
  const probe = (file) =>
    execFileSync('ffprobe', [
      ...'-v error -count_frames -of csv=p=0 -show_entries stream=width,height,nb_read_frames'.split(' '),
      file,
    ])
      .toString()
      .trim();

  test('holds the frames, in their colours', () => {
    const cwd = scratch();
    const args = 'fire --size 161x90 --seed 1';
    expect(fire2d(`${args} -n 12 -o a.${format}`, { cwd }).status).toBe(0);
    expect(fs.readdirSync(cwd)).toEqual([`a.${format}`]);
    expect(probe(join(cwd, `a.${format}`))).toBe('162,90,12');
    const decoding = `-v error -i a.${format} -frames:v 1 -vf format=rgb24,crop=161:90:0:0 -f rawvideo -`;
    const shown = execFileSync('ffmpeg', decoding.split(' '), { cwd });
    const { data } = decode(fire2d(`${args} -f png`).bytes);
    expect(data.reduce((sum, value, at) => sum + Math.abs(value - shown[at]), 0) / data.length).toBeLessThan(4.5);
  });

  test('takes --scale', () => {
    const file = join(scratch(), `a.${format}`);
    fire2d(`fire -W 20 -H 5 --scale 3 -n 2 -o ${file}`);
    expect(probe(file)).toBe('60,30,2');
  });

  test.runIf(has('chromium'))('plays in Chromium', async () => {
    const source = `data:video/${format};base64,${fire2d(`fire --size 64x48 -n 15 -f ${format}`).bytes.toString('base64')}`;
    const page = await openPage();
    await page.setContent(`<video muted autoplay src="${source}"></video>`);
    await page.waitForFunction('document.querySelector("video").ended');
    expect(await page.$eval('video', (video) => [video.videoWidth, video.duration])).toEqual([64, 0.5]);
  });

  test('is valid and leaves the old file after Ctrl-C', async () => {
    const [cwd, temporary] = [scratch(), scratch()];
    fs.writeFileSync(join(cwd, `a.${format}`), 'old');
    const args = [CLI, ...`fire --size 64x64 -d 1h -o a.${format}`.split(' ')];
    const child = spawn(process.execPath, args, { cwd, detached: true, env: { ...ENV, TMPDIR: temporary } });
    await until(() => fs.readdirSync(temporary, { recursive: true }).length === 2);
    process.kill(-child.pid, 'SIGINT');
    expect((await once(child, 'exit'))[1]).toBe('SIGINT');
    expect(fs.readFileSync(join(cwd, `a.${format}`), 'utf8')).toBe('old');
    expect(probe(join(cwd, `a.partial.${format}`))).toMatch(/^64,64,\d+$/);
    expect(fs.readdirSync(temporary)).toEqual([]);
  });
});

test('without ffmpeg, one line says what to install', () => {
  const cwd = scratch();
  const { status, errors } = fire2d('fire --size 64x64 -o a.mp4', { cwd, env: { PATH: cwd, TMPDIR: cwd } });
  expect([status, errors, fs.readdirSync(cwd)]).toEqual([2, expect.stringMatching(/^.*needs ffmpeg.*\n$/), []]);
});

test('a %d inside a word is no pattern', () => {
  const cwd = scratch();
  fire2d('fire -W 4 -o 50%discount.png', { cwd });
  expect(fs.readdirSync(cwd)).toEqual(['50%discount.png']);
});

test('a shorter sequence over a longer one is refused, and names what is in the way', () => {
  const cwd = scratch();
  fs.writeFileSync(join(cwd, 'f9.png'), 'of another pattern');
  fire2d('fire -W 4 -n 6 -o f%02d.png', { cwd });
  const first = fs.readFileSync(join(cwd, 'f01.png'));
  const { status, errors } = fire2d('fire -W 4 -n 3 -o f%02d.png', { cwd });
  expect([status, errors]).toEqual([2, expect.stringMatching(/3 files, "f04.png" to "f06.png"/)]);
  expect(fs.readFileSync(join(cwd, 'f01.png'))).toEqual(first);
  expect(fire2d('fire -W 4 -n 6 -o f%02d.png', { cwd }).status).toBe(0);
});

test('-o writes through a dangling link, and keeps hard links', () => {
  const cwd = scratch();
  fs.symlinkSync('second', join(cwd, 'link.ans'));
  fs.symlinkSync('real.ans', join(cwd, 'second'));
  fire2d('fire -n 1 -o link.ans', { cwd });
  expect(fs.lstatSync(join(cwd, 'link.ans')).isSymbolicLink()).toBe(true);
  fs.linkSync(join(cwd, 'real.ans'), join(cwd, 'twin.ans'));
  fire2d('fire -n 1 --seed 4 -o real.ans', { cwd });
  expect(fs.readFileSync(join(cwd, 'twin.ans'))).toEqual(fire2d('fire -n 1 --seed 4').bytes);
  expect(fs.readdirSync(cwd)).toHaveLength(4);
});

test.runIf(process.getuid?.() === 0)('-o keeps the owner', () => {
  const file = join(scratch(), 'a.ans');
  fs.writeFileSync(file, 'old');
  fs.chownSync(file, 1234, 4321);
  fire2d(['fire', '-n', '1', '-o', file]);
  expect(fs.statSync(file)).toMatchObject({ uid: 1234, gid: 4321 });
});

test('a recording that cannot take its name is kept', async () => {
  const file = join(scratch(), 'a.ans');
  const staged = new StagedFiles(file, []);
  staged.write(Buffer.from('frames'));
  fs.mkdirSync(file);
  const { message } = await staged.finish(async () => false).catch((error) => error);
  staged.abandon();
  expect(fs.readFileSync(/kept as "(.*)"/.exec(message)[1], 'utf8')).toBe('frames');
});

test.runIf(fs.existsSync('/dev/full'))('a full disk is reported once', () => {
  const { stderr } = spawnSync('sh', ['-c', '"$0" "$1" fire >/dev/full', process.execPath, CLI], { encoding: 'utf8' });
  expect(stderr).toEqual(ONE_LINE);
});

test.runIf(has('ffmpeg'))('a transparent fire keeps its alpha in a webm, and is refused as an mp4', () => {
  const [cwd, args] = [scratch(), 'fire --size 160x90 --seed 1 --background transparent -n 1'];
  fire2d(`${args} -o a.webm`, { cwd });
  const decoding = '-v error -c:v libvpx-vp9 -i a.webm -pix_fmt rgba -f rawvideo -';
  const shown = execFileSync('ffmpeg', decoding.split(' '), { cwd });
  const { data } = decode(fire2d(`${args} -f png`).bytes);
  const errors = data.map((value, at) => (at % 4 === 3 ? Math.abs(value - shown[at]) : 0));
  expect(errors.reduce((sum, error) => sum + error, 0) / (160 * 90)).toBeLessThan(4);
  expect(fire2d(`${args} -o a.mp4`, { cwd }).errors).toMatch(/cannot be transparent/);
});

test.each([
  ['--sheet 8', 8, 8],
  ['--sheet 7', 7, 9],
  ['--sheet 8 --frames 10', 8, 2],
])('%s fills its grid, unless the length is given', (args, columns, rows) => {
  const { width, height, data, channels } = decode(fire2d(`fire --size 16x16 --seed 1 ${args}`).bytes);
  expect([width, height, channels]).toEqual([16 * columns, 16 * rows, 4]);
  expect(data.at(-1) > 0).toBe(!args.includes('--frames'));
});
