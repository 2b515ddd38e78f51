import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sanitizer } from '../../src/encode/sanitize.js';
import { Screen } from '../support/screen.js';

const HARMFUL = [
  '\x1b]0;title\x07',
  '\x1b]52;c;aGk=\x1b\\',
  '\x9d0;t\x9c',
  '\x1b[6n',
  '\x9b6n',
  '\x1b[c',
  '\x1b[>c',
  '\x1bP$qm\x1b\\',
  '\x1b[?1003h',
  '\x1b[?1049h',
  '\x1b[?25l',
  '\x1b[21t',
  '\x1b[3J',
  '\x1bc',
  '\x1b(0',
  '\x1b[>4;2m',
  '\x05',
  '\x07',
  '\x1bZ',
];

test.each(HARMFUL)('drops %j, wherever it is cut', (sequence) => {
  const text = `a${sequence}\x1b[31mb`;
  for (let cut = 0; cut < text.length; cut++) {
    const sanitizer = new Sanitizer();
    expect(sanitizer.clean(text.slice(0, cut)) + sanitizer.clean(text.slice(cut))).toBe('a\x1b[31mb');
  }
});

test('keeps text, colour, cursor and erase sequences', () => {
  const text = 'é▀\t\r\n\b\x1b[38;2;1;2;3m\x1b[4;5H\x1b[2C\x1b[2J\x1b[K\x1b7\x1b8';
  expect(new Sanitizer().clean(text)).toBe(text);
});

test('no splicing of sequences makes a terminal answer, ring, change a mode or take a title', async () => {
  const scrap = fc
    .tuple(fc.constantFrom(...HARMFUL), fc.nat(6), fc.nat(12))
    .map(([sequence, from, length]) => sequence.slice(from % 3 ? 0 : from, from + length));
  const screen = new Screen(20, 5);
  const [before, events] = [screen.state(), []];
  for (const event of ['onData', 'onTitleChange', 'onBell']) screen.terminal[event](() => events.push(event));
  const sanitizer = new Sanitizer();
  await screen.write(
    fc
      .sample(scrap, { seed: 1, numRuns: 20_000 })
      .map((piece) => sanitizer.clean(piece))
      .join(''),
  );
  expect(events).toEqual([]);
  expect({ ...screen.state(), pen: before.pen }).toEqual(before);
});
