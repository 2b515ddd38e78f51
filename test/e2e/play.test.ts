import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'sixel';
import { describe, expect, test } from 'vitest';
import { fire2d, has, scratch, until } from '../support/cli.js';
import { Screen, framesOf, worstError } from '../support/screen.js';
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

describe('in a smaller window', () => {
  const BIG = 'fire --seed 1 --width 60 --height 32 --frames 20';
  const SYNC = '\x1b[?2026l';

  /** The screen after the last whole frame of some output. */
  async function lastScreen(text, columns, rows) {
    const screen = new Screen(columns, rows);
    await screen.write(text.slice(0, text.lastIndexOf(SYNC)));
    return screen;
  }

  /** Each pixel is the mean of a box of whole pixels. */
  function boxMeans(pixels, width, across, down) {
    const columns = width / across;
    return Array.from({ length: pixels.length / across / down }, (_, at) => {
      const corner = Math.floor(at / columns) * down * width + (at % columns) * across;
      const box = Array.from(
        { length: across * down },
        (_, n) => pixels[corner + Math.floor(n / across) * width + (n % across)],
      );
      const mean = (shift) => Math.round(box.reduce((sum, color) => sum + ((color >> shift) & 255), 0) / box.length);
      return (mean(16) << 16) | (mean(8) << 8) | mean(0);
    });
  }

  async function played(options, file, columns, rows) {
    const shell = await Shell.open(columns, rows);
    fire2d(`${options} -o ${file}`, { cwd: shell.folder });
    const output = await shell.run(`"$NODE" "$CLI" play ${file} --speed 100`);
    expect(output).not.toContain('too small');
    return { output, screen: await lastScreen(output, columns, rows) };
  }

  test.each([
    ['fire.ans', 60, 16],
    ['fire.ans', 30, 32],
    ['fire.cast', 30, 16],
  ])('%s is scaled, whole, to %ix%i', async (file, columns, rows) => {
    const { screen } = await played(BIG, file, columns, rows);
    const whole = (await lastScreen(fire2d(BIG).text, 60, 32)).pixels();
    const shown = screen.pixels(rows, screen.terminal.buffer.active.baseY);
    expect(worstError(shown, boxMeans(whole, 60, 60 / columns, 32 / rows))).toBeLessThanOrEqual(1);
  });

  test.each(['--color 256', '--color 16', '--color none', '-g cells', '-g octants'])(
    '%s needs no more of the terminal than the recording did, and the fire stands on the last row',
    async (options) => {
      const kinds = (text) =>
        [/8;2;/, /\[[34]8;5;/, /\x1b\[[\d;]*[1-9]\d*m/, /[▀▄]/].map((kind) => kind.test(framesOf(text).join()));
      const { output, screen } = await played(`${BIG} ${options}`, 'fire.ans', 60, 16);
      expect(kinds(output)).toEqual(kinds(fire2d(`${BIG} ${options}`).text));
      const { baseY } = screen.terminal.buffer.active;
      const looks = (row) =>
        Array.from({ length: 60 }, (_, x) => screen.terminal.buffer.active.getLine(baseY + row).getCell(x)).map(
          (cell) => `${cell.getChars().trim()}${cell.getBgColor()}`,
        );
      const [sky] = looks(0);
      const burning = (row) => looks(row).filter((look) => look !== sky).length;
      expect(burning(12)).toBeGreaterThan(45);
      expect(burning(15)).toBeGreaterThan(55);
    },
  );

  test('a banner keeps its letters', async () => {
    const folder = scratch();
    writeFileSync(join(folder, 'banner'), 'prod-db 01\n  日本 two\n');
    const { screen } = await played(`${BIG} --banner ${join(folder, 'banner')}`, 'fire.ans', 30, 12);
    expect(screen.lines().join('\n')).toMatch(/^(.*)prod-db 01.*\n.*日本 two/m);
  });

  test('a kitty image is given the cells that there are', async () => {
    const { output } = await played('fire -W 60 -H 32 -n 2 -g kitty', 'fire.ans', 30, 16);
    expect(output.match(/,c=\d+,r=\d+/g)).toEqual([',c=30,r=16', ',c=30,r=16']);
  });

  test('a sixel image is scaled to the pixels that there are, less the last row', async () => {
    const options = 'fire --seed 1 -W 60 -H 32 -n 2 -g sixel';
    const lastImage = (text) => decode(text.match(/(?<=\x1bP[\d;]*q)[^\x1b]*/g).at(-1));
    const whole = lastImage(fire2d(options).text);
    const { width, height, data32 } = lastImage((await played(options, 'fire.ans', 30, 17)).output);
    expect([width, height]).toEqual([300, 320]);
    const everyOther = data32.map((_, at) => whole.data32[2 * Math.floor(at / 300) * 600 + 2 * (at % 300)]);
    expect(data32.filter((color, at) => color !== everyOther[at])).toHaveLength(0);
  });

  test('a resize scales the frame on screen at once, and back', async () => {
    const shell = await Shell.open(60, 32);
    const options = 'fire --seed 1 --width 60 --height 32 --frames 2 --fps 0.1';
    fire2d(`${options} -o slow.ans`, { cwd: shell.folder });
    const whole = (await lastScreen(framesOf(fire2d(options).text)[0], 60, 32)).pixels();
    await shell.start('play slow.ans --loop --speed 0.01');
    for (const factor of [2, 1]) {
      shell.resize(60 / factor, 32 / factor);
      const expected = boxMeans(whole, 60, factor, factor);
      await shell.moreFrames(1);
      await until(() => worstError(shell.screen.pixels(), expected) <= 1, 'the scaled frame');
    }
  });

  test.each(['', '--loop'])(
    "another program's recording plays %s, and then says that the window is too small",
    async (loop) => {
      const shell = await Shell.open(100, 10);
      writeFileSync(join(shell.folder, 'tall.cast'), '{"version":2,"width":80,"height":24}\n[0,"o","hello"]\n');
      shell.type(`"$NODE" "$CLI" play tall.cast ${loop}\r`);
      await until(() => shell.output.includes('hello'));
      if (loop) shell.type('\x03');
      await shell.status();
      expect(shell.screen.lines()).toContain(
        'fire2d: the window is too small: it is 100x10, and the recording is 80x24; enlarge it',
      );
    },
  );
});
