import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from './cli.js';
import { Shell } from './shell.js';

export const numbers = (count) => Array.from({ length: count }, (_, index) => String(index + 1));
export const PLACES = [
  ['top', 2],
  ['bottom', 40],
];

/** A shell with `f` for the command, and `count` lines behind it. */
export async function shellAfter(count) {
  const shell = await Shell.open(60, 16, { env: { LC_ALL: 'C.UTF-8' } });
  writeFileSync(join(shell.folder, 'f'), '#!/bin/sh\nexec "$NODE" "$CLI" "$@"\n', { mode: 0o755 });
  await shell.run(`PATH=.:$PATH; seq ${count}`);
  return shell;
}

/** The scrollback and the screen, with a mark for each line that has a coloured background. */
export async function transcript(shell) {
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

export async function start(shell, command) {
  const before = (await transcript(shell)).slice(0, -1);
  shell.type(`${command}\r`);
  await shell.moreFrames(12);
  return [...before, `$ ${command}`];
}

export async function atPrompt(shell) {
  await until(() => shell.output.endsWith('$ '), 'the prompt');
  return transcript(shell);
}

/** Resizes, Ctrl-C and Ctrl-Z leave only what the command has `printed`, and what the terminal has `echoed`. */
export function testInterruptions(count, args, printed = [], echoed = []) {
  test('through resizes and Ctrl-C', async () => {
    const shell = await shellAfter(count);
    const state = await shell.state();
    const before = await start(shell, `f ${args}`);
    for (const [cols, rows] of [
      [70, 20],
      [50, 18],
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
}
