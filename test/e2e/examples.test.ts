import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, until } from '../support/cli.js';
import { Screen, framesOf } from '../support/screen.js';
import { Shell } from '../support/shell.js';

test('examples/burn.js puts a fire on a terminal', async () => {
  const text = execFileSync(process.execPath, ['examples/burn.js'], {
    cwd: ROOT,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  const screen = new Screen(80, 24);
  await screen.write(text);
  expect(framesOf(text)).toHaveLength(60);
  expect(screen.pixels().filter((color) => color >> 16 > 200).length).toBeGreaterThan(300);
});

describe('examples/dungeon.js', () => {
  const ARROWS = { '^': '\x1b[A', v: '\x1b[B', '>': '\x1b[C', '<': '\x1b[D' };

  async function start() {
    const shell = await Shell.open(100, 30);
    shell.type(`"$NODE" ${join(ROOT, 'examples/dungeon.js')}\r`);
    await shell.moreFrames();
    const play = async (keys, status) => {
      shell.type(keys.replace(/./g, (key) => ARROWS[key] ?? key));
      await until(async () => status.test((await shell.topLine()) + shell.output.slice(-60)), String(status));
    };
    return { shell, play };
  }

  test('can be won, with doors, a pick and a snuffed torch', async () => {
    const { shell, play } = await start();
    const shown = () => shell.screen.pixels().filter((color) => color > 0).length;
    await play('', /hidden.*gems 0\/3/);
    const firstRoom = shown();
    await play('>>vvvvvv', /^lit/);
    await until(() => shown() > 1.5 * firstRoom);
    await play('s', /hidden.*torch goes out/);
    await play('<<vvvvvvdvvv>>', /gems 1\/3 {2}picks 3/);
    const [up, right, down] = [...'^>v'].map((arrow) => (count) => arrow.repeat(count));
    const toSecondGem = right(11) + up(2) + right(4) + down(2) + right(11) + up(14);
    await play(`${toSecondGem}v${right(10)}vv><${down(10)}${right(3)}`, /got away/);
    expect(await shell.status()).toBe(0);
    expect(shell.screen.state()).toMatchObject({ screen: 'normal', isCursorHidden: false });
  });

  test('can be lost, by standing in the light before a guard', async () => {
    const { play } = await start();
    await play('vv>>>>>>>^>>>>>>>>vv', /A guard caught you/);
  });
});
