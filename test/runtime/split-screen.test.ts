import fc from 'fast-check';
import { expect, test } from 'vitest';
import { columnsOf } from '../../src/runtime/run/columns.js';
import { SplitScreen } from '../../src/runtime/run/split-screen.js';
import { ActivityMeter } from '../../src/scenes/envelope.js';
import { until } from '../support/cli.js';
import { Screen } from '../support/screen.js';

const PIECES = [
  'text ',
  'é日本😀',
  '\r\n',
  '\x1b[31m',
  '\x1b[0m',
  '\r\x1b[K',
  '\x1b]0;a title\x07',
  '\x1b7\x1b[1;1Hup\x1b8',
  '\x1b7\x1b[r\x1b8',
];

test('a split screen shows what a shorter terminal would, however pictures cut into the output', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...PIECES), { minLength: 20, maxLength: 60 }),
    fc.integer({ min: 1, max: 5 }),
    async (pieces, size) => {
      const output = Buffer.from(pieces.join(''));
      const [plain, shown, split] = [
        new Screen(400, 5),
        new Screen(400, 7),
        new SplitScreen({ width: 400, height: 7 }, 2),
      ];
      const sent = [Buffer.from(split.open())];
      for (let at = 0; at < output.length; at += size) {
        sent.push(split.relay(output.subarray(at, at + size)), Buffer.from(split.paint(['\x1b[41mfire', 'fire'])));
      }
      await shown.write(Buffer.concat([...sent, Buffer.from(split.close())]));
      await plain.write(output);
      expect(shown.lines()).toEqual([...plain.lines(), '', '']);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('pictures wait while the command may want its saved cursor, until a line after it has restored it', () => {
  const split = new SplitScreen({ width: 10, height: 8 }, 2);
  split.open();
  const paintsAfter = (output) => (split.relay(Buffer.from(output)), split.paint(['fire']) !== '');
  const outputs = ['\x1b7a\r\n', '\x1b8b', '\r\n', '\x1b7c\x1b8\r\n'];
  expect(outputs.map(paintsAfter)).toEqual([false, false, true, true]);
});

test.each(['.', '·'])('a row of %s loses none at the right edge', async (dot) => {
  await until(() => columnsOf(Buffer.from(dot).toString('latin1')) === 1);
  const [shown, split] = [new Screen(10, 8), new SplitScreen({ width: 10, height: 8 }, 2)];
  await shown.write(split.open());
  for (let count = 0; count < 25; count++) {
    await shown.write(Buffer.concat([split.relay(Buffer.from(dot)), Buffer.from(split.paint(['', 'fire']), 'latin1')]));
  }
  expect(shown.lines().filter(Boolean)).toEqual([dot.repeat(10), dot.repeat(10), dot.repeat(5), 'fire']);
});

test.each([
  ['a row of digits', '0123456789'],
  ['a progress bar', '\r[##      ]\r\x1b[32m[####    ]\x1b[0m'],
  ['a bar of blocks', '\r50% ██████\x1b[?25l'],
  ['wide characters', '日本語日本'],
  ['an accent of its own', '123456789e\u0301'],
  ["top's last row", '\x1b[H\x1b[7m  PID USER\x1b(B\x1b[m\x1b[39;49m\x1b[K'],
  ['a row that is erased below', '0123456789\x1b[J'],
  ['text after a move', 'ab\x1b[7G\x1b[31mcdef\x1b[34m'],
  ['text after a tab', 'a\tbc'],
  ['a row with autowrap off', '\x1b[?7l0123456789'],
])('pictures go on while %s ends in the last column, and change nothing of the output', async (_, output) => {
  await until(() => columnsOf('\xc2\xb7') === 1);
  for (const size of [1, 3, 100]) {
    const [plain, shown, split] = [new Screen(10, 6), new Screen(10, 8), new SplitScreen({ width: 10, height: 8 }, 2)];
    const bytes = Buffer.from(output);
    const sent = [Buffer.from(split.open())];
    const paint = (text) => sent.push(Buffer.from(split.paint(['', `\x1b[41m${text}`]), 'latin1'));
    for (let at = 0; at < bytes.length; at += size) {
      sent.push(split.relay(bytes.subarray(at, at + size)));
      paint('old');
    }
    paint('one');
    paint('two');
    await shown.write(Buffer.concat([...sent, split.relay(Buffer.from('next'))]));
    await plain.write(`${output}next`);
    expect(shown.cells(6)).toEqual(plain.cells(6));
    expect(shown.lines()[7]).toBe('two');
  }
});

test('the fire under a command flares with its output, and sinks again', () => {
  const { feed, envelope } = new ActivityMeter();
  const low = envelope(0);
  feed(2000);
  expect(envelope(1)).toBeGreaterThan(2 * low);
  expect(Array.from({ length: 90 }, envelope).at(-1)).toBeCloseTo(low, 1);
});

test('a long image passes as it comes, and no picture cuts into it', () => {
  const split = new SplitScreen({ width: 10, height: 8 }, 2);
  split.open();
  const chunks = [`\x1bPq${'~'.repeat(500)}`, '~'.repeat(500), '~\x1b\\\r\n'];
  const seen = chunks.map((chunk) => [split.relay(Buffer.from(chunk)).toString(), split.paint(['fire']) !== '']);
  expect(seen).toEqual(chunks.map((chunk, index) => [chunk, index === 2]));
});

test('no picture comes between the chunks of a kitty image', () => {
  const split = new SplitScreen({ width: 10, height: 8 }, 2);
  split.open();
  const chunks = ['a=T,f=100,m=1', 'm=1', 'm=0'].map((keys) => `\x1b_G${keys};${'A'.repeat(4096)}\x1b\\`);
  const paintsAfter = (chunk) => (split.relay(Buffer.from(chunk)), split.paint(['fire']) !== '');
  expect(chunks.map(paintsAfter)).toEqual([false, false, true]);
});
