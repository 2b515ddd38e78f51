import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LEVEL, fire2d, scratch, until } from '../support/cli.js';
import { Shell } from '../support/shell.js';

const ROOM = '###########\n#...#.....#\n#.........#\n#...#.....#\n###########\n';

test.each([
  ['fireplace', 'fire2d fire --scene fireplace'],
  ['Campfire', 'fire2d fire --scene campfire'],
  ['blue', 'fire2d fire --palette blue'],
  ['doom', 'fire2d fire --style doom'],
  ['fog', 'fire2d light --fog'],
  ['fire.ans', 'fire2d play fire.ans'],
  [LEVEL, `fire2d light --map ${LEVEL}`],
  ['fire candles', '--scene candles'],
  ['fire out.gif', '-o out.gif'],
  ['light 10,5', '--at 10,5'],
  ['light torch', '--torch'],
  ['ligth', 'light'],
])('fire2d %s suggests %s', (words, meant) => {
  const { status, errors } = fire2d(words === LEVEL ? [words] : words);
  expect(status).toBe(2);
  expect(errors.split('; ')[1]).toBe(`did you mean ${meant}?\n`);
});

test.each([
  ['fire --seed 1 --frames 1 --banner', 'héllo 日本\r\nworld\r\n'],
  ['fire --seed 1 --frames 1 --mask', ROOM],
  ['fire --seed 1 --frames 1 --text', 'HI\r\n'],
  ['light --format json --map', ROOM],
])('%s reads UTF-16 of either byte order', (command, text) => {
  const expected = fire2d(`${command} -`, { input: text });
  expect(expected.status).toBe(0);
  const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const input of [utf16(), utf16().swap16()]) expect(fire2d(`${command} -`, { input })).toEqual(expected);
});

test('--interactive --fog on a map with no @ starts where plain light does', async () => {
  const map = join(scratch(), 'room.txt');
  writeFileSync(map, ROOM);
  const [{ at }] = JSON.parse(fire2d(['light', '--map', map, '--format', 'json']).text).lights;
  const firstFrame = async (more) => {
    const shell = await Shell.open();
    await shell.start(`light --map ${map} --interactive --fog --seed 1 ${more}`);
    await until(() => shell.output.includes('\x1b[?2026l'));
    await shell.settle();
    // The top row tells the frame rate.
    return shell.screen.pixels(15, 1);
  };
  expect(await firstFrame('')).toEqual(await firstFrame(`--at ${at}`));
});

test('the fire under run burns on while the output ends in the last column', async () => {
  const shell = await Shell.open(40, 12);
  shell.type(`"$NODE" "$CLI" run -- sh -c 'stty -echo; printf "%039d7" 0; read line; echo next'\r`);
  await until(() => shell.output.includes('0'.repeat(39)));
  await shell.moreFrames(5);
  shell.type('\r');
  expect(await shell.status()).toBe(0);
  expect(shell.screen.lines().join('\n')).toContain(`${'0'.repeat(39)}7\nnext`);
});

test('at a low frame rate, a resize and a key redraw the frame that is on screen', async () => {
  const shell = await Shell.open(40, 12);
  // The show ends after two frames, so these four pictures cannot each wait for one.
  await shell.start('fire --fps 0.1 --frames 2 --seed 1 --background navy');
  const stillRuns = () => shell.screen.state().screen === 'alternate';
  for (const columns of [50, 60, 70]) {
    shell.resize(columns, 12);
    await until(() => stillRuns() && shell.screen.pixels()[columns - 1] >= 0, `${columns} columns`);
  }
  const before = shell.screen.pixels().join();
  shell.type('c');
  await until(() => stillRuns() && shell.screen.pixels().join() !== before, 'other colours');
});
