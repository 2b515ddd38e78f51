import { COLOR_MODES, TRANSPARENT, blend, type ColorMode } from '../../core/color.js';
import { InputError, inRange } from '../../core/errors.js';
import type { Frame } from '../../core/frame.js';
import type { Encoder } from '../encoder.js';
import { asciiWord, word, writeAscii, writeLongParameter, writeParameter } from './bytes.js';
import { reducer } from './color-modes.js';
import { BACKGROUND_INK, MOST_TOLERANCE, UNKNOWN_INK, halfway, isNear, slackOf, toInk } from './ink.js';
import { BEGIN_FRAME, END_FRAME, ERASE_SCREEN, RESET_COLORS, moveTo } from './sequences.js';

export const DEFAULT_TOLERANCE = 8;

export interface AnsiOptions {
  /** `truecolor` by default. */
  color?: ColorMode;
  /** The most that a truecolor channel on screen may differ from the frame, from 0 (lossless) to 32. 8 by default. */
  tolerance?: number;
  /** Where on the screen the picture starts, in cells from 0. */
  column?: number;
  row?: number;
}

const SPACE = 0x20;
const UPPER_HALF = word(0xe2, 0x96, 0x80);
const LOWER_HALF = word(0xe2, 0x96, 0x84);
const CSI = asciiWord('\x1b[');
const FOREGROUND = 38;
const BACKGROUND = 48;
/** A cursor move, two colours and a glyph. */
const MOST_BYTES_PER_CELL = 56;

/** Turns frames into half-blocks. It remembers what is on screen, and sends only the cells that are too far off. */
export class AnsiEncoder implements Encoder {
  private readonly mode: ColorMode;
  private readonly reduce: ((color: number) => number) | undefined;
  private readonly slack: number;
  private readonly doubleSlack: number;
  private readonly column: number;
  private readonly row: number;

  /** The inks on screen, the upper and the lower one of each cell in turn. */
  private shown = new Int32Array(0);
  private reduced = new Int32Array(0);
  private columns = 0;
  private caption = '';
  private frameBackground = 0;
  /** The terminal's current colours. */
  private foreground = UNKNOWN_INK;
  private background = UNKNOWN_INK;
  private out = new DataView(new ArrayBuffer(0));

  constructor({ color = 'truecolor', tolerance = DEFAULT_TOLERANCE, column = 0, row = 0 }: AnsiOptions = {}) {
    if (!COLOR_MODES.includes(color)) {
      throw new InputError(`color must be one of the strings ${COLOR_MODES.join(', ')}`);
    }
    const allowed = color === 'truecolor' ? Math.floor(inRange('tolerance', tolerance, 0, MOST_TOLERANCE)) : 0;
    this.mode = color;
    this.reduce = color === 'truecolor' ? undefined : reducer(color);
    this.slack = slackOf(allowed);
    this.doubleSlack = slackOf(2 * allowed);
    this.column = column;
    this.row = row;
  }

  /** One frame of an animation. The first, and any of a new size, clears the screen. It ends with plain colours. */
  encode(frame: Frame): Uint8Array {
    const isFresh = this.prepare(frame);
    const rows = Math.ceil(frame.height / 2);
    let at = writeAscii(this.out, 0, isFresh ? BEGIN_FRAME + this.resetColors() + ERASE_SCREEN : BEGIN_FRAME);
    if (frame.caption !== this.caption) at = this.writeCaption(at, frame.caption);
    for (let row = frame.caption ? 1 : 0; row < rows; row++) at = this.writeRow(at, frame, row, true);
    return this.finish(at, this.resetColors() + moveTo(0, this.row + rows - 1) + END_FRAME);
  }

  /** A picture as plain lines, with no escape sequence but colour. */
  lines(frame: Frame): Uint8Array {
    this.columns = 0;
    this.prepare(frame);
    let at = 0;
    for (let row = 0; 2 * row < frame.height; row++) {
      at = this.writeRow(at, frame, row, false);
      at = writeAscii(this.out, at, `${this.resetColors()}\n`);
    }
    this.columns = 0;
    return this.finish(at, '');
  }

  /** Returns whether the screen must be drawn from nothing. */
  private prepare({ width, height, background }: Frame): boolean {
    const rows = Math.ceil(height / 2);
    if (width === this.columns && 2 * width * rows === this.shown.length && background === this.frameBackground) {
      return false;
    }
    this.columns = width;
    this.frameBackground = background;
    this.caption = '';
    this.shown = new Int32Array(2 * width * rows).fill(UNKNOWN_INK);
    this.reduced = new Int32Array(2 * width);
    this.out = new DataView(new ArrayBuffer(MOST_BYTES_PER_CELL * (width + 1) * rows + 128));
    return true;
  }

  private finish(at: number, ending: string): Uint8Array {
    return new Uint8Array(this.out.buffer, 0, writeAscii(this.out, at, ending));
  }

  private resetColors(): string {
    this.foreground = this.background = UNKNOWN_INK;
    return this.mode === 'none' ? '' : RESET_COLORS;
  }

  private writeCaption(at: number, caption: string): number {
    this.caption = caption;
    this.shown.fill(UNKNOWN_INK, 0, 2 * this.columns);
    if (caption === '') return at;
    const text = caption
      .replace(/[^ -~]/g, '?')
      .slice(0, this.columns)
      .padEnd(this.columns);
    return writeAscii(this.out, at, moveTo(this.column, this.row) + text);
  }

  /** A row of cells as two rows of palette indexes or, with no colour, of character codes. */
  private reduceRow(frame: Frame, upper: number, lower: number, reduce: (color: number) => number): Int32Array {
    const { pixels, width, background } = frame;
    const { reduced } = this;
    for (let x = 0; x < width; x++) {
      const top = pixels[upper + x];
      const bottom = pixels[lower + x];
      if (this.mode === 'none') {
        reduced[x] = reduced[width + x] = reduce(
          blend(top === background ? 0 : top, bottom === background ? 0 : bottom, 0.5),
        );
      } else {
        reduced[x] = top === TRANSPARENT ? top : reduce(top);
        reduced[width + x] = bottom === TRANSPARENT ? bottom : reduce(bottom);
      }
    }
    return reduced;
  }

  private writeRow(at: number, frame: Frame, row: number, movesCursor: boolean): number {
    const { shown, out, slack, doubleSlack, columns, reduce } = this;
    const start = (2 * row * columns) | 0;
    const below = 2 * row + 1 < frame.height ? start + columns : start;
    const colors = reduce ? this.reduceRow(frame, start, below, reduce) : frame.pixels;
    const upper = reduce ? 0 : start;
    const lower = (reduce ? columns : below) | 0;
    const empty = reduce ? TRANSPARENT : frame.background;
    const hasColor = this.mode !== 'none';
    // The terminal's own background cannot be a foreground.
    const backOnly = this.frameBackground === TRANSPARENT ? BACKGROUND_INK : -1;
    let { foreground, background } = this;
    let cursor = movesCursor ? -1 : 0;

    for (let x = 0; x < columns; x++) {
      const top = toInk(colors[(upper + x) | 0], empty);
      const bottom = toInk(colors[(lower + x) | 0], empty);
      const cell = (start + (x << 1)) | 0;
      const shownTop = shown[cell];
      const shownBottom = shown[(cell + 1) | 0];
      if (top === shownTop && bottom === shownBottom) continue;
      if (isNear(top, shownTop, slack) && isNear(bottom, shownBottom, slack)) continue;
      if (x !== cursor) at = this.writeMove(at, cursor, x, row);
      cursor = x + 1;
      if (!hasColor) {
        out.setUint8(at++, (shown[cell] = shown[cell + 1] = top));
        continue;
      }

      // Of the glyphs that can show this cell, take the one that needs the fewest new colours.
      const topIsBack = isNear(top, background, slack);
      const bottomIsBack = isNear(bottom, background, slack);
      const topIsFore = isNear(top, foreground, slack);
      const bottomIsFore = isNear(bottom, foreground, slack);
      let fore = foreground;
      let back = background;
      let glyph: number;
      if (topIsBack && bottomIsBack) glyph = SPACE;
      else if (topIsFore && bottomIsBack) glyph = UPPER_HALF;
      else if (bottomIsFore && topIsBack) glyph = LOWER_HALF;
      else if (isNear(top, bottom, doubleSlack)) {
        glyph = SPACE;
        back = halfway(top, bottom);
      } else if (top === backOnly || (bottom !== backOnly && (topIsBack || bottomIsFore))) {
        glyph = LOWER_HALF;
        if (!topIsBack) back = top;
        if (!bottomIsFore) fore = bottom;
      } else {
        glyph = UPPER_HALF;
        if (!topIsFore) fore = top;
        if (!bottomIsBack) back = bottom;
      }

      if (fore !== foreground || back !== background) {
        out.setInt32(at, CSI, true);
        at += 2;
        // Nearly every colour is a plain truecolor one, and going to it directly takes a tenth off the time.
        const isPlain = !reduce && fore !== BACKGROUND_INK && back !== BACKGROUND_INK;
        if (fore !== foreground) {
          at = isPlain ? writeTruecolor(out, at, FOREGROUND, fore) : this.writeColor(at, FOREGROUND, fore);
        }
        if (back !== background) {
          at = isPlain ? writeTruecolor(out, at, BACKGROUND, back) : this.writeColor(at, BACKGROUND, back);
        }
        foreground = fore;
        background = back;
        out.setUint8(at - 1, 0x6d /* m */);
      }
      out.setInt32(at, glyph, true);
      at += glyph === SPACE ? 1 : 3;
      shown[cell] = glyph === UPPER_HALF ? fore : back;
      shown[(cell + 1) | 0] = glyph === LOWER_HALF ? fore : back;
    }
    this.foreground = foreground;
    this.background = background;
    return at;
  }

  /** Each row starts with an absolute move, since terminals differ on where the cursor is after the last column. */
  private writeMove(at: number, cursor: number, x: number, row: number): number {
    const { out } = this;
    out.setInt32(at, CSI, true);
    if (cursor < 0) {
      at = writeLongParameter(out, writeLongParameter(out, at + 2, this.row + row + 1), this.column + x + 1);
    } else at = x === cursor + 1 ? at + 3 : writeLongParameter(out, at + 2, x - cursor);
    out.setUint8(at - 1, cursor < 0 ? 0x48 /* H */ : 0x43 /* C */);
    return at;
  }

  /** Writes the parameters that set one colour, each followed by a semicolon. */
  private writeColor(at: number, layer: number, ink: number): number {
    const { out } = this;
    if (ink === BACKGROUND_INK) {
      if (this.frameBackground === TRANSPARENT) return writeParameter(out, at, 49);
      ink = toInk(this.frameBackground, TRANSPARENT);
    }
    if (!this.reduce) return writeTruecolor(out, at, layer, ink);
    if (this.mode === '16') return writeParameter(out, at, layer - 8 + (ink < 8 ? ink : 52 + ink));
    return writeParameter(out, writeParameter(out, writeParameter(out, at, layer), 5), ink);
  }
}

const FOREGROUND_RGB = asciiWord('38;2');
const BACKGROUND_RGB = asciiWord('48;2');

function writeTruecolor(out: DataView, at: number, layer: number, ink: number): number {
  out.setInt32(at, layer === FOREGROUND ? FOREGROUND_RGB : BACKGROUND_RGB, true);
  out.setUint8((at + 4) | 0, 0x3b /* ; */);
  at = writeParameter(out, (at + 5) | 0, ink >> 20);
  at = writeParameter(out, at, (ink >> 10) & 255);
  return writeParameter(out, at, ink & 255);
}
