import type { Point, Size } from '../geometry/index.js';
import { clamp } from '../math.js';
import { mapX, mapY, type Viewport } from './camera.js';

/** The stretch of the source, from and to, that lies under a column or a row of the target. */
export type Span = (pixel: number) => [number, number];

/** Writes the columns of a source row, from `left` up to `right`, at their own places in `out`. */
export type RowReader = (row: number, out: Float64Array, left: number, right: number) => void;

/** For each target pixel along one axis: its first source pixel, and where its weights start in the list. */
interface Taps {
  firsts: Int32Array;
  starts: Int32Array;
  weights: Float64Array;
}

/** A box filter: each source pixel counts by the area that it shares with a target pixel. Off the source all is 0. */
export class Resampler {
  private readonly across: Taps;
  private readonly down: Taps;
  private readonly row: Float64Array;

  constructor(
    source: Size,
    private readonly target: Size,
    [columnSpan, rowSpan]: [Span, Span],
    private readonly channels = 1,
  ) {
    this.across = tapsOf(target.width, source.width, columnSpan);
    this.down = tapsOf(target.height, source.height, rowSpan);
    this.row = new Float64Array(channels * source.width);
  }

  /** For a source of the map's shape, or of `perUnit` times that, as a viewport shows it. */
  static through(viewport: Viewport, source: Size, perUnit: Point, channels = 1): Resampler {
    const columns: Span = (x) => [perUnit.x * mapX(viewport, x), perUnit.x * mapX(viewport, x + 1)];
    const rows: Span = (y) => [perUnit.y * mapY(viewport, y), perUnit.y * mapY(viewport, y + 1)];
    return new Resampler(source, viewport, [columns, rows], channels);
  }

  /** Adds the weighted sums of a target row, each divided by `area`, to `out` from `at` on. */
  addRow(y: number, read: RowReader, out: Float32Array | Float64Array, at = 0, area = 1): void {
    const { down, row, channels } = this;
    const { firsts, starts, weights } = this.across;
    const { width } = this.target;
    for (let tap = down.starts[y]; tap < down.starts[y + 1]; tap++) {
      read(
        down.firsts[y] + tap - down.starts[y],
        row,
        firsts[0],
        firsts[width - 1] + starts[width] - starts[width - 1],
      );
      const tall = down.weights[tap];
      for (let channel = 0; channel < channels; channel++) {
        for (let x = 0, weight = 0, to = at + channel; x < width; x++, to += channels) {
          let sum = 0;
          for (let from = channels * firsts[x] + channel, end = starts[x + 1]; weight < end; from += channels) {
            sum += weights[weight++] * row[from];
          }
          out[to] += (sum * tall) / area;
        }
      }
    }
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
