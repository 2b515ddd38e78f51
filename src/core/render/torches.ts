import { checkTiming } from '../fire/index.js';
import { colorOf, type Animator, type Light } from '../light/index.js';
import { clamp } from '../math.js';
import type { Viewport } from '../raster/index.js';
import { Torch } from './torch.js';

/** Of the glow that marks a torch, in pixels. */
export const haloRadiusIn = ({ scale, height }: Viewport): number =>
  clamp(0.7 * scale, Math.max(clamp(height / 18, 3, 6), height / 60), Math.max(4, height / 16));

/** The flames of a list of lights, by their places in it. */
export class Torches {
  private readonly all: (Torch | undefined)[] = [];
  /** Those that were used since the last picture began. The others are out of view, and need not burn. */
  readonly awake = new Set<Torch>();

  constructor(
    private readonly seed: number,
    private readonly period: number | undefined,
  ) {
    checkTiming({ seed, period });
  }

  step(): void {
    for (const torch of this.awake) torch.step();
  }

  /** `haloRadius` is in map units. */
  animator(lights: Light[], haloRadius: number): Animator {
    const { all } = this;
    all.length = lights.length;
    return (light, index, walls) => {
      if (!light.torch) return light;
      const color = colorOf(light);
      // Its place, and not its number, picks the flame, since the number would tell of lights that are out of sight.
      if (all[index]?.color !== color) {
        this.awake.delete(all[index]!);
        all[index] = new Torch(color, this.seed + Math.round(31 * light.x + 977 * light.y), this.period);
      }
      this.awake.add(all[index]);
      const swayed = all[index].flicker(light, Math.min(haloRadius, walls.width / 48));
      return walls.canSee(light.x, light.y, swayed.x, swayed.y) ? swayed : { ...swayed, x: light.x, y: light.y };
    };
  }

  draw(index: number, ...args: Parameters<Torch['draw']>): void {
    this.all[index]?.draw(...args);
  }
}
