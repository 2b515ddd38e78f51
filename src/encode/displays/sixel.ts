import { cursorMove, cursorRestorePosition, cursorSavePosition, cursorTo, eraseScreen } from 'ansi-escapes';
import { TRANSPARENT, unpack, type Frame } from '../../core/raster/index.js';
import { RESET_COLORS } from '../ansi/sequences.js';
import { DEFAULT_TOLERANCE } from '../ansi/swar-color.js';
import { AdaptivePalette } from '../palette/adaptive.js';
import { BAND, SixelWriter } from '../sixel-writer.js';
import { cellOf, type Capabilities, type Display, type Layout } from './display.js';
import { ImageEncoder, downscaleFactor, type Piece } from './image-encoder.js';

/** tmux drops a longer sequence. */
const MAX_BYTES_IN_TMUX = 1_000_000;

/** A part of a picture, and its top left cell within the picture. */
interface Tile {
  column: number;
  row: number;
  bytes: Uint8Array;
}

/** DEC's sixel graphics. A terminal does not scale them, so the encoder repeats each pixel a whole number of times. */
export const sixel: Display = {
  hasPixels: true,
  cleanUp: RESET_COLORS + eraseScreen,
  worksOn: ({ hasSixel = false }) => hasSixel,
  // An image that reaches the last row scrolls the screen.
  roomIn: ({ width, height }) => ({ width, height: Math.max(1, height - 1) }),
  pixelsPerCell(cells, terminal, maxPixels) {
    const cell = cellOf(terminal);
    const scale = Math.ceil(downscaleFactor(cells, cell, maxPixels));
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
    const maxColors = Math.min(256, terminal.sixelColors ?? 256) - 1;
    this.palette = new AdaptivePalette({ maxColors, tolerance, targetError: tolerance / 2 });
  }

  /** Paints the frame's background on the picture's cells and the spare row below, which the image may not fill. */
  protected backdrop({ background }: Frame): string {
    if (background === TRANSPARENT || this.layout.isExact) return '';
    return `\x1b[48;2;${unpack(background).join(';')}m${this.blankRows(0, this.layout.cells.height + 1)}${RESET_COLORS}`;
  }

  protected image(frame: Frame): Piece[] {
    const tiles = this.tiles(frame, 0, TRANSPARENT);
    if (tiles.length === 1) return [tiles[0].bytes];
    // The screen scrolls first, so that the saved cursor stays at the picture's corner.
    const { height } = this.layout.cells;
    return [
      '\n'.repeat(height) + cursorMove(0, -height) + cursorSavePosition,
      ...tiles.flatMap(({ column, row, bytes }) => [cursorMove(column, row), bytes, cursorRestorePosition]),
      cursorMove(0, height - 1),
    ];
  }

  /** Transparent pixels would show the last frame. Erasing can blink, so paint them in the terminal's colour. */
  protected replaceImage(frame: Frame, skippedRows: number): Piece[] {
    const { column, row, cells } = this.layout;
    const { background = TRANSPARENT } = this.terminal;
    const mustErase = frame.background === TRANSPARENT && background === TRANSPARENT;
    const tiles = this.tiles(frame, skippedRows, frame.background === TRANSPARENT ? background : TRANSPARENT);
    return [
      mustErase ? this.blankRows(skippedRows, cells.height) : '',
      ...tiles.flatMap((tile) => [cursorTo(column + tile.column, row + tile.row), tile.bytes]),
    ];
  }

  /** Splits the frame along cell boundaries into images that are within the terminal's limits. */
  private tiles(frame: Frame, skippedRows: number, behind: number): Tile[] {
    const { maxSixelSize = { width: Infinity, height: Infinity }, isTmux } = this.terminal;
    const cell = cellOf(this.terminal);
    const scale = Math.round(cell.height / this.layout.pixelsPerCell.height);
    const image = {
      indexes: this.palette.index(frame),
      width: frame.width,
      colors: this.palette.colors.with(0, behind),
      base: frame.background === TRANSPARENT ? 0 : 1,
      scale,
    };
    const [width, height] = [frame.width * scale, frame.height * scale];
    const columns = Math.max(1, Math.floor(maxSixelSize.width / cell.width));
    const cut = (rows: number): Tile[] => {
      const tiles: Tile[] = [];
      for (let row = skippedRows; row * cell.height < height; row += rows) {
        const top = row * cell.height;
        const tall = Math.min(height - top, rows * cell.height);
        // tmux rounds the height up to whole bands, and erases the image if text is written in the extra row.
        const bottom = top + (isTmux ? tall - (tall % BAND) : tall);
        for (let column = 0; column * cell.width < width && bottom > top; column += columns) {
          const crop = {
            left: column * cell.width,
            top,
            right: Math.min(width, (column + columns) * cell.width),
            bottom,
          };
          tiles.push({ column, row, bytes: this.writer.write({ ...image, crop }).slice() });
        }
      }
      const isTooLong = isTmux && rows > 1 && tiles.some(({ bytes }) => bytes.length > MAX_BYTES_IN_TMUX);
      return isTooLong ? cut(inWholeBands(rows / 2)) : tiles;
    };
    const maxRows = maxSixelSize.height / cell.height;
    const { height: allRows } = this.layout.cells;
    return cut(allRows <= maxRows ? allRows : inWholeBands(maxRows));
  }
}

/** Rounds down to a multiple of six rows, which is whole bands at any cell height. Other tiles leave seams in tmux. */
const inWholeBands = (rows: number): number => BAND * Math.floor(rows / BAND) || Math.max(1, Math.floor(rows));
