import { EscapeSequenceParser } from '../../encode/ansi/parser.js';

/** Colours, character sets and erasures, which must be resent after the character when it is reprinted. */
const REPEATED = /^\x1b(?:\[(?:[\d;:]*[mK]|[012]?J)|[()][0AB])$/;
/** Modes, cursor shape, titles, links and image removal, which restoring the cursor does not undo. */
const PERSISTENT = /^\x1b(?:\[[\d;?]*(?:[hl]| q|3J)$|\]|_Ga=d)/;
/** More bytes than any grapheme cluster in use has. */
const MAX_CLUSTER_BYTES = 64;

/**
 * Finds the last character of a line of UTF-8 decoded as Latin-1. `at` is its offset, and `text` reprints it. `at` is
 * undefined if the line only extends an earlier character, as a combining mark does. Returns undefined if the character
 * is followed by output that cannot be repeated.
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
    // Erase in Display would remove the picture too, so it is repeated as Erase in Line.
    if (last && REPEATED.test(sequence)) last.text += sequence.replace('J', 'K');
    else if (!PERSISTENT.test(sequence)) last = undefined;
  });
  return last;
}

let segmenter: Intl.Segmenter | undefined;

function lastCluster(text: string): string {
  if (text.at(-1)! < '\x80') return text.at(-1)!;
  const decoded = Buffer.from(text.slice(-MAX_CLUSTER_BYTES), 'latin1').toString();
  return (segmenter ??= new Intl.Segmenter()).segment(decoded).containing(decoded.length - 1)!.segment;
}
