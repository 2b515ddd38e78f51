import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { until } from '../support/cli.js';
import { clockOf } from '../support/clock.js';
import { Shell, stateOf } from '../support/shell.js';

async function withRubble() {
  const [shell, random] = [await Shell.open(120, 40), new Random(1)];
  const row = () => Array.from({ length: 400 }, () => (random.next() < 0.1 ? '#' : '.')).join('');
  writeFileSync(join(shell.folder, 'rubble.txt'), Array.from({ length: 400 }, row).join('\n'));
  return shell;
}

test('an algorithm that would freeze the keys is skipped in the explorer, and refused in a moving picture', async () => {
  const shell = await withRubble();
  await shell.start('light --map rubble.txt --algorithm endpoints --interactive');
  await until(async () => (await shell.topLine()).includes('too slow here: endpoints'));
  shell.type('q');
  expect(await shell.status()).toBe(0);
  expect(await shell.run('"$NODE" "$CLI" light --map rubble.txt --algorithm endpoints --torch')).toContain('too slow');
});

test('q is heard in the middle of a frame that takes minutes', async () => {
  const shell = await withRubble();
  const before = await shell.state();
  shell.type(
    '"$NODE" "$CLI" light --map rubble.txt --rays 1000 --softness 30 --torch $(yes -- --at=200,200 | head -99)\r',
  );
  await until(() => shell.output.includes('\x1b[?1049h'));
  shell.type('q');
  expect([await shell.status(), shell.frames]).toEqual([0, 0]);
  expect(await shell.state()).toEqual(before);
});

test('a timed run ends though it is paused', async () => {
  const shell = await Shell.open();
  const clock = await clockOf(shell);
  await shell.start('fire --duration 600');
  shell.type(' ');
  await until(() => clock.report().read.includes(' '));
  await clock.skip(600_000);
  expect(await shell.status()).toBe(0);
});

test('the keys work after & and fg', async () => {
  const shell = await Shell.open();
  const before = await shell.state();
  shell.type('"$NODE" "$CLI" fire &\r');
  await shell.moreFrames();
  shell.type('fg\r');
  await until(() => shell.screen.state().modes.mouseTrackingMode !== 'none');
  shell.type('q');
  expect(await shell.status()).toBe(0);
  expect(await shell.state()).toEqual(before);
});

test('the keys work after SIGSTOP and fg', async () => {
  const shell = await Shell.open();
  const pid = await shell.start('fire');
  process.kill(pid, 'SIGSTOP');
  await until(() => stateOf(pid) === 'T' && shell.output.includes('Stopped'));
  shell.type('fg\r');
  await shell.moreFrames(3);
  shell.type('q');
  expect(await shell.status()).toBe(0);
});

test('q during a long stall restores the terminal once it moves again', async () => {
  const shell = await Shell.open(200, 50);
  const before = await shell.state();
  const clock = await clockOf(shell);
  await shell.start('fire');
  shell.child.pause();
  await until(() => clock.report().unsent > 0);
  shell.type('q');
  await until(() => clock.report().read.includes('q'));
  await clock.skip(10_000);
  shell.child.resume();
  expect(await shell.status()).toBe(0);
  expect(await shell.state()).toEqual(before);
});
