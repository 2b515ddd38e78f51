// Value noise: hashed values at the knots of a grid, interpolated with smoothstep.

import { wrap } from '../math.js';
import { hash32 } from '../random.js';

/** Noise from -1 to 1, generated one row at a time. Values are hashed on demand, so there is no table to run out. */
export class Noise {
  private readonly columns: Int32Array;
  private readonly knots: Float32Array;
  /** For each knot, the pixel at which the interval to the next knot ends. */
  private readonly ends: Int32Array;
  private readonly ease: Float32Array;

  /** `cell` is the distance between knots, in pixels. Rows are periodic in x. */
  constructor(seed: number, width: number, cell: number) {
    const cells = Math.max(2, Math.round(width / cell));
    this.columns = Int32Array.from(
      { length: cells + 2 },
      (_, knot) => hash32(seed + Math.imul(knot % cells, 0x9e3779b1)) >> 2,
    );
    this.knots = new Float32Array(cells + 2);
    this.ends = new Int32Array(cells + 1);
    this.ease = new Float32Array(width);
    const shift = (hash32(seed) >>> 0) / 2 ** 32;
    for (let x = 0; x < width; x++) {
      const along = (x * cells) / width + shift;
      this.ends[Math.floor(along)] = x + 1;
      this.ease[x] = smooth(along % 1);
    }
  }

  /** Adds the row at `y`, measured in cells. The noise repeats in y after `period` cells, a whole number. */
  addRow(out: Float32Array, start: number, y: number, period: number, weight: number): void {
    const { knots, ends, ease, columns } = this;
    for (let knot = 0; knot < knots.length; knot++) {
      // Each column of knots has its own phase. Otherwise the whole row would slow down and speed up together.
      const along = y + (columns[knot] & 255) / 256;
      const row = Math.floor(along);
      const upper = hash32(columns[knot] + (row % period));
      const lower = hash32(columns[knot] + ((row + 1) % period));
      knots[knot] = ((upper + (lower - upper) * smooth(along - row)) * weight) / 2 ** 31;
    }
    for (let knot = 0, x = 0; knot < ends.length; knot++) {
      const left = knots[knot];
      const slope = knots[knot + 1] - left;
      for (const end = ends[knot]; x < end; x++) out[(start + x) | 0] += left + slope * ease[x];
    }
  }
}

const smooth = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);

/** The period of a fire that does not loop: about a year of steps. */
export const NO_LOOP_PERIOD = 2 ** 30;

export interface Octave {
  width: number;
  height: number;
  weight: number;
}

/** A noise field that scrolls up the screen. Its rows are in a ring buffer, so a step generates only the new ones. */
export class RisingNoise {
  readonly values: Float32Array;
  private readonly octaves: { noise: Noise; cells: number; weight: number }[];
  /** How many rows pass in one period. */
  private readonly rowsPerPeriod: number;
  private topRow = -Infinity;

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly period: number,
    { seed, speed, octaves }: { seed: number; speed: number; octaves: Octave[] },
  ) {
    this.values = new Float32Array(2 * width * height);
    this.rowsPerPeriod = Math.max(1, Math.round(speed * period));
    this.octaves = octaves.map((octave, index) => ({
      noise: new Noise(hash32(seed + index), width, Math.max(octave.width, 1)),
      cells: Math.max(1, Math.round(this.rowsPerPeriod / octave.height)),
      weight: octave.weight,
    }));
  }

  advanceTo(step: number): void {
    const { values, width, height, rowsPerPeriod } = this;
    const topRow = Math.floor((step * rowsPerPeriod) / this.period);
    for (let row = Math.max(this.topRow + height, topRow); row < topRow + height; row++) {
      const start = 2 * wrap(row, height) * width;
      values.fill(0, start, start + width);
      const fraction = (row % rowsPerPeriod) / rowsPerPeriod;
      for (const { noise, cells, weight } of this.octaves) noise.addRow(values, start, fraction * cells, cells, weight);
      // Each row is stored twice, so that it can be read from any starting column without wrapping.
      values.copyWithin(start + width, start, start + width);
    }
    this.topRow = topRow;
  }

  /** Where a row of the screen starts in `values`. The field slants, so that it drifts with the wind as it rises. */
  rowStart(y: number, wind: number): number {
    const slant = wind === 0 ? 0 : wrap(Math.round(wind * (y - this.height)), this.width);
    return (2 * wrap(this.topRow + y, this.height) * this.width + slant) | 0;
  }
}
