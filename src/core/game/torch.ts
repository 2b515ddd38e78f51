/**
 * A torch's flicker is value noise in time and place. It has no state, so a torch does not depend on when it was first
 * drawn or on the other lights, and one that nobody sees costs nothing.
 */
import { buildPalette } from '../fire/index.js';
import { colorOf, glowOf, type TracedLight } from '../light/index.js';
import { clamp, mix, smoothstep, wrap } from '../math.js';
import { blend, hashAt, unpack } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';

const MEAN_HEAT = 0.86;
/** How far a flame's light wanders, as a share of its `glow`. */
const SWAY = 0.3;
const MAX_PALETTES = 64;

/**
 * Each is one layer of noise, with the steps and the paces between its random values. Fewer paces would hurry a torch that
 * is carried, and more would put neighbouring torches in step.
 */
const HEAT_WAVES = [
  { weight: 0.4, steps: 18, paces: 4.3 },
  { weight: 0.31, steps: 11, paces: 3.3 },
  { weight: 0.16, steps: 4, paces: 2.3 },
];
const LEAN_WAVES = [
  { weight: 1.2, steps: 13, paces: 3.7 },
  { weight: 1, steps: 6, paces: 2.7 },
];

const ease = (share: number) => smoothstep(0, 1, share);

const palettes = new Map<number, Int32Array>();

/** The colours of a torch's flame, from cold to hot. */
export function flameColors(color: number): Int32Array {
  if (!palettes.has(color)) {
    const [red, green, blue] = unpack(color);
    const isWarm = red > 230 && blue < green;
    const stops = isWarm ? 'fire' : [0, blend(color, 0, 0.45), color, blend(color, 0xffffff, 0.55), 0xffffff];
    if (palettes.size === MAX_PALETTES) palettes.clear();
    palettes.set(color, buildPalette(stops, 256));
  }
  return palettes.get(color)!;
}

export class Flicker {
  /** In steps. */
  time = 0;

  /** It repeats after `period` steps. `pace` is the map's unit of length. */
  constructor(
    public seed: number,
    public period: number | undefined,
    private readonly pace: number,
  ) {}

  /** Changes a torch's light to what it is at `time`. It does not sway through `walls`. */
  apply(light: TracedLight, walls: Visibility): void {
    const heat = MEAN_HEAT + this.noise(HEAT_WAVES, light);
    const lean = this.noise(LEAN_WAVES, light);
    const color = colorOf(light);
    const { x, y } = light;
    light.flame = { x, y, color, heat, lean };
    light.color = blend(color, flameColors(color)[Math.round(255 * clamp(0.25 + 0.28 * heat, 0.3, 0.8))], 0.4);
    light.intensity = 0.52 * (light.intensity ?? 1) * clamp(0.15 + 0.85 * heat, 0.5, 1.5);
    const sway = Math.min(SWAY * glowOf(light), this.pace);
    const swayedX = x + 0.2 * sway * lean;
    const swayedY = y + 0.45 * sway * (1 - heat);
    if (!walls.canSee(x, y, swayedX, swayedY)) return;
    light.x = swayedX;
    light.y = swayedY;
  }

  private noise(waves: typeof HEAT_WAVES, { x, y }: TracedLight): number {
    let sum = 0;
    for (const { weight, steps, paces } of waves) {
      const [across, down] = [x / (paces * this.pace), y / (paces * this.pace)];
      const [column, row] = [Math.floor(across), Math.floor(down)];
      const [right, below] = [ease(across - column), ease(down - row)];
      const mixed = mix(
        mix(this.noiseAt(steps, column, row), this.noiseAt(steps, column + 1, row), right),
        mix(this.noiseAt(steps, column, row + 1), this.noiseAt(steps, column + 1, row + 1), right),
        below,
      );
      // A mix varies less than its parts, which would calm the torches between the lattice's points.
      sum += (weight * mixed) / (Math.hypot(right, 1 - right) * Math.hypot(below, 1 - below));
    }
    return sum;
  }

  /** Noise in time at one point of the lattice, from -0.5 to 0.5. */
  private noiseAt(steps: number, column: number, row: number): number {
    const period = Math.floor(this.period ?? 2 ** 30);
    const stream = Math.floor(2 ** 30 * hashAt(column + 8191 * row, 64 * (this.seed | 0) + steps));
    const knots = Math.max(1, Math.round(period / steps));
    // Each point has its own phase, or all torches would pause at the same moments.
    const along = wrap(this.time, period) * (knots / period) + hashAt(stream, -1);
    const knot = Math.floor(along);
    return mix(hashAt(stream, wrap(knot, knots)), hashAt(stream, wrap(knot + 1, knots)), ease(along - knot)) - 0.5;
  }
}
