import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { fire2d, until } from '../support/cli.js';
import { decodePng, kittyImages, sixelImages } from '../support/images.js';
import { framesOf } from '../support/screen.js';
import { Shell } from '../support/shell.js';

const FIRE2D = '"$NODE" "$CLI"';
const PLAIN_XTERM = { TERM: 'xterm', COLORTERM: '' };

/** The emulator cannot say these of itself, so they go before its last answer. */
const saying = (more) => (text) => (text.endsWith('c') ? more + text : text);
const withTruecolor = saying('\x1bP1$r0;48:2::1:2:3m\x1b\\');
const withKitty = saying('\x1b_Gi=31;OK\x1b\\\x1b[6;10;5t');

/** Ways to send answers, each in order. */
function paced(send) {
  let queue = Promise.resolve();
  return (text, type) => (queue = queue.then(() => send(withTruecolor(text), type, text.endsWith('R'))));
}
const TERMINALS = {
  'at once': () => paced((text, type) => type(text)),
  late: () => paced((text, type, isEarly) => sleep(isEarly ? 120 : 0).then(() => type(text))),
  'in pieces': () =>
    paced(async (text, type) => {
      for (const piece of text.split(/(?<=[\x1b;])/)) {
        await sleep(piece.endsWith('\x1b') ? 1 : 15).then(() => type(piece));
      }
    }),
  never: () => () => {},
};

describe.each(Object.keys(TERMINALS))('on a terminal that answers %s', (name) => {
  const open = () => Shell.open(60, 16, { answer: TERMINALS[name](), env: PLAIN_XTERM });

  test('the fire gets the colours that it has, and no answer is a key', async () => {
    const shell = await open();
    const before = await shell.state();
    await shell.start('fire --screensaver');
    const isTruecolor = () => framesOf(shell.output).at(-1)?.includes('8;2;') ?? false;
    await (name === 'never' ? shell.moreFrames(5) : until(isTruecolor));
    await shell.moreFrames(5);
    expect(isTruecolor()).toBe(name !== 'never');
    shell.type('q');
    expect(await shell.status()).toBe(0);
    expect(await shell.state()).toEqual(before);
  });

  test.each(['blocks', 'auto'])(
    'a still in %s leaves no mark of a question, and no answer for the shell',
    async (graphics) => {
      const shell = await open();
      await shell.run(`clear; printf 'kept'; ${FIRE2D} light --width 8 --height 1 -g ${graphics}`);
      // An answer that reached the shell would spoil this command.
      await shell.run('true');
      expect(shell.screen.lines().join('\n').trimEnd()).toMatch(
        /^kept *\n[ ▀▄░▒▓]{8}\n<done>\n\$ true; .*\n<done>\n\$$/,
      );
    },
  );
});

test('where blocks come out two cells wide, a live picture is made of spaces', async () => {
  const answer = (text, send) => send(text.replace(/;(\d+)R/, (_, column) => `;${2 * column}R`));
  const shell = await Shell.open(60, 16, { answer });
  await shell.start('fire');
  await shell.moreFrames(10);
  await until(() => !/[▀▄]/.test(framesOf(shell.output).slice(-10).join('')));
});

test.each([
  ['LC_ALL=C.UTF-8', true],
  ['LC_ALL=C', true],
  ['LC_ALL=C XTERM_LOCALE=en_US.UTF-8', true],
  ['LC_ALL=C.UTF-8 XTERM_LOCALE=C', false],
  ['LC_ALL=C STY=1.pts', false],
  ['LC_ALL=de_DE.ISO-8859-1', false],
])('a still goes by %s for its blocks', async (variables, hasBlocks) => {
  const shell = await Shell.open();
  expect(/[▀▄]/.test(await shell.run(`env ${variables} ${FIRE2D} light`))).toBe(hasBlocks);
});

test.each([
  ['fire -n 2', {}, []],
  ['fire -n 2', PLAIN_XTERM, ['\x1bP$qm']],
  ['fire -n 2 --color 256', PLAIN_XTERM, []],
  ['fire -n 2 --background transparent', {}, ['\x1b]11;?']],
])('%s with %j asks only what is open, and nothing about pixels', async (command, env, expected) => {
  const shell = await Shell.open(60, 16, { env });
  const output = await shell.run(`${FIRE2D} ${command}`);
  expect(output.match(/\x1b(P\$qm|\]11;\?|_|\[[?>\d;]*[Stq])/g) ?? []).toEqual(expected);
});

test.each([
  ['JediTerm', '\x1b[?6c', ''],
  ['a terminal without sixel', '\x1b[?62;22c', '_qtt'],
  ['a terminal with sixel', '\x1b[?62;4c', '_qSStt'],
])('%s is asked about pixels only what it can take', async (_, attributes, expected) => {
  const shell = await Shell.open(60, 16, { answer: (text, send) => send(text.endsWith('c') ? attributes : text) });
  const output = await shell.run(`${FIRE2D} light -g auto`);
  const questions = output.match(/\x1b(_|\[[?>\d;]*[Stq])/g) ?? [];
  expect(questions.map((question) => question.at(-1)).join('')).toBe(expected);
});

test('g asks about pixels, and reaches them', async () => {
  const answer = (text, send) => send(shell.output.includes('a=q') ? withKitty(text) : text);
  const shell = await Shell.open(60, 16, { answer });
  await shell.start('fire -g quadrants');
  expect(shell.output).not.toContain('\x1b_');
  shell.type('g');
  await until(() => framesOf(shell.output).at(-1)?.includes('a=T'));
  await shell.settle();
  expect(shell.screen.state().modes.wraparoundMode).toBe(false);
});

test.each(['fire', 'light --torch', 'fire --graphics kitty --duration 1', '--help'])(
  'TERM=dumb gets no escape sequence from %s',
  async (command) => {
    const shell = await Shell.open(60, 16, { env: { TERM: 'dumb' } });
    expect((await shell.run(`${FIRE2D} ${command}`)).length).toBeGreaterThan(300);
    expect(shell.output).not.toContain('\x1b');
  },
);

test('GNU screen gets 256 colours, no string that it would pass on, and a clean screen', async () => {
  const shell = await Shell.open(60, 16, { env: { STY: '1.pts', TERM: 'screen' } });
  const output = await shell.run(`${FIRE2D} fire --frames 3`);
  expect(output).toContain('8;5;');
  expect(output).not.toMatch(/8;2;|\x1b[P\]_]/);
  expect(output.split('\x1b[?2026l').at(-1)).toMatch(/\x1b\[2J.*\x1b\[\?1049l/);
});

test('auto takes kitty where it is confirmed, maps the mouse, and g moves on and removes the images', async () => {
  const shell = await Shell.open(80, 20, { answer: (text, send) => send(withKitty(text)) });
  await shell.start('light --interactive --graphics auto');
  await until(() => kittyImages(shell.output).length > 0);
  expect(kittyImages(shell.output).at(-1)).toMatchObject({ width: 400, height: 190, keys: { c: '80', r: '19' } });
  shell.type('\x1b[<35;61;15M');
  await until(async () => (await shell.topLine()).includes('at 30.3,14.5'));
  shell.type('g');
  await until(async () => (await shell.topLine()).includes('graphics cells'));
  expect(shell.output).toMatch(/\?2026l(\x1b_Ga=d,d=I[^\x1b]*\x1b\\){2}\x1b\[\?2026h[^_]*graphics cells/);
});

test('a sixel picture keeps off the last row, which would scroll, and follows a resize', async () => {
  const answer = (text, send) => send(text.endsWith('c') ? '\x1b[6;10;5t\x1b[?63;4c' : text);
  const shell = await Shell.open(40, 12, { answer, env: { FIRE2D_GRAPHICS: 'auto' } });
  const lastSize = () => sixelImages(framesOf(shell.output).at(-1) ?? '').map(({ width, height }) => [width, height]);
  await shell.start('fire');
  await until(() => lastSize().join() === '200,110');
  shell.resize(30, 8);
  await until(() => lastSize().join() === '150,70');
});

test('a terminal of 9,001 rows burns at its foot', async () => {
  const shell = await Shell.open(40, 9001);
  expect(await shell.run(`${FIRE2D} fire --frames 2`)).toContain('\x1b[9001;1H');
});

describe('into a pipe', () => {
  test('nothing is asked, and auto is blocks', () => {
    const { text } = fire2d('fire --seed 1 --frames 3 --graphics auto');
    expect(text).toBe(fire2d('fire --seed 1 --frames 3').text);
    expect(text).not.toContain('\x1b[c');
  });

  test.each([
    ['kitty', kittyImages],
    ['sixel', sixelImages],
  ])('%s takes --size, and play replays it', (graphics, imagesIn) => {
    const { bytes, text } = fire2d('fire --frames 3 --size 123x45', { env: { FIRE2D_GRAPHICS: graphics } });
    expect(imagesIn(text).map(({ width, height }) => `${width}x${height}`)).toEqual(Array(3).fill('123x45'));
    expect(framesOf(fire2d('play - --speed 100', { input: bytes }).text)).toEqual(framesOf(text));
  });

  test.each(['fire', 'fire --scale 3', 'light'])('%s makes an image of the --size', (command) => {
    expect(decodePng(fire2d(`${command} --size 303x99 --format png`).bytes)).toMatchObject({ width: 303, height: 99 });
  });

  test.each([
    ['fire --size 80x40', {}, '--size is for images'],
    ['fire --size 80 --format png', {}, 'as in 800x400'],
    ['fire --size 80x40 --scale 3 --format png', {}, 'does not divide'],
    ['fire', { FIRE2D_GRAPHICS: 'vga' }, 'FIRE2D_GRAPHICS is "vga": give one of'],
  ])('%s with %j is refused', (command, env, cause) => {
    expect(fire2d(command, { env })).toMatchObject({ status: 2, errors: expect.stringContaining(cause) });
  });

  test('no package is loaded in the way that Node 22.12 warns of', () => {
    const env = { NODE_OPTIONS: '--no-experimental-require-module' };
    for (const command of ['fire --frames 2 --format cast', 'light --format gif', 'play --help']) {
      expect(fire2d(command, { env })).toMatchObject({ status: 0, errors: '' });
    }
  });
});
