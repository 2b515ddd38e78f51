import { Fire, type Source } from '../fire/index.js';
import type { Point } from '../geometry/index.js';
import { colorOf, type Light } from '../light/index.js';
import { clamp, smoothstep } from '../math.js';
import { blend, emptyCoverage, lighten, strokePath, unpack, type Frame } from '../raster/index.js';

const SIZE = { width: 20, height: 30 };
/** Where the flame stands in its own picture. */
const BASE = { x: 10, y: 26 };
/** The total heat of an average moment, and how many steps the light takes to follow the flame. */
const USUAL_HEAT = 75;
const MEMORY = 4;
/** The heart's share of the halo's radius. */
const HEART = 0.36;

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
    if (this.recent.push(momentOf(this.fire.heatMap())) > MEMORY) this.recent.shift();
  }

  /** The light as it is just now. `radius` is the halo's, in map units. */
  flicker(light: Light, radius: number): Light {
    const heat = this.recent.reduce((sum, moment) => sum + moment.heat, 0) / MEMORY;
    const lean = this.recent.reduce((sum, moment) => sum + moment.lean, 0) / MEMORY;
    const { colors } = this.fire;
    const glow = colors[Math.round(clamp(0.25 + 0.28 * heat, 0.3, 0.8) * (colors.length - 1))];
    return {
      ...light,
      x: light.x + 0.2 * radius * lean,
      y: light.y + 0.45 * radius * (1 - heat),
      color: blend(colorOf(light), glow, 0.4),
      intensity: 0.52 * (light.intensity ?? 1) * clamp(0.15 + 0.85 * heat, 0.5, 1.5),
    };
  }

  /** Draws it from above: a white-hot heart that swells and leans, in a halo of `radius` pixels. */
  draw({ pixels, width, height }: Frame, at: Point, radius: number, lag: number): void {
    const { heat, lean } = momentOf(this.fire.heatMap(lag));
    const { colors } = this.fire;
    const heart = Math.max(1.3, HEART * radius) * clamp(0.35 + 0.65 * heat, 0.75, 1.25);
    const [middleX, middleY] = [at.x + heart * clamp(0.15 * lean, -0.3, 0.3), at.y];
    const halo = blend(this.color, 0xffffff, 0.15);
    for (let y = Math.max(0, Math.floor(at.y - radius)); y < Math.min(height, at.y + radius); y++) {
      for (let x = Math.max(0, Math.floor(at.x - radius)); x < Math.min(width, at.x + radius); x++) {
        const glow = Math.max(0, 1 - Math.hypot(x + 0.5 - at.x, y + 0.5 - at.y) / radius);
        const hot = Math.max(0, 1 - (Math.hypot(x + 0.5 - middleX, y + 0.5 - middleY) / heart) ** 2);
        const flame = colors[Math.round((0.5 + 0.5 * hot) * (colors.length - 1))];
        const under = pixels[y * width + x];
        pixels[y * width + x] = blend(blend(under, lighten(under, halo), glow * glow), flame, smoothstep(0, 0.5, hot));
      }
    }
  }
}

/** A flame's heat, where 1 is usual, and how many of its pixels it leans to the right. */
function momentOf(map: Float32Array): { heat: number; lean: number } {
  let heat = 0;
  let moment = 0;
  for (let pixel = 0; pixel < map.length; pixel++) {
    heat += map[pixel];
    moment += map[pixel] * ((pixel % SIZE.width) + 0.5 - BASE.x);
  }
  return { heat: heat / USUAL_HEAT, lean: moment / (heat + 1) };
}
