// Light accumulation at two resolutions, fire2d's own method: one sample per 2×2 block inside a light's polygon, and
// one per pixel along its edges.
import type { Size } from '../geometry/index.js';
import { brightnessAt, colorOf, falloffOf, type Light } from '../light/index.js';
import { PolygonFill, FULL_COVERAGE, project, toLinear, type CoverSink, type Projection } from '../raster/index.js';

/** In pixels. A light with a glow and range this large varies slowly enough to be sampled once per block. */
const MIN_BROAD_GLOW = 24;
/** The fixed-point value of 1. Light is stored in integers, which are faster to add and to look up in tables. */
export const LIGHT_UNIT = 1 << 14;
const COLOR_BITS = 11;
/** Lower coverage is rounding error. */
const MIN_COVERAGE = FULL_COVERAGE >> 10;

/**
 * Sums lights in linear colour. A pixel's light is its block's `coarse` value plus its own `fine` value. Only a block
 * that needs per-pixel light, such as one that an edge crosses, has `fine` values.
 */
export class LightBuffer implements CoverSink {
  readonly columns: number;
  /** Red, green and blue for each block. */
  readonly coarse: Int32Array;
  /** Red, green and blue for each of a block's four pixels, row by row. Valid only where `hasFine` is set. */
  readonly fine: Int32Array;
  readonly hasFine: Uint8Array;
  private readonly fill: PolygonFill;
  // The current light, in pixels. `strength` is per unit of coverage. The colour is normalised to its largest channel.
  private x = NaN;
  private y = NaN;
  private perGlow = NaN;
  private perRange = NaN;
  private strength = NaN;
  private red = 0;
  private green = 0;
  private blue = 0;
  private isBroad = false;

  constructor(
    size: Size,
    private readonly leastLight: number,
  ) {
    this.fill = new PolygonFill(size);
    this.columns = (size.width + 1) >> 1;
    this.hasFine = new Uint8Array(this.columns * ((size.height + 1) >> 1));
    this.coarse = new Int32Array(3 * this.hasFine.length);
    this.fine = new Int32Array(12 * this.hasFine.length);
  }

  clear(): void {
    this.coarse.fill(0);
    this.hasFine.fill(0);
  }

  /** Adds a light. Several polygons, traced from points across the light's disc, are averaged into a penumbra. */
  add(light: Light, polygons: ArrayLike<number>[], camera: Projection): void {
    ({ x: this.x, y: this.y } = project(camera, light.x, light.y));
    ({ perGlow: this.perGlow, perRange: this.perRange } = falloffOf(light, camera.scale));
    const channels = toLinear(colorOf(light));
    const strongest = Math.max(...channels, 1e-9);
    this.strength = (LIGHT_UNIT * strongest * Math.min(light.intensity ?? 1, 1e30)) / (FULL_COVERAGE * polygons.length);
    [this.red, this.green, this.blue] = channels.map(
      (channel) => Math.round((channel / strongest) * 2 ** COLOR_BITS) | 0,
    );
    this.isBroad = Math.max(this.perGlow, this.perRange) <= MIN_BROAD_GLOW ** -2;
    for (const polygon of polygons) this.fill.add(polygon, camera);
    this.fill.drain(this);
  }

  run(row: number, from: number, to: number, upper: number, lower: number): void {
    if (upper < MIN_COVERAGE && lower < MIN_COVERAGE) return;
    if (!this.isBroad || Math.abs(upper - lower) > MIN_COVERAGE) {
      for (let column = from; column < to; column++) this.block(row, column, upper, upper, lower, lower);
      return;
    }
    const { coarse, perGlow, perRange, leastLight, red, green, blue } = this;
    const strength = upper * this.strength;
    const down = (2 * row + 1 - this.y) ** 2;
    let across = 2 * from + 1 - this.x;
    let at = Math.imul(3, row * this.columns + from);
    let amount = toAmount(strength * brightnessAt(across * across + down, perGlow, perRange, leastLight));
    // Brightness is computed for every second block, and interpolated for the blocks between.
    for (const end = (at + 3 * (to - from)) | 0; at < end; at = (at + 6) | 0) {
      addColor(coarse, at, amount, red, green, blue);
      if (((at + 3) | 0) === end) break;
      across += 4;
      const next = toAmount(strength * brightnessAt(across * across + down, perGlow, perRange, leastLight));
      addColor(coarse, (at + 3) | 0, (amount + next) >> 1, red, green, blue);
      amount = next;
    }
  }

  block(row: number, column: number, topLeft: number, topRight: number, bottomLeft: number, bottomRight: number): void {
    const { fine, hasFine, isBroad } = this;
    const block = (Math.imul(row, this.columns) + column) | 0;
    const at = Math.imul(12, block);
    const x = 2 * column + 1 - this.x;
    const y = 2 * row + 1 - this.y;
    const middle = isBroad ? this.brightness(x, y) : 0;
    // Skip blocks with almost no light, such as those along the arc at the light's range.
    if (isBroad && middle * this.strength * FULL_COVERAGE < 4) return;
    if (hasFine[block] === 0) for (let part = 0; part < 12; part++) fine[(at + part) | 0] = 0;
    hasFine[block] = 1;
    if (topLeft > MIN_COVERAGE) this.addFine(at, topLeft * (isBroad ? middle : this.brightness(x - 0.5, y - 0.5)));
    if (topRight > MIN_COVERAGE) {
      this.addFine(at + 3, topRight * (isBroad ? middle : this.brightness(x + 0.5, y - 0.5)));
    }
    if (bottomLeft > MIN_COVERAGE) {
      this.addFine(at + 6, bottomLeft * (isBroad ? middle : this.brightness(x - 0.5, y + 0.5)));
    }
    if (bottomRight > MIN_COVERAGE) {
      this.addFine(at + 9, bottomRight * (isBroad ? middle : this.brightness(x + 0.5, y + 0.5)));
    }
  }

  private brightness(across: number, down: number): number {
    return brightnessAt(across * across + down * down, this.perGlow, this.perRange, this.leastLight);
  }

  private addFine(at: number, light: number): void {
    addColor(this.fine, at, toAmount(light * this.strength), this.red, this.green, this.blue);
  }
}

/** Clamps light to 64, which is far brighter than white, so that its product with a colour channel fits 31 bits. */
const toAmount = (light: number): number => Math.min(light, 64 * LIGHT_UNIT - 1) | 0;

function addColor(sums: Int32Array, at: number, amount: number, red: number, green: number, blue: number): void {
  sums[at] = (sums[at] + (Math.imul(amount, red) >> COLOR_BITS)) | 0;
  sums[(at + 1) | 0] = (sums[(at + 1) | 0] + (Math.imul(amount, green) >> COLOR_BITS)) | 0;
  sums[(at + 2) | 0] = (sums[(at + 2) | 0] + (Math.imul(amount, blue) >> COLOR_BITS)) | 0;
}
