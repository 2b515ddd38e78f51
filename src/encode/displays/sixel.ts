import { cursorTo, eraseScreen } from 'ansi-escapes';
import { TRANSPARENT, unpack, type Frame } from '../../core/raster/index.js';
import { RESET_COLORS } from '../ansi/sequences.js';
import { DEFAULT_TOLERANCE } from '../ansi/swar-color.js';
import { AdaptivePalette } from '../palette/adaptive.js';
import { SixelWriter } from '../sixel-writer.js';
import { cellOf, type Capabilities, type Display, type Layout } from './display.js';
import { ImageEncoder, downscaleFactor, type Piece } from './image-encoder.js';

/** DEC's sixel graphics. A terminal does not scale them, so the encoder repeats each pixel a whole number of times. */
export const sixel: Display = {
  hasPixels: true,
  cleanUp: RESET_COLORS + eraseScreen,
  worksOn: ({ hasSixel = false }) => hasSixel,
  roomIn({ width, height }, terminal) {
    const cell = cellOf(terminal);
    const { largestSixel = { width: Infinity, height: Infinity } } = terminal;
    // An image that reaches the last row scrolls the screen.
    return {
      width: Math.max(1, Math.min(width, Math.floor(largestSixel.width / cell.width))),
      height: Math.max(1, Math.min(height - 1, Math.floor(largestSixel.height / cell.height))),
    };
  },
  pixelsPerCell(cells, terminal, mostPixels) {
    const cell = cellOf(terminal);
    const scale = Math.ceil(downscaleFactor(cells, cell, mostPixels));
    return { width: cell.width / scale, height: cell.height / scale };
  },
  encoder: (layout, { tolerance = DEFAULT_TOLERANCE }, terminal) => new SixelEncoder(layout, tolerance, terminal),
};

class SixelEncoder extends ImageEncoder {
  private readonly writer = new SixelWriter();
  private readonly palette: AdaptivePalette;

  constructor(
    layout: Layout,
    tolerance: number,
    private readonly terminal: Capabilities,
  ) {
    super(layout);
    const most = Math.min(256, terminal.sixelColors ?? 256) - 1;
    this.palette = new AdaptivePalette({ most, tolerance, aim: tolerance / 2 });
  }

  /** Fills what the image leaves of its cells, and the spare row below, with its own background. */
  protected backdrop({ background }: Frame): string {
    if (background === TRANSPARENT || this.layout.isExact) return '';
    return `\x1b[48;2;${unpack(background).join(';')}m${this.blankRows(0, this.layout.cells.height + 1)}${RESET_COLORS}`;
  }

  protected image(frame: Frame): Piece[] {
    return [this.write(frame, 0, TRANSPARENT)];
  }

  /** A clear pixel would keep the last frame. Painting it in the terminal's own colour does not blink, as erasing can. */
  protected replaceImage(frame: Frame, skippedRows: number): Piece[] {
    const { column, row, cells } = this.layout;
    const { background = TRANSPARENT } = this.terminal;
    const mustErase = frame.background === TRANSPARENT && background === TRANSPARENT;
    return [
      (mustErase ? this.blankRows(skippedRows, cells.height) : '') + cursorTo(column, row + skippedRows),
      this.write(frame, skippedRows, frame.background === TRANSPARENT ? background : TRANSPARENT),
    ];
  }

  private write(frame: Frame, skippedRows: number, behind: number): Uint8Array {
    const cell = cellOf(this.terminal);
    const indexes = this.palette.index(frame);
    return this.writer.write({
      indexes,
      width: frame.width,
      colors: this.palette.colors.with(0, behind),
      base: frame.background === TRANSPARENT ? 0 : 1,
      scale: Math.round(cell.height / this.layout.pixelsPerCell.height),
      top: skippedRows * cell.height,
    });
  }
}
