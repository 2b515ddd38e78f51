import { describe, expect, test } from 'vitest';
import { until } from '../support/cli.js';
import { clockOf } from '../support/clock.js';
import { kittyImages } from '../support/images.js';
import { Shell } from '../support/shell.js';

const FIRE2D = '"$NODE" "$CLI"';
const QUESTION = /\x1b\[(c|6n)/;
const TERMINALS = { answers: (text, send) => send(text), 'never answers': () => {} };

/** The environment leaves everything open. */
const open = (answer) => Shell.open(60, 24, { answer, env: { TERM: 'xterm', COLORTERM: '', LC_ALL: 'C' } });

async function linesOf(shell) {
  await shell.settle();
  return shell.screen.lines().map((line) => line.trimEnd());
}

describe.each(Object.keys(TERMINALS))('on a terminal that %s', (name) => {
  test.each(['light', 'fire -n 1', 'fire -i -d 0.3', 'light -i --torch -n 9'])(
    '%s asks nothing, and leaves whole and half lines to the shell',
    async (args) => {
      const shell = await open(TERMINALS[name]);
      const before = await shell.state();
      shell.type(`${FIRE2D} ${args}; echo over$?\rA=q\rA="$A p"\recho "<$A`);
      await until(() => shell.output.includes('over0'));
      shell.type('>"\r');
      await until(() => shell.output.endsWith('<q p>\r\n$ '));
      expect(shell.output).not.toMatch(QUESTION);
      expect(await shell.state()).toEqual(before);
    },
  );
});

test.each([
  ['a whole line', 'A=kept\r', 'echo "<$A>"\r'],
  ['half a line', 'echo "<ke', 'pt>"\r'],
])('a still that wants pixels does not ask while %s is waiting', async (_, ahead, rest) => {
  const shell = await open();
  shell.type(`${FIRE2D} light -g auto; echo over$?\r${ahead}`);
  await until(() => shell.output.includes('over0'));
  shell.type(rest);
  await until(() => shell.output.includes('<kept>'));
  expect(shell.output).not.toMatch(QUESTION);
});

test.each([
  ['TERM=xterm-kitty', '-g auto', 1],
  ['TERM=xterm', '-g kitty', 1],
  ['TERM=linux', '-g auto', 0],
  ['TERM_PROGRAM=Apple_Terminal', '-g auto', 0],
  ['TERMINAL_EMULATOR=JetBrains-JediTerm', '-g auto', 0],
  ['NO_COLOR=1', '-g auto', 0],
  ['TERM=tmux-256color', '-g kitty', 0],
  ['TERM=screen STY=1.pts', '-g auto', 0],
  ['TERM=screen STY=1.pts', '-g kitty', 0],
])('with %s, a still with %s asks nothing, and has %i images', async (variables, args, images) => {
  const output = await (await open()).run(`${variables} ${FIRE2D} light ${args}`);
  expect(kittyImages(output)).toHaveLength(images);
  expect(output.length).toBeGreaterThan(300);
  expect(output).not.toMatch(QUESTION);
});

test('a terminal that is asked and never answers gives the prompt back soon', async () => {
  const shell = await open(TERMINALS['never answers']);
  const clock = await clockOf(shell);
  expect(await shell.run(`${FIRE2D} light -H 2 -g auto`)).toMatch(QUESTION);
  expect(clock.report().waited).toBeGreaterThan(0);
  expect(clock.report().waited).toBeLessThan(1200);
});

test('the echo of half a line does not shift the first row of a still', async () => {
  const shell = await open();
  shell.type(`${FIRE2D} light -W 60 -H 3 --color none; echo over$?\rhalf`);
  await until(() => shell.output.includes('over0'));
  const lines = await linesOf(shell);
  expect(lines.slice(1, lines.indexOf('over0')).filter(Boolean)).toHaveLength(4);
  expect(lines[1]).toBe('half');
});

describe('during a timed inline fire', () => {
  async function burning() {
    const shell = await open();
    const before = await shell.state();
    const clock = await clockOf(shell);
    await shell.run('clear');
    shell.type(`${FIRE2D} fire -i -d 600\r`);
    await shell.moreFrames();
    return { shell, before, clock };
  }

  test('keys are not echoed, and reach the shell in order', async () => {
    const { shell, before, clock } = await burning();
    for (const keys of ['A=q\r', 'A="$A gpx\x7f"\r', 'echo "<$A']) {
      shell.type(keys);
      await shell.moreFrames(1);
    }
    await clock.skip(600_000);
    await until(() => shell.output.endsWith('$ $ $ '));
    shell.type('>"\r');
    await until(() => shell.output.endsWith('<q gp>\r\n$ '));
    expect((await linesOf(shell)).filter(Boolean).slice(1)).toEqual([
      `$ ${FIRE2D} fire -i -d 600`,
      '$ $ $ >"',
      '<q gp>',
      '$',
    ]);
    expect(await shell.state()).toEqual(before);
  });

  test('Ctrl-C restores the terminal, and calls off what was typed ahead', async () => {
    const { shell, before } = await burning();
    shell.type('A=ran\rhalf\x03');
    expect(await shell.status()).toBe(130);
    expect(await shell.run('echo "<$A>"')).toBe('<>');
    expect(shell.screen.lines().join('')).not.toMatch(/[▀▄]/);
    expect(await shell.state()).toEqual(before);
  });

  test('Ctrl-Z restores the terminal, and fg takes the echo away again', async () => {
    const { shell, before } = await burning();
    shell.type('\x1a');
    expect(await shell.status()).toBe(148);
    expect(shell.screen.lines().join('')).not.toMatch(/[▀▄]/);
    expect(await shell.state()).toEqual(before);
    shell.type('fg\r');
    await shell.moreFrames();
    shell.type('unseen');
    await shell.moreFrames();
    shell.type('\x03');
    expect(await shell.status()).toBe(130);
    expect(shell.output).not.toContain('unseen');
    expect(await shell.state()).toEqual(before);
  });
});

test('--screensaver takes the keys even when it is timed and inline', async () => {
  const shell = await open();
  await shell.start('fire -i -d 60 --screensaver');
  shell.type('x');
  expect(await shell.status()).toBe(0);
});
