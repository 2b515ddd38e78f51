import type { Source } from '../core/fire/index.js';
import type { Size } from '../core/geometry/index.js';
import { clamp } from '../core/math.js';
import type { Frame, Letter } from '../core/raster/index.js';
import { FireScene, type FireSettings } from './fire.js';
import type { Stage } from './scene.js';

/** Lines of characters, without blank margins. Its size is in cells. */
export interface Banner extends Size {
  rows: Letter[][];
}

/** In cells, on each side. */
const MARGIN = 2;
/** How much of the fire shows behind a letter, and between the letters of a line. */
const SHADE = { letter: 0.13, gap: 0.3 };

const flameRows = ({ height }: Banner): number => clamp(height, 4, 8);

/** The cells that a banner and its flames take. */
export const roomFor = (banner: Banner): Size => ({
  width: banner.width + 2 * MARGIN,
  height: banner.height + flameRows(banner),
});

/** Real characters, with fire rising from them. */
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
    const columns = Math.floor(stage.width / stage.cell.width);
    const rows = Math.floor(stage.height / stage.cell.height);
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
      if (line.length > 0) fill(shade, SHADE.gap, row, line[0].column, line.at(-1)!.column);
      for (const letter of line) {
        fill(cover, 1, row, letter.column, letter.column + letter.width);
        fill(shade, SHADE.letter, row, letter.column, letter.column + letter.width);
      }
    }
    return { cover, reach, style: 'flame', look: { shade, glow } };
  };
