import type { Size } from '../geometry/index.js';
import { LINEAR, type Image, type Viewport } from '../raster/index.js';

/** The linear red, green and blue of a picture that covers the map. A pixel takes only the art that lies within it. */
export function sampleArt({ width, height, data }: Image, map: Size, viewport: Viewport): Float32Array {
  const colors = new Float32Array(3 * viewport.width * viewport.height);
  const across = width / map.width / viewport.scale;
  const down = height / map.height / viewport.scale;
  for (let y = 0, at = 0; y < viewport.height; y++) {
    const top = (y - viewport.offsetY) * down;
    for (let x = 0; x < viewport.width; x++, at += 3) {
      const left = (x - viewport.offsetX) * across;
      let [red, green, blue] = [0, 0, 0];
      for (let row = Math.max(0, Math.floor(top)); row < Math.min(height, top + down); row++) {
        const tall = (Math.min(row + 1, top + down) - Math.max(row, top)) / (255 * across * down);
        for (let column = Math.max(0, Math.floor(left)); column < Math.min(width, left + across); column++) {
          const from = 4 * (row * width + column);
          const share = tall * (Math.min(column + 1, left + across) - Math.max(column, left)) * data[from + 3];
          red += share * LINEAR[data[from]];
          green += share * LINEAR[data[from + 1]];
          blue += share * LINEAR[data[from + 2]];
        }
      }
      colors[at] = red;
      colors[at + 1] = green;
      colors[at + 2] = blue;
    }
  }
  return colors;
}
