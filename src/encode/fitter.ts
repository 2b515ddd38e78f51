import { beginSynchronizedOutput, cursorTo, endSynchronizedOutput } from 'ansi-escapes';
import type { Size } from '../core/geometry/index.js';
import { TRANSPARENT } from '../core/raster/index.js';
import { BLANK, CellGrid, INDEXED, type Cell } from './ansi/cell-grid.js';
import { letterParameters } from './ansi/letter-colors.js';
import { ERASE_AND_HOME, RESET_COLORS } from './ansi/sequences.js';
import { shrink } from './ansi/shrink.js';
import { SIXEL_IMAGE, scaleSixel } from './sixel-scaler.js';

/** The maximum ratio between the two axes' scales. Some stretching keeps more detail than a uniform scale would. */
const MAX_DISTORTION = 2;
const KITTY_PLACEMENT = /\x1b_Ga=T[^;\x1b]*/g;

/** Shrinks a fire2d recording to fit a window. Frames hold only changes, so every frame must be passed to `fit`. */
export class Fitter {
  private readonly grid: CellGrid;
  private shown: Cell[] = [];
  /** The last frame, if the recording consists of images. Each such frame is complete. */
  private image = '';

  /** `window` is in cells, and `cell` in pixels. */
  constructor(
    private readonly recorded: Size,
    private window: Size,
    private cell: Size,
  ) {
    this.grid = new CellGrid(recorded);
  }

  /** Returns what to send in place of a sanitized frame. */
  fit(frame: string): string {
    if (/\x1b[_P]/.test(frame)) return this.fitImage((this.image = frame));
    this.grid.write(frame);
    if (fitsIn(this.recorded, this.window)) return frame;
    return frame.includes(beginSynchronizedOutput) && !this.image ? this.drawCells() : '';
  }

  /** Call after the screen has been cleared to play the recording again. */
  restart(): void {
    this.shown = [];
  }

  /** Returns the sequences that clear the screen and redraw the last frame. */
  resize(window: Size, cell: Size): string {
    [this.window, this.cell, this.shown] = [window, cell, []];
    return RESET_COLORS + ERASE_AND_HOME + (this.image ? this.fitImage(this.image) : this.drawCells());
  }

  /** The terminal scales a kitty image to the cells that it is given. A sixel image has to be decoded. */
  private fitImage(frame: string): string {
    const { recorded, window, cell } = this;
    const sixel = SIXEL_IMAGE.exec(frame);
    const pixels = sixel && { width: Number(sixel[1]), height: Number(sixel[2]) };
    const cells = pixels
      ? { width: Math.ceil(pixels.width / cell.width), height: Math.ceil(pixels.height / cell.height) }
      : recorded;
    // A sixel image that reaches the last row scrolls the screen.
    const room = sixel ? { ...window, height: Math.max(1, window.height - 1) } : window;
    if (fitsIn(cells, room)) return frame;
    const { size, left } = placeIn(cells, room);
    const rowOf = (row: number) => Math.floor((row * size.height) / recorded.height);
    const placed = frame
      .replace(/\x1b\[(\d+);1H/g, (_, row: string) => cursorTo(left, rowOf(Number(row) - 1)))
      .replace(/\x1b\[\d+X/g, `\x1b[${size.width}X`);
    if (pixels) {
      const scaled = { width: size.width * cell.width, height: size.height * cell.height };
      return placed.replace(SIXEL_IMAGE, () => scaleSixel(sixel[3], pixels, scaled));
    }
    const box = `,c=${size.width},r=${size.height}`;
    return placed.replace(KITTY_PLACEMENT, (keys) => keys.replace(/,[cr]=\d+/g, '') + box);
  }

  private drawCells(): string {
    const { shown } = this;
    const { size, left } = placeIn(this.recorded, this.window);
    const cells = (this.shown = shrink(this.grid, size));
    let text = '';
    let { fore, back } = BLANK;
    let cursor = -1;
    cells.forEach((cell, at) => {
      const before = shown[at] ?? BLANK;
      if (cell.glyph === before.glyph && cell.fore === before.fore && cell.back === before.back) return;
      if (cell.glyph === '') return;
      const x = at % size.width;
      if (at !== cursor || x === 0) text += cursorTo(left + x, Math.floor(at / size.width));
      const colors = [];
      if (cell.fore !== fore && cell.glyph !== ' ') colors.push(parametersOf((fore = cell.fore), 38));
      if (cell.back !== back) colors.push(parametersOf((back = cell.back), 48));
      text += (colors.length > 0 ? `\x1b[${colors.join(';')}m` : '') + cell.glyph;
      cursor = at + 1;
    });
    return beginSynchronizedOutput + text + RESET_COLORS + cursorTo(0, size.height - 1) + endSynchronizedOutput;
  }
}

const fitsIn = (picture: Size, room: Size): boolean => picture.width <= room.width && picture.height <= room.height;

/** The size that a picture shrinks to, and its first column. */
function placeIn(picture: Size, room: Size): { size: Size; left: number } {
  const [across, down] = [Math.min(1, room.width / picture.width), Math.min(1, room.height / picture.height)];
  const width = Math.max(1, Math.round(picture.width * Math.min(across, MAX_DISTORTION * down)));
  const height = Math.max(1, Math.round(picture.height * Math.min(down, MAX_DISTORTION * across)));
  return { size: { width, height }, left: (Math.min(room.width, picture.width) - width) >> 1 };
}

function parametersOf(color: number, layer: number): string {
  const named = color >= INDEXED ? { index: color - INDEXED } : { rgb: color };
  return letterParameters(color === TRANSPARENT ? undefined : named, layer, 'truecolor');
}
