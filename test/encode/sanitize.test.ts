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
  '\x1b[?2004h',
  '\x1b[1;2;3;4;5T',
  '\x1b[21t',
  '\x1b[3J',
  '\x1b_Ga=T,t=f;L2V0Yy9wYXNzd2Q=\x1b\\',
  '\x1b_Gt=d,t=s;eA==\x1b\\',
  '\x1b_Ga=q,i=1;AAAA\x1b\\',
  '\x1bP+q544e\x1b\\',
  '\x1b]1337;File=name=eA==:eA==\x07',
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
  const text = 'é▀\t\r\n\b\x1b[38;2;1;2;3m\x1b[4;5H\x1b[2C\x1b[2J\x1b[K\x1b[2@\x1b[P\x1b[L\x1b[3S\x1bM\x1b7\x1b8';
  expect(new Sanitizer().clean(text)).toBe(text);
});

test.each([
  ['\x1bP0;1q#1;2;9;9;9!4~-\x1b\\', '\x1bP0;1q#1;2;9;9;9!4~-\x1b\\'],
  ['\x1b_Ga=T,f=24,i=1,q=0;AAAA\x1b\\', '\x1b_Ga=T,f=24,i=1,q=2;AAAA\x1b\\'],
  ['\x1b[?1000;25l', '\x1b[?25l'],
])('passes %j as %j, a character at a time too', (text, passed) => {
  const sanitizer = new Sanitizer();
  expect([sanitizer.clean(text), Array.from(text, (piece) => sanitizer.clean(piece)).join('')]).toEqual([
    passed,
    passed,
  ]);
});

const SETTINGS = '[?1049h [?25l [?7l [?6h [4h [2;4r (0 [1;31m [?2026h c [r 7 8'.split(' ').map((end) => `\x1b${end}`);

test('no splicing of sequences makes a terminal answer, ring, take a title or keep a setting', async () => {
  const scrap = fc
    .tuple(fc.constantFrom(...HARMFUL, ...SETTINGS), fc.nat(6), fc.nat(12))
    .map(([sequence, from, length]) => sequence.slice(from % 3 ? 0 : from, from + length));
  const screen = new Screen(20, 5);
  const [before, events] = [screen.state(), []];
  for (const event of ['onData', 'onTitleChange', 'onBell']) screen.terminal[event](() => events.push(event));
  const sanitizer = new Sanitizer();
  await screen.write(
    fc
      .sample(scrap, { seed: 1, numRuns: 20_000 })
      .map((piece) => sanitizer.clean(piece))
      .join('') + sanitizer.undo(),
  );
  expect(events).toEqual([]);
  expect(screen.state()).toEqual(before);
});
