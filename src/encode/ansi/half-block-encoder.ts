import { TRANSPARENT, type Frame } from '../../core/raster/index.js';
import { SPACE, glyphWord } from './bytes.js';
import { CellEncoder, type AnsiOptions } from './cell-encoder.js';
import { nearestOf256 } from './color-modes.js';
import { SWAR_BACKGROUND, average, isNear, toSwar } from './swar-color.js';

const UPPER_HALF = glyphWord('▀');
const LOWER_HALF = glyphWord('▄');

/** Half-blocks in truecolor or 256 colours. A cell can show both of its pixels directly, so no fitting is needed. */
export class HalfBlockEncoder extends CellEncoder {
  private readonly reduce = this.mode === '256' ? nearestOf256() : undefined;
  private reduced = new Int32Array(0);

  constructor(options: AnsiOptions) {
    // `shown` holds the upper and the lower color of each cell.
    super({ width: 1, height: 2 }, 2, options);
  }

  protected writeCells(at: number, frame: Frame, row: number, from: number, to: number): number {
    let { cursor, foreground: fore, background: back } = this;
    const { shown, out, bias, doubleBias, columns, reduce } = this;
    const start = (2 * row * columns) | 0;
    const below = 2 * row + 1 < frame.height ? start + columns : start;
    const colors = reduce ? this.reduceRow(frame, start, below, reduce) : frame.pixels;
    const upper = reduce ? 0 : start;
    const lower = (reduce ? columns : below) | 0;
    const empty = reduce ? TRANSPARENT : frame.background;
    // The terminal's own background cannot be a foreground.
    const backOnly = this.frameBackground === TRANSPARENT ? SWAR_BACKGROUND : -1;

    for (let x = from; x < to; x++) {
      const top = toSwar(colors[(upper + x) | 0], empty);
      const bottom = toSwar(colors[(lower + x) | 0], empty);
      const cell = (start + (x << 1)) | 0;
      const shownTop = shown[cell];
      const shownBottom = shown[(cell + 1) | 0];
      if (top === shownTop && bottom === shownBottom) continue;
      if (isNear(top, shownTop, bias) && isNear(bottom, shownBottom, bias)) continue;
      if (x !== cursor) at = this.writeMove(at, cursor, x, row);
      cursor = x + 1;

      // Of the glyphs that can show this cell, take the one that needs the fewest new colours.
      const topIsBack = isNear(top, back, bias);
      const bottomIsBack = isNear(bottom, back, bias);
      const topIsFore = isNear(top, fore, bias);
      const bottomIsFore = isNear(bottom, fore, bias);
      let glyph: number;
      if (topIsBack && bottomIsBack) glyph = SPACE;
      else if (topIsFore && bottomIsBack) glyph = UPPER_HALF;
      else if (bottomIsFore && topIsBack) glyph = LOWER_HALF;
      else if (isNear(top, bottom, doubleBias)) {
        glyph = SPACE;
        back = average(top, bottom);
      } else if (top === backOnly || (bottom !== backOnly && (topIsBack || bottomIsFore))) {
        glyph = LOWER_HALF;
        if (!topIsBack) back = top;
        if (!bottomIsFore) fore = bottom;
      } else {
        glyph = UPPER_HALF;
        if (!topIsFore) fore = top;
        if (!bottomIsBack) back = bottom;
      }

      at = this.writeSgr(at, fore, back);
      out.setInt32(at, glyph, true);
      at += glyph === SPACE ? 1 : 3;
      shown[cell] = glyph === UPPER_HALF ? fore : back;
      shown[(cell + 1) | 0] = glyph === LOWER_HALF ? fore : back;
    }
    this.cursor = cursor;
    return at;
  }

  /** A row of cells as two rows of palette indexes. */
  private reduceRow({ pixels, width }: Frame, upper: number, lower: number, reduce: (color: number) => number) {
    if (this.reduced.length !== 2 * width) this.reduced = new Int32Array(2 * width);
    const { reduced } = this;
    for (let x = 0; x < width; x++) {
      reduced[x] = reduce(pixels[upper + x]);
      reduced[width + x] = reduce(pixels[lower + x]);
    }
    return reduced;
  }
}
