import type { Size } from '../core/geometry/index.js';
import { TRANSPARENT, pack } from '../core/raster/index.js';
import { BAND, SixelWriter } from './sixel-writer.js';

/** Matches an image from `SixelWriter`, and captures its width, its height and its data. */
export const SIXEL_IMAGE = /\x1bP0;1;0q"1;1;(\d+);(\d+)([^\x1b]*)\x1b\\/;
const REGISTER = /#(\d+);2;(\d+);(\d+);(\d+)/g;

const writer = new SixelWriter();

/** Decodes the data of a `SIXEL_IMAGE` directly at another size, by nearest neighbour, and encodes it again. */
export function scaleSixel(data: string, from: Size, to: Size): string {
  const colors = new Array<number>(256).fill(TRANSPARENT);
  const sixels = data.replace(REGISTER, (_, index: string, ...percents: string[]) => {
    const [red, green, blue] = percents.slice(0, 3).map((percent) => Math.min(255, Math.round(2.55 * Number(percent))));
    // Register 0 is defined, but never painted.
    if (index !== '0') colors[Number(index) & 255] = pack(red, green, blue);
    return '';
  });
  const indexes = new Uint8Array(to.width * to.height);
  const columnAt = (x: number) => Math.min(to.width, Math.round((x * to.width) / from.width));
  const rowAt = (y: number) => Math.min(to.height, Math.round((y * to.height) / from.height));
  let [at, x, top, index, count] = [0, 0, 0, 0, 1];
  const readNumber = () => {
    let value = 0;
    for (let digit; (digit = sixels.charCodeAt(at) - 0x30) >= 0 && digit <= 9; at++) value = 10 * value + digit;
    return value;
  };
  while (at < sixels.length) {
    const code = sixels.charCodeAt(at++);
    if (code === 0x23 /* # */) index = readNumber();
    else if (code === 0x21 /* ! */) count = readNumber();
    else if (code < 0x3f) {
      x = 0;
      if (code === 0x2d /* - */) top += BAND;
    } else {
      const left = columnAt(x);
      const right = columnAt((x += count));
      for (let bits = code - 0x3f, y = top; bits > 0; bits >>= 1, y++) {
        if (bits & 1) {
          for (let row = rowAt(y); row < rowAt(y + 1); row++) {
            indexes.fill(index, row * to.width + left, row * to.width + right);
          }
        }
      }
      count = 1;
    }
  }
  const image = {
    indexes,
    width: to.width,
    colors: colors.slice(
      0,
      1 +
        Math.max(
          1,
          colors.findLastIndex((color) => color !== TRANSPARENT),
        ),
    ),
    base: indexes.includes(0) ? 0 : 1,
    scale: 1,
    crop: { left: 0, top: 0, right: to.width, bottom: to.height },
  };
  return Buffer.from(writer.write(image)).toString('latin1');
}
