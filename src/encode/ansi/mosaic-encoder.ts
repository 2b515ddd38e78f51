import type { Size } from '../../core/geometry/index.js';
import { TRANSPARENT, blend, squaredDistance, type Frame } from '../../core/raster/index.js';
import { thresholdAt } from '../palette/bayer.js';
import { SPACE, glyphLength, glyphWord } from './bytes.js';
import { CellEncoder, type AnsiOptions } from './cell-encoder.js';
import { CellSplit } from './cell-split.js';
import { characterFor, nearestOf256 } from './color-modes.js';
import { MixedColors, type Mixer } from './mixed-colors.js';
import { SixteenColors } from './sixteen-colors.js';
import { SWAR_BACKGROUND, average, isNear, toSwar } from './swar-color.js';

/** Glyphs that divide a cell into parts, each of which takes one of the cell's two colours. */
export interface Mosaic {
  /** A cell's size in pixels. Its width is also the number of columns of parts. */
  pixels: Size;
  rows: number;
  /** One for each mask of parts, in order. */
  glyphs: string;
}

export const HALVES: Mosaic = { pixels: { width: 1, height: 2 }, rows: 2, glyphs: ' ▀▄█' };

/** Indexed by the quarters of the cell that the foreground covers. */
const SHADES = Array.from(' ░▒▓', glyphWord);
/** When mixing colours, a cell whose two colours exceed this squared distance gets an edge glyph and not a shade. */
const SHARP_EDGE = { sixteen: 90 ** 2, more: 125 ** 2 };
/** A pixel with at least this alpha counts as opaque. */
const SOLID = 250;

/** Approximates each cell by a glyph and two colours. */
export class MosaicEncoder extends CellEncoder {
  private readonly cell: CellSplit;
  private readonly glyphs: Int32Array;
  private readonly reduce = this.mode === '256' ? nearestOf256() : undefined;
  private readonly mixer: Mixer | undefined;
  /** The current cell's fit. `inverse` is the glyph that looks the same with the colours swapped, or 0. */
  private glyph = SPACE;
  private inverse = 0;
  private fore = 0;
  private back = 0;

  constructor({ pixels, rows, glyphs }: Mosaic, options: AnsiOptions & { mixesColors?: boolean }) {
    // `shown` holds the glyph and the two colours of each cell.
    super(pixels, 3, options);
    this.cell = new CellSplit(pixels, rows);
    this.glyphs = Int32Array.from(glyphs, glyphWord);
    this.mixer = this.mode === '16' ? new SixteenColors() : options.mixesColors ? new MixedColors() : undefined;
  }

  protected writeCells(at: number, frame: Frame, row: number, from: number, to: number): number {
    const { shown, out, bias, columns } = this;
    for (let x = from, cell = 3 * (row * columns + from); x < to; x++, cell += 3) {
      this.fit(frame, x, row);
      if (this.matches(shown[cell], shown[cell + 1], shown[cell + 2])) continue;
      if (x !== this.cursor) at = this.writeMove(at, this.cursor, x, row);
      this.cursor = x + 1;

      const { foreground, background } = this;
      let { glyph, fore, back } = this;
      if (this.inverse && (isNear(fore, background, bias) || isNear(back, foreground, bias))) {
        glyph = this.inverse;
        fore = this.back;
        back = this.fore;
      }
      if (glyph === SPACE || isNear(fore, foreground, bias)) fore = foreground;
      if (isNear(back, background, bias)) back = background;
      if (this.mode !== 'none') at = this.writeSgr(at, fore, back);
      out.setInt32(at, glyph, true);
      at += glyphLength(glyph);
      shown[cell] = glyph;
      shown[cell + 1] = fore;
      shown[cell + 2] = back;
    }
    return at;
  }

  /** Whether a cell with this glyph and these colours is within the tolerance of the current fit. */
  private matches(glyph: number, fore: number, back: number): boolean {
    const { bias } = this;
    if (glyph === this.inverse) return isNear(fore, this.back, bias) && isNear(back, this.fore, bias);
    if (glyph !== this.glyph) return false;
    return isNear(back, this.back, bias) && (glyph === SPACE || isNear(fore, this.fore, bias));
  }

  private fit(frame: Frame, x: number, row: number): void {
    const { cell, reduce, mixer } = this;
    if (frame.alpha && this.fitTranslucent(frame, frame.alpha, x, row)) return;
    cell.split(frame, x, row);
    if (mixer) this.fitShade(mixer, x, row);
    else if (reduce) this.fitColors(toSwar(reduce(cell.fore), TRANSPARENT), toSwar(reduce(cell.back), TRANSPARENT));
    else if (this.mode === 'truecolor') {
      this.fitColors(toSwar(cell.fore, frame.background), toSwar(cell.back, frame.background));
    } else {
      const [fore, back] = [cell.fore, cell.back].map((color) => (color === frame.background ? 0 : color));
      this.glyph = characterFor(blend(back, fore, cell.share));
    }
  }

  private fitColors(fore: number, back: number): void {
    const { glyphs } = this;
    const { mask } = this.cell;
    const isFlat = isNear(fore, back, this.doubleBias);
    // The terminal's own background cannot be a foreground.
    const canSwap = !isFlat && (back !== SWAR_BACKGROUND || this.frameBackground !== TRANSPARENT);
    this.glyph = isFlat ? SPACE : glyphs[mask];
    this.inverse = canSwap ? glyphs[glyphs.length - 1 - mask] : 0;
    this.fore = fore;
    this.back = isFlat ? average(fore, back) : back;
  }

  /**
   * Fits a translucent cell of half-blocks, or returns false if the cell is opaque. A shade glyph lets the terminal's
   * background show through, whatever its colour. An opaque half stays a half-block, since it may be part of a letter.
   */
  private fitTranslucent({ pixels, width, height }: Frame, alpha: Uint8Array, x: number, row: number): boolean {
    const upper = 2 * row * width + x;
    const lower = 2 * row + 1 < height ? upper + width : upper;
    const [denser, thinner] = alpha[upper] > alpha[lower] ? [upper, lower] : [lower, upper];
    const quarters = Math.round((2 * (alpha[upper] + alpha[lower])) / 255 - 0.15);
    const isSolid = alpha[denser] >= SOLID;
    if (quarters === 4 || (isSolid && alpha[thinner] > 160)) return false;
    this.glyph = isSolid ? this.glyphs[denser === upper ? 1 : 2] : SHADES[Math.abs(quarters)];
    this.inverse = 0;
    this.fore = toSwar(this.reduce?.(pixels[denser]) ?? pixels[denser], TRANSPARENT);
    this.back = SWAR_BACKGROUND;
    return true;
  }

  /** A cell without a sharp edge mixes two of the palette's colours. */
  private fitShade(mixer: Mixer, x: number, row: number): void {
    const { fore, back, share } = this.cell;
    if (back === TRANSPARENT || squaredDistance(fore, back) > (this.reduce ? SHARP_EDGE.more : SHARP_EDGE.sixteen)) {
      const foreIndex = toSwar(mixer.nearest(fore), TRANSPARENT);
      const backIndex = toSwar(mixer.nearest(back), TRANSPARENT);
      if (foreIndex !== backIndex || back === TRANSPARENT) return this.fitColors(foreIndex, backIndex);
    }
    const mix = mixer.mixFor(blend(back, fore, share));
    // A mosaic made only of spaces has no shade glyphs, so it uses ordered dithering across cells.
    const hasShades = this.glyphs.length > 2;
    this.glyph = hasShades ? SHADES[mix.quarters] : SPACE;
    this.inverse = 0;
    this.fore = mix.fore;
    this.back = !hasShades && thresholdAt(x, row) < 4 * mix.quarters ? mix.fore : mix.back;
    if (this.back === 0 && this.frameBackground === TRANSPARENT && this.glyph !== SPACE) this.back = SWAR_BACKGROUND;
  }
}
