// Renders the fuel of the style `fluid` as heat, by fire2d's own method. Fuel is interpolated to the picture's
// resolution before the emission curve is applied, so edges stay sharp on a coarse grid. The emission of all sheets is
// then summed, motion-blurred and tone-mapped.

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

/** The fuel level at the flame's edge. It is above 0 so that interpolation gives a smooth outline. */
const FLAME_FRONT = 0.1;
/** The length of the motion blur, as a fraction of the flame height. */
const SHUTTER = 0.008;
const FUEL_STEPS = 1024;
const HEAT_STEPS = 512;
/** The emission at which a flame is white. */
const MAX_EMISSION = 6;
const EXPOSURE = 0.48;

/**
 * The light that a sheet emits at a fuel level. A flame is a thin glowing surface around the fuel, so it is brightest
 * where that surface is seen edge-on: at the rim, and at a fold further in.
 */
function emissionOf(fuel: number, { edge, rim, fold, core }: Detail): number {
  const depth = Math.max(0, fuel - FLAME_FRONT) / (1 - FLAME_FRONT);
  const folds = rim * Math.exp(-depth / 0.09) + fold * Math.exp(-(((depth - 0.33) / 0.06) ** 2));
  return smoothstep(0, edge, depth) * (0.06 + core * depth ** 1.5 + folds);
}

/** Tone-maps an emission to a heat from 0 to 1. It saturates as film does. */
const heatOf = (emission: number): number => Math.expm1(-EXPOSURE * emission) / Math.expm1(-EXPOSURE * MAX_EMISSION);

/** A film's response to glowing soot: red saturates first, then green, and blue last. */
export const SOOT_COLORS: readonly number[] = /* @__PURE__ */ Array.from({ length: 33 }, (_, stop) => {
  const emission = -Math.log1p((stop / 32) * Math.expm1(-EXPOSURE * MAX_EMISSION)) / EXPOSURE;
  const channel = (exposure: number) => Math.round(255 * (1 - Math.exp(-exposure)));
  return pack(channel(2.4 * emission), channel(0.62 * emission ** 1.35), channel(0.085 * emission ** 2.1));
});

/** Sums the sheets into the heat of a picture of any size. */
export class EmissionRenderer {
  private readonly emissions: Float32Array;
  private readonly heats: Float32Array;
  /** Samples per picture pixel, horizontally and vertically. */
  private readonly samplesX: number;
  private readonly down: number;
  /** Grid pixels from one sample to the next along a row. */
  private readonly spacing: number;
  private readonly sums: Float32Array;
  /** Motion blur: an exponential moving average down each column, since the flames move upwards. */
  private readonly trail: Float32Array;
  private readonly persistence: number;
  /** How many rows reuse one row of samples. A long blur hides the repetition. */
  private readonly rowStride: number;
  /** One row of a sheet's fuel at the samples' height, with a spare pixel before it. */
  private readonly line: Int32Array;
  /** Each sample's position on `line`, in 256ths of a pixel, and the index of the first sample in each cell. */
  private readonly positions: Int32Array;
  private readonly cellStarts: Int32Array;

  constructor(
    private readonly lattice: Lattice,
    private readonly zoom: number,
    private readonly picture: Size,
    detail: Detail,
  ) {
    this.emissions = Float32Array.from({ length: FUEL_STEPS + 2 }, (_, step) => emissionOf(step / FUEL_STEPS, detail));
    this.samplesX = zoom > 0.7 ? Math.max(2, Math.ceil(zoom)) : 1;
    this.down = Math.ceil(zoom);
    this.spacing = zoom / this.samplesX;
    this.sums = new Float32Array(picture.width * this.samplesX);
    this.line = new Int32Array(lattice.columns * lattice.cell + 4);
    this.positions = Int32Array.from(this.sums, (_, sample) => 256 * ((sample + 0.5) * this.spacing + 0.5));
    this.cellStarts = Int32Array.from({ length: lattice.columns + 1 }, (_, column) =>
      Math.min(this.sums.length, Math.ceil((column * lattice.cell) / this.spacing - 0.5)),
    );
    this.trail = new Float32Array(picture.width);
    const blur = (SHUTTER * lattice.reach * lattice.cell) / zoom;
    this.persistence = Math.exp(-1 / blur);
    this.rowStride = Math.max(1, Math.floor(blur / 6));
    this.heats = Float32Array.from({ length: MAX_EMISSION * HEAT_STEPS + 1 }, (_, step) => heatOf(step / HEAT_STEPS));
  }

  render(out: Float32Array, layers: Layer[], mask: WallMask | undefined): void {
    const { sums, trail, samplesX, down, zoom, rowStride } = this;
    const { width, height } = this.picture;
    const span = { from: width * samplesX, to: 0 };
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
      this.expose(out, y * width, Math.floor(span.from / samplesX), Math.ceil(span.to / samplesX));
      mask?.apply(y, trail, 0);
      mask?.apply(y, out, y * width);
    }
  }

  /** Blends `sums` into `trail`, and writes the tone-mapped result to one row of the picture. */
  private expose(out: Float32Array, row: number, left: number, right: number): void {
    const { sums, trail, heats, persistence } = this;
    const samplesX = this.samplesX | 0;
    const last = (heats.length - 1) | 0;
    const gain = ((1 - persistence) * HEAT_STEPS) / (samplesX * this.down);
    const minVisible = 0.5 * (1 - persistence);
    for (let x = left | 0, at = Math.imul(x, samplesX); x < right; x = (x + 1) | 0, at = (at + samplesX) | 0) {
      let sum = sums[at];
      for (let more = 1; more < samplesX; more++) sum += sums[(at + more) | 0];
      const blurred = persistence * trail[x] + gain * sum;
      if (blurred < minVisible) trail[x] = 0;
      else out[(row + x) | 0] = heats[Math.min(last, (trail[x] = blurred) | 0)];
    }
  }

  /** Adds the emission of each run of cells with fuel at grid height `level`, and widens `span` to include them. */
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
    const lowerWeight = FUEL_STEPS * (y - Math.floor(y));
    const upperWeight = FUEL_STEPS - lowerWeight;
    for (let x = left; x < right; x = (x + 1) | 0) {
      line[(x + 1) | 0] = upperWeight * values[(start + x) | 0] + lowerWeight * values[(start + x + stride) | 0];
    }
    line[left] = line[left + 1];
    line[right + 1] = line[right];
  }

  /** Positions on the line are in fixed point, which saves two float conversions per sample. */
  private addSamples(
    glow: Float32Array,
    node: number,
    down: number,
    first: number,
    end: number,
    from: number,
    to: number,
  ): void {
    const { sums, line, emissions, positions, cellStarts } = this;
    const { cell, stride } = this.lattice;
    const perSample = this.spacing / cell;
    let gain = mix(glow[node + first], glow[node + first + stride], down);
    for (let column = first + 1, sample = from; column <= end; column++) {
      const next = mix(glow[node + column], glow[node + column + stride], down);
      const slope = (next - gain) * perSample;
      for (
        const stop = column < end ? cellStarts[column] : to;
        sample < stop;
        sample = (sample + 1) | 0, gain += slope
      ) {
        const position = positions[sample];
        const before = line[position >> 8];
        sums[sample] +=
          gain * emissions[(before + (Math.imul(line[((position >> 8) + 1) | 0] - before, position & 255) >> 8)) | 0];
      }
      gain = next;
    }
  }
}
