// A palette for animations, built by `quantize`. The nearest-colour search is over entries sorted by r + g + b, and is
// pruned by the bound (difference of sums)² ≤ 3 × squared distance.
import { TRANSPARENT, squaredDistance, unpack, type Frame } from '../../core/raster/index.js';
import { quantize } from './quantize.js';

interface Limits {
  /** The number of colours, the background included. */
  maxColors: number;
  /** The error in any channel above which the palette is rebuilt, and the error that a new palette aims for. */
  tolerance: number;
  targetError: number;
}

const SLOT_BITS = 16;
const slotOf = (color: number): number => Math.imul(color, 0x9e3779b1) >>> (32 - SLOT_BITS);
const NO_COLOR = -2;
const sumOf = (color: number): number => (color >> 16) + ((color >> 8) & 255) + (color & 255);

/** A palette that is reused across frames, so that colours do not flicker, and is rebuilt when its error grows. */
export class AdaptivePalette {
  /** `TRANSPARENT`, the background exactly, and then the rest from dark to bright. */
  colors: number[] = [];
  /** The largest error in any channel since the palette was built. */
  worstError = 0;
  private allowedError = 0;
  /** A direct-mapped cache from colours to their palette indexes. */
  private readonly cachedColors = new Int32Array(1 << SLOT_BITS);
  private readonly cachedIndexes = new Uint8Array(1 << SLOT_BITS);
  /** For each sum of channels, the index of the first sorted colour whose sum is at least as large. */
  private readonly firstWithSum = new Uint16Array(766);
  private indexes = new Uint8Array(0);

  constructor(private readonly limits: Limits) {}

  /** The index of each pixel's nearest colour. The next call reuses the array. */
  index({ pixels, background }: Frame): Uint8Array {
    if (this.indexes.length !== pixels.length) this.indexes = new Uint8Array(pixels.length);
    const isFit = this.colors[1] === Math.max(background, 0) && this.lookUp(pixels, this.allowedError);
    if (isFit) return this.indexes;
    this.rebuild(pixels, background);
    this.lookUp(pixels, Infinity);
    // If even a new palette exceeds the tolerance, rebuilding would hardly help, so allow a larger error.
    const { tolerance } = this.limits;
    this.allowedError = this.worstError > tolerance ? 1.5 * this.worstError : tolerance;
    return this.indexes;
  }

  /** Fills `indexes`. Stops and returns false as soon as a colour's error exceeds `allowedError`. */
  private lookUp(pixels: Int32Array, allowedError: number): boolean {
    const { cachedColors, cachedIndexes, indexes } = this;
    for (let at = 0; at < pixels.length; at++) {
      const color = pixels[at];
      const slot = slotOf(color);
      if (cachedColors[slot] !== color) {
        cachedColors[slot] = color;
        cachedIndexes[slot] = color === TRANSPARENT ? 0 : this.nearest(color);
        if (this.worstError > allowedError) return false;
      }
      indexes[at] = cachedIndexes[slot];
    }
    return true;
  }

  private rebuild(pixels: Int32Array, background: number): void {
    const { cachedColors, limits } = this;
    const samples: number[] = [];
    cachedColors.fill(NO_COLOR);
    for (let at = 0; at < pixels.length; at++) {
      const color = pixels[at];
      if (cachedColors[slotOf(color)] !== color && color !== background) {
        samples.push((cachedColors[slotOf(color)] = color));
      }
    }
    cachedColors.fill(NO_COLOR);
    const sorted = quantize(samples, limits.maxColors - 1, limits.targetError).sort((a, b) => sumOf(a) - sumOf(b));
    this.colors = [TRANSPARENT, Math.max(background, 0), ...sorted];
    this.worstError = 0;
    for (let sum = 0, first = 0; sum < this.firstWithSum.length; sum++) {
      while (first < sorted.length && sumOf(sorted[first]) < sum) first++;
      this.firstWithSum[sum] = 2 + first;
    }
  }

  /** Searches outward from the colours with the same sum of channels, until the sum alone rules out the rest. */
  private nearest(color: number): number {
    const { colors } = this;
    const sum = sumOf(color);
    let best = 1;
    let minDistance = squaredDistance(color, colors[best]);
    for (let step = -1; step <= 1; step += 2) {
      let index = this.firstWithSum[sum] + Math.min(step, 0);
      for (
        ;
        index >= 2 && index < colors.length && (sumOf(colors[index]) - sum) ** 2 < 3 * minDistance;
        index += step
      ) {
        const distance = squaredDistance(color, colors[index]);
        if (distance >= minDistance) continue;
        minDistance = distance;
        best = index;
      }
    }
    if (minDistance > this.worstError ** 2) {
      const shown = unpack(colors[best]);
      this.worstError = Math.max(this.worstError, ...unpack(color).map((channel, at) => Math.abs(channel - shown[at])));
    }
    return best;
  }
}
