import { clamp } from '../../core/math.js';
import { EscapeSequenceParser } from '../../encode/ansi/parser.js';

/** Measuring stops in a line of more bytes than this. */
const LONGEST_LINE = 1 << 16;
const TAB = 8;

let stringWidth: ((text: string) => number) | undefined;

/**
 * The width of UTF-8 text that was read as Latin-1. The tables for text beyond ASCII are slow to load, so the first such
 * text starts loading them, and the width is undefined until that is done.
 */
export function columnsOf(text: string): number | undefined {
  if (!/[\x80-\xff]/.test(text)) return text.replace(/[^ -~]/g, '').length;
  if (!stringWidth) void import('string-width').then((loaded) => (stringWidth = loaded.default));
  return stringWidth?.(Buffer.from(text, 'latin1').toString());
}

/** Follows the cursor along one line of output, to tell when it has filled the last column and is about to wrap. */
export class LineCursor {
  private readonly parser = new EscapeSequenceParser('output');
  private unmeasured = '';
  private length = 0;
  /** It goes on counting where the line wraps, so that it stays right when a resize reflows the line. */
  private column = 0;
  private savedColumn = 0;
  private isAfterText = false;

  add(output: string): void {
    this.length += output.length;
    if (this.length < LONGEST_LINE) this.unmeasured += output;
  }

  /** Undefined while the width of the text is not known. */
  hasPendingWrap(width: number): boolean | undefined {
    if (this.length >= LONGEST_LINE) return false;
    if (columnsOf(this.unmeasured.replace(/[\0-\x7f]/g, '').slice(0, 1)) === undefined) return undefined;
    this.parser.parse(
      this.unmeasured,
      (text) => text.split(/([\b\t])/).forEach((piece) => this.follow(piece, width)),
      (sequence) => sequence.startsWith('\x1b') && this.follow(sequence, width),
    );
    this.unmeasured = '';
    return this.isAfterText && this.column % width === 0;
  }

  cancelWrap(): void {
    this.add('\x1b7\x1b8');
  }

  private follow(piece: string, width: number): void {
    if (!/^[\b\t\x1b]/.test(piece)) {
      const columns = columnsOf(piece)!;
      this.column += columns;
      this.isAfterText ||= columns > 0;
      return;
    }
    const here = this.isAfterText && this.column % width === 0 ? width - 1 : this.column % width;
    if (piece === '\x1b7' || piece === '\x1b[s') this.savedColumn = here;
    const column = this.columnAfter(piece, here);
    if (column === undefined) return;
    this.column += clamp(column, 0, width - 1) - (here === width - 1 && this.column % width === 0 ? width : here);
    this.isAfterText = false;
  }

  /** Undefined for a control that leaves a pending wrap alone. */
  private columnAfter(control: string, here: number): number | undefined {
    const [, first, second, name = control] = /^\x1b\[(\d*);?(\d*)([A-H`adfru])$/.exec(control) ?? [];
    const count = Number(first) || 1;
    if (name === '\b' || name === 'D') return here - count;
    if (name === '\t') return here + TAB - (here % TAB);
    if (name === 'C' || name === 'a') return here + count;
    if (name === 'G' || name === '`') return count - 1;
    if (name === 'H' || name === 'f') return Number(second) - 1;
    if (name === '\x1b8' || name === 'u') return this.savedColumn;
    if (['E', 'F', 'r', '\x1bE', '\x1bc'].includes(name)) return 0;
    return ['A', 'B', 'd', '\x1bD', '\x1bM'].includes(name) ? here : undefined;
  }
}
