import { Random } from '../../random.js';
import type { Obstacles } from '../obstacles.js';
import { GridBurner } from './grid-burner.js';
import type { BurnerSetup, Controls } from './style.js';

/** The zoom for styles that rise one pixel per pass. They would fill a huge grid too slowly, so theirs is coarser. */
export const coarseWhenHuge = (reach: number): number => 1 / Math.ceil(reach / 240);

/**
 * The x offset (-1, 0 or 1) at which row y reads the row below. Over many rows the offsets add up to the wind's slope.
 */
export const leanAt = (y: number, wind: number): number => Math.round(y * wind) - Math.round((y + 1) * wind);

/** The maximum number of rows that heat climbs in one pass. */
const ROWS_PER_PASS = 2;

/** Burns in place, a row at a time from the top down, so that each row reads only what the pass has not yet changed. */
export abstract class RowBurner extends GridBurner {
  protected readonly lifetime: number;
  /** Passes in a step: more on a taller grid, so that the fire moves at much the same pace at any size. */
  private readonly passes: number;
  protected readonly random: Random;
  /** Walls and the pixels beside and above them. These stay cold, or they could read heat from beyond the wall. */
  private wallMargin: Uint8Array | undefined;

  constructor(setup: BurnerSetup) {
    super(setup, ROWS_PER_PASS);
    const { fuel, pace, period } = setup;
    this.passes = Math.max(1, Math.round(Math.max(1, Math.round(fuel.reach / 28)) * pace * period)) / period;
    this.lifetime = Math.ceil((1.5 * fuel.reach + 8) / this.passes);
    this.random = new Random(setup.seed);
  }

  protected abstract rise(y: number, controls: Controls): void;

  /** Returns a random heat for the source at column x. */
  protected abstract spark(x: number, step: number, controls: Controls): number;

  override setObstacles(obstacles: Obstacles): void {
    super.setObstacles(obstacles);
    const { solid, width } = obstacles;
    this.wallMargin = solid.map(
      (isSolid, at) =>
        isSolid ||
        solid[at - 1] ||
        solid[at + 1] ||
        solid[at + width] ||
        solid[at + width - 1] ||
        solid[at + width + 1],
    );
  }

  protected burn(step: number, controls: Controls): void {
    const { grid, obstacles, wallMargin } = this;
    const { fuel, period, pace } = this.setup;
    const moment = step % period;
    grid.snapshot();
    grid.include(0, grid.width, grid.top);
    for (let pass = Math.round(moment * this.passes); pass < Math.round((moment + 1) * this.passes); pass++) {
      if (fuel.wraps && !obstacles) grid.wrapSides();
      for (let y = grid.raiseTop(ROWS_PER_PASS); y < grid.height; y++) {
        this.random.jumpTo(~(pass * grid.height + y));
        this.rise(y, controls);
        for (let x = 0; wallMargin && x < grid.width; x++) {
          if (wallMargin[y * grid.width + x]) grid.heat[grid.indexOf(x, y)] = 0;
        }
      }
      this.random.jumpTo(Math.floor((moment * pace) / controls.reseed));
      for (const pixel of fuel.pixels) {
        const x = pixel % grid.width;
        const heat = this.spark(x, moment * pace, controls);
        if (!obstacles?.solid[pixel]) grid.heat[grid.indexOf(x, Math.floor(pixel / grid.width))] = heat;
      }
      grid.top = Math.min(grid.top, fuel.top);
    }
  }
}
