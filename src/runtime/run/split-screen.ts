// Splits the screen with a scroll region (DECSTBM), and filters the command's escape sequences to keep its output
// inside that region. The sequences are described in "XTerm Control Sequences"; the filtering is fire2d's own.

import {
  beginSynchronizedOutput,
  cursorHide,
  cursorShow,
  cursorTo,
  endSynchronizedOutput,
  eraseDown,
} from 'ansi-escapes';
import type { Size } from '../../core/geometry/index.js';
import { EscapeSequenceParser } from '../../encode/ansi/parser.js';
import {
  ALTERNATE_SCREEN_MODES,
  RESET_COLORS,
  RESET_SCROLL_REGION,
  RESTORE_CURSOR,
  SAVE_CURSOR,
  WRAP_OFF,
  WRAP_ON,
  keepingCursor,
  makeRoom,
} from '../../encode/ansi/sequences.js';
import { LineCursor } from './columns.js';
import { lastCharacterIn } from './last-character.js';

/** The fire is hidden if it would leave the command fewer rows than this. */
const MIN_ROWS = 4;
/** Colours, character sets and most cursor moves and erasures do not affect the split, so the parser skips them. */
const IRRELEVANT = /\[(?![01;]*H)[\d;:]*[@-IK-Zm]|\([0B]/;
const HOME = /^\x1b\[[01]?(?:;[01]?)?[Hf]$/;
const ERASE_DOWN = /^\x1b\[0?J$/;
const ERASE_SCREEN = /^\x1b(?:\[22?J|c)$/;
const KITTY_CHUNK_WITH_MORE = /^\x1b_G(?:[^;]*,)?m=1/;
const PARTIAL_UTF8 = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;

/**
 * A screen whose top scrolls with a command's output, and whose bottom rows hold a picture. Each method returns the
 * text to send to the terminal. Strings are Latin-1, with one character per byte.
 */
export class SplitScreen {
  /** On the alternate screen the command has every row. */
  isOnAlternateScreen = false;
  private isOpen = false;
  private readonly parser = new EscapeSequenceParser('output', { skip: IRRELEVANT });
  private partialCharacter = '';
  private cursor = new LineCursor();
  /** How many bytes of the current chunk `cursor` has been given. */
  private followed = 0;
  /**
   * The text that reprints the character that filled the row. On some terminals, restoring the cursor clears a pending
   * wrap, so the next character would overwrite that one. The cursor is therefore saved before the character, which is
   * reprinted after each picture.
   */
  private lastCharacter = '';
  /** Whether the terminal has received only part of an escape sequence, such as a long image. */
  private isMidSequence = false;
  /** Whether the command is partway through a chunked kitty image, which no other image may interrupt. */
  private isMidImage = false;
  private showsCursor = true;
  private wraps = true;
  /** Whether the last thing relayed put the cursor in the top left corner. */
  private isAtHome = false;
  private hasPicture = false;
  /** A terminal has one saved cursor. The command owns it from a save until the first line feed after a restore. */
  private savedCursor: 'free' | 'saved' | 'restored' = 'free';

  /** `cleanUp` is the sequence that removes a picture drawn as an image. */
  constructor(
    private size: Size,
    private readonly pictureRows: number,
    private readonly cleanUp = '',
  ) {}

  /** The size of the terminal that the command sees. */
  get childSize(): Size {
    const { width, height } = this.size;
    return { width, height: height - (this.isSplit ? this.pictureRows : 0) };
  }

  open(size = this.size): string {
    this.size = size;
    this.isOpen = true;
    this.cursor.cancelWrap();
    return this.isSplit ? makeRoom(this.pictureRows) + this.limitScrolling() : '';
  }

  /** After a resize, the old picture is somewhere below the cursor. */
  resize(size: Size): string {
    const wipe = this.isSplit ? keepingCursor(RESET_SCROLL_REGION) + keepingCursor(this.erasure) : '';
    this.size = size;
    this.hasPicture = false;
    return this.isOpen ? wipe + this.open() : '';
  }

  close(): string {
    const wipe = this.wipe();
    this.isOpen = false;
    return wipe;
  }

  /** Returns any incomplete sequence or character that is still buffered. */
  flush(): string {
    return this.parser.flush() + this.partialCharacter;
  }

  /** Returns nothing while a picture would disturb the command's output. */
  paint(lines: string[]): string {
    const isMidway = this.isMidSequence || this.isMidImage;
    if (!this.isSplit || isMidway || this.savedCursor !== 'free') return '';
    const { hasPendingWrap } = this;
    if (hasPendingWrap === undefined || (hasPendingWrap && !this.lastCharacter)) return '';
    const top = this.childSize.height;
    const rows = lines.map((line, row) => cursorTo(0, top + row) + RESET_COLORS + line).join('');
    // A picture that reaches a terminal just made narrower would otherwise wrap, and scroll it.
    const drawing = WRAP_OFF + rows + (this.wraps ? WRAP_ON : '');
    const picture = hasPendingWrap
      ? drawing + RESTORE_CURSOR + SAVE_CURSOR + this.lastCharacter
      : keepingCursor(drawing);
    this.hasPicture = true;
    return (
      beginSynchronizedOutput + (this.showsCursor ? cursorHide + picture + cursorShow : picture) + endSynchronizedOutput
    );
  }

  /** Returns the command's output, cut at whole sequences and characters, and confined to the command's rows. */
  relay(bytes: Buffer): Buffer {
    const { isMidSequence: wasMidSequence } = this;
    this.followed = 0;
    const relayed = this.confine(bytes);
    const restoredAt = () => Math.max(relayed.lastIndexOf('\x1b8'), relayed.lastIndexOf('\x1b[u'));
    if (this.savedCursor === 'restored' && relayed.lastIndexOf(0x0a) > restoredAt()) this.savedCursor = 'free';
    const start = this.followCursor(relayed);
    const earlier = start > 0 ? '' : this.lastCharacter;
    this.lastCharacter = '';
    if (!this.isSplit || this.savedCursor !== 'free' || this.hasPendingWrap === false) return relayed;
    const last = wasMidSequence || this.isMidSequence ? undefined : lastCharacterIn(relayed.toString('latin1', start));
    if (!last) return relayed;
    if (last.at === undefined) {
      this.lastCharacter = earlier && earlier + last.text;
      return relayed;
    }
    this.lastCharacter = last.text;
    const at = start + last.at;
    return Buffer.concat([relayed.subarray(0, at), Buffer.from(SAVE_CURSOR), relayed.subarray(at)]);
  }

  /** Updates `cursor` from the part of the current chunk relayed so far. Returns the offset of its last line. */
  private followCursor(relayed: Buffer): number {
    const start = Math.max(relayed.lastIndexOf(0x0d), relayed.lastIndexOf(0x0a)) + 1;
    if (start > this.followed) this.cursor = new LineCursor();
    this.cursor.add(relayed.toString('latin1', Math.max(start, this.followed)));
    this.followed = relayed.length;
    return start;
  }

  private get hasPendingWrap(): boolean | undefined {
    return this.wraps && this.cursor.hasPendingWrap(this.size.width);
  }

  private confine(bytes: Buffer): Buffer {
    const { parser, partialCharacter } = this;
    const isPlain = !parser.pending && !partialCharacter && bytes.at(-1)! < 0x80 && !bytes.includes(0x1b);
    if (isPlain && !this.isMidSequence && !this.isAtHome) return bytes;
    const text = partialCharacter + bytes.toString('latin1');
    this.partialCharacter = PARTIAL_UTF8.exec(text.slice(-3))?.[0] ?? '';
    let confined = '';
    const add = (piece: string, isComplete = true) => {
      confined += piece;
      this.isAtHome = HOME.test(piece);
      this.isMidSequence = !isComplete;
    };
    parser.parse(text.slice(0, text.length - this.partialCharacter.length), add, (sequence, isComplete) =>
      add(this.beforeClearing(sequence, confined) + this.follow(sequence), isComplete),
    );
    return confined === text && !partialCharacter ? bytes : Buffer.from(confined, 'latin1');
  }

  private get isSplit(): boolean {
    return this.isOpen && !this.isOnAlternateScreen && this.size.height >= this.pictureRows + MIN_ROWS;
  }

  /** Erases the picture before the command clears the screen, or tmux and others would copy it to the scrollback. */
  private beforeClearing(sequence: string, before: string): string {
    const isWhole = this.hasPicture && ERASE_SCREEN.test(sequence);
    if (!isWhole && !(this.hasPicture && ERASE_DOWN.test(sequence))) return '';
    this.hasPicture = false;
    this.followCursor(Buffer.from(before, 'latin1'));
    // At a row's end this cannot clear the whole screen, and moving the cursor would lose the pending wrap.
    if (!isWhole && this.hasPendingWrap) return this.cleanUp;
    const erase = cursorTo(0, this.childSize.height) + eraseDown + this.cleanUp;
    if (this.isAtHome) return erase + cursorTo(0, 0);
    const maySave = isWhole ? this.savedCursor !== 'saved' : this.savedCursor === 'free';
    return maySave ? keepingCursor(erase) : '';
  }

  /** Tracks the state that a sequence changes, and returns what to send in its place. */
  private follow(sequence: string): string {
    if (sequence.startsWith('\x1b_G')) this.isMidImage = KITTY_CHUNK_WITH_MORE.test(sequence);
    const [, name, modes, setting, top, bottom] =
      /^\x1b([78c]|\[(?:[su]|!p|\?([\d;]*)([hl])|(\d*)(?:;(\d*))?r))$/.exec(sequence) ?? [];
    if (!name) return sequence;
    if (name === '7' || name === '[s') this.savedCursor = 'saved';
    if (name === '8' || name === '[u') this.savedCursor = 'restored';
    if (modes !== undefined) return this.setModes(sequence, modes.split(';'), setting === 'h');
    if (name === 'c') {
      [this.isOnAlternateScreen, this.showsCursor, this.wraps, this.savedCursor] = [false, true, true, 'free'];
    }
    if (!this.isSplit) return sequence;
    if (name === 'c' || name === '[!p') return sequence + this.limitScrolling();
    const rows = this.childSize.height;
    return top === undefined ? sequence : `\x1b[${top || 1};${Math.min(Number(bottom) || rows, rows)}r`;
  }

  private setModes(sequence: string, modes: string[], areSet: boolean): string {
    if (modes.includes('7')) this.wraps = areSet;
    if (modes.includes('25')) this.showsCursor = areSet;
    if (!modes.some((mode) => ALTERNATE_SCREEN_MODES.includes(mode)) || areSet === this.isOnAlternateScreen) {
      return sequence;
    }
    const before = this.wipe();
    this.isOnAlternateScreen = areSet;
    this.savedCursor = 'free';
    return before + sequence + (this.isOpen ? this.open() : '');
  }

  /** The sequence that erases a picture below the cursor. */
  private get erasure(): string {
    return RESET_COLORS + eraseDown + this.cleanUp;
  }

  private limitScrolling(): string {
    return keepingCursor(`\x1b[1;${this.childSize.height}r`);
  }

  private wipe(): string {
    if (!this.isSplit) return '';
    this.hasPicture = false;
    return keepingCursor(RESET_SCROLL_REGION + cursorTo(0, this.childSize.height) + this.erasure);
  }
}
