import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, ENV, ROOT, fire2d, scratch, until } from '../support/cli.js';
import { Screen, framesOf } from '../support/screen.js';
import { Shell, stateOf } from '../support/shell.js';

const numbers = (count) => Array.from({ length: count }, (_, index) => String(index + 1));
const PLACES = [
  ['top', 2],
  ['bottom', 40],
];

/** A shell with `f` for the command, and `count` lines behind it. */
async function shellAfter(count) {
  const shell = await Shell.open(60, 16, { env: { LC_ALL: 'C.UTF-8' } });
  writeFileSync(join(shell.folder, 'f'), '#!/bin/sh\nexec "$NODE" "$CLI" "$@"\n', { mode: 0o755 });
  await shell.run(`PATH=.:$PATH; seq ${count}`);
  return shell;
}

/** The scrollback and the screen, with a mark for each line that has a coloured background. */
async function transcript(shell) {
  await shell.settle();
  const { buffer, cols } = shell.screen.terminal;
  const lines = shell.screen.lines().map((text, row) => {
    const isPainted = numbers(cols).some(
      (x) =>
        !buffer.active
          .getLine(row)
          .getCell(x - 1)
          .isBgDefault(),
    );
    return isPainted ? '(fire)' : text.trimEnd();
  });
  // What `stty -g` printed is wrapped anew by a resize.
  return lines.slice(0, lines.findLastIndex(Boolean) + 1).filter((line) => !line.includes(':0:'));
}

async function start(shell, command) {
  const before = (await transcript(shell)).slice(0, -1);
  shell.type(`${command}\r`);
  await shell.moreFrames(12);
  return [...before, `$ ${command}`];
}

async function atPrompt(shell) {
  await until(() => shell.output.endsWith('$ '), 'the prompt');
  return transcript(shell);
}

describe.each(PLACES)('at the %s of the screen', (_, count) => {
  test.each(['fire --inline -d 1s', 'light --inline --torch -d 1s', 'fire -i -d 1s -g sextants'])(
    '%s leaves only the prompt',
    async (args) => {
      const shell = await shellAfter(count);
      const state = await shell.state();
      const before = await start(shell, `f ${args}`);
      const during = await transcript(shell);
      expect(during.slice(0, before.length)).toEqual(before);
      expect(during.slice(before.length)).toContain('(fire)');
      expect(await atPrompt(shell)).toEqual([...before, '$']);
      expect(await shell.state()).toEqual(state);
    },
  );

  describe.each([
    ['fire --inline', [], []],
    ['run -- sh -c "seq 30; exec cat"', numbers(30), ['^C']],
  ])('%s', (args, printed, echoed) => {
    test('through resizes and Ctrl-C', async () => {
      const shell = await shellAfter(count);
      const state = await shell.state();
      const before = await start(shell, `f ${args}`);
      for (const [cols, rows] of [
        [70, 20],
        // This emulator moves its cursor when it reflows lines below it.
        [printed.length > 0 ? 70 : 50, 18],
        [75, 16],
      ]) {
        await shell.moreFrames(1);
        shell.resize(cols, rows);
        await shell.moreFrames(4);
        expect(await transcript(shell)).toContain('(fire)');
      }
      shell.type('\x03');
      // bash ends the line after a command that dies of Ctrl-C.
      expect(await atPrompt(shell)).toEqual([...before, ...printed, echoed[0] ?? '', '$']);
      expect(await shell.status()).toBe(130);
      expect(await shell.state()).toEqual(state);
    });

    test('through Ctrl-Z and fg', async () => {
      const shell = await shellAfter(count);
      const state = await shell.state();
      const before = await start(shell, `f ${args}`);
      shell.type('\x1a');
      const stopped = await atPrompt(shell);
      expect(stopped.slice(0, before.length + printed.length + 1)).toEqual([...before, ...printed, '']);
      expect(stopped.slice(before.length + printed.length + 1).join('')).toMatch(/^\[1\]\+ +Stopped +f [^▀▄]*\$$/);
      expect(await shell.state()).toEqual(state);
      const resumed = await start(shell, 'fg >/dev/null');
      expect(await transcript(shell)).toContain('(fire)');
      shell.type('\x03');
      expect(await atPrompt(shell)).toEqual([...resumed, `${echoed.join('')}$`]);
    });
  });

  test('run passes every line once, with colours and progress bars, and the exit status', async () => {
    const shell = await shellAfter(count);
    writeFileSync(
      join(shell.folder, 'job'),
      String.raw`for n in $(seq 20); do printf '\r\033[K%s%%' $n; sleep 0.03; done; printf '\n\033[31mred\033[0m\n'; seq 600; exit 7`,
    );
    const before = await start(shell, 'f run sh job');
    expect(await atPrompt(shell)).toEqual([...before, '20%', 'red', ...numbers(600), '$']);
    const red = shell.screen.terminal.buffer.active.getLine(before.length + 1);
    expect(red.getCell(0).getFgColor()).toBe(1);
    expect(await shell.status()).toBe(7);
  });
});

test('a timed inline fire catches, burns and dies down', async () => {
  const shell = await shellAfter(1);
  await start(shell, 'f fire --inline -d 2s --seed 1');
  await atPrompt(shell);
  const screen = new Screen(60, 16);
  const lit = [];
  for (const frame of framesOf(shell.output)) {
    await screen.write(frame);
    lit.push(screen.pixels().filter((color) => color >> 16 > 100).length);
  }
  expect(Math.max(...lit)).toBeGreaterThan(200);
  expect(Math.max(lit[0], lit.at(-1))).toBeLessThan(20);
});

test('an inline fire keeps a line that has been begun', async () => {
  const shell = await shellAfter(1);
  const before = await start(shell, 'printf begun; f fire -i -d 1s');
  expect(await atPrompt(shell)).toEqual([...before, 'begun', '$']);
});

describe('run', () => {
  test('gives the command the keyboard and the rows above the fire', async () => {
    const shell = await shellAfter(1);
    const before = await start(shell, `f run bash -c 'stty size; read -p "who? " a; echo hi $a'`);
    shell.type('q p\r');
    expect(await atPrompt(shell)).toEqual([...before, '12 60', 'who? q p', 'hi q p', '$']);
  });

  test('keeps what is typed before the command starts', async () => {
    const shell = await shellAfter(1);
    shell.type(`f run sh -c 'read a; echo "<$a>"'\rahead\r`);
    await until(() => shell.output.includes('<ahead>'));
    expect(await shell.status()).toBe(0);
  });

  test('gives the whole alternate screen to a program that takes it', async () => {
    const shell = await shellAfter(20);
    writeFileSync(
      join(shell.folder, 'job'),
      String.raw`read a; printf '\033[?1049h\033[H'; read a; stty size; read a; printf '\033[?1049l\0337\033[r\0338'; seq 30; read a`,
    );
    const before = await start(shell, 'f run sh job');
    shell.type('\r');
    await until(() => shell.screen.state().screen === 'alternate');
    shell.type('\r');
    await until(() => shell.screen.lines().includes('16 60'));
    expect(await transcript(shell)).not.toContain('(fire)');
    shell.type('\r');
    await shell.moreFrames(3);
    shell.type('\r');
    expect((await atPrompt(shell)).filter(Boolean)).toEqual([...before, ...numbers(30), '$']);
  });

  test('passes on a signal, and stops the command with itself', async () => {
    const shell = await shellAfter(1);
    writeFileSync(join(shell.folder, 'job'), 'echo $$ $PPID > pids; trap "exit 9" TERM; while :; do sleep 0.1; done');
    await start(shell, 'f run sh job');
    const [job, parent] = readFileSync(join(shell.folder, 'pids'), 'utf8').split(' ').map(Number);
    shell.type('\x1a');
    await atPrompt(shell);
    expect(stateOf(job)).toBe('T');
    await start(shell, 'fg');
    process.kill(parent, 'SIGTERM');
    expect(await shell.status()).toBe(9);
  });

  test('into a pipe is just the command', () => {
    const input = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
    expect(fire2d(['run', '--', 'sh', '-c', 'cat; echo oh >&2; exit 3'], { input })).toMatchObject({
      bytes: input,
      errors: 'oh\n',
      status: 3,
    });
    expect(fire2d(['run', 'echo', '$HOME;', '--help']).text).toBe('$HOME; --help\n');
  });

  test('says when there is no such command', async () => {
    expect(fire2d('run -- no-such-thing')).toMatchObject({
      status: 127,
      errors: expect.stringMatching(/^.*no-such-thing.*\n$/),
    });
    expect(fire2d(['run', join(ROOT, 'LICENSE')]).status).toBe(126);
    expect(await (await shellAfter(1)).run('f run no-such-thing; echo $?')).toMatch(/^.*cannot find.*\r\n127$/);
  });
});

describe('--banner', () => {
  const banner = (input, more = '') =>
    fire2d(`fire --banner - --frames 1 --seed 1 --color truecolor ${more}`.trim(), { input });

  test.each(['blocks', 'cells', 'sextants'])(
    'is a cropped motd in %s, whose wide characters line up',
    async (graphics) => {
      const screen = new Screen(40, 12);
      await screen.write(banner('\n  \x1b[32m日本語\x1b[0m|\r\n  abcde\u0301f|\n\n', `-g ${graphics}`).bytes);
      const cells = screen.cells();
      const bars = cells.flatMap(({ glyph }, at) => (glyph === '|' ? [[at % 40, Math.floor(at / 40)]] : []));
      expect(bars).toEqual([
        [8, 4],
        [8, 5],
      ]);
      expect(cells.find(({ glyph }) => glyph === '本').fore).toBe(2);
      expect(cells.find(({ glyph }) => glyph === 'a').fore).toBe(-1);
      expect(cells.slice(3 * 40, 4 * 40).some(({ back }) => back >> 16 > 100)).toBe(true);
      expect(screen.terminal.buffer.active.cursorY).toBe(6);
    },
  );

  test('keeps the colour behind a letter', async () => {
    const screen = new Screen(40, 12);
    await screen.write(banner('\x1b[33;44ma\x1b[48:2::1:2:3mb').bytes);
    expect(screen.cells().filter(({ glyph }) => /[ab]/.test(glyph))).toMatchObject([
      { fore: 3, back: 4 },
      { fore: 3, back: 0x010203 },
    ]);
  });

  test('keeps its letters through an animation', async () => {
    const screen = new Screen(40, 12);
    await screen.write(fire2d('fire -b - -n 20', { input: 'prod-db-01' }).bytes);
    expect(screen.lines()[4].slice(2, 12)).toBe('prod-db-01');
  });

  test('refuses an endless line at once', () => {
    expect(banner('x'.repeat(900_000)).errors).toMatch(/wider than any picture/);
  });

  test('keeps no escape sequence but colour', () => {
    const { text } = banner('a\x1b]0;title\x07b\x1b[2J\x1b[5;38;2;1;2;3mc\x1bPq\x1b\\d\x9b6n\x07\x1bc');
    expect(text).toContain('38;2;1;2;3;');
    expect(text.replace(/\x1b\[[\d;]*m|[ ▀▄\n]/g, '')).toBe('abcd6n');
  });

  test.each(['-f png', '-f gif', '-g kitty', '-W 3'])('refuses %s', (more) => {
    expect(banner('hello', more)).toMatchObject({
      status: 2,
      text: '',
      errors: expect.stringMatching(/^.*banner.*\n$/),
    });
  });
});

test('with no subcommand it burns on a terminal, and helps in a pipe', async () => {
  const shell = await shellAfter(1);
  await start(shell, 'f');
  shell.type('q');
  expect(await shell.status()).toBe(0);
  expect(fire2d([]).text).toContain('Usage:');
});

test.each([
  ['500ms', 15],
  ['3s', 90],
  ['0.1m', 180],
  ['2', 60],
])('--duration %s is %i frames', (time, frames) => {
  expect(framesOf(fire2d(`fire -W 4 -H 2 -d ${time}`).text)).toHaveLength(frames);
});

const EXAMPLES = new Set(
  ['--help', 'fire -h', 'light -h', 'run -h', 'play -h'].flatMap((args) =>
    fire2d(args).text.split('Examples:')[1].trim().split(/\n */),
  ),
);

test.each([...EXAMPLES])('%s runs as written', { timeout: 60_000 }, async (example) => {
  const folder = scratch();
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  writeFileSync(join(folder, 'fire2d'), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
  const shell = await Shell.open(100, 45, { env: { PATH: `${folder}:${ENV.PATH}` } });
  shell.type(`cd ${folder}; ${example}; echo "status=$?"\r`);
  const status = () => /status=(\d+)/.exec(shell.output.slice(-200))?.[1];
  await until(() => status() || shell.frames > 0, example, 50_000);
  if (!status() && !example.includes(' run ')) shell.type('q');
  await until(status);
  expect(status(), shell.output.slice(-500)).toBe('0');
});
