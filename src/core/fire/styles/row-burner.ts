import { Random } from '../../random.js';
import type { FlowField } from '../flow-field.js';
import type { Burner, BurnerSetup, Controls } from './style.js';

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
  private flow: FlowField | undefined;
  /** The pixels that could take heat from beyond a wall, since a row reads two below and two aside. They stay cold. */
  private banks: Uint8Array | undefined;

  constructor(protected readonly setup: BurnerSetup) {
    const { fuel, pace, period } = setup;
    this.passes = Math.max(1, Math.round(Math.max(1, Math.round(fuel.reach / 28)) * pace * period)) / period;
    this.lifetime = Math.ceil((1.5 * fuel.reach + 8) / this.passes);
    this.random = new Random(setup.seed);
  }

  protected abstract rise(y: number, controls: Controls): void;

  /** Draws the heat of the source at a column. */
  protected abstract spark(x: number, step: number, controls: Controls): number;

  setFlowField(flow: FlowField): void {
    const { solid, width } = (this.flow = flow);
    this.banks = solid.map(
      (isSolid, at) =>
        isSolid ||
        solid[at - 1] ||
        solid[at + 1] ||
        solid[at + width] ||
        solid[at + width - 1] ||
        solid[at + width + 1],
    );
  }

  step(step: number, controls: Controls): void {
    const { grid, fuel, period, pace } = this.setup;
    const moment = step % period;
    grid.keep();
    grid.include(0, grid.width, grid.top);
    for (let pass = Math.round(moment * this.passes); pass < Math.round((moment + 1) * this.passes); pass++) {
      if (fuel.wraps && !this.flow) grid.wrapSides();
      for (let y = grid.raiseTop(ROWS_PER_PASS); y < grid.height; y++) {
        this.random.jumpTo(~(pass * grid.height + y));
        this.rise(y, controls);
        if (this.flow) this.turnAside(y, this.flow);
      }
      this.random.jumpTo(Math.floor((moment * pace) / controls.reseed));
      for (const pixel of fuel.pixels) {
        const x = pixel % grid.width;
        const heat = this.spark(x, moment * pace, controls);
        if (!this.flow?.solid[pixel]) grid.heat[grid.indexOf(x, Math.floor(pixel / grid.width))] = heat;
      }
      grid.top = Math.min(grid.top, fuel.top);
    }
  }

  /** Lets a row's heat spread along the walls above it, from the side that the flow comes from. */
  private turnAside(y: number, { across, width }: FlowField): void {
    const { grid } = this.setup;
    const { heat } = grid;
    const banks = this.banks!;
    for (let x = 0, at = grid.indexOf(0, y), pixel = y * width, before = 0; x < width; x++, at++, pixel++) {
      const own = heat[at];
      const upstream = across[pixel] > 0 ? (banks[pixel - 1] ? own : before) : banks[pixel + 1] ? own : heat[at + 1];
      const share = Math.min(1, Math.abs(across[pixel]));
      heat[at] = banks[pixel] ? 0 : own + share * (upstream - own);
      before = own;
    }
  }
}
