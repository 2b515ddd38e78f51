// Image resampling with a separable box filter (area averaging).
import type { Point, Size } from '../geometry/index.js';
import { clamp } from '../math.js';
import { mapX, mapY, type Viewport } from './camera.js';

/** The interval of the source, as [from, to], that a column or a row of the target covers. */
export type Span = (pixel: number) => [number, number];

/** Writes columns `left` up to `right` of a source row into the same columns of `out`. */
export type RowReader = (row: number, out: Float64Array, left: number, right: number) => void;

/** For each target pixel along one axis: its first source pixel, and where its weights start in the list. */
interface Taps {
  firsts: Int32Array;
  starts: Int32Array;
  weights: Float64Array;
}

/** Weights each source pixel by the area that it shares with a target pixel. Pixels outside the source are 0. */
export class Resampler {
  private readonly across: Taps;
  private readonly down: Taps;
  private readonly row: Float64Array;
  /** The last source row that was filtered horizontally, cached because the next target row may overlap it. */
  private readonly sums: Float64Array;
  private summed: { row: number; read?: RowReader } = { row: -1 };

  constructor(
    source: Size,
    target: Size,
    [columnSpan, rowSpan]: [Span, Span],
    private readonly channels: 1 | 3 | 4 = 1,
  ) {
    this.across = tapsOf(target.width, source.width, columnSpan);
    this.down = tapsOf(target.height, source.height, rowSpan);
    this.row = new Float64Array(channels * source.width);
    this.sums = new Float64Array(channels * target.width);
  }

  /** Resamples to a viewport from a source that covers the map, with `perUnit` source pixels per map unit. */
  static through(viewport: Viewport, source: Size, perUnit: Point, channels?: 1 | 3 | 4): Resampler {
    const columns: Span = (x) => [perUnit.x * mapX(viewport, x), perUnit.x * mapX(viewport, x + 1)];
    const rows: Span = (y) => [perUnit.y * mapY(viewport, y), perUnit.y * mapY(viewport, y + 1)];
    return new Resampler(source, viewport, [columns, rows], channels);
  }

  /** Adds the weighted sums of target row `y`, divided by `area`, to `out` starting at index `at`. */
  addRow(y: number, read: RowReader, out: Float32Array | Float64Array, at = 0, area = 1): void {
    const { down, sums } = this;
    for (let tap = down.starts[y], row = down.firsts[y]; tap < down.starts[y + 1]; tap++, row++) {
      if (row !== this.summed.row || read !== this.summed.read) this.sumAcross(row, read);
      const tall = down.weights[tap];
      if (area === 1) for (let x = 0; x < sums.length; x++) out[(at + x) | 0] += sums[x] * tall;
      else for (let x = 0; x < sums.length; x++) out[(at + x) | 0] += (sums[x] * tall) / area;
    }
  }

  private sumAcross(sourceRow: number, read: RowReader): void {
    const { row, sums, channels } = this;
    const { firsts, starts } = this.across;
    const width = firsts.length;
    this.summed = { row: sourceRow, read };
    read(sourceRow, row, firsts[0], firsts[width - 1] + starts[width] - starts[width - 1]);
    if (channels === 1) sumGrey(this.across, row, sums);
    else sumColor(this.across, row, sums, channels);
  }
}

function sumGrey({ firsts, starts, weights }: Taps, row: Float64Array, sums: Float64Array): void {
  for (let x = 0, tap = 0; x < sums.length; x++) {
    let sum = 0;
    for (let from = firsts[x], end = starts[x + 1]; tap < end; tap++, from++) sum += weights[tap] * row[from];
    sums[x] = sum;
  }
}

function sumColor({ firsts, starts, weights }: Taps, row: Float64Array, sums: Float64Array, channels: number): void {
  for (let x = 0, tap = 0, to = 0; x < firsts.length; x++, to += channels) {
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let from = Math.imul(channels, firsts[x]), end = starts[x + 1]; tap < end; tap++, from += channels) {
      first += weights[tap] * row[from];
      second += weights[tap] * row[from + 1];
      third += weights[tap] * row[from + 2];
      if (channels === 4) fourth += weights[tap] * row[from + 3];
    }
    sums[to] = first;
    sums[to + 1] = second;
    sums[to + 2] = third;
    if (channels === 4) sums[to + 3] = fourth;
  }
}

function tapsOf(count: number, length: number, spanOf: Span): Taps {
  const [firsts, starts] = [new Int32Array(count), new Int32Array(count + 1)];
  const weights: number[] = [];
  for (let pixel = 0; pixel < count; pixel++) {
    const [from, to] = spanOf(pixel);
    firsts[pixel] = clamp(Math.floor(from), 0, length);
    for (let at = firsts[pixel]; at < Math.min(to, length); at++) {
      weights.push(Math.min(to, at + 1) - Math.max(from, at));
    }
    starts[pixel + 1] = weights.length;
  }
  return { firsts, starts, weights: Float64Array.from(weights) };
}
