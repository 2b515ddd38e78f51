import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, ENV, fire2d, scratch, until } from '../support/cli.js';
import { Screen, framesOf } from '../support/screen.js';
import { Shell } from '../support/shell.js';
import { shellAfter, start } from '../support/transcript.js';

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

  test.each([1, 2, 3])('has flames above its letters, and none in their holes and gaps (seed %i)', async (seed) => {
    const art = [' _           _ ', '| |__     __| |', "| '_ \\ _ / _` |", '| |_) |_| (_| |', '|_.__/   \\__,_|'];
    const screen = new Screen(19, 12);
    await screen.write(banner(art.join('\n'), `--seed ${seed} --wind 0.4`).bytes);
    const rows = screen.lines().slice(5, 10);
    expect(rows.map((row) => row.slice(2, 17).padEnd(15))).toEqual(art);
    const cells = screen.cells();
    const among = cells.filter((_, at) => at >= 5 * 19 && at < 10 * 19 && at % 19 >= 2 && at % 19 < 17);
    expect(among.filter(({ back, glyph }) => back !== -1 || /[▀▄]/.test(glyph))).toEqual([]);
    expect(cells.slice(4 * 19, 5 * 19).filter(({ back }) => back !== -1).length).toBeGreaterThan(4);
  });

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
  writeFileSync(join(folder, 'fire2d'), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
  const shell = await Shell.open(100, 45, { env: { PATH: `${folder}:${ENV.PATH}` } });
  shell.type(`cd ${folder}; ${example}; echo "status=$?"\r`);
  const status = () => /status=(\d+)/.exec(shell.output.slice(-200))?.[1];
  await until(() => status() || shell.frames > 0, example, 50_000);
  if (!status() && !example.includes(' run ')) shell.type('q');
  await until(status);
  expect(status(), shell.output.slice(-500)).toBe('0');
});
