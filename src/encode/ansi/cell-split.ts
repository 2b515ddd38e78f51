// Reduces a cell to two colours and a bit mask, as in block truncation coding. The threshold is the midpoint of the
// channel with the widest range, and each colour is the mean of its side.
import type { Size } from '../../core/geometry/index.js';
import { TRANSPARENT, blend, type Frame } from '../../core/raster/index.js';

/** Splits a cell's parts (its halves, quadrants and so on) between two colours. Mask bits count parts row by row. */
export class CellSplit {
  /** The parts that have the foreground colour. With none, the cell is flat. */
  mask = 0;
  fore = 0;
  /** Unlike `fore`, this can be `TRANSPARENT`. */
  back = 0;
  /** The fraction of the parts that are in the mask. */
  share = 0;
  private readonly parts: Int32Array;
  /** For each row of parts: the two rows of pixels that it overlaps, and the weight of the lower row. */
  private readonly bands: { upper: number; lower: number; share: number }[];

  constructor(
    private readonly pixels: Size,
    rows: number,
  ) {
    const span = pixels.height / rows;
    this.parts = new Int32Array(pixels.width * rows);
    this.bands = Array.from({ length: rows }, (_, row) => {
      const [upper, lower] = [Math.floor(row * span), Math.ceil((row + 1) * span - 1e-9) - 1];
      return { upper, lower, share: ((row + 1) * span - lower) / span };
    });
  }

  split(frame: Frame, column: number, row: number): void {
    const { parts } = this;
    const isFlat = this.sample(frame, column, row);
    this.mask = this.share = 0;
    this.fore = this.back = parts[0];
    if (isFlat) return;

    const mask = (this.mask = parts.includes(TRANSPARENT) ? this.opaqueParts() : this.brighterParts());
    this.back = this.meanOf(~mask);
    this.fore = this.meanOf(mask);
  }

  /** Fills `parts` from the frame. Returns whether they all have the same colour. */
  private sample({ pixels, width, height }: Frame, column: number, row: number): boolean {
    const { parts, bands } = this;
    const across = this.pixels.width;
    const top = row * this.pixels.height;
    let differences = 0;
    for (let band = 0, part = 0; band < bands.length; band++) {
      const { upper, lower, share } = bands[band];
      const first = Math.min(top + upper, height - 1) * width + column * across;
      const second = Math.min(top + lower, height - 1) * width + column * across;
      for (let x = 0; x < across; x++, part++) {
        const a = pixels[first + x];
        const b = pixels[second + x];
        parts[part] = a === b ? a : a >= 0 && b >= 0 ? blend(a, b, share) : share < 0.5 ? a : b;
        differences |= parts[part] ^ parts[0];
      }
    }
    return differences === 0;
  }

  private opaqueParts(): number {
    return this.parts.reduce((mask, color, part) => (color === TRANSPARENT ? mask : mask | (1 << part)), 0);
  }

  /** The mask of the parts above the midpoint of the channel with the widest range. */
  private brighterParts(): number {
    const { parts } = this;
    let [widest, shift, middle] = [0, 0, 0];
    for (let channel = 0; channel <= 16; channel += 8) {
      let min = 255;
      let max = 0;
      for (let part = 0; part < parts.length; part++) {
        const value = (parts[part] >> channel) & 255;
        if (value < min) min = value;
        if (value > max) max = value;
      }
      if (max - min <= widest) continue;
      widest = max - min;
      shift = channel;
      middle = (min + max) >> 1;
    }
    let mask = 0;
    for (let part = 0; part < parts.length; part++) if (((parts[part] >> shift) & 255) > middle) mask |= 1 << part;
    return mask;
  }

  /** The mean colour of the parts in `mask`. Also sets `share` to their fraction of the cell. */
  private meanOf(mask: number): number {
    const { parts } = this;
    let redBlue = 0;
    let green = 0;
    let count = 0;
    for (let part = 0; part < parts.length; part++) {
      if (((mask >> part) & 1) === 0) continue;
      if (parts[part] === TRANSPARENT) return TRANSPARENT;
      redBlue += parts[part] & 0xff00ff;
      green += (parts[part] >> 8) & 255;
      count++;
    }
    this.share = count / parts.length;
    const each = 1 / count;
    return (((redBlue >> 16) * each + 0.5) << 16) | ((green * each + 0.5) << 8) | ((redBlue & 0xffff) * each + 0.5);
  }
}
