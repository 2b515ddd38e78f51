import type { Size } from '../geometry/index.js';
import { brightnessAt, colorOf, falloffOf, type Light } from '../light/index.js';
import { PolygonFill, WHOLE, project, toLinear, type CoverSink, type Projection } from '../raster/index.js';

/** A light whose glow is this many pixels or more changes too slowly across a block to be worked out for each pixel. */
const MIN_BROAD_GLOW = 24;
/** Light is kept in whole numbers, which add and look up faster. This many make 1. */
export const LIGHT_UNIT = 1 << 14;
const COLOR_BITS = 11;
/** Less cover than this is rounding. */
const FAINTEST = WHOLE >> 10;

/**
 * Adds up lights in linear colour. Within a polygon the light is kept for blocks of 2×2 pixels, and only a block that an
 * edge passes through keeps more for each of its pixels. A pixel's light is the sum of the two.
 */
export class LightBuffer implements CoverSink {
  readonly columns: number;
  /** Red, green and blue for each block. */
  readonly coarse: Int32Array;
  /** The same for each of a block's four pixels, row by row, and whether any of those is set. */
  readonly fine: Int32Array;
  readonly hasFine: Uint8Array;
  private readonly fill: PolygonFill;
  // The light in hand, in pixels. Its strength is for a cover of 1, and its colour's strongest channel is whole.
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

  /** Several polygons, from points across the light's disc, blend into a penumbra. */
  add(light: Light, polygons: ArrayLike<number>[], camera: Projection): void {
    ({ x: this.x, y: this.y } = project(camera, light.x, light.y));
    ({ perGlow: this.perGlow, perRange: this.perRange } = falloffOf(light, camera.scale));
    const channels = toLinear(colorOf(light));
    const strongest = Math.max(...channels, 1e-9);
    this.strength = (LIGHT_UNIT * strongest * Math.min(light.intensity ?? 1, 1e30)) / (WHOLE * polygons.length);
    [this.red, this.green, this.blue] = channels.map(
      (channel) => Math.round((channel / strongest) * 2 ** COLOR_BITS) | 0,
    );
    this.isBroad = Math.max(this.perGlow, this.perRange) <= MIN_BROAD_GLOW ** -2;
    for (const polygon of polygons) this.fill.add(polygon, camera);
    this.fill.drain(this);
  }

  run(row: number, from: number, to: number, upper: number, lower: number): void {
    if (upper < FAINTEST && lower < FAINTEST) return;
    if (!this.isBroad || Math.abs(upper - lower) > FAINTEST) {
      for (let column = from; column < to; column++) this.block(row, column, upper, upper, lower, lower);
      return;
    }
    const { coarse, perGlow, perRange, leastLight, red, green, blue } = this;
    const strength = upper * this.strength;
    const down = (2 * row + 1 - this.y) ** 2;
    let across = 2 * from + 1 - this.x;
    let at = Math.imul(3, row * this.columns + from);
    let amount = toAmount(strength * brightnessAt(across * across + down, perGlow, perRange, leastLight));
    // Every other block takes the mean of its neighbours.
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
    // Along an arc there is next to no light.
    if (isBroad && middle * this.strength * WHOLE < 4) return;
    if (hasFine[block] === 0) for (let part = 0; part < 12; part++) fine[(at + part) | 0] = 0;
    hasFine[block] = 1;
    if (topLeft > FAINTEST) this.addFine(at, topLeft * (isBroad ? middle : this.brightness(x - 0.5, y - 0.5)));
    if (topRight > FAINTEST) this.addFine(at + 3, topRight * (isBroad ? middle : this.brightness(x + 0.5, y - 0.5)));
    if (bottomLeft > FAINTEST) {
      this.addFine(at + 6, bottomLeft * (isBroad ? middle : this.brightness(x - 0.5, y + 0.5)));
    }
    if (bottomRight > FAINTEST) {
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

/** No light counts for more than 64, which is far past white, so that its products with a colour fit 31 bits. */
const toAmount = (light: number): number => Math.min(light, 64 * LIGHT_UNIT - 1) | 0;

function addColor(sums: Int32Array, at: number, amount: number, red: number, green: number, blue: number): void {
  sums[at] = (sums[at] + (Math.imul(amount, red) >> COLOR_BITS)) | 0;
  sums[(at + 1) | 0] = (sums[(at + 1) | 0] + (Math.imul(amount, green) >> COLOR_BITS)) | 0;
  sums[(at + 2) | 0] = (sums[(at + 2) | 0] + (Math.imul(amount, blue) >> COLOR_BITS)) | 0;
}
