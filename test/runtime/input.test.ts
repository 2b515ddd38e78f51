import { expect, test } from 'vitest';
import { KeyReader } from '../../src/runtime/terminal/keys.js';
import { Answers } from '../../src/runtime/terminal/questions.js';

function read(pieces) {
  const [inputs, answers] = [[], new Answers()];
  const reader = new KeyReader({
    onInput: (input) => inputs.push(input),
    onAnswer: (answer) => answers.read(answer, { width: 80, height: 25 }),
    escapeTimeout: () => 1000,
  });
  for (const piece of pieces) reader.read(piece);
  return { inputs, capabilities: answers.capabilities };
}

const cursorAt = (...columns) => columns.map((column) => `\x1b[5;${column}R`).join('');

test.each([
  [
    'xterm -ti vt340',
    `${cursorAt(1, 2, 3)}\x1bP1$r0;48:2::1:2:3m\x1b\\\x1b]11;rgb:ffff/8080/0000\x1b\\\x1b[?1;0;1024S` +
      '\x1bP>|XTerm(379)\x1b\\\x1b[?2;0;640;425S\x1b[?63;1;2;4;6c',
    { color: 'truecolor', background: 0xff8000, hasSixel: true, sixelColors: 1024, cell: { width: 8, height: 17 } },
  ],
  ['xterm without UTF-8', `${cursorAt(1, 3, 4)}\x1b[?64;1;2;6;42c`, { garblesBlocks: true, hasSixel: false }],
  ['a terminal with wide blocks', `${cursorAt(1, 2, 4)}\x1b[?62c`, { garblesBlocks: true }],
  [
    'kitty',
    `${cursorAt(7, 8, 9)}\x1bP1$r48:2:1:2:3m\x1b\\\x1b_Gi=31;OK\x1b\\\x1b[4;900;999t\x1b[6;18;9t\x1b[?62;c`,
    { color: 'truecolor', garblesBlocks: false, hasKitty: true, cell: { width: 9, height: 18 } },
  ],
  ['mlterm', '\x1bP1$r0;48;5;16m\x1b\\\x1b]11;rgb:0/0/f\x07\x1b[?63;4c', { color: '256', background: 0xff }],
])('the answers of %s are understood, whole or a byte at a time, and none is a key', (_, text, capabilities) => {
  expect(read([text])).toMatchObject({ inputs: [], capabilities });
  expect(read(text)).toEqual(read([text]));
});

test('Alt and any key is neither Esc nor that key, and does not swallow the next', () => {
  for (let code = 0; code < 256; code++) {
    if ([0x03, 0x1b, 0x4f].includes(code)) continue;
    const keys = read([`\x1b${String.fromCharCode(code)}`, 'q']).inputs.map(({ key }) => key);
    expect(keys).toEqual([`\x1b${String.fromCharCode(code)}`, 'q']);
  }
});

test('an old-style mouse report is the mouse, at every column', () => {
  for (let x = 0; x < 223; x++) {
    expect(read(`\x1b[M ${String.fromCharCode(33 + x)}q`).inputs).toEqual([{ kind: 'click', x, y: 80 }]);
  }
});

test.each(['\x1b[<35;1', '\x1bP1$r', '\x1b]11;rgb'])('Ctrl-C is heard after a broken-off %j', (start) => {
  expect(read([start, '\x03']).inputs.at(-1)).toEqual({ kind: 'key', key: 'ctrl-c' });
});
