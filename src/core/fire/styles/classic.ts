import type { Fuel } from '../fuel.js';
import { Noise } from '../noise.js';
import { RowBurner, coarseWhenHuge, leanAt } from './row-burner.js';
import { coolingOf, type Controls, type Style } from './style.js';

/** The width of a tongue as a share of the reach, how long it lasts, and how strong it is. */
const SWELL = { width: 0.13, steps: 26, depth: 2 };

/** The five-cell blur of the demo scene. docs/algorithms.md lists its seven steps. */
export const classic: Style = {
  paletteSize: 256,
  reseed: 2,
  hasEmbers: false,
  zoom: coarseWhenHuge,
  light: (setup) => new ClassicBurner(setup),
};

class ClassicBurner extends RowBurner {
  private readonly altitude = altitudes(this.setup.fuel, this.setup.width, this.setup.height);
  private readonly noise = new Noise(
    this.setup.seed,
    this.setup.width,
    Math.max(2, SWELL.width * this.setup.fuel.reach),
  );
  private readonly swell = new Float32Array(this.setup.width);
  private swellStep = -1;

  /** The chance swells and sinks along the source, or the blur would even the sparks out to a wall. */
  protected spark(x: number, step: number, { intensity }: Controls): number {
    const { swell, random } = this;
    const { period, pace } = this.setup;
    if (step !== this.swellStep) {
      const turns = Math.max(1, Math.round((period * pace) / SWELL.steps));
      this.noise.addRow(swell.fill(0), 0, ((this.swellStep = step) * turns) / (period * pace), turns, SWELL.depth);
    }
    const isLit = random.next() < intensity + swell[x] * Math.min(intensity, 1 - intensity);
    const heat = random.between(240, 255) / 255;
    return isLit ? heat : 0;
  }

  protected rise(y: number, { decay, wind }: Controls): void {
    const { altitude, grid } = this;
    const { fuel } = this.setup;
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
