import stringWidth from 'string-width';
import type { Size } from '../../core/geometry/index.js';
import {
  BEGIN_FRAME,
  END_FRAME,
  ERASE_BELOW,
  HIDE_CURSOR,
  RESET_COLORS,
  SHOW_CURSOR,
  keepingCursor,
  makeRoom,
  moveTo,
} from '../../encode/ansi/sequences.js';

/** A terminal that would leave the command fewer rows has no fire. */
const LEAST_ROWS = 4;
const WHOLE_SCREEN_SCROLLS = '\x1b[r';
/** What bears on the split: scrolling regions, modes, resets, the saved cursor, and the ends of strings. */
const OF_CONCERN = /\x1b(?:\[(\d*)(?:;(\d*))?r|\[\?([\d;]*)([hl])|\[!p|\[[su]|[78c\\\]PX^_])|\x07/g;
/** The start of a sequence or of a UTF-8 character, at the end of what has come. */
const UNFINISHED = /(\x1b(\[[0-?]*)?[ -/]*|[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;
const LONGEST_SEQUENCE = 128;
const LONGEST_LINE = 1 << 16;

/**
 * A screen whose top scrolls with a command's output, and whose bottom rows hold a picture. Each method returns what to
 * send to the terminal. Text is Latin-1, a character for each byte.
 */
export class SplitScreen {
  /** Whether the command is on the alternate screen, all of which is its own. */
  isTakenOver = false;
  private isOpen = false;
  private unfinished = '';
  /** What has been relayed since the cursor last went to the first column. */
  private line = '';
  private isInString = false;
  private showsCursor = true;
  /** A terminal saves one cursor only. The command keeps it until it has restored it and gone on to another line. */
  private savedCursor: 'free' | 'saved' | 'restored' = 'free';

  constructor(
    private size: Size,
    private readonly pictureRows: number,
  ) {}

  /** The size of the terminal that the command sees. */
  get room(): Size {
    const { width, height } = this.size;
    return { width, height: height - (this.isSplit ? this.pictureRows : 0) };
  }

  open(size = this.size): string {
    this.size = size;
    this.isOpen = true;
    return this.isSplit ? makeRoom(this.pictureRows) + this.limitScrolling() : '';
  }

  /** After a resize, the old picture is somewhere below the cursor. */
  resize(size: Size): string {
    const wipe = this.isSplit ? keepingCursor(WHOLE_SCREEN_SCROLLS) + ERASE_BELOW : '';
    this.size = size;
    return this.isOpen ? wipe + this.open() : '';
  }

  close(): string {
    const wipe = this.wipe();
    this.isOpen = false;
    return wipe;
  }

  /** What was held back for an end that never came. */
  rest(): string {
    return this.unfinished;
  }

  /** Nothing, where a picture would disturb the command. */
  paint(lines: string[]): string {
    if (!this.isSplit || this.isInString || this.savedCursor !== 'free' || this.isAboutToWrap) return '';
    const top = this.room.height;
    const picture = keepingCursor(lines.map((line, row) => moveTo(0, top + row) + RESET_COLORS + line).join(''));
    return BEGIN_FRAME + (this.showsCursor ? HIDE_CURSOR + picture + SHOW_CURSOR : picture) + END_FRAME;
  }

  /** The command's output, in whole sequences and characters, and kept to its part of the screen. */
  relay(bytes: Buffer): Buffer {
    const relayed = this.confine(bytes);
    const restoredAt = () => Math.max(relayed.lastIndexOf('\x1b8'), relayed.lastIndexOf('\x1b[u'));
    if (this.savedCursor === 'restored' && relayed.lastIndexOf(0x0a) > restoredAt()) this.savedCursor = 'free';
    const start = Math.max(relayed.lastIndexOf(0x0d), relayed.lastIndexOf(0x0a)) + 1;
    if (start > 0) this.line = '';
    if (this.line.length < LONGEST_LINE) this.line += relayed.toString('latin1', start);
    return relayed;
  }

  /** Some terminals forget that when they restore the cursor, and the next character would replace the last. */
  private get isAboutToWrap(): boolean {
    const columns = this.line.length < LONGEST_LINE ? stringWidth(Buffer.from(this.line, 'latin1').toString()) : 0;
    return columns > 0 && columns % this.size.width === 0;
  }

  private confine(bytes: Buffer): Buffer {
    if (!this.unfinished && !this.isInString && bytes.at(-1)! < 0x80 && !bytes.includes(0x1b)) return bytes;
    const text = this.unfinished + bytes.toString('latin1');
    this.unfinished = UNFINISHED.exec(text.slice(-LONGEST_SEQUENCE))?.[0] ?? '';
    const whole = text.slice(0, text.length - this.unfinished.length);
    return Buffer.from(whole.replace(OF_CONCERN, this.follow.bind(this)), 'latin1');
  }

  private get isSplit(): boolean {
    return this.isOpen && !this.isTakenOver && this.size.height >= this.pictureRows + LEAST_ROWS;
  }

  private follow(sequence: string, top?: string, bottom?: string, modes?: string, setting?: string): string {
    const name = sequence.slice(1);
    this.isInString = /^[\]PX^_]$/.test(name);
    if (name === '7' || name === '[s') this.savedCursor = 'saved';
    if (name === '8' || name === '[u') this.savedCursor = 'restored';
    if (modes !== undefined) return this.setModes(sequence, modes.split(';'), setting === 'h');
    if (name === 'c') [this.isTakenOver, this.showsCursor, this.savedCursor] = [false, true, 'free'];
    if (!this.isSplit) return sequence;
    if (name === 'c' || name === '[!p') return sequence + this.limitScrolling();
    const rows = this.room.height;
    return top === undefined ? sequence : `\x1b[${top || 1};${Math.min(Number(bottom) || rows, rows)}r`;
  }

  private setModes(sequence: string, modes: string[], areSet: boolean): string {
    if (modes.includes('25')) this.showsCursor = areSet;
    if (!modes.some((mode) => ['47', '1047', '1049'].includes(mode)) || areSet === this.isTakenOver) return sequence;
    const before = this.wipe();
    this.isTakenOver = areSet;
    this.savedCursor = 'free';
    return before + sequence + (this.isOpen ? this.open() : '');
  }

  private limitScrolling(): string {
    return keepingCursor(`\x1b[1;${this.room.height}r`);
  }

  private wipe(): string {
    if (!this.isSplit) return '';
    return keepingCursor(WHOLE_SCREEN_SCROLLS + moveTo(0, this.room.height) + RESET_COLORS + ERASE_BELOW);
  }
}
