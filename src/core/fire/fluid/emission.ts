import type { Size } from '../../geometry/index.js';
import { clamp, mix, smoothstep } from '../../math.js';
import { pack } from '../../raster/index.js';
import type { Detail } from './detail.js';
import type { FuelField } from './fuel-field.js';
import type { Lattice } from './lattice.js';
import type { WallMask } from './wall-mask.js';

export interface Layer {
  fuel: FuelField;
  glow: Float32Array;
}

/** The flame is where the fuel falls to this, and not to 0, so that interpolation gives it a smooth edge. */
const FLAME_FRONT = 0.1;
/** The length of the motion blur, as a share of the reach. */
const SHUTTER = 0.008;
const FUEL_STEPS = 1024;
const HEAT_STEPS = 512;
/** The emission at which a flame is white. */
const BRIGHTEST = 6;
const EXPOSURE = 0.48;

/**
 * What a sheet emits, by its fuel. A flame is a thin glowing skin around fuel, so it is brightest where it is seen
 * edge-on: in a rim, and at a fold further in.
 */
function emissionOf(fuel: number, { edge, rim, fold, core }: Detail): number {
  const depth = Math.max(0, fuel - FLAME_FRONT) / (1 - FLAME_FRONT);
  const folds = rim * Math.exp(-depth / 0.09) + fold * Math.exp(-(((depth - 0.33) / 0.06) ** 2));
  return smoothstep(0, edge, depth) * (0.06 + core * depth ** 1.5 + folds);
}

/** The heat that stands for an emission. It saturates, as film does. */
const heatOf = (emission: number): number => Math.expm1(-EXPOSURE * emission) / Math.expm1(-EXPOSURE * BRIGHTEST);

/** A film's response to glowing soot: red saturates first, then green, and blue last. */
export const SOOT_COLORS: readonly number[] = /* @__PURE__ */ Array.from({ length: 33 }, (_, stop) => {
  const emission = -Math.log1p((stop / 32) * Math.expm1(-EXPOSURE * BRIGHTEST)) / EXPOSURE;
  const channel = (exposure: number) => Math.round(255 * (1 - Math.exp(-exposure)));
  return pack(channel(2.4 * emission), channel(0.62 * emission ** 1.35), channel(0.085 * emission ** 2.1));
});

/**
 * Adds sheets up into the heat of a picture of any size. Fuel is interpolated to the picture before it is turned into
 * light, so edges stay sharp however coarse the grid is.
 */
export class EmissionRenderer {
  private readonly emissions: Float32Array;
  private readonly heats: Float32Array;
  /** Samples for each pixel of the picture. */
  private readonly across: number;
  private readonly down: number;
  /** Grid pixels from one sample to the next along a row. */
  private readonly spacing: number;
  private readonly sums: Float32Array;
  /** Motion blur: each row keeps a share of the one above it, as rising flames do on film. */
  private readonly trail: Float32Array;
  private readonly kept: number;
  /** Rows that share their samples, which a long blur hides. */
  private readonly rowStride: number;
  /** One row of a sheet's fuel at the samples' height, with a spare pixel before it. */
  private readonly line: Int32Array;
  /** Each sample's place on that line, in 256ths of a pixel, and the first sample of each cell. */
  private readonly places: Int32Array;
  private readonly cellStarts: Int32Array;

  constructor(
    private readonly lattice: Lattice,
    private readonly zoom: number,
    private readonly picture: Size,
    detail: Detail,
  ) {
    this.emissions = Float32Array.from({ length: FUEL_STEPS + 2 }, (_, step) => emissionOf(step / FUEL_STEPS, detail));
    this.across = zoom > 0.7 ? Math.max(2, Math.ceil(zoom)) : 1;
    this.down = Math.ceil(zoom);
    this.spacing = zoom / this.across;
    this.sums = new Float32Array(picture.width * this.across);
    this.line = new Int32Array(lattice.columns * lattice.cell + 4);
    this.places = Int32Array.from(this.sums, (_, sample) => 256 * ((sample + 0.5) * this.spacing + 0.5));
    this.cellStarts = Int32Array.from({ length: lattice.columns + 1 }, (_, column) =>
      Math.min(this.sums.length, Math.ceil((column * lattice.cell) / this.spacing - 0.5)),
    );
    this.trail = new Float32Array(picture.width);
    const blur = (SHUTTER * lattice.reach * lattice.cell) / zoom;
    this.kept = Math.exp(-1 / blur);
    this.rowStride = Math.max(1, Math.floor(blur / 6));
    this.heats = Float32Array.from({ length: BRIGHTEST * HEAT_STEPS + 1 }, (_, step) => heatOf(step / HEAT_STEPS));
  }

  render(out: Float32Array, layers: Layer[], mask: WallMask | undefined): void {
    const { sums, trail, across, down, zoom, rowStride } = this;
    const { width, height } = this.picture;
    const span = { from: width * across, to: 0 };
    out.fill(0);
    trail.fill(0);
    sums.fill(0);
    for (let y = 0; y < height; y++) {
      if (y % rowStride === 0) {
        sums.fill(0, span.from, span.to);
        for (let part = 0; part < down; part++) {
          for (const { fuel, glow } of layers) {
            this.addRow(fuel, glow, (y + (rowStride * (part + 0.5)) / down) * zoom, span);
          }
        }
      }
      this.expose(out, y * width, Math.floor(span.from / across), Math.ceil(span.to / across));
      mask?.apply(y, trail, 0);
      mask?.apply(y, out, y * width);
    }
  }

  /** Blurs the sums into the trail, and writes the heat of that to a row of the picture. */
  private expose(out: Float32Array, row: number, left: number, right: number): void {
    const { sums, trail, heats, kept } = this;
    const across = this.across | 0;
    const last = (heats.length - 1) | 0;
    const gain = ((1 - kept) * HEAT_STEPS) / (across * this.down);
    const faintest = 0.5 * (1 - kept);
    for (let x = left | 0, at = Math.imul(x, across); x < right; x = (x + 1) | 0, at = (at + across) | 0) {
      let sum = sums[at];
      for (let more = 1; more < across; more++) sum += sums[(at + more) | 0];
      const blurred = kept * trail[x] + gain * sum;
      if (blurred < faintest) trail[x] = 0;
      else out[(row + x) | 0] = heats[Math.min(last, (trail[x] = blurred) | 0)];
    }
  }

  /** Adds the stretches of a level that have fuel, and widens the span to them. */
  private addRow(fuel: FuelField, glow: Float32Array, level: number, span: { from: number; to: number }): void {
    const { lattice, cellStarts } = this;
    const { cell, columns, rows, stride } = lattice;
    const { peaks } = fuel;
    const y = clamp(level - 0.5, lattice.top, lattice.top + rows * cell - 1);
    const row = ((y - lattice.top) / cell) | 0;
    const upper = lattice.indexOf(0, row);
    const lower = y - lattice.top > (row + 1) * cell - 1 ? upper + stride : upper;
    const down = Math.min(1, (level - lattice.top) / cell - row);
    // A pixel's fuel is interpolated half a pixel past its cell.
    const overhang = Math.ceil(0.5 / this.spacing);
    for (let first = 0, end: number; first < columns; first = end + 1) {
      for (end = first; end < columns && (peaks[upper + end] > FLAME_FRONT || peaks[lower + end] > FLAME_FRONT);) end++;
      if (end === first) continue;
      const from = Math.max(0, cellStarts[first] - overhang);
      const to = Math.min(this.sums.length, cellStarts[end] + overhang);
      this.readLine(fuel, y, Math.max(0, first * cell - 2), Math.min(columns * cell, end * cell + 2));
      this.addSamples(glow, upper, down, first, end, from, to);
      span.from = Math.min(span.from, from);
      span.to = Math.max(span.to, to);
    }
  }

  private readLine(fuel: FuelField, y: number, left: number, right: number): void {
    const { line } = this;
    const { values, stride } = fuel;
    const start = fuel.indexOf(0, Math.floor(y));
    const lowerShare = FUEL_STEPS * (y - Math.floor(y));
    const upperShare = FUEL_STEPS - lowerShare;
    for (let x = left; x < right; x = (x + 1) | 0) {
      line[(x + 1) | 0] = upperShare * values[(start + x) | 0] + lowerShare * values[(start + x + stride) | 0];
    }
    line[left] = line[left + 1];
    line[right + 1] = line[right];
  }

  /** Places along the line are in fixed point, which spares two conversions for each sample. */
  private addSamples(
    glow: Float32Array,
    node: number,
    down: number,
    first: number,
    end: number,
    from: number,
    to: number,
  ): void {
    const { sums, line, emissions, places, cellStarts } = this;
    const { cell, stride } = this.lattice;
    const perSample = this.spacing / cell;
    let gain = mix(glow[node + first], glow[node + first + stride], down);
    for (let column = first + 1, sample = from; column <= end; column++) {
      const next = mix(glow[node + column], glow[node + column + stride], down);
      const rise = (next - gain) * perSample;
      for (
        const stop = column < end ? cellStarts[column] : to;
        sample < stop;
        sample = (sample + 1) | 0, gain += rise
      ) {
        const place = places[sample];
        const before = line[place >> 8];
        sums[sample] +=
          gain * emissions[(before + (Math.imul(line[((place >> 8) + 1) | 0] - before, place & 255) >> 8)) | 0];
      }
      gain = next;
    }
  }
}
