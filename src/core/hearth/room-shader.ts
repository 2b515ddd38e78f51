import { LINEAR, toLinear, type Frame } from '../raster/index.js';
import { ART_GLOSS, tone, untone } from '../render/index.js';
import type { LightGrid } from './light-grid.js';

/** Light is quantised by its square root, so that one level is about one step of an 8-bit channel. */
const LEVELS = 512;
const LEVELS_PER_ROOT = 128;
/** Levels are interpolated in fixed point, with this many bits of fraction. */
const FRACTION_BITS = 16;

/** Shades a room in light of one colour, using a lookup table and bilinear interpolation of the light grid. */
export class RoomShader {
  /** The lit value of a channel, at index `level << 10 | channel << 8 | value`. */
  private readonly table = new Uint8Array(LEVELS << 10);
  private color: number | undefined;

  constructor(private readonly ambient: number) {}

  /** `backdrop` holds the colour of every pixel, and `exactColors` the colours of the pixels in `grid.exact`. */
  draw(frame: Frame, backdrop: Int32Array, exactColors: Int32Array, grid: LightGrid, color: number): void {
    if (color !== this.color) this.tabulate((this.color = color));
    const { table } = this;
    const { pixels, width, height } = frame;
    const { step, columns, light, firstNode, exact } = grid;
    const [levels, slopes] = [new Int32Array(columns), new Int32Array(columns)];
    for (let column = 0; column < columns; column++) levels[column] = levelOf(light[firstNode + column]);
    for (let y = 0, below = firstNode; y < height; y++) {
      if (y % step === 0) setSlopes(slopes, levels, light, (below += columns), step);
      drawRow(pixels, backdrop, y * width, (y + 1) * width, levels, step, table);
      for (let column = 0; column < columns; column++) levels[column] += slopes[column];
    }
    for (let at = 0; at < exact.length; at++) pixels[exact[at]] = lit(table, exactColors[at], levelOf(light[at]));
  }

  private tabulate(color: number): void {
    const [ambient, light] = [toLinear(this.ambient), toLinear(color)];
    for (let channel = 0; channel < 3; channel++) {
      for (let value = 0; value < 256; value++) {
        const unlit = untone(LINEAR[value] * ambient[channel]);
        const gloss = (ART_GLOSS * LINEAR[value] * light[channel]) / LEVELS_PER_ROOT ** 2;
        for (let level = 0; level < LEVELS; level++) {
          this.table[(level << 10) | (channel << 8) | value] = tone(unlit + gloss * level * level);
        }
      }
    }
  }
}

const levelOf = (light: number): number =>
  (Math.min(LEVELS - 1, LEVELS_PER_ROOT * Math.sqrt(light) + 0.5) * (1 << FRACTION_BITS)) | 0;

/** Sets each column's change in level per pixel row, so that it reaches the row of nodes that starts at `first`. */
function setSlopes(slopes: Int32Array, levels: Int32Array, light: Float32Array, first: number, step: number): void {
  for (let column = 0; column < slopes.length; column++) {
    slopes[column] = (levelOf(light[first + column]) - levels[column]) / step;
  }
}

function lit(table: Uint8Array, color: number, level: number): number {
  const start = (level >> FRACTION_BITS) << 10;
  return (
    (table[start | (color >> 16)] << 16) |
    (table[start | 256 | ((color >> 8) & 255)] << 8) |
    table[start | 512 | (color & 255)]
  );
}

function drawRow(
  pixels: Int32Array,
  colors: Int32Array,
  start: number,
  end: number,
  levels: Int32Array,
  step: number,
  table: Uint8Array,
): void {
  for (let column = 0, at = start | 0, left = 0, level = 0, slope = 0; at < end; at++, left--) {
    if (left === 0) {
      level = levels[column++];
      slope = ((levels[column] - level) / step) | 0;
      left = step;
    }
    pixels[at] = lit(table, colors[at], level);
    level = (level + slope) | 0;
  }
}
