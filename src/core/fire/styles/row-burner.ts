import { Random } from '../../random.js';
import type { Burner, Controls, Hearth } from './style.js';

/** Styles that rise one pixel per pass would take for ever to fill a huge grid, so they get a coarser one. */
export const coarseWhenHuge = (reach: number): number => 1 / Math.ceil(reach / 240);

/** How far a row reads to the side of the one below it: -1, 0 or 1, spread evenly to make the wind's slope. */
export const leanAt = (y: number, wind: number): number => Math.round(y * wind) - Math.round((y + 1) * wind);

/** The most rows that heat climbs in one pass. */
export const ROWS_PER_PASS = 2;

/** Burns in place, a row at a time from the top down, so that each row reads only what the pass has not yet changed. */
export abstract class RowBurner implements Burner {
  readonly lifetime: number;
  /** Passes in a step: more on a taller grid, so that the fire moves at much the same pace at any size. */
  private readonly passes: number;
  protected readonly random: Random;

  constructor(protected readonly hearth: Hearth) {
    const { reach } = hearth.fuel;
    this.passes = Math.max(1, Math.round(reach / 45));
    this.lifetime = Math.ceil((1.2 * reach) / this.passes) + 8;
    this.random = new Random(hearth.seed);
  }

  protected abstract rise(y: number, controls: Controls): void;

  /** Draws the heat of one source pixel. */
  protected abstract spark(intensity: number): number;

  step(step: number, controls: Controls): void {
    const { grid, fuel, period } = this.hearth;
    grid.keep();
    for (let pass = 0; pass < this.passes; pass++) {
      if (fuel.wraps) grid.wrapSides();
      for (let y = grid.raiseTop(ROWS_PER_PASS); y < grid.height; y++) {
        this.random.jumpTo(~(((step % period) * this.passes + pass) * grid.height + y));
        this.rise(y, controls);
      }
      this.random.jumpTo(Math.floor((step % period) / controls.reseed));
      for (const pixel of fuel.pixels) {
        grid.heat[grid.indexOf(pixel % grid.width, Math.floor(pixel / grid.width))] = this.spark(controls.intensity);
      }
      grid.top = Math.min(grid.top, fuel.top);
    }
  }
}
