// The fire effect from the PlayStation port of Doom: each pixel passes its heat to a random pixel above it, and may
// lose one shade on the way.

import { RowBurner, coarseWhenHuge, leanAt } from './row-burner.js';
import { coolingOf, type Controls, type Style } from './style.js';

const SHADES = 37;
/** A source pixel's heat is based on the mean of this many random trials. A single trial would leave black holes. */
const DRAWS = 6;

export const doom: Style = {
  paletteSize: SHADES,
  reseed: 2,
  hasEmbers: false,
  zoom: coarseWhenHuge,
  light: (setup) => new DoomBurner(setup),
};

class DoomBurner extends RowBurner {
  protected spark(_x: number, _step: number, { intensity }: Controls): number {
    let lit = 0;
    for (let draw = 0; draw < DRAWS; draw++) if (this.random.next() < intensity) lit++;
    return Math.min(1, 0.65 * (lit / DRAWS) + 0.8 * intensity);
  }

  /** Fills row y from the one below. A pixel that nothing lands on keeps its heat, which makes the ragged look. */
  protected rise(y: number, { decay, wind }: Controls): void {
    const { random, grid } = this;
    const { fuel } = this.setup;
    const { heat, stride, width } = grid;
    const start = grid.indexOf(0, y);
    const down = stride + leanAt(y, wind);
    // The original loses one shade with probability 1/2. Here the mean loss is scaled to the flame height.
    const meanLoss = (1.55 * coolingOf(decay)) / fuel.reach;
    const loss = Math.max(2 * meanLoss, 1 / (SHADES - 1));
    const chance = Math.round((256 * meanLoss) / loss);

    // The last write to a pixel wins, so scanning every row in the same direction would make the fire lean.
    const direction = y % 2 === 0 ? 1 : -1;
    for (let x = direction > 0 ? -1 : width; x >= -1 && x <= width; x += direction) {
      const bits = random.bits();
      const to = x + ((bits >> 8) & 1) - ((bits >> 9) & 1);
      const remaining = heat[start + x + down] - loss * Number((bits & 255) < chance);
      if (to >= 0 && to < width) heat[start + to] = Math.max(0, remaining);
    }
  }
}
