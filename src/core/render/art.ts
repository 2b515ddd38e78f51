import type { Size } from '../geometry/index.js';
import { LINEAR, Resampler, type Image, type RowReader, type Viewport } from '../raster/index.js';

/** Resamples art that covers the map to linear RGB in the viewport. Each pixel averages only the art inside it. */
export function sampleArt(art: Image, map: Size, viewport: Viewport): Float32Array {
  const { data } = art;
  const perUnit = { x: art.width / map.width, y: art.height / map.height };
  const resampler = Resampler.through(viewport, art, perUnit, 3);
  const perAlpha = viewport.scale ** 2 / (255 * perUnit.x * perUnit.y);
  const read: RowReader = (row, out, left, right) => {
    for (let to = 3 * left, from = 4 * (row * art.width + left); to < 3 * right; to += 3, from += 4) {
      const weight = perAlpha * data[from + 3];
      out[to] = weight * LINEAR[data[from]];
      out[to + 1] = weight * LINEAR[data[from + 1]];
      out[to + 2] = weight * LINEAR[data[from + 2]];
    }
  };
  const [colors, row] = [new Float32Array(3 * viewport.width * viewport.height), new Float64Array(3 * viewport.width)];
  for (let y = 0; y < viewport.height; y++) {
    resampler.addRow(y, read, row.fill(0));
    colors.set(row, y * row.length);
  }
  return colors;
}
