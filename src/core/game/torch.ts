/**
 * A torch's flicker is value noise in time and place. It has no state, so a torch does not depend on when it was first
 * drawn or on the other lights, and one that nobody sees costs nothing.
 */
import { buildPalette } from '../fire/index.js';
import { colorOf, glowOf, type TracedLight } from '../light/index.js';
import { clamp, mix, wrap } from '../math.js';
import { blend, hashAt, unpack } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';

const MEAN_HEAT = 0.86;
/** How far a flame's light wanders, as a share of its `glow`. */
const SWAY = 0.3;
const MAX_PALETTES = 64;

/**
 * Each is one layer of noise: the steps between its random values, and how many steps ahead it is for each pace right and
 * down. That keeps neighbouring torches out of step, and is too little to hurry one that is carried.
 */
const HEAT_WAVES = [
  { weight: 0.48, steps: 16, x: 2.9, y: 1.7 },
  { weight: 0.38, steps: 11, x: -1.3, y: 2.6 },
  { weight: 0.2, steps: 4, x: 1.1, y: -0.7 },
];
const LEAN_WAVES = [
  { weight: 1.15, steps: 13, x: 1.6, y: -2.7 },
  { weight: 0.85, steps: 7, x: 1.9, y: 1.2 },
];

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
    private readonly seed: number,
    private readonly period: number,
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
    const { period, pace } = this;
    let sum = 0;
    for (const wave of waves) {
      const knots = Math.max(1, Math.round(period / wave.steps));
      const along = (wrap(this.time, period) + (wave.x * x + wave.y * y) / pace) * (knots / period);
      const knot = Math.floor(along);
      const share = (along - knot) ** 2 * (3 - 2 * (along - knot));
      const stream = 64 * (this.seed | 0) + wave.steps;
      sum += wave.weight * (mix(hashAt(stream, wrap(knot, knots)), hashAt(stream, wrap(knot + 1, knots)), share) - 0.5);
    }
    return sum;
  }
}
