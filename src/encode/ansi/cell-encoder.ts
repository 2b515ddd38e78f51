import { beginSynchronizedOutput, cursorTo, endSynchronizedOutput, eraseScreen } from 'ansi-escapes';
import { InputError, inRange } from '../../core/errors.js';
import type { Size } from '../../core/geometry/index.js';
import { COLOR_MODES, TRANSPARENT, type ColorMode, type Frame, type Letter } from '../../core/raster/index.js';
import { asciiWord, utf8Of, writeAscii, writeLongParameter, writeParameter } from './bytes.js';
import { letterParameters } from './letter-colors.js';
import { RESET_COLORS, captionLine } from './sequences.js';
import {
  DEFAULT_TOLERANCE,
  MAX_TOLERANCE,
  SWAR_BACKGROUND,
  SWAR_UNKNOWN,
  biasOf,
  isNear,
  toSwar,
} from './swar-color.js';

export interface AnsiOptions {
  /** `truecolor` by default. */
  color?: ColorMode;
  /** The most that a truecolor channel on screen may differ from the frame, from 0 (lossless) to 32. 8 by default. */
  tolerance?: number;
  /** Where on the screen the picture starts, in cells from 0. */
  column?: number;
  row?: number;
}

const CSI = asciiWord('\x1b[');
const FOREGROUND = 38;
const BACKGROUND = 48;
/** A cursor move, two colours and a glyph. */
const MAX_BYTES_PER_CELL = 56;

/** The base class of encoders that draw with text. It tracks what is on screen, so that only changes are sent. */
export abstract class CellEncoder {
  protected readonly mode: ColorMode;
  protected readonly bias: number;
  protected readonly doubleBias: number;
  private readonly column: number;
  private readonly row: number;

  /** What each cell shows, as `numbersPerCell` numbers whose meaning the subclass defines. */
  protected shown = new Int32Array(0);
  protected columns = 0;
  private rows = 0;
  private caption = '';
  private letters: Letter[][] = [];
  protected frameBackground = 0;
  /** The terminal's current colours. */
  protected foreground = SWAR_UNKNOWN;
  protected background = SWAR_UNKNOWN;
  /** The cursor's column in the row that is being written, or -1. */
  protected cursor = -1;
  protected out = new DataView(new ArrayBuffer(0));

  constructor(
    private readonly pixelsPerCell: Size,
    private readonly numbersPerCell: number,
    { color = 'truecolor', tolerance = DEFAULT_TOLERANCE, column = 0, row = 0 }: AnsiOptions,
  ) {
    if (!COLOR_MODES.includes(color)) {
      throw new InputError(`color must be one of the strings ${COLOR_MODES.join(', ')}`);
    }
    const allowed = color === 'truecolor' ? Math.floor(inRange('tolerance', tolerance, 0, MAX_TOLERANCE)) : 0;
    this.mode = color;
    this.bias = biasOf(allowed);
    this.doubleBias = biasOf(2 * allowed);
    this.column = column;
    this.row = row;
  }

  encode(frame: Frame): Uint8Array {
    const isFresh = this.prepare(frame);
    let at = writeAscii(
      this.out,
      0,
      isFresh ? beginSynchronizedOutput + this.resetColors() + eraseScreen : beginSynchronizedOutput,
    );
    if (frame.caption !== this.caption) at = this.writeCaption(at, frame.caption);
    for (let row = frame.caption ? 1 : 0; row < this.rows; row++) at = this.writeLine(at, frame, row, false);
    return this.finish(at, this.resetColors() + cursorTo(0, this.row + this.rows - 1) + endSynchronizedOutput);
  }

  lines(frame: Frame): Uint8Array {
    this.columns = 0;
    this.prepare(frame);
    let at = 0;
    for (let row = 0; row < this.rows; row++) {
      at = writeAscii(this.out, this.writeLine(at, frame, row, true), `${this.resetColors()}\n`);
    }
    this.columns = 0;
    return this.finish(at, '');
  }

  /** Writes the changed cells in columns `from` up to `to` of a row. Returns the new offset in `out`. */
  protected abstract writeCells(at: number, frame: Frame, row: number, from: number, to: number): number;

  /** Each row starts with an absolute move, since terminals differ on where the cursor is after the last column. */
  protected writeMove(at: number, cursor: number, x: number, row: number): number {
    const { out } = this;
    out.setInt32(at, CSI, true);
    if (cursor < 0) {
      at = writeLongParameter(out, writeLongParameter(out, at + 2, this.row + row + 1), this.column + x + 1);
    } else at = x === cursor + 1 ? at + 3 : writeLongParameter(out, at + 2, x - cursor);
    out.setUint8(at - 1, cursor < 0 ? 0x48 /* H */ : 0x43 /* C */);
    return at;
  }

  /** Sets the foreground and the background, omitting either if the terminal already has it. */
  protected writeSgr(at: number, fore: number, back: number): number {
    const { out, foreground, background } = this;
    if (fore === foreground && back === background) return at;
    out.setInt32(at, CSI, true);
    at += 2;
    // Nearly every colour is plain truecolor, and this fast path saves a tenth of the time.
    const isPlain = this.mode === 'truecolor' && fore !== SWAR_BACKGROUND && back !== SWAR_BACKGROUND;
    if (fore !== foreground) {
      at = isPlain ? writeTruecolor(out, at, FOREGROUND, fore) : this.writeColor(at, FOREGROUND, fore);
    }
    if (back !== background) {
      at = isPlain ? writeTruecolor(out, at, BACKGROUND, back) : this.writeColor(at, BACKGROUND, back);
    }
    this.foreground = fore;
    this.background = back;
    out.setUint8(at - 1, 0x6d /* m */);
    return at;
  }

  private writeLine(at: number, frame: Frame, row: number, isAtStart: boolean): number {
    this.cursor = isAtStart ? 0 : -1;
    let x = 0;
    for (const letter of frame.letters[row] ?? []) {
      if (x < letter.column) at = this.writeCells(at, frame, row, x, letter.column);
      at = this.writeLetter(at, frame, row, letter);
      x = letter.column + letter.width;
    }
    return this.writeCells(at, frame, row, x, this.columns);
  }

  private writeLetter(at: number, frame: Frame, row: number, { text, column, width, fore, back }: Letter): number {
    const { mode, pixelsPerCell, shown } = this;
    const pixel = frame.pixels[(row * frame.width * pixelsPerCell.height + column * pixelsPerCell.width) | 0];
    // The palette modes have no dark shades, so in those modes a letter is drawn on the frame's background.
    const color = mode === 'truecolor' && !back ? toSwar(pixel, frame.background) : SWAR_BACKGROUND;
    const cell = this.numbersPerCell * (row * this.columns + column);
    if (isNear(color, shown[cell], this.bias)) return at;
    shown[cell] = color;
    if (column !== this.cursor) at = this.writeMove(at, this.cursor, column, row);
    this.cursor = column + width;
    if (mode !== 'none') {
      const under = color === SWAR_BACKGROUND ? frame.background : pixel;
      const behind = back ?? (under === TRANSPARENT ? undefined : { rgb: under });
      const colors = `${letterParameters(fore, FOREGROUND, mode)};${letterParameters(behind, BACKGROUND, mode)}`;
      at = writeAscii(this.out, at, `\x1b[${colors}m`);
      this.foreground = this.background = SWAR_UNKNOWN;
    }
    return writeAscii(this.out, at, utf8Of(text));
  }

  /** Returns whether the whole screen must be redrawn. */
  private prepare({ width, height, background, letters }: Frame): boolean {
    const columns = Math.ceil(width / this.pixelsPerCell.width);
    const rows = Math.ceil(height / this.pixelsPerCell.height);
    const hasSameLetters = letters === this.letters || letters.length + this.letters.length === 0;
    if (columns === this.columns && rows === this.rows && background === this.frameBackground && hasSameLetters) {
      return false;
    }
    this.letters = letters;
    this.columns = columns;
    this.rows = rows;
    this.frameBackground = background;
    this.caption = '';
    this.shown = new Int32Array(this.numbersPerCell * columns * rows).fill(SWAR_UNKNOWN);
    const letterBytes = letters.flat().reduce((sum, { text }) => sum + 3 * text.length, 0);
    this.out = new DataView(new ArrayBuffer(MAX_BYTES_PER_CELL * (columns + 1) * rows + letterBytes + 128));
    return true;
  }

  private finish(at: number, ending: string): Uint8Array {
    return new Uint8Array(this.out.buffer, 0, writeAscii(this.out, at, ending));
  }

  private resetColors(): string {
    this.foreground = this.background = SWAR_UNKNOWN;
    return this.mode === 'none' ? '' : RESET_COLORS;
  }

  private writeCaption(at: number, caption: string): number {
    this.caption = caption;
    this.shown.fill(SWAR_UNKNOWN, 0, this.numbersPerCell * this.columns);
    if (caption === '') return at;
    return writeAscii(this.out, at, cursorTo(this.column, this.row) + captionLine(caption, this.columns));
  }

  /** Writes the parameters that set one colour, each followed by a semicolon. */
  private writeColor(at: number, layer: number, color: number): number {
    const { out } = this;
    if (color === SWAR_BACKGROUND) {
      if (this.frameBackground === TRANSPARENT) return writeParameter(out, at, 49);
      color = toSwar(this.frameBackground, TRANSPARENT);
    }
    if (this.mode === 'truecolor') return writeTruecolor(out, at, layer, color);
    if (this.mode === '16') return writeParameter(out, at, layer - 8 + (color < 8 ? color : 52 + color));
    return writeParameter(out, writeParameter(out, writeParameter(out, at, layer), 5), color);
  }
}

const FOREGROUND_RGB = asciiWord('38;2');
const BACKGROUND_RGB = asciiWord('48;2');

function writeTruecolor(out: DataView, at: number, layer: number, color: number): number {
  out.setInt32(at, layer === FOREGROUND ? FOREGROUND_RGB : BACKGROUND_RGB, true);
  out.setUint8((at + 4) | 0, 0x3b /* ; */);
  at = writeParameter(out, (at + 5) | 0, color >> 20);
  at = writeParameter(out, at, (color >> 10) & 255);
  return writeParameter(out, at, color & 255);
}
