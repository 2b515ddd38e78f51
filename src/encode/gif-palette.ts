import { TRANSPARENT, pack, unpack } from '../core/color.js';

const channelOf = (color: number, shift: number): number => (color >> shift) & 255;

interface Box {
  colors: number[];
  /** The channel along which the colours spread most, and their squared error along it. */
  shift: number;
  mean: number;
  error: number;
}

/** A box of one colour has no error, so a scene with few colours keeps them exactly. */
function boxOf(colors: number[]): Box {
  const [widest] = [16, 8, 0]
    .map((shift) => {
      const mean = meanOf(colors, shift);
      // The root of the count lets rare colours, such as a flame's core, win shades from a vast dim floor.
      const error =
        colors.reduce((sum, color) => sum + (channelOf(color, shift) - mean) ** 2, 0) / Math.sqrt(colors.length);
      return { colors, shift, mean, error };
    })
    .sort((a, b) => b.error - a.error);
  return widest;
}

const meanOf = (colors: number[], shift: number): number =>
  colors.reduce((sum, color) => sum + channelOf(color, shift), 0) / colors.length;

/** Keeps splitting the box with the most error. gifenc's own quantizer rounds to 5 bits first, which bands a flame. */
function quantize(samples: Iterable<number>, most: number): number[] {
  const boxes = [boxOf([...new Set(samples)].filter((color) => color !== TRANSPARENT))].filter(
    ({ colors }) => colors.length > 0,
  );
  while (boxes.length < most && boxes[0]?.error > 0) {
    const { colors, shift, mean } = boxes.shift()!;
    boxes.push(
      boxOf(colors.filter((color) => channelOf(color, shift) <= mean)),
      boxOf(colors.filter((color) => channelOf(color, shift) > mean)),
    );
    boxes.sort((a, b) => b.error - a.error);
  }
  return boxes.map(({ colors }) =>
    pack(...([16, 8, 0].map((shift) => Math.round(meanOf(colors, shift))) as [number, number, number])),
  );
}

/** Thresholds from 0 to 15 in a 4×4 pattern that does not move, so that dithering cannot flicker. */
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** One palette for a whole GIF. Index 0 is transparent, and index 1 is the background, exactly. */
export class GifPalette {
  readonly colors: number[];
  /** For each colour met so far: its nearest entry, the next best on its other side, and that one's share in 16ths. */
  private readonly known = new Map<number, number>();

  constructor(samples: Iterable<number>, background: number) {
    this.colors = [0, Math.max(background, 0), ...quantize(samples, 254)];
  }

  get table(): number[][] {
    return this.colors.map(unpack);
  }

  indexOf(color: number, x: number, y: number): number {
    if (color === TRANSPARENT) return 0;
    const blend = this.known.get(color) ?? this.learn(color);
    return (BAYER[(y & 3) * 4 + (x & 3)] < blend >> 16 ? blend >> 8 : blend) & 255;
  }

  private learn(color: number): number {
    const wanted = unpack(color);
    const first = this.nearest(wanted);
    const got = unpack(this.colors[first]);
    const miss = wanted.map((channel, at) => channel - got[at]);
    const second = this.nearest(wanted.map((channel, at) => channel + 2 * miss[at]));
    const step = unpack(this.colors[second]).map((channel, at) => channel - got[at]);
    const along = (vector: number[]) => vector.reduce((sum, value, at) => sum + value * step[at], 0);
    // A miss too small to see is left alone: dither there would only make the file larger.
    const share = miss.some((value) => Math.abs(value) > 2) && second !== first ? along(miss) / along(step) : 0;
    const blend = first | (second << 8) | (Math.max(0, Math.round(16 * share)) << 16);
    if (this.known.size === 1 << 20) this.known.clear();
    this.known.set(color, blend);
    return blend;
  }

  private nearest([red, green, blue]: number[]): number {
    const { colors } = this;
    let best = 1;
    for (let index = 1, least = Infinity; index < colors.length; index++) {
      const color = colors[index];
      const distance = ((color >> 16) - red) ** 2 + (((color >> 8) & 255) - green) ** 2 + ((color & 255) - blue) ** 2;
      if (distance >= least) continue;
      least = distance;
      best = index;
    }
    return best;
  }
}
