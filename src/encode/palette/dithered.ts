// Ordered dithering to an arbitrary palette: each colour is a mix of two entries, chosen between by a Bayer threshold.
import { TRANSPARENT, unpack } from '../../core/raster/index.js';
import { thresholdAt } from './bayer.js';
import { quantize } from './quantize.js';

/** One palette for a whole GIF. Index 0 is transparent, and index 1 is the background, exactly. */
export class DitheredPalette {
  readonly colors: number[];
  /** Three bytes per colour: the nearest entry, an entry on the opposite side, and the latter's share in 16ths. */
  private readonly known = new Map<number, number>();

  constructor(samples: Iterable<number>, background: number) {
    this.colors = [0, Math.max(background, 0), ...quantize(samples, 254)];
  }

  get table(): number[][] {
    return this.colors.map(unpack);
  }

  indexOf(color: number, x: number, y: number): number {
    if (color === TRANSPARENT) return 0;
    const blend = this.known.get(color) ?? this.findMix(color);
    return (thresholdAt(x, y) < blend >> 16 ? blend >> 8 : blend) & 255;
  }

  private findMix(color: number): number {
    const wanted = unpack(color);
    const first = this.nearest(wanted);
    const got = unpack(this.colors[first]);
    const error = wanted.map((channel, at) => channel - got[at]);
    const second = this.nearest(wanted.map((channel, at) => channel + 2 * error[at]));
    const step = unpack(this.colors[second]).map((channel, at) => channel - got[at]);
    const along = (vector: number[]) => vector.reduce((sum, value, at) => sum + value * step[at], 0);
    // An error too small to see is left alone: dither there would only make the file larger.
    const share = error.some((value) => Math.abs(value) > 2) && second !== first ? along(error) / along(step) : 0;
    const blend = first | (second << 8) | (Math.max(0, Math.round(16 * share)) << 16);
    if (this.known.size === 1 << 20) this.known.clear();
    this.known.set(color, blend);
    return blend;
  }

  private nearest([red, green, blue]: number[]): number {
    const { colors } = this;
    let best = 1;
    for (let index = 1, minDistance = Infinity; index < colors.length; index++) {
      const color = colors[index];
      const distance = ((color >> 16) - red) ** 2 + (((color >> 8) & 255) - green) ** 2 + ((color & 255) - blue) ** 2;
      if (distance >= minDistance) continue;
      minDistance = distance;
      best = index;
    }
    return best;
  }
}
