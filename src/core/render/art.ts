import type { Size } from '../geometry/index.js';
import { LINEAR, Resampler, type Image, type RowReader, type Viewport } from '../raster/index.js';

/** The linear red, green and blue of a picture that covers the map. A pixel takes only the art that lies within it. */
export function sampleArt(art: Image, map: Size, viewport: Viewport): Float32Array {
  const { data } = art;
  const perUnit = { x: art.width / map.width, y: art.height / map.height };
  const resampler = Resampler.through(viewport, art, perUnit, 3);
  const read: RowReader = (row, out, left, right) => {
    for (let x = left, from = 4 * (row * art.width + left); x < right; x++, from += 4) {
      for (let channel = 0; channel < 3; channel++) {
        out[3 * x + channel] = data[from + 3] * LINEAR[data[from + channel]];
      }
    }
  };
  const [colors, row] = [new Float32Array(3 * viewport.width * viewport.height), new Float64Array(3 * viewport.width)];
  for (let y = 0; y < viewport.height; y++) {
    resampler.addRow(y, read, row.fill(0), 0, (255 * perUnit.x * perUnit.y) / viewport.scale ** 2);
    colors.set(row, y * row.length);
  }
  return colors;
}
