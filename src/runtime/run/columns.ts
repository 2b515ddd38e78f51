import { clamp } from '../../core/math.js';
import { EscapeSequenceParser } from '../../encode/ansi/parser.js';

/** Lines longer than this many bytes are not measured. */
const MAX_LINE_BYTES = 1 << 16;
const TAB = 8;

let stringWidth: ((text: string) => number) | undefined;

/**
 * The width in columns of UTF-8 text, given as one character per byte. The Unicode width tables are slow to load, so the
 * first non-ASCII text starts loading them, and such text has an undefined width until they are ready.
 */
export function columnsOf(text: string): number | undefined {
  if (!/[\x80-\xff]/.test(text)) return text.replace(/[^ -~]/g, '').length;
  if (!stringWidth) void import('string-width').then((loaded) => (stringWidth = loaded.default));
  return stringWidth?.(Buffer.from(text, 'latin1').toString());
}

/** Tracks the cursor along one line of output, to detect a pending wrap (the last column has just been filled). */
export class LineCursor {
  private readonly parser = new EscapeSequenceParser('output');
  private unmeasured = '';
  private length = 0;
  /** Keeps counting past a wrap, so that it stays correct when a resize reflows the line. */
  private column = 0;
  private savedColumn = 0;
  /** Whether printed text, and not a control, last moved the cursor. */
  private isAfterText = false;

  add(output: string): void {
    this.length += output.length;
    if (this.length < MAX_LINE_BYTES) this.unmeasured += output;
  }

  /** Undefined while the width of the text is not known. */
  hasPendingWrap(width: number): boolean | undefined {
    if (this.length >= MAX_LINE_BYTES) return false;
    // One non-ASCII byte is enough to learn whether the width tables are ready.
    if (columnsOf(this.unmeasured.replace(/[\0-\x7f]/g, '').slice(0, 1)) === undefined) return undefined;
    this.parser.parse(
      this.unmeasured,
      (text) => text.split(/([\b\t])/).forEach((piece) => this.follow(piece, width)),
      (sequence) => sequence.startsWith('\x1b') && this.follow(sequence, width),
    );
    this.unmeasured = '';
    return this.isAfterText && this.column % width === 0;
  }

  /** Records that the caller saved and restored the cursor, which cancels a pending wrap. */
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
    const current = this.isAfterText && this.column % width === 0 ? width - 1 : this.column % width;
    if (piece === '\x1b7' || piece === '\x1b[s') this.savedColumn = current;
    const column = this.columnAfter(piece, current);
    if (column === undefined) return;
    // During a pending wrap, the count is one column past the visible cursor.
    this.column += clamp(column, 0, width - 1) - (current === width - 1 && this.column % width === 0 ? width : current);
    this.isAfterText = false;
  }

  /** The column that a control moves the cursor to. Undefined if the control does not affect a pending wrap. */
  private columnAfter(control: string, current: number): number | undefined {
    // `name` is the final byte of a CSI sequence, or else the whole control. See ECMA-48 for their meanings.
    const [, first, second, name = control] = /^\x1b\[(\d*);?(\d*)([A-H`adfru])$/.exec(control) ?? [];
    const count = Number(first) || 1;
    if (name === '\b' || name === 'D') return current - count;
    if (name === '\t') return current + TAB - (current % TAB);
    if (name === 'C' || name === 'a') return current + count;
    if (name === 'G' || name === '`') return count - 1;
    if (name === 'H' || name === 'f') return Number(second) - 1;
    if (name === '\x1b8' || name === 'u') return this.savedColumn;
    if (['E', 'F', 'r', '\x1bE', '\x1bc'].includes(name)) return 0;
    return ['A', 'B', 'd', '\x1bD', '\x1bM'].includes(name) ? current : undefined;
  }
}
