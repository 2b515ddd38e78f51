import { EscapeSequenceParser } from '../../encode/ansi/parser.js';

/** Colours, character sets and erasures, which must follow the character again when it is printed again. */
const REPEATED = /^\x1b(?:\[(?:[\d;:]*[mK]|[012]?J)|[()][0AB])$/;
/** Modes, the cursor's shape, titles, links and the removal of an image, which outlast a restored cursor. */
const LASTING = /^\x1b(?:\[[\d;?]*(?:[hl]| q|3J)$|\]|_Ga=d)/;
/** More bytes than any grapheme cluster in use has. */
const LONGEST_CLUSTER = 64;

/**
 * Where the last character of a line of UTF-8, read as Latin-1, starts, and the text that prints it again. `at` is
 * undefined if the line only adds to an earlier character. Returns undefined if what follows cannot be repeated.
 */
export function lastCharacterIn(line: string): { at?: number; text: string } | undefined {
  let last: { at?: number; text: string } | undefined = { text: '' };
  let end = 0;
  const onText = (text: string) => {
    end += text.length;
    const cluster = lastCluster(text);
    if (/[\0-\x1f\x7f]/.test(cluster)) last = undefined;
    else if (!/^[\p{M}\p{DI}]/u.test(cluster)) {
      const length = Buffer.byteLength(cluster);
      last = cluster.includes('\ufffd') ? undefined : { at: end - length, text: text.slice(-length) };
    } else if (last) last.text += text;
  };
  new EscapeSequenceParser('output').parse(line, onText, (sequence) => {
    end += sequence.length;
    // Erasing below would take the picture too, so only the row is erased again.
    if (last && REPEATED.test(sequence)) last.text += sequence.replace('J', 'K');
    else if (!LASTING.test(sequence)) last = undefined;
  });
  return last;
}

let segmenter: Intl.Segmenter | undefined;

function lastCluster(text: string): string {
  if (text.at(-1)! < '\x80') return text.at(-1)!;
  const decoded = Buffer.from(text.slice(-LONGEST_CLUSTER), 'latin1').toString();
  return (segmenter ??= new Intl.Segmenter()).segment(decoded).containing(decoded.length - 1)!.segment;
}
