import type { Size } from '../geometry/index.js';
import { blend, squaredDistance } from '../raster/index.js';

/** The approximate number of samples along the shorter side of a large picture. A small one has one per pixel. */
const SAMPLES_PER_SIDE = 500;
/** Two samples whose squared colour distance reaches this have an edge between them. */
const EDGE_THRESHOLD = 22 ** 2;

/**
 * Adaptive sampling of `colorAt`: pixels between samples are interpolated, except at edges, where each is evaluated.
 */
export function paintBackdrop({ width, height }: Size, colorAt: (x: number, y: number) => number): Int32Array {
  const colors = new Int32Array(width * height);
  const step = Math.max(1, Math.round(Math.min(width, height) / SAMPLES_PER_SIDE));
  const sampleRow = (y: number) =>
    new Int32Array(Math.ceil(width / step) + 1).map((_, column) => colorAt(column * step + 0.5, y + 0.5));
  if (step === 1) return colors.map((_, at) => colorAt((at % width) + 0.5, Math.floor(at / width) + 0.5));

  const between = (from: number, to: number, part: number, x: number, y: number) =>
    part === 0
      ? from
      : squaredDistance(from, to) < EDGE_THRESHOLD
        ? blend(from, to, part / step)
        : colorAt(x + 0.5, y + 0.5);
  const fillRow = (y: number, samples: Int32Array) => {
    for (let column = 0, x = 0; x < width; column++) {
      for (let part = 0; part < step && x < width; part++, x++) {
        colors[y * width + x] = between(samples[column], samples[column + 1], part, x, y);
      }
    }
  };
  for (let top = 0, upper = sampleRow(0); top < height; top += step) {
    const lower = sampleRow(top + step);
    for (let y = top; y < Math.min(height, top + step); y++) {
      fillRow(
        y,
        upper.map((color, column) => between(color, lower[column], y - top, column * step, y)),
      );
    }
    upper = lower;
  }
  return colors;
}
