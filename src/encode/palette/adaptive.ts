import { TRANSPARENT, squaredDistance, unpack, type Frame } from '../../core/raster/index.js';
import { quantize } from './quantize.js';

interface Limits {
  /** The number of colours, the background included. */
  most: number;
  /** The error in a channel at which the palette is rebuilt, and the one that a new palette aims for. */
  tolerance: number;
  aim: number;
}

const SLOT_BITS = 16;
const slotOf = (color: number): number => Math.imul(color, 0x9e3779b1) >>> (32 - SLOT_BITS);
const NO_COLOR = -2;
const sumOf = (color: number): number => (color >> 16) + ((color >> 8) & 255) + (color & 255);

/** A palette that serves frame after frame, so that colours do not flicker, and is rebuilt when its error grows. */
export class AdaptivePalette {
  /** `TRANSPARENT`, the background exactly, and then the rest from dark to bright. */
  colors: number[] = [];
  /** The most that a channel has been off since the palette was made. */
  worstError = 0;
  private allowedMiss = 0;
  /** The colours met so far, hashed, and their indexes. */
  private readonly met = new Int32Array(1 << SLOT_BITS);
  private readonly metIndexes = new Uint8Array(1 << SLOT_BITS);
  /** For each sum of channels, the first of the sorted colours that has at least that. */
  private readonly firstWithSum = new Uint16Array(766);
  private indexes = new Uint8Array(0);

  constructor(private readonly limits: Limits) {}

  /** The index of each pixel's nearest colour. The next call reuses the array. */
  index({ pixels, background }: Frame): Uint8Array {
    if (this.indexes.length !== pixels.length) this.indexes = new Uint8Array(pixels.length);
    const isFit = this.colors[1] === Math.max(background, 0) && this.lookUp(pixels, this.allowedMiss);
    if (isFit) return this.indexes;
    this.learn(pixels, background);
    this.lookUp(pixels, Infinity);
    // Where even a new palette misses, the next would hardly do better.
    const { tolerance } = this.limits;
    this.allowedMiss = this.worstError > tolerance ? 1.5 * this.worstError : tolerance;
    return this.indexes;
  }

  /** Gives up when a colour misses by too much, and returns whether none did. */
  private lookUp(pixels: Int32Array, allowedMiss: number): boolean {
    const { met, metIndexes, indexes } = this;
    for (let at = 0; at < pixels.length; at++) {
      const color = pixels[at];
      const slot = slotOf(color);
      if (met[slot] !== color) {
        met[slot] = color;
        metIndexes[slot] = color === TRANSPARENT ? 0 : this.nearest(color);
        if (this.worstError > allowedMiss) return false;
      }
      indexes[at] = metIndexes[slot];
    }
    return true;
  }

  private learn(pixels: Int32Array, background: number): void {
    const { met, limits } = this;
    const samples: number[] = [];
    met.fill(NO_COLOR);
    for (let at = 0; at < pixels.length; at++) {
      const color = pixels[at];
      if (met[slotOf(color)] !== color && color !== background) samples.push((met[slotOf(color)] = color));
    }
    met.fill(NO_COLOR);
    const sorted = quantize(samples, limits.most - 1, limits.aim).sort((a, b) => sumOf(a) - sumOf(b));
    this.colors = [TRANSPARENT, Math.max(background, 0), ...sorted];
    this.worstError = 0;
    for (let sum = 0, first = 0; sum < this.firstWithSum.length; sum++) {
      while (first < sorted.length && sumOf(sorted[first]) < sum) first++;
      this.firstWithSum[sum] = 2 + first;
    }
  }

  /** Looks both ways from the colours that are as bright, until brightness alone rules out the rest. */
  private nearest(color: number): number {
    const { colors } = this;
    const sum = sumOf(color);
    let best = 1;
    let least = squaredDistance(color, colors[best]);
    for (let step = -1; step <= 1; step += 2) {
      let index = this.firstWithSum[sum] + Math.min(step, 0);
      for (; index >= 2 && index < colors.length && (sumOf(colors[index]) - sum) ** 2 < 3 * least; index += step) {
        const distance = squaredDistance(color, colors[index]);
        if (distance >= least) continue;
        least = distance;
        best = index;
      }
    }
    if (least > this.worstError ** 2) {
      const shown = unpack(colors[best]);
      this.worstError = Math.max(this.worstError, ...unpack(color).map((channel, at) => Math.abs(channel - shown[at])));
    }
    return best;
  }
}
