import stringWidth from 'string-width';
import type { Size } from '../../core/geometry/index.js';
import { TRANSPARENT, pack } from '../../core/raster/index.js';

/** Added to an index of the terminal's palette, to tell it from 0xRRGGBB. */
export const INDEXED = 1 << 24;

export interface Cell {
  /** Empty for the right half of a wide character. */
  glyph: string;
  /** `TRANSPARENT` is the terminal's default. */
  fore: number;
  back: number;
}

export const BLANK: Cell = { glyph: ' ', fore: TRANSPARENT, back: TRANSPARENT };

const TOKEN = /\x1b\[([\d;?]*)([@-~])|\x1b[_P][^\x1b]*\x1b\\|([^\0-\x1f]+)/g;
/** ASCII and the block elements, each of which is one cell wide. */
const NARROW = /^[ -~▀-▟\u{1cd00}-\u{1ceaf}\u{1fb00}-\u{1fbff}]*$/u;

/** A minimal terminal emulator, which understands only the sequences that fire2d's text encoders write. */
export class CellGrid {
  /** Row by row. */
  readonly cells: Cell[];
  private readonly segmenter = new Intl.Segmenter();
  private x = 0;
  private y = 0;
  private fore = TRANSPARENT;
  private back = TRANSPARENT;

  constructor(readonly size: Size) {
    this.cells = new Array<Cell>(size.width * size.height).fill(BLANK);
  }

  write(text: string): void {
    for (const [, parameters, command, run] of text.matchAll(TOKEN)) {
      if (run) this.print(run);
      else if (command) this.execute(command, parameters.split(';').map(Number));
    }
  }

  private print(run: string): void {
    if (NARROW.test(run)) for (const glyph of run) this.put(glyph);
    else {
      for (const { segment } of this.segmenter.segment(run)) {
        for (let part = 0; part < stringWidth(segment); part++) this.put(part === 0 ? segment : '');
      }
    }
  }

  private put(glyph: string): void {
    const { x, y, fore, back, size } = this;
    if (x < size.width && y < size.height) this.cells[y * size.width + x] = { glyph, fore, back };
    this.x++;
  }

  private execute(command: string, numbers: number[]): void {
    if (command === 'm') this.setColors(numbers);
    else if (command === 'H') [this.y, this.x] = [(numbers[0] || 1) - 1, (numbers[1] || 1) - 1];
    else if (command === 'C') this.x += numbers[0] || 1;
    else if (command === 'J') this.cells.fill(BLANK);
  }

  private setColors(codes: number[]): void {
    for (let at = 0; at < codes.length;) {
      const code = codes[at++];
      let color = code % 10 === 9 ? TRANSPARENT : INDEXED + (code % 10) + (code < 90 ? 0 : 8);
      if (code === 38 || code === 48) {
        color =
          codes[at++] === 2
            ? pack(codes[at++] & 255, codes[at++] & 255, codes[at++] & 255)
            : INDEXED + (codes[at++] & 255);
      }
      if (code === 0) this.fore = this.back = TRANSPARENT;
      else if ((code >= 40 && code < 50) || code >= 100) this.back = color;
      else if (code >= 30) this.fore = color;
    }
  }
}
