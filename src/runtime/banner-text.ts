import stringWidth from 'string-width';
import { InputError } from '../core/errors.js';
import { pack, type Letter, type LetterColor } from '../core/raster/index.js';
import { EscapeSequenceParser } from '../encode/ansi/parser.js';
import type { Banner } from '../scenes/banner.js';

const MAX_CHARACTERS = 1_000_000;
/** Grapheme segmentation takes quadratic time in the length of a run of text. */
const MAX_RUN_LENGTH = 10_000;
const TAB = 8;

type Pen = Pick<Letter, 'fore' | 'back'>;

/** Reads text as a terminal would show it. Of its escape sequences, only colour is kept. */
export function parseBanner(text: string): Banner {
  if (text.length > MAX_CHARACTERS) throw new InputError('a banner has at most a million characters; shorten it');
  const segmenter = new Intl.Segmenter();
  const parser = new EscapeSequenceParser('output');
  let pen: Pen = {};
  const rows = text.split(/\r\n?|\n/).map((line) => {
    const row: Letter[] = [];
    let column = 0;
    const print = (run: string, tabs: number) => {
      if (tabs > 0) column += TAB - (column % TAB);
      if (run.length > MAX_RUN_LENGTH) throw new InputError('a line of the banner is wider than any picture; break it');
      if (run === '') return;
      for (const { segment } of segmenter.segment(run.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ''))) {
        const width = stringWidth(segment);
        if (width > 0 && (segment.trim() || pen.back)) row.push({ text: segment, column, width, ...pen });
        column += width;
      }
    };
    const applySequence = (sequence: string) => {
      const [, parameters, command] = /^\x1b\[([\d;:]*)([mC])$/.exec(sequence) ?? [];
      if (command === 'm') pen = withColors(pen, parameters);
      // ANSI art writes a run of spaces as a move to the right.
      if (command === 'C') column += Number(parameters) || 1;
    };
    parser.parse(line, (runs) => runs.split('\t').forEach(print), applySequence);
    // An unterminated sequence ends with its line.
    parser.flush();
    return row;
  });
  return trimmed(rows);
}

function trimmed(all: Letter[][]): Banner {
  const isWritten = (row: Letter[]) => row.length > 0;
  if (!all.some(isWritten)) throw new InputError('the banner is empty; give it some text');
  const rows = all.slice(all.findIndex(isWritten), all.findLastIndex(isWritten) + 1);
  const left = rows.reduce((min, row) => Math.min(min, row.at(0)?.column ?? Infinity), Infinity);
  const letters = rows.flat();
  for (const letter of letters) letter.column -= left;
  return {
    rows,
    width: letters.reduce((max, { column, width }) => Math.max(max, column + width), 0),
    height: rows.length,
  };
}

function withColors(pen: Pen, parameters: string): Pen {
  const codes = parameters.split(';');
  while (codes.length > 0) {
    const [code, ...parts] = codes.shift()!.split(':').map(Number);
    const layer = (code >= 40 && code < 50) || code >= 100 ? 'back' : 'fore';
    if (code === 0) pen = {};
    else if (code === 39 || code === 49) pen = { ...pen, [layer]: undefined };
    else if (/^(3|4|9|10)[0-7]$/.test(String(code))) {
      pen = { ...pen, [layer]: { index: (code % 10) + (code < 90 ? 0 : 8) } };
    } else if (code === 38 || code === 48 || code === 58) {
      const color = extendedColor(parts.length > 0 ? parts : codes.splice(0, codes[0] === '2' ? 4 : 2).map(Number));
      if (code !== 58) pen = { ...pen, [layer]: color };
    }
  }
  return pen;
}

function extendedColor([kind, ...values]: number[]): LetterColor {
  const [red, green, blue] = values.slice(-3).map((value) => value & 255);
  return kind === 2 ? { rgb: pack(red, green, blue) } : { index: values[0] & 255 };
}
