import { Random } from '../../random.js';
import type { Fuel } from '../fuel.js';
import {
  coarseWhenHuge,
  coolingOf,
  leanAt,
  passesPerStep,
  type Burner,
  type Controls,
  type Hearth,
  type Style,
} from './style.js';

/** The five-cell blur of the demo scene. docs/algorithms.md lists its seven steps. */
export const classic: Style = {
  paletteSize: 256,
  reseed: 2,
  hasEmbers: false,
  zoom: coarseWhenHuge,
  margin: () => 2,
  light: (hearth) => new ClassicBurner(hearth),
};

class ClassicBurner implements Burner {
  readonly lifetime: number;
  private readonly passes: number;
  private readonly random: Random;
  private readonly altitude: Float32Array;

  constructor(private readonly hearth: Hearth) {
    const { grid, fuel, seed } = hearth;
    this.passes = passesPerStep(fuel.reach);
    this.lifetime = Math.ceil((1.2 * fuel.reach) / this.passes) + 8;
    this.random = new Random(seed);
    this.altitude = altitudes(fuel, grid.width, grid.height);
  }

  step(step: number, controls: Controls): void {
    const { grid, fuel, period } = this.hearth;
    grid.keep();
    for (let pass = 0; pass < this.passes; pass++) {
      if (fuel.wraps) grid.wrapSides();
      for (let y = grid.raiseTop(2); y < grid.height; y++) this.rise(y, controls);
      this.random.jumpTo(Math.floor((step % period) / controls.reseed));
      this.seedSource(controls.intensity);
    }
  }

  private seedSource(intensity: number): void {
    const { grid, fuel } = this.hearth;
    for (const pixel of fuel.pixels) {
      const isLit = this.random.next() < intensity;
      const heat = this.random.between(240, 255) / 255;
      grid.heat[grid.indexOf(pixel % grid.width, Math.floor(pixel / grid.width))] = isLit ? heat : 0;
    }
    grid.top = Math.min(grid.top, fuel.top);
  }

  /** Rows go from the top down, so each reads only values that this pass has not yet changed. */
  private rise(y: number, { decay, wind }: Controls): void {
    const { altitude } = this;
    const { grid, fuel } = this.hearth;
    const { heat, stride, width } = grid;
    const start = grid.indexOf(0, y);
    const down = stride + leanAt(y, wind);
    const loss = coolingOf(decay) / fuel.reach;
    for (let x = 0; x < width; x++) {
      const at = start + x;
      const below = at + down;
      const blurred = (heat[at] + heat[below] + heat[below + down] + heat[below - 1] + heat[below + 1]) / 4;
      // Five values over four gain a quarter. Losing a fifth cancels that; only the rest of the decay cools.
      const level = blurred - blurred / 5;
      heat[at] = Math.max(0, level - loss * (0.3 + (1.2 - level) * 1.9 * altitude[y * width + x]));
    }
  }
}

/** Each pixel's height over the source, as a share of the flames' reach. Beside the source it counts from the side. */
function altitudes({ burns, reach }: Fuel, width: number, height: number): Float32Array {
  const altitude = new Float32Array(width * height);
  for (let y = height - 1; y >= 0; y--) {
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const below = at + width;
      const nearest =
        y === height - 1
          ? 1
          : Math.min(altitude[below], altitude[below - Math.sign(x)], altitude[below + Math.sign(width - 1 - x)]);
      altitude[at] = burns[at] ? 0 : nearest + 1 / reach;
    }
  }
  return altitude;
}
