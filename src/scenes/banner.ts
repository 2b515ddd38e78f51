import type { Source } from '../core/fire/index.js';
import type { Size } from '../core/geometry/index.js';
import { clamp } from '../core/math.js';
import type { Frame, Letter } from '../core/raster/index.js';
import { FireScene, type FireSettings } from './fire.js';
import { cellsOf, type Stage } from './scene.js';

/** Lines of characters, without blank margins. Its size is in cells. */
export interface Banner extends Size {
  rows: Letter[][];
}

/** In cells, on each side. */
const MARGIN = 2;
/** In cells: flames keep CLEARANCE from the side of a letter, and stay out of dips that are up to twice DIP wide. */
const CLEARANCE = 2;
const DIP = 6;

const flameRows = ({ height }: Banner): number => clamp(height, 4, 8);

/** The cells that a banner and its flames take. */
export const roomFor = (banner: Banner): Size => ({
  width: banner.width + 2 * MARGIN,
  height: banner.height + flameRows(banner),
});

/** A banner in the terminal's own characters, with fire rising from them. */
export class BannerScene extends FireScene {
  private letters: Letter[][] = [];

  constructor(
    private readonly banner: Banner,
    settings: FireSettings,
  ) {
    super(settings);
  }

  override enter(stage: Stage): void {
    const { banner } = this;
    const { width: columns, height: rows } = cellsOf(stage);
    const left = Math.max(0, (columns - banner.width) >> 1);
    const top = Math.max(0, rows - banner.height - Math.max(0, Math.floor((rows - roomFor(banner).height) / 3)));
    this.letters = Array.from({ length: rows }, (_, row) =>
      (banner.rows[row - top] ?? [])
        .map((letter) => ({ ...letter, column: letter.column + left }))
        .filter(({ column, width }) => column + width <= columns),
    );
    const reach = Math.max(2, Math.min(top + 1, 2 * flameRows(banner))) * stage.cell.height;
    this.settings.source = sourceOf(this.letters, stage.cell, reach);
    super.enter(stage);
  }

  protected override drawFire(frame: Frame, lag: number): void {
    super.drawFire(frame, lag);
    frame.letters = this.letters;
  }
}

/** The top row of the letters in each column. A morphological closing fills the narrow dips between letters. */
function skylineOf(letters: Letter[][], columns: number): number[] {
  const tops = new Array<number>(columns + 2 * DIP).fill(Infinity);
  for (const [row, line] of [...letters.entries()].reverse()) {
    for (const { column, width } of line) tops.fill(row, DIP + column, DIP + column + width);
  }
  const around = (rows: number[], at: number, radius: number) => rows.slice(Math.max(0, at - radius), at + radius + 1);
  const widened = tops.map((_, at) => Math.min(...around(tops, at, DIP + CLEARANCE)));
  return Array.from({ length: columns }, (_, column) => Math.max(...around(widened, DIP + column, DIP)));
}

/** The letters burn, but their flames only show above them: figlet's thin lines cannot be read against any fire. */
const sourceOf =
  (letters: Letter[][], cell: Size, reach: number): Source =>
  ({ width, height }) => {
    const [cover, shade, glow] = [0, 1, 0].map((value) => new Float32Array(width * height).fill(value));
    const fill = (field: Float32Array, value: number, row: number, from: number, to: number) => {
      for (let y = row * cell.height; y < (row + 1) * cell.height; y++) {
        field.fill(value, y * width + from * cell.width, y * width + to * cell.width);
      }
    };
    for (const [row, line] of letters.entries()) {
      for (const letter of line) fill(cover, 1, row, letter.column, letter.column + letter.width);
    }
    const lastRow = letters.findLastIndex((line) => line.length > 0);
    for (const [column, top] of skylineOf(letters, Math.floor(width / cell.width)).entries()) {
      for (let row = top; row <= lastRow + 1; row++) fill(shade, 0, row, column, column + 1);
    }
    return { cover, reach, style: 'flame', look: { shade, glow } };
  };
