import { copyFileSync, renameSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { LEVEL, fire2d, until } from '../support/cli.js';
import { Shell, stateOf } from '../support/shell.js';

const RECORDING = fire2d('fire --frames 5 --width 40 --height 10').bytes;
const WAYS_OUT = [
  ['q', (shell) => shell.type('q'), 0],
  ['Esc', (shell) => shell.type('\x1b'), 0],
  ['Ctrl-C', (shell) => shell.type('\x03'), 130],
  ['SIGINT', (_, pid) => process.kill(pid, 'SIGINT'), 130],
  ['SIGTERM', (_, pid) => process.kill(pid, 'SIGTERM'), 143],
  ['SIGHUP', (_, pid) => process.kill(pid, 'SIGHUP'), 129],
  ['SIGUSR2', (_, pid) => process.kill(pid, 'SIGUSR2'), 128 + constants.signals.SIGUSR2],
  ['SIGALRM', (_, pid) => process.kill(pid, 'SIGALRM'), 142],
];

describe.each(['fire', 'light --interactive', 'play fire.ans --loop'])('%s gives the terminal back', (command) => {
  async function started(nodeArgs = '') {
    const shell = await Shell.open();
    writeFileSync(join(shell.folder, 'fire.ans'), RECORDING);
    writeFileSync(join(shell.folder, 'bomb.cjs'), "process.on('SIGUSR2', () => { throw new Error('boom'); });");
    const before = await shell.state();
    const pid = await shell.start(command, nodeArgs);
    expect(shell.screen.state()).toMatchObject({ screen: 'alternate', isCursorHidden: true });
    return { shell, before, pid };
  }

  test.each(WAYS_OUT)('after %s', async (_, leave, status) => {
    const { shell, before, pid } = await started();
    leave(shell, pid);
    expect(await shell.status()).toBe(status);
    expect(await shell.state()).toEqual(before);
  });

  test('after an uncaught error, which it reports in one line', async () => {
    const { shell, before, pid } = await started('-r ./bomb.cjs');
    process.kill(pid, 'SIGUSR2');
    expect(await shell.status()).toBe(1);
    expect(await shell.state()).toEqual(before);
    expect(shell.screen.lines()).toContain('fire2d: unexpected error: boom');
    expect(shell.output).not.toContain('bomb.cjs:');
  });

  test('on Ctrl-Z, and repaints after fg', async () => {
    const { shell, before, pid } = await started();
    shell.type('\x1a');
    await until(() => stateOf(pid) === 'T' && shell.output.endsWith('$ '));
    expect(await shell.state()).toEqual(before);
    shell.type('fg\r');
    await shell.moreFrames(1);
    await until(() => shell.screen.pixels().filter((color) => color > 0).length > 200);
    expect(shell.screen.state()).toMatchObject({ screen: 'alternate', isCursorHidden: true });
    shell.type('q');
    expect(await shell.status()).toBe(0);
    expect(await shell.state()).toEqual(before);
  });

  test('by ending when the terminal closes', async () => {
    const { shell, pid } = await started();
    shell.child.destroy();
    await until(() => ['', 'Z'].includes(stateOf(pid)));
  });
});

describe('fire', () => {
  test('fills the terminal, and repaints in full at every size down to 1x1', async () => {
    const shell = await Shell.open();
    await shell.start('fire --text HI');
    for (const [cols, rows] of [
      [30, 2],
      [1, 1],
      [2, 1],
      [70, 20],
    ]) {
      shell.child.resize(cols, rows);
      await shell.moreFrames(4);
    }
    shell.resize(50, 12);
    await shell.moreFrames(6);
    shell.type(' ');
    await until(() => shell.output.endsWith('\x1b[?2026l'), 'the end of a frame');
    await shell.settle();
    expect(shell.screen.pixels().filter((color) => color < 0)).toHaveLength(0);
    expect(shell.screen.lines().join('')).toMatch(/^[ ▀▄]+$/);
  });

  test('can be killed while it is suspended', async () => {
    const shell = await Shell.open();
    const pid = await shell.start('fire');
    shell.type('\x1a');
    await until(() => stateOf(pid) === 'T' && shell.output.endsWith('$ '));
    shell.type('kill %1\r');
    await until(() => ['', 'Z'].includes(stateOf(pid)));
    expect(shell.screen.state().screen).toBe('normal');
  });

  test('drops frames behind a stalled terminal, and still hears q', async () => {
    const shell = await Shell.open(200, 50);
    await shell.start('fire');
    shell.child.pause();
    await sleep(1500);
    const before = shell.frames;
    shell.type('q');
    await sleep(100);
    shell.child.resume();
    expect(await shell.status()).toBe(0);
    expect(shell.frames - before).toBeLessThan(6);
  });

  test('keeps late input from the shell', async () => {
    const held = [];
    const isLeaving = () => shell.output.includes('\x1b[?1003l');
    const shell = await Shell.open(60, 16, { answer: (text, send) => (isLeaving() ? held.push(text) : send(text)) });
    await shell.start('fire');
    shell.type('q\x1b[<35;1');
    await until(() => held.length > 0);
    await sleep(300);
    shell.type(`;1M${held.join('')}`);
    expect(await shell.status()).toBe(0);
    expect(shell.screen.lines().join('\n')).not.toContain(';1M');
  });

  test("keeps the terminal's own background when asked", async () => {
    const shell = await Shell.open();
    await shell.start('fire --background transparent --decay 5');
    await shell.moreFrames();
    expect(shell.screen.pixels(1).filter((color) => color === -1).length).toBeGreaterThan(100);
    expect([...shell.screen.pixels()]).not.toContain(0);
  });

  test('burns for --duration when it does not own the terminal', async () => {
    const shell = await Shell.open();
    const before = await shell.state();
    await shell.run('"$NODE" "$CLI" fire --duration 0.5 & wait $!');
    expect(shell.frames).toBeGreaterThan(1);
    expect(shell.output).not.toContain('Stopped');
    expect(await shell.state()).toEqual(before);
  });

  test('takes keys for its controls, and draws nothing while paused', async () => {
    const shell = await Shell.open(80, 16);
    await shell.start('fire');
    for (const [key, caption] of [
      ['\x1b[A', 'intensity 0.8'],
      ['\x1b[D', 'wind -0.2'],
      ['c', 'palette blue'],
      ['s', 'style flame'],
      ['?', 'q quit'],
    ]) {
      shell.type(key);
      await until(async () => (await shell.topLine()).includes(caption), caption);
    }
    const [red, blue] = [16, 0].map((shift) =>
      shell.screen.pixels().reduce((sum, color) => sum + ((color >> shift) & 255), 0),
    );
    expect(blue).toBeGreaterThan(2 * red);
    shell.type(' ');
    await sleep(300);
    const { frames } = shell;
    await sleep(300);
    expect(shell.frames).toBe(frames);
    shell.type(' ');
    await shell.moreFrames();
  });

  test('burns where the mouse paints', async () => {
    const shell = await Shell.open();
    await shell.start('fire --intensity 0');
    expect(Math.max(...shell.screen.pixels())).toBe(0);
    shell.type('\x1b[<0;10;9M\x1b[<32;20;9M');
    await until(() => shell.screen.pixels(1, 8)[14] >> 16 > 200);
    expect(shell.screen.pixels(1, 8)[50]).toBe(0);
  });

  test('--screensaver ends on any key', async () => {
    const shell = await Shell.open();
    await shell.start('fire --screensaver');
    shell.type('c');
    expect(await shell.status()).toBe(0);
  });

  test('refuses to write an image to the terminal', async () => {
    const shell = await Shell.open();
    expect(await shell.run('"$NODE" "$CLI" fire --format gif')).toContain('-o picture.gif');
    expect(shell.output).not.toContain('GIF89a');
  });
});

describe('light', () => {
  test('prints one picture that fits, and returns to the prompt', async () => {
    const shell = await Shell.open(60, 12);
    const lines = (await shell.run('"$NODE" "$CLI" light --width 500')).split('\x1b[K').at(-1).split('\n');
    expect(lines.length).toBeLessThanOrEqual(11);
    expect(lines.map((line) => line.replace(/\x1b\[[\d;]*m|\r/g, '').length)).toEqual(lines.map(() => 60));
  });

  test('--interactive follows the mouse and keys, with its map from a pipe', async () => {
    const shell = await Shell.open(80, 20);
    await shell.start(`light --interactive --at 10,5 --map - < ${LEVEL}`);
    const steps = [
      ['\x1b[C', 'at 11.5,5.5'],
      ['\x1b[<35;61', ''],
      [';15M', 'at 30.3,14.5'],
      ['a', 'pixels'],
      ['a', 'rays'],
      ['?', 'click: drop a light'],
    ];
    for (const [keys, status] of steps) {
      shell.type(keys);
      await until(async () => (await shell.topLine()).includes(status), status);
    }
    await sleep(200);
    const { frames } = shell;
    await sleep(300);
    expect(shell.frames).toBe(frames);
  });

  test('--watch redraws on each save, and survives a half-saved file', async () => {
    const shell = await Shell.open(80, 20);
    const map = join(shell.folder, 'level.txt');
    copyFileSync(LEVEL, map);
    await shell.start('light --watch --map level.txt');
    await until(() => shell.output.includes('\x1b[?2026l'));
    await shell.settle();
    const first = shell.screen.pixels().join();
    writeFileSync(map, '');
    await until(async () => (await shell.topLine()).includes('the map is empty'));
    writeFileSync(`${map}.new`, '#####\n#...#\n#####\n');
    renameSync(`${map}.new`, map);
    await until(async () => !(await shell.topLine()).includes('empty'));
    expect(shell.screen.pixels().join()).not.toBe(first);
  });
});

test('a long export shows its progress, and ends with one line', async () => {
  const shell = await Shell.open();
  shell.type('"$NODE" "$CLI" fire --frames 1000000 --width 20 --height 5 -o long.ans\r');
  await until(() => /frame \d+ of 1000000/.test(shell.output));
  shell.type('\x03');
  expect(await shell.status()).toBe(130);
  const lines = shell.screen.lines();
  expect(lines.filter((line) => /^long.ans: \d+ frames, [\d.]+ [KM]B \(stopped early\)\s*$/.test(line))).toHaveLength(
    1,
  );
  expect(lines.join()).not.toContain('of 1000000');
});
