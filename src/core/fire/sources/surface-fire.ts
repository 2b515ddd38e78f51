// Heat that streams up through a figure and past its edges, made of two scrolling layers of domain-warped value noise.
// The method is fire2d's own. It repeats every cycle, so that loops are seamless.

import { clamp, mix, wrap } from '../../math.js';
import { Noise } from '../noise.js';
import type { Blaze } from './source.js';

/** Widths are multiples of `Blaze.flameWidth`. Each layer scrolls up by `cells` noise cells per cycle. */
const LAYERS = [
  { width: 1.5, aspect: 2.2, cells: 7, weight: 0.75, sway: 0.35 },
  { width: 0.5, aspect: 4.5, cells: 15, weight: 0.55, sway: 0.8 },
];
/** How much the figure's heat rises and falls, and the heat of the flames on its edges. */
const FLICKER = 0.24;
const FOLD_HEAT = 0.16;
const FRINGE_HEAT = 0.55;

export class SurfaceFire {
  private readonly layers: { rows: number; values: Float32Array }[];
  private readonly noise: Float32Array;

  constructor(
    private readonly blaze: Blaze,
    private readonly width: number,
  ) {
    this.noise = new Float32Array(blaze.pixels.length);
    this.layers = LAYERS.map(({ width: relativeWidth, aspect, cells, weight, sway }, layer) => {
      const cell = relativeWidth * blaze.flameWidth;
      const rows = Math.round(cells * aspect * cell);
      // The first row comes again after the last, for interpolation.
      const [noise, values] = [new Noise(layer + 1, width, cell), new Float32Array((rows + 1) * width)];
      const [bend, straight, shifts] = [
        new Noise(-layer - 1, width, 2.5 * cell),
        new Float32Array(width),
        new Float32Array(width),
      ];
      for (let row = 0; row <= rows; row++) {
        noise.addRow(straight.fill(0), 0, (row * cells) / rows, cells, weight);
        bend.addRow(shifts.fill(0), 0, (row * cells) / rows, cells, 1.5 * sway * cell);
        for (let x = 0; x < width; x++) {
          const from = wrap(x + shifts[x], width);
          values[row * width + x] = mix(
            straight[Math.floor(from) % width],
            straight[Math.ceil(from) % width],
            from % 1,
          );
        }
      }
      return { rows, values };
    });
  }

  addHeat(heat: Float32Array, cycles: number): void {
    const { noise, width } = this;
    const { pixels, cover, fringe, strength } = this.blaze;
    noise.fill(0);
    for (const { rows, values } of this.layers) {
      const risen = wrap(cycles, 1) * rows;
      const [offset, share, length] = [Math.floor(risen) * width, risen % 1, rows * width];
      for (let index = 0; index < pixels.length; index++) {
        const at = (pixels[index] + offset) % length;
        noise[index] += values[at] + share * (values[at + width] - values[at]);
      }
    }
    for (let index = 0; index < pixels.length; index++) {
      const at = pixels[index];
      const depth = clamp(fringe[index] * (2.4 + 3.4 * noise[index]) - 0.6, 0, 1);
      // A tongue has a sharp edge, and is hottest at its root.
      const tongue = strength * FRINGE_HEAT * Math.min(1, 6 * depth) * (0.45 + 0.55 * depth);
      // Folds of flame are bright lines where the noise crosses zero.
      const fold = Math.max(0, 1 - 4 * Math.abs(noise[index] - 0.1));
      const flicker = strength * (FLICKER * noise[index] + FOLD_HEAT * fold * fold);
      // Light is additive, and heat is roughly the square root of light.
      const outside = Math.sqrt(heat[at] ** 2 + tongue ** 2 * (1 - heat[at]));
      heat[at] = clamp(mix(outside, heat[at] + flicker, cover[index]), 0, 1);
    }
  }
}
