import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fire2d, has, until } from '../support/cli.js';
import { kittyImages, sixelImages } from '../support/images.js';
import { Shell } from '../support/shell.js';

const FIRE2D = '"$NODE" "$CLI"';
const PLACEHOLDER = '\u{10eeee}';
/** After the last question, since the questions have a block too. */
const hasBlocks = (text) => /[▀▄]/.test(text.split('\x1b[c').at(-1));

/** A shell on a terminal that gives this name, and lists sixel or not. */
async function openAs(name, { hasSixel = false, cols = 60, rows = 16, env = {} } = {}) {
  const answer = (text, send) => send(hasSixel && text === '\x1b[?1;2c' ? '\x1b[?63;4c' : text);
  const shell = await Shell.open(cols, rows, { answer, env: { LC_ALL: 'C.UTF-8', ...env } });
  const { parser } = shell.screen.terminal;
  parser.registerCsiHandler({ prefix: '>', final: 'q' }, () => (shell.type(`\x1bP>|${name}\x1b\\`), true));
  return shell;
}

describe.skipIf(!has('tmux'))('in tmux', () => {
  async function openTmux(outerName, passthrough) {
    const shell = await openAs(outerName);
    const socket = join(shell.folder, 'socket');
    const tmux = (...args) => spawnSync('tmux', ['-u', '-S', socket, ...args], { encoding: 'utf8' }).stdout.trimEnd();
    onTestFinished(() => tmux('kill-server'));
    writeFileSync(join(shell.folder, 'conf'), `set -g allow-passthrough ${passthrough}\nset -g status off\n`);
    shell.type(`tmux -S ${socket} -f conf new-session sh\r`);
    await until(() => tmux('list-clients', '-F', '#{client_termtype}') === outerName);
    let count = 0;
    /** Returns the pane's text. */
    const run = async (command) => {
      const sign = `done${++count}`;
      tmux('send-keys', `${command}; echo ${sign}$?`, 'Enter');
      await until(async () => (await shell.settle(), shell.screen.lines().join().includes(`${sign}0`)), command);
      return tmux('capture-pane', '-p');
    };
    return { shell, tmux, run };
  }

  test.each([
    ['kitty', 'kitty(0.41.1)', 'off', 'allow-passthrough on'],
    ['kitty', 'kitty(0.26.5)', 'on', 'kitty 0.28 or later'],
    ['sixel', 'XTerm(379)', 'on', '3.4 or later'],
    ['auto', 'XTerm(379)', 'off', undefined],
  ])('-g %s in %s with passthrough %s gives blocks, and changes nothing', async (graphics, name, passthrough, why) => {
    const { tmux, run } = await openTmux(name, passthrough);
    const settings = () => tmux('display-message', '-p', '#{pane_title} #{allow-passthrough}');
    const before = settings();
    expect(await run(`${FIRE2D} fire -n 1 --height 6 -g ${graphics}`)).toSatisfy(hasBlocks);
    const notes = tmux('capture-pane', '-pJ').match(/fire2d: .*/g) ?? [];
    expect(notes).toEqual(why ? [expect.stringContaining(why)] : []);
    expect(settings()).toBe(before);
  });

  test.each([
    ['kitty(0.41.1)', 'on'],
    ['XTerm(379)', 'off'],
  ])('a still in %s with passthrough %s asks the server, and not the pane', async (name, passthrough) => {
    const { shell, tmux, run } = await openTmux(name, passthrough);
    const log = join(shell.folder, 'log');
    tmux('pipe-pane', `cat > ${log}`);
    await run(`${FIRE2D} fire -n 1 --height 3 -g auto`);
    await until(() => readFileSync(log, 'latin1').includes('done10'));
    expect(readFileSync(log, 'latin1')).not.toContain('\x1b[c');
  });

  test('each still reaches kitty under its own id, which its placeholders name', async () => {
    const { shell, run } = await openTmux('kitty(0.41.1)', 'on');
    for (const graphics of ['kitty', 'auto']) await run(`${FIRE2D} fire -n 1 --width 20 --height 3 -g ${graphics}`);
    const keys = kittyImages(shell.output).map((image) => image.keys);
    expect(keys).toMatchObject(Array(2).fill({ U: '1', p: '1', c: '20', r: '3' }));
    expect(keys[0].i).not.toBe(keys[1].i);
    const cells = shell.screen.cells().filter(({ glyph }) => glyph.startsWith(PLACEHOLDER));
    expect(cells.map(({ fore }) => fore)).toEqual(keys.flatMap(({ i }) => Array(60).fill(i & 255)));
    const marks = [0, 20, 40].map((at) => [...cells[at].glyph].slice(1, 3).join(''));
    expect(marks).toEqual(['\u0305\u0305', '\u030d\u0305', '\u030e\u0305']);
  });

  test('a live kitty picture follows its pane, and is removed at the end', async () => {
    const { shell, tmux } = await openTmux('kitty(0.41.1)', 'on');
    tmux('send-keys', `${FIRE2D} fire -g kitty --fps 10`, 'Enter');
    await until(() => shell.output.includes('U=1,c=60,r=16'));
    tmux('split-window', '-hd', '-l', '19', 'sh');
    await until(() => shell.output.includes('U=1,c=40,r=16'));
    tmux('send-keys', 'q');
    const [, id] = /a=T,f=100,i=(\d+)/.exec(shell.output);
    await until(() => shell.output.includes(`a=d,d=I,i=${id}`));
    await until(() => !tmux('capture-pane', '-p').includes(PLACEHOLDER));
  });

  test.each([
    ['kitty(0.47.4)', undefined],
    ['kitty(0.48.0)', '1'],
    ['ghostty 1.3.1', undefined],
  ])('in %s each frame replaces one placement, and has N=%s', async (name, transient) => {
    const { shell, tmux } = await openTmux(name, 'on');
    tmux('send-keys', `${FIRE2D} fire -g kitty --fps 10 -W 10 -H 3`, 'Enter');
    await until(() => kittyImages(shell.output).length >= 4);
    const keys = kittyImages(shell.output).map((image) => image.keys);
    expect(keys.map(({ p, N }) => [p, N])).toEqual(keys.map(() => ['1', transient]));
    expect(new Set(keys.map(({ i }) => i)).size).toBe(2);
  });

  test('a recording is the same as outside', async () => {
    const { shell, run } = await openTmux('kitty(0.41.1)', 'on');
    for (const graphics of ['kitty', 'sixel']) {
      const args = `fire -n 2 --seed 1 --width 10 --height 3 -g ${graphics}`;
      await run(`${FIRE2D} ${args} > out`);
      expect(readFileSync(join(shell.folder, 'out'), 'latin1')).toBe(fire2d(args).bytes.toString('latin1'));
    }
  });
});

describe('in a tmux that lists sixel', () => {
  /** Each client is its features and its name. */
  async function openPane(clients, cols = 60) {
    const env = { TERM: 'tmux-256color', TMUX: 'socket,1,0', TMUX_PANE: '%0' };
    const shell = await openAs('tmux 3.5a', { hasSixel: true, cols, env });
    const lines = ['off\t1', ...clients.map((client) => `${client.replace(' ', '\t')}\t1\t8\t18`)];
    writeFileSync(join(shell.folder, 'tmux'), `#!/bin/sh\necho '${lines.join('\n')}'\n`, { mode: 0o755 });
    await shell.run('PATH="$PWD:$PATH"');
    return shell;
  }

  test.each([
    [['RGB,sixel foot'], 126, '', 'sixel'],
    [['RGB foot'], 60, '', 'blocks'],
    [['sixel foot', 'RGB foot'], 60, '', 'blocks'],
    [[], 60, '', 'blocks'],
    [['sixel foot'], 60, '--background transparent', 'blocks'],
    [['sixel XTerm(379)'], 125, '', 'sixel'],
    [['sixel XTerm(379)'], 126, '', 'blocks'],
  ])('clients %j, %i columns and %j give %s', async (clients, cols, args, shown) => {
    const shell = await openPane(clients, cols);
    const printed = await shell.run(`${FIRE2D} fire -n 1 --height 4 -g auto ${args}`);
    expect(sixelImages(printed)).toMatchObject(shown === 'sixel' ? [{ width: 8 * cols, height: 72 }] : []);
    expect(hasBlocks(printed)).toBe(shown === 'blocks');
  });

  test.each([
    [['RGB foot'], 60, '', 'its terminal'],
    [[], 60, '', 'out of reach'],
    [['sixel foot'], 60, '--background transparent', 'opaque'],
    [['sixel XTerm(379)'], 126, '', '1000 pixels'],
  ])('with clients %j, %i columns and %j, -g sixel says %j', async (clients, cols, args, why) => {
    const shell = await openPane(clients, cols);
    const printed = await shell.run(`${FIRE2D} fire -n 1 --height 4 -g sixel ${args}`);
    expect(printed.match(/fire2d: .*/g)).toEqual([expect.stringContaining(why)]);
  });

  test('a narrow live picture starts in the first column, which a pane cannot lose', async () => {
    const shell = await openPane(['sixel foot']);
    await shell.start('fire -g sixel --width 10 --fps 5');
    await shell.moreFrames();
    expect(/;(\d+)H\x1bP0;1;0q/.exec(shell.output)[1]).toBe('1');
    shell.type('q');
    expect(await shell.status()).toBe(0);
  });
});

test.each([
  ['kitty(0.26.5)', undefined],
  ['kitty(0.47.4)', undefined],
  ['kitty(0.48.0)', '1'],
  ['kitty(0.100.2)', '1'],
  ['kitty(1.0.0)', '1'],
  ['WezTerm 20240203', undefined],
])('%s gets N=%s with each image and patch of a live picture', async (name, transient) => {
  const shell = await openAs(name, { env: { TERM: 'xterm-kitty' } });
  await shell.start('fire --scene fireplace -g kitty --tolerance 0 -W 20 -H 6');
  // The first frames may come before the terminal's name.
  const lastKeys = () => kittyImages(shell.output).map((image) => image.keys);
  const actions = name.startsWith('kitty') ? ['T', 'f'] : ['T'];
  await until(() => actions.every((action) => lastKeys().some(({ a, N }) => a === action && N === transient)));
  await shell.moreFrames(5);
  expect(lastKeys().at(-1).N).toBe(transient);
});

describe('a named display that is not used', () => {
  const IN_SCREEN = { env: { STY: '1.pts', TERM: 'screen' } };

  test.each([
    ['', 'q', 0],
    ['', '\x03', 130],
    ['--inline', 'q', 0],
  ])('is explained on the screen that fire %s leaves after %j', async (args, key, status) => {
    const shell = await Shell.open(80, 16, IN_SCREEN);
    await shell.start(`fire -g kitty ${args}`);
    shell.type(key);
    expect(await shell.status()).toBe(status);
    expect(
      shell.screen
        .lines()
        .filter((line) => line.includes('fire2d:'))
        .map((line) => line.trimEnd()),
    ).toEqual(['fire2d: kitty was not used: GNU screen cannot show images']);
  });

  test.each([
    ['TERM=dumb', '-g sextants', 'TERM is dumb'],
    ['NO_COLOR=1', '-g sextants', 'colour is off'],
    ['TMUX=elsewhere TMUX_PANE= FIRE2D_GRAPHICS=kitty', '', 'out of reach'],
    ['NO_COLOR=1', '-g blocks', undefined],
    ['STY=1.pts TERM=screen', '-g auto', undefined],
    ['STY=1.pts TERM=screen', '-g cells', undefined],
  ])('with %s and %j says %j', async (variables, args, why) => {
    const printed = await (await Shell.open()).run(`${variables} ${FIRE2D} fire -n 1 -H 2 ${args}`);
    expect(printed.match(/fire2d: .*/g) ?? []).toEqual(why ? [expect.stringContaining(why)] : []);
  });

  test('is explained outside the recording', () => {
    const { text, errors } = fire2d('fire --banner - -n 2 --seed 1', {
      input: 'hi',
      env: { FIRE2D_GRAPHICS: 'sixel' },
    });
    expect(errors).toMatch(/^fire2d: sixel was not used: .*--mask.*\n$/);
    expect(text).toBe(fire2d('fire --banner - -n 2 --seed 1', { input: 'hi' }).text);
  });
});

describe('sixel in xterm', () => {
  /** As xterm 379 does, it tells its window only up to 1000 pixels a side, and cuts images off there. */
  async function openXterm(cols, rows, cell) {
    const shell = await openAs('XTerm(379)', { hasSixel: true, cols, rows });
    const { terminal } = shell.screen;
    const painted = new Set();
    terminal.parser.registerCsiHandler({ prefix: '?', final: 'S' }, ([item]) => {
      const [width, height] = [terminal.cols * cell.width, terminal.rows * cell.height];
      if (item === 2) shell.type(`\x1b[?2;0;${Math.min(1000, width)};${Math.min(1000, height)}S`);
      return true;
    });
    terminal.parser.registerDcsHandler({ final: 'q' }, (data) => {
      const [width, height] = /"1;1;(\d+);(\d+)/
        .exec(data)
        .slice(1)
        .map((side) => Math.min(1000, side));
      const [across, down] = [Math.ceil(width / cell.width), Math.ceil(height / cell.height)];
      const { buffer } = terminal._core;
      for (let at = 0; at < across * down && data.includes('#'); at++) {
        painted.add((buffer.ybase + buffer.y + Math.floor(at / across)) * terminal.cols + buffer.x + (at % across));
      }
      buffer.x += across;
      buffer.y += down - 1;
      return true;
    });
    return { shell, painted };
  }

  test.each([
    [80, 24, { width: 6, height: 13 }],
    [165, 62, { width: 8, height: 17 }],
    [125, 20, { width: 11, height: 23 }],
    [60, 30, { width: 19, height: 41 }],
  ])('a still fills %i by %i cells of %j', async (cols, rows, cell) => {
    const { shell, painted } = await openXterm(cols, rows, cell);
    await shell.run(`${FIRE2D} fire -n 1 -g sixel`);
    expect(painted.size).toBe(cols * (rows - 1));
    expect(Math.max(...painted) - Math.min(...painted) + 1).toBe(painted.size);
  });

  test('a live picture fills the window again after a resize', async () => {
    const { shell, painted } = await openXterm(80, 12, { width: 8, height: 17 });
    await shell.start('fire -g sixel --fps 5');
    await until(() => painted.size === 80 * 11);
    shell.resize(165, 20);
    await until(() => painted.size === 165 * 19);
    shell.type('q');
    expect(await shell.status()).toBe(0);
  });
});
