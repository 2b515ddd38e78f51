import type { Size } from '../../geometry/index.js';
import { MAX_EMBER_LIFE } from '../embers.js';
import { HeatGrid } from '../heat-grid.js';
import { NO_LOOP_PERIOD } from '../noise.js';
import type { Obstacles } from '../obstacles.js';
import { coolingOf, type Burner, type BurnerSetup, type Controls } from './style.js';

/** The base of the styles that store heat on a grid and move it upwards. Walls put their flames out. */
export abstract class GridBurner implements Burner {
  protected readonly grid: HeatGrid;
  protected obstacles: Obstacles | undefined;
  /** How many steps heat needs to rise through the whole flame. */
  protected abstract readonly lifetime: number;

  constructor(
    protected readonly setup: BurnerSetup,
    margin: number,
  ) {
    this.grid = new HeatGrid(setup.width, setup.height, margin);
  }

  protected abstract burn(step: number, controls: Controls): void;

  /** Heat only moves up, so once the initial state has left the top, the same random numbers give the same picture. */
  warmUp({ decay }: Controls): number {
    const { period, pace } = this.setup;
    const lifetime = this.lifetime / Math.min(1, coolingOf(decay));
    return period === NO_LOOP_PERIOD ? lifetime : 3 * Math.max(lifetime, MAX_EMBER_LIFE / pace);
  }

  step(step: number, controls: Controls): void {
    this.burn(step, controls);
    this.grid.lowerTop();
    if (!this.setup.fuel.wraps) this.grid.narrow();
  }

  setObstacles(obstacles: Obstacles): void {
    const { grid } = this;
    this.obstacles = obstacles;
    obstacles.solid.forEach((isSolid, pixel) => {
      const at = grid.indexOf(pixel % grid.width, Math.floor(pixel / grid.width));
      if (isSolid) grid.heat[at] = grid.before[at] = 0;
    });
  }

  heat(x: number, y: number, heat: number): void {
    const { grid } = this;
    grid.heat[grid.indexOf(x, y)] = Math.max(grid.heat[grid.indexOf(x, y)], heat);
    grid.include(x, x + 1, y);
  }

  render(out: Float32Array, picture: Size, lag: number): void {
    this.grid.resample(out, picture, this.setup.zoom, lag);
  }
}
