// A plume of smoke: a density on its own coarse grid, moved by semi-Lagrangian advection (Stam, "Stable Fluids", 1999).
// It follows the fire's simulated air, or a constant updraught in styles that have none.

import { clamp, mix, smoothstep } from '../math.js';
import { blend, type Frame } from '../raster/index.js';
import { bilinear } from './fluid/lattice.js';
import { RisingNoise } from './noise.js';
import type { Obstacles } from './obstacles.js';
import type { Chimney } from './sources/source.js';
import type { BurnerSetup, Controls, MovingAir } from './styles/style.js';

/** In thirtieths of a second. */
export const MAX_SMOKE_LIFE = 44;
const MAX_OPACITY = 0.6;
const MIN_OPACITY = 0.004;
const CELLS_PER_REACH = 56;

export class Smoke {
  /** The side of a cell and the grid's top left corner, in picture pixels. */
  private readonly cell: number;
  private readonly left: number;
  private readonly top: number;
  private readonly columns: number;
  private readonly rows: number;
  private density: Float32Array;
  private before: Float32Array;
  /** The opacity at each column, for the row of pixels being drawn. */
  private readonly line: Float32Array;
  private readonly wisps: RisingNoise;

  constructor(
    private readonly chimney: Chimney,
    private readonly setup: BurnerSetup,
  ) {
    const reach = setup.fuel.reach / setup.zoom;
    this.cell = Math.max(1.5, reach / CELLS_PER_REACH);
    [this.left, this.top] = [chimney.x - 0.55 * reach, chimney.top];
    this.columns = Math.ceil((1.1 * reach) / this.cell) + 2;
    this.rows = Math.max(1, Math.ceil((chimney.y - chimney.top) / this.cell)) + 2;
    this.density = new Float32Array(this.columns * this.rows);
    this.before = this.density.slice();
    this.line = new Float32Array(this.columns);
    const wispWidth = (0.07 * reach) / this.cell;
    const octaves = [{ width: wispWidth, height: 2.5 * wispWidth, weight: 1 }];
    this.wisps = new RisingNoise(this.columns, this.rows, setup.period, {
      seed: ~setup.seed,
      speed: setup.pace,
      octaves,
    });
  }

  step(step: number, { wind }: Controls, air: MovingAir | undefined, obstacles: Obstacles | undefined): void {
    const { cell, columns, rows, wisps, chimney } = this;
    const { zoom, pace, fuel } = this.setup;
    const [density, before] = ([this.density, this.before] = [this.before, this.density]);
    const reach = fuel.reach / zoom / cell;
    const still = { x: 0.02 * wind * fuel.reach, y: -0.017 * fuel.reach };
    const perPixel = pace / zoom / cell;
    wisps.advanceTo(step);
    for (let row = 1; row < rows - 1; row++) {
      const [y, noise] = [this.top + row * cell, wisps.rowStart(row, 0)];
      for (let column = 1, at = row * columns + 1; column < columns - 1; column++, at++) {
        const x = this.left + column * cell;
        const velocity = air?.velocityAt(x * zoom, y * zoom) ?? still;
        const wisp = wisps.values[noise + column];
        const fromX = clamp(column - perPixel * velocity.x + 0.007 * pace * reach * wisp, 0, columns - 1.001);
        const fromY = clamp(row - 0.7 * perPixel * velocity.y, 0, rows - 1.001);
        const advected = bilinear(before, (fromY | 0) * columns + (fromX | 0), columns, fromX % 1, fromY % 1);
        const distance = ((x - chimney.x) ** 2 + 4 * (y - chimney.y) ** 2) / (0.2 * reach * cell) ** 2;
        const fresh = distance < 1 ? (1 - distance) * Math.min(1, 0.6 + wisp) : 0;
        density[at] = obstacles?.isSolid(x * zoom, y * zoom) ? 0 : Math.max(0, fresh, advected - pace / MAX_SMOKE_LIFE);
      }
    }
  }

  draw({ pixels, width, height }: Frame, color: number): void {
    const { cell, columns, rows, density, left, top, chimney, line } = this;
    for (let y = Math.max(0, Math.ceil(top)); y < Math.min(height, top + (rows - 1) * cell); y++) {
      const risen = (chimney.y - y) / (chimney.y - top);
      const row = (y - top) / cell;
      const maxOpacity = MAX_OPACITY * smoothstep(0, 0.35, risen) * smoothstep(1, 0.55, risen);
      for (let column = 0, at = (row | 0) * columns; column < columns; column++, at++) {
        line[column] = maxOpacity * mix(density[at], density[at + columns], row - (row | 0));
      }
      for (let column = 0; column < columns - 1; column++) {
        if (line[column] < MIN_OPACITY && line[column + 1] < MIN_OPACITY) continue;
        const from = left + column * cell;
        const slope = (line[column + 1] - line[column]) / cell;
        const end = Math.min(width, Math.ceil(left + (column + 1) * cell)) | 0;
        for (let x = Math.max(0, Math.ceil(from)) | 0; x < end; x++) {
          pixels[y * width + x] = blend(pixels[y * width + x], color, line[column] + slope * (x - from));
        }
      }
    }
  }
}
