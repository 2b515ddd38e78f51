import { Fire, type Source } from '../fire/index.js';
import type { Point } from '../geometry/index.js';
import { colorOf, type Light } from '../light/index.js';
import { clamp, smoothstep } from '../math.js';
import {
  Resampler,
  blend,
  emptyCoverage,
  strokePath,
  unpack,
  type Frame,
  type RowReader,
  type Span,
} from '../raster/index.js';

const SIZE = { width: 20, height: 30 };
/** Where the flame stands in its own picture. */
const BASE = { x: 10, y: 26 };
/** The total heat of an average moment, and how many steps the light takes to follow the flame. */
const USUAL_HEAT = 75;
const MEMORY = 4;

const wick: Source = (size) => {
  const coverage = emptyCoverage(size);
  const bowl = [-3, -2, 0, 2, 3].map((x) => ({ x: BASE.x + x, y: BASE.y + 1 - 0.4 * x * x }));
  strokePath(coverage, bowl, 0.8);
  return { cover: coverage.values, reach: 26 };
};

/** A small fire that drives a light: its heat sets the brightness and the colour, and its lean moves the shadows. */
export class Torch {
  private readonly fire: Fire;
  private readonly recent: { heat: number; lean: number }[] = [];

  constructor(
    readonly color: number,
    seed: number,
    period: number | undefined,
  ) {
    const [red, green, blue] = unpack(color);
    const isWarm = red > 230 && blue < green;
    const palette = isWarm ? 'fire' : [0, blend(color, 0, 0.45), color, blend(color, 0xffffff, 0.55), 0xffffff];
    this.fire = new Fire({ ...SIZE, style: 'flame', source: wick, intensity: 0.85, reseed: 5, palette, seed, period });
    while (this.recent.length < MEMORY) this.step();
  }

  step(): void {
    this.fire.step();
    const map = this.fire.heatMap();
    let heat = 0;
    let moment = 0;
    for (let pixel = 0; pixel < map.length; pixel++) {
      heat += map[pixel];
      moment += map[pixel] * ((pixel % SIZE.width) + 0.5 - BASE.x);
    }
    if (this.recent.push({ heat: heat / USUAL_HEAT, lean: moment / (heat + 1) }) > MEMORY) this.recent.shift();
  }

  /** The light as it is just now. `height` is the flame's, in map units. */
  flicker(light: Light, height: number): Light {
    const heat = this.recent.reduce((sum, moment) => sum + moment.heat, 0) / MEMORY;
    const lean = this.recent.reduce((sum, moment) => sum + moment.lean, 0) / MEMORY;
    const { colors } = this.fire;
    const glow = colors[Math.round(clamp(0.25 + 0.28 * heat, 0.3, 0.8) * (colors.length - 1))];
    return {
      ...light,
      x: light.x + 0.07 * height * lean,
      y: light.y + 0.16 * height * (1 - heat),
      color: blend(colorOf(light), glow, 0.4),
      intensity: 0.52 * (light.intensity ?? 1) * clamp(0.15 + 0.85 * heat, 0.5, 1.5),
    };
  }

  /** Draws the flame `height` pixels tall, standing on a pixel. */
  draw({ pixels, width, height: frameHeight }: Frame, at: Point, height: number, lag: number): void {
    const map = this.fire.heatMap(lag);
    const { colors } = this.fire;
    const shrink = SIZE.height / height;
    const [left, top] = [at.x - BASE.x / shrink, at.y - (BASE.y - 3) / shrink];
    const [firstX, firstY] = [Math.max(0, Math.floor(left)), Math.max(0, Math.floor(top))];
    const box = {
      width: Math.ceil(Math.min(width, left + SIZE.width / shrink)) - firstX,
      height: Math.ceil(Math.min(frameHeight, top + height)) - firstY,
    };
    if (box.width <= 0 || box.height <= 0) return;
    // A box at least one pixel of the flame wide blends between them when it is enlarged.
    const side = Math.max(shrink, 1);
    const spanFrom =
      (start: number): Span =>
      (pixel) => [(pixel + start) * shrink, (pixel + start) * shrink + side];
    const resampler = new Resampler(SIZE, box, [spanFrom(firstX - left), spanFrom(firstY - top)]);
    const read: RowReader = (row, out) => out.set(map.subarray(row * SIZE.width, (row + 1) * SIZE.width));
    for (let y = 0, means = new Float64Array(box.width); y < box.height; y++) {
      resampler.addRow(y, read, means.fill(0), 0, side * side);
      for (let x = 0, pixel = (firstY + y) * width + firstX; x < box.width; x++, pixel++) {
        const heat = Math.min(1, 1.1 * means[x]);
        const color = colors[Math.round((0.42 + 0.58 * heat) * (colors.length - 1))];
        pixels[pixel] = blend(pixels[pixel], color, smoothstep(0.02, 0.3, heat));
      }
    }
  }
}
