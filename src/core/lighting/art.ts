import { LINEAR } from '../color.js';
import type { Image } from '../frame.js';
import type { Size } from '../math.js';
import type { Lens } from './camera.js';

/** The linear red, green and blue of a picture that covers the map. A pixel takes only the art that lies within it. */
export function sampleArt({ width, height, data }: Image, map: Size, lens: Lens): Float32Array {
  const colors = new Float32Array(3 * lens.width * lens.height);
  const across = width / map.width / lens.scale;
  const down = height / map.height / lens.scale;
  for (let y = 0, at = 0; y < lens.height; y++) {
    const top = (y - lens.offsetY) * down;
    for (let x = 0; x < lens.width; x++, at += 3) {
      const left = (x - lens.offsetX) * across;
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
