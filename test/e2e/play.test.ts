import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fire2d, has, until } from '../support/cli.js';
import { Screen, framesOf } from '../support/screen.js';
import { Shell } from '../support/shell.js';

const FIRE = 'fire --seed 1 --width 30 --height 8';
const play = (input, options = '--speed 1000') => fire2d(`play - ${options}`, { input });

function timed(action) {
  const start = performance.now();
  action();
  return (performance.now() - start) / 1000;
}

test.each(['ansi', 'cast'])('passes on every frame of %s, and never faster than recorded', (format) => {
  const recording = fire2d(`${FIRE} --duration 1 --format ${format}`).bytes;
  expect(framesOf(play(recording).text)).toEqual(framesOf(fire2d(`${FIRE} --duration 1`).text));
  expect(timed(() => play(recording, '--speed 1'))).toBeGreaterThan(1);
});

test('plays a version 1 recording', async () => {
  const frame = (color) => `\x1b[?2026h\x1b[1;1H\x1b[48;2;${color}m \x1b[0m\x1b[?2026l`;
  const screen = new Screen(2, 2);
  await screen.write(
    play(`\x1b]3473;fire2d;version=1;columns=1;rows=1;fps=30\x1b\\${frame('1;2;3')}${frame('4;5;6')}\r\n`).text,
  );
  expect(screen.pixels()[0]).toBe(0x040506);
});

test('reads asciicast v3, with intervals, comments and other events', () => {
  const cast =
    '{"version":3,"term":{"cols":20,"rows":5}}\r\n# note\r\n[0.3,"o","a"]\r\n[0.3,"i","typed"]\r\n\r\n[0.3,"o","b"]\r\n';
  expect(play(cast).text).toBe('ab');
  expect(timed(() => play(cast, '--speed 1'))).toBeGreaterThan(0.9);
});

test.each(['ansi', 'cast'])('plays a cut-off %s file as far as it goes', async (format) => {
  const recording = fire2d(`${FIRE} --frames 20 --format ${format}`).bytes;
  const { status, text } = play(recording.subarray(0, recording.length >> 1));
  expect(status).toBe(0);
  expect(framesOf(text).length).toBeGreaterThan(5);
  const screen = new Screen(30, 8);
  const before = screen.state();
  await screen.write(text);
  expect(screen.state()).toEqual(before);
});

test('shows a file with no header as it is', () => {
  const { text } = fire2d(`${FIRE} --frames 1`);
  expect(play(text).text).toBe(text);
});

test('drops what would act on the terminal, even across events', () => {
  const events = ['one\x1b]52;c', ';aGk=\x07two\x1b[', '6n\x1b[1', 'mthree\x1b[0m'].map((text) =>
    JSON.stringify([0, 'o', text]),
  );
  expect(play(['{"version":2,"width":9,"height":9}', ...events].join('\n')).text).toBe('onetwo\x1b[1mthree\x1b[0m');
});

test.each([
  ['', 'empty'],
  ['GIF89a...', 'binary'],
  ['\x1b]3473;fire2d;version=2;columns=1;rows=1;fps=30\x1b\\', 'upgrade'],
  ['{"version":1,"stdout":[]}', 'asciicast v1'],
  ['{"version":2,"width":9,"height":9}\noops\n[0,"o","a"]\n', 'line 2'],
])('refuses %j', (input, cause) => {
  expect(play(input)).toMatchObject({ status: 2, errors: expect.stringContaining(cause) });
});

test('pauses on space', async () => {
  const shell = await Shell.open();
  writeFileSync(
    join(shell.folder, 'slow.cast'),
    '{"version":2,"width":9,"height":9}\n[0,"o","\\u001b[?2026h"]\n[1.5,"o","later"]\n[99,"o",""]\n',
  );
  await shell.start('play slow.cast');
  shell.type(' ');
  await new Promise((resolve) => setTimeout(resolve, 1800));
  expect(shell.output).not.toContain('later');
  shell.type(' ');
  await until(() => shell.output.includes('later'));
});

test.skipIf(!has('asciinema'))('trades recordings with asciinema', async () => {
  const shell = await Shell.open();
  fire2d(`${FIRE} --frames 6 -o ours.cast`, { cwd: shell.folder });
  const asciinema = 'LC_ALL=C.UTF-8 ASCIINEMA_CONFIG_HOME=. asciinema';
  expect(framesOf(await shell.run(`${asciinema} play ours.cast`))).toEqual(framesOf(fire2d(`${FIRE} --frames 6`).text));
  await shell.run(`${asciinema} rec -q -c 'echo one; sleep 0.1; echo two' theirs.cast`);
  expect(fire2d('play theirs.cast', { cwd: shell.folder }).text).toBe('one\r\ntwo\r\n');
});

test('plays line editing and scroll regions as they were, keeps the last screen, and restores the terminal', async () => {
  const texts = [
    '$ helo\b\x1b[@lo',
    ' xx\b\b\x1b[2P\r\n',
    '\x1b[3;4r\x1b[4;1Hone\r\ntwo\r\nthree\x1b(0\x1b[4h\x1b[31m',
  ];
  const shell = await Shell.open();
  const before = await shell.state();
  const events = texts.map((text) => JSON.stringify([0, 'o', text]));
  writeFileSync(join(shell.folder, 'bash.cast'), ['{"version":2,"width":60,"height":16}', ...events].join('\n'));
  await shell.run('echo earlier; "$NODE" "$CLI" play bash.cast');
  expect(
    shell.screen
      .lines()
      .map((line) => line.trimEnd())
      .join('\n'),
  ).toMatch(/\nearlier\n+\$ hello\n\ntwo\nthree\n<done>/);
  expect(await shell.state()).toEqual(before);
});
