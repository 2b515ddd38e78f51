/**
 * A torch's flicker is layered value noise over time and position (Ebert and others, "Texturing and Modeling: A
 * Procedural Approach"). It has no state, so a torch does not depend on when it was first drawn or on other lights, and
 * an unseen torch costs nothing.
 */
import { buildPalette } from '../fire/index.js';
import { colorOf, glowOf, type Light, type TracedLight } from '../light/index.js';
import { clamp, mix, smoothstep, wrap } from '../math.js';
import { blend, hashAt, unpack } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';

const MEAN_HEAT = 0.86;
/** How far a flame's light wanders, as a share of its `glow`. */
const SWAY = 0.3;
const MAX_PALETTES = 64;
const HEAT = 0;
const LEAN = 1;

/**
 * The layers of noise. `steps` and `paces` are the lattice's spacing in time and in space. With fewer paces a carried
 * torch would flicker too fast, and with more, neighbouring torches would flicker together.
 */
const OCTAVES = [
  { sum: HEAT, weight: 0.4, steps: 18, paces: 4.3 },
  { sum: HEAT, weight: 0.31, steps: 11, paces: 3.3 },
  { sum: HEAT, weight: 0.16, steps: 4, paces: 2.3 },
  { sum: LEAN, weight: 1.2, steps: 13, paces: 3.7 },
  { sum: LEAN, weight: 1, steps: 6, paces: 2.7 },
];

const palettes = new Map<number, Int32Array>();

/** The colours of a torch's flame, from cold to hot. */
export function flameColors(color: number): Int32Array {
  return palettes.get(color) ?? addPalette(color);
}

function addPalette(color: number): Int32Array {
  const [red, green, blue] = unpack(color);
  const isWarm = red > 230 && blue < green;
  const stops = isWarm ? 'fire' : [0, blend(color, 0, 0.45), color, blend(color, 0xffffff, 0.55), 0xffffff];
  if (palettes.size === MAX_PALETTES) palettes.clear();
  palettes.set(color, buildPalette(stops, 256));
  return palettes.get(color)!;
}

export class Flicker {
  /** In steps. */
  time = 0;
  /** Results are returned in these arrays, since V8 allocates each float that a function returns. */
  private readonly sums = new Float64Array(2);
  private readonly corners = new Float64Array(4);

  /** The flicker repeats after `period` steps. `pace` is the map's unit of length. */
  constructor(
    public seed: number,
    public period: number | undefined,
    readonly pace: number,
  ) {}

  /** Applies the flicker at `time` to a light, and gives it a flame. The light never sways through `walls`. */
  apply(light: TracedLight, walls: Visibility): void {
    const { x, y } = light;
    const color = colorOf(light);
    this.modulate(light, walls);
    light.flame = { x, y, color, heat: MEAN_HEAT + this.sums[HEAT], lean: this.sums[LEAN] };
  }

  /** Like `apply`, but adds no flame. */
  modulate(light: Light, walls: Visibility): void {
    this.sumOctaves(light);
    const heat = MEAN_HEAT + this.sums[HEAT];
    const color = colorOf(light);
    const { x, y } = light;
    light.color = blend(color, flameColors(color)[Math.round(255 * clamp(0.25 + 0.28 * heat, 0.3, 0.8))], 0.4);
    light.intensity = 0.52 * (light.intensity ?? 1) * clamp(0.15 + 0.85 * heat, 0.5, 1.5);
    const sway = Math.min(SWAY * glowOf(light), this.pace);
    const swayedX = x + 0.2 * sway * this.sums[LEAN];
    const swayedY = y + 0.45 * sway * (1 - heat);
    if (!walls.canSee(x, y, swayedX, swayedY)) return;
    light.x = swayedX;
    light.y = swayedY;
  }

  private sumOctaves({ x, y }: Light): void {
    const { sums, corners } = this;
    sums[HEAT] = sums[LEAN] = 0;
    for (let octave = 0; octave < OCTAVES.length; octave++) {
      const { sum, weight, steps, paces } = OCTAVES[octave];
      const across = x / (paces * this.pace);
      const down = y / (paces * this.pace);
      const column = Math.floor(across);
      const row = Math.floor(down);
      const right = smoothstep(0, 1, across - column);
      const below = smoothstep(0, 1, down - row);
      this.sampleCorners(steps, column, row);
      const mixed = mix(mix(corners[0], corners[1], right), mix(corners[2], corners[3], right), below);
      // Interpolation lowers the variance. Restore it, or torches between lattice points would flicker less.
      sums[sum] += (weight * mixed) / Math.sqrt((right ** 2 + (1 - right) ** 2) * (below ** 2 + (1 - below) ** 2));
    }
  }

  /** Noise in time at the corners of one square of the lattice, from -0.5 to 0.5. */
  private sampleCorners(steps: number, column: number, row: number): void {
    const period = Math.floor(this.period ?? 2 ** 30);
    const knots = Math.max(1, Math.round(period / steps));
    const time = wrap(this.time, period) * (knots / period);
    for (let corner = 0; corner < 4; corner++) {
      const place = column + (corner & 1) + 8191 * (row + (corner >> 1));
      const stream = Math.floor(2 ** 30 * hashAt(place, 64 * (this.seed | 0) + steps));
      // Each lattice point has its own phase, or all torches would pause at the same moments.
      const along = time + hashAt(stream, -1);
      const knot = Math.floor(along);
      const before = hashAt(stream, wrap(knot, knots));
      this.corners[corner] = mix(before, hashAt(stream, wrap(knot + 1, knots)), smoothstep(0, 1, along - knot)) - 0.5;
    }
  }
}
