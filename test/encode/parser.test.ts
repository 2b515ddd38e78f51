import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EscapeSequenceParser } from '../../src/encode/ansi/parser.js';

const cut = (text, size) => text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];

/** The pieces in order, and the text and the complete sequences among them. */
function parse(parser, chunks) {
  const result = { all: '', text: '', sequences: [], mostPending: 0 };
  const onText = (text) => ((result.all += text), (result.text += text));
  const onSequence = (sequence, isComplete) => (
    (result.all += sequence),
    isComplete && result.sequences.push(sequence)
  );
  for (const chunk of chunks) {
    parser.parse(chunk, onText, onSequence);
    result.mostPending = Math.max(result.mostPending, parser.pending.length);
  }
  result.all += parser.flush();
  return result;
}

const OUTPUT = ['\x1b[m', '\x1b[?25;7h', '\x1b[2 q', '\x1b7', '\x1b(B', '\x1b]0;é\x07', '\x1bPq#1~\n-\x1b\\'];
const SEQUENCES = {
  output: [...OUTPUT, '\x1b]0;\xc3\x9c\x07'],
  outputWithControls: [...OUTPUT, '\x9b6n', '\x9d0;t\x9c', '\x07'],
  input: [
    '\x1b[A',
    '\x1bOA',
    '\x1b[<0;1;2M',
    '\x1b[M \x1b\xff',
    '\x1bx',
    '\x1b ',
    '\x1b_Gi=1;OK\x1b\\',
    '\x1b]11;x\x07',
  ],
};

test.each(Object.keys(SEQUENCES))('%s: finds the sequences that a stream was made of, however it is cut', (grammar) => {
  const pieces = fc.array(fc.constantFrom('text', '[1m', '\r\n', ...SEQUENCES[grammar]));
  const property = fc.property(pieces, fc.integer({ min: 1, max: 20 }), (stream, size) => {
    const isSequence = (piece) => SEQUENCES[grammar].includes(piece);
    expect(parse(new EscapeSequenceParser(grammar), cut(stream.join(''), size))).toMatchObject({
      sequences: stream.filter(isSequence),
      text: stream.filter((piece) => !isSequence(piece)).join(''),
    });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(Object.keys(SEQUENCES))('%s: hands on every character of noise once, in bounded memory', (grammar) => {
  const noise = fc.array(fc.constantFrom(...'\x1b\x1b\x1b[]P_GMO\\1; m\x07\x18\x9b\x9c\x9d', '1'.repeat(300)), {
    size: 'medium',
  });
  const property = fc.property(noise, fc.integer({ min: 1, max: 400 }), (pieces, size) => {
    const parser = new EscapeSequenceParser(grammar, { skip: /\[[\d;]*m/ });
    const { all, mostPending } = parse(parser, cut(pieces.join(''), size));
    expect(all).toBe(pieces.join(''));
    expect(mostPending).toBeLessThanOrEqual(256);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([1, 7, 1000])('a string is whole up to the limit, and never text beyond it, in chunks of %i', (size) => {
  const image = `\x1bPq${'~'.repeat(5000)}\x1b\\`;
  const read = (maxStringLength) =>
    parse(new EscapeSequenceParser('output', { maxStringLength }), cut(`a${image}b`, size));
  expect(read(6000)).toMatchObject({ text: 'ab', sequences: [image] });
  expect(read(2000)).toMatchObject({ text: 'ab', all: `a${image}b` });
  expect(read(2000).mostPending).toBeLessThanOrEqual(2000 + size);
});
