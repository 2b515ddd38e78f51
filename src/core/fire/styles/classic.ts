// The classic demoscene fire: each pixel becomes a blur of itself and four pixels below it, minus some cooling.
// The cooling grows with height and as a pixel gets colder, which tapers the flames.

import type { Fuel } from '../fuel.js';
import { Noise } from '../noise.js';
import { RowBurner, coarseWhenHuge, leanAt } from './row-burner.js';
import { coolingOf, type Controls, type Style } from './style.js';

/** The noise that modulates the source: its width as a fraction of the flame height, its duration and its strength. */
const SWELL = { width: 0.13, steps: 26, depth: 2 };

export const classic: Style = {
  paletteSize: 256,
  reseed: 2,
  hasEmbers: false,
  zoom: coarseWhenHuge,
  light: (setup) => new ClassicBurner(setup),
};

class ClassicBurner extends RowBurner {
  private readonly altitude = altitudeMap(this.setup.fuel, this.setup.width, this.setup.height);
  private readonly noise = new Noise(
    this.setup.seed,
    this.setup.width,
    Math.max(2, SWELL.width * this.setup.fuel.reach),
  );
  private readonly swell = new Float32Array(this.setup.width);
  private swellStep = -1;

  /** The chance of a spark varies along the source. Otherwise the blur would average the sparks into a flat wall. */
  protected spark(x: number, step: number, { intensity }: Controls): number {
    const { swell, random } = this;
    const { period, pace } = this.setup;
    if (step !== this.swellStep) {
      const cycles = Math.max(1, Math.round((period * pace) / SWELL.steps));
      this.noise.addRow(swell.fill(0), 0, ((this.swellStep = step) * cycles) / (period * pace), cycles, SWELL.depth);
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
      // Dividing five values by 4 gains 25%. Subtracting a fifth cancels the gain, so only `loss` cools the fire.
      const level = blurred - blurred / 5;
      heat[at] = Math.max(0, level - loss * (0.3 + (1.2 - level) * 1.9 * altitude[y * width + x]));
    }
  }
}

/**
 * Each pixel's height above the source, in flame heights. Beside the source, it is measured diagonally from the edge.
 */
function altitudeMap({ burns, reach }: Fuel, width: number, height: number): Float32Array {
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
