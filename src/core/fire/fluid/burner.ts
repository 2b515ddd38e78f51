import type { Point, Size } from '../../geometry/index.js';
import { clamp, mix, smoothstep } from '../../math.js';
import { LONGEST_EMBER } from '../embers.js';
import { NEVER } from '../noise.js';
import type { Obstacles } from '../obstacles.js';
import { LONGEST_SMOKE } from '../smoke.js';
import type { Burner, BurnerSetup, Controls, MovingAir, Style } from '../styles/style.js';
import { AirLoop } from './air-loop.js';
import { WIND_SPEED } from './air.js';
import { detailFor, type Detail } from './detail.js';
import { EmissionRenderer, SOOT_COLORS } from './emission.js';
import { fastestIn } from './fuel-field.js';
import { Lattice } from './lattice.js';
import { LIFT, SLOWEST_BURN, Sheet, burnRateOf } from './sheet.js';
import { Terrain } from './terrain.js';
import { WallMask } from './wall-mask.js';

const SHEETS = 3;
/** Steps until the updraught has built up, and the fire is like any later one. */
const WARM_UP = 46;
/** The grid is finer than the picture until the flames are this tall on it, as far as the budget of pixels goes. */
const MIN_REACH = 64;
const FINE_BUDGET = 26_000;
/** Taller flames get a grid that is coarser than the picture. */
const FULL_REACH = 160;
const MAX_PIXELS = 700_000;

/** Flames carried by simulated air: several independent sheets of burning fuel, which glow through each other. */
export const fluid: Style = {
  paletteSize: 512,
  reseed: 6,
  hasEmbers: true,
  fireColors: SOOT_COLORS,
  zoom(reach, pixels) {
    if (reach < MIN_REACH && pixels < MAX_PIXELS) {
      return clamp(Math.floor(Math.sqrt(FINE_BUDGET / pixels)), 1, Math.ceil(MIN_REACH / reach));
    }
    // Past a point the grid grows with the root of the picture's side, so a larger picture is only a little dearer.
    return Math.min(1, Math.sqrt(FULL_REACH / reach), Math.sqrt(MAX_PIXELS / pixels));
  },
  light: (setup) => new FluidBurner(setup),
};

/** It always simulates whole thirtieths of a second, and draws the moments between, so a slow fire is as sharp. */
class FluidBurner implements Burner, MovingAir {
  readonly air = this;
  private readonly lattice: Lattice;
  private readonly detail: Detail;
  private readonly sheets: Sheet[];
  private terrain: Terrain;
  private renderer: EmissionRenderer | undefined;
  private mask: WallMask | undefined;
  private loop: AirLoop | undefined;
  /** Its own steps: those in a period, those in one of the fire's, those done, and those due. */
  private readonly period: number;
  private readonly pace: number;
  private done = 0;
  private due = 0;
  private wind = 0;
  private readonly velocity = { x: 0, y: 0 };

  constructor(private readonly setup: BurnerSetup) {
    this.lattice = new Lattice(setup);
    this.detail = detailFor(setup.fuel.reach);
    this.terrain = new Terrain(this.lattice, setup);
    this.period = Math.max(1, Math.round(setup.period * setup.pace));
    this.pace = this.period / setup.period;
    this.sheets = Array.from(
      { length: SHEETS },
      (_, index) => new Sheet(this.lattice, setup, this.detail, this.period, index),
    );
  }

  warmUp({ decay }: Controls): number {
    if (this.setup.period === NEVER) return WARM_UP / this.pace;
    const fuelLife = Math.ceil(1 / (SLOWEST_BURN * burnRateOf(this.detail, decay)));
    this.loop = new AirLoop(this.period, WARM_UP, Math.max(fuelLife, LONGEST_EMBER, LONGEST_SMOKE) + 4);
    return (this.loop.settled + 1) / this.pace;
  }

  step(step: number, controls: Controls): void {
    const { sheets, terrain, loop } = this;
    this.wind = controls.wind;
    this.due = ((step + 1) * this.period) / this.setup.period;
    for (; this.done < this.due - 1e-9; this.done++) {
      for (const sheet of sheets) sheet.blow(this.done, terrain, controls.wind);
      loop?.steer(
        this.done,
        sheets.map(({ air }) => air.state),
      );
      for (const sheet of sheets) sheet.burn(this.done, terrain, controls);
    }
  }

  setObstacles(obstacles: Obstacles): void {
    this.terrain = new Terrain(this.lattice, this.setup, obstacles);
    this.mask = undefined;
  }

  heat(x: number, y: number, heat: number): void {
    this.sheets.forEach(({ fuel }, index) => fuel.raise(x, y, heat * (0.9 - 0.15 * index)));
  }

  render(out: Float32Array, picture: Size, lag: number): void {
    const share = 1 - (this.done - this.due) - lag * this.pace;
    const { obstacles } = this.terrain;
    this.mask ??= obstacles && new WallMask(obstacles, picture, this.setup.zoom);
    const layers = this.sheets.map((sheet) => ({
      fuel: sheet.fuelAt(share > 1 - 1e-6 ? 1 : share, this.terrain),
      glow: sheet.glow,
    }));
    (this.renderer ??= new EmissionRenderer(this.lattice, this.setup.zoom, picture, this.detail)).render(
      out,
      layers,
      this.mask,
    );
  }

  velocityAt(x: number, y: number): Point {
    const { lattice, velocity, sheets } = this;
    const { cell, top, reach } = lattice;
    const [column, row] = [x / cell, (y - top) / cell];
    const { u, v } = sheets[0].air;
    velocity.x = cell * (lattice.sample(u, column, row) + 0.5 * WIND_SPEED * reach * this.wind);
    velocity.y =
      cell * (lattice.sample(v, column, row) - LIFT * reach * lattice.sample(this.terrain.headroom, column, row));
    return velocity;
  }

  stir({ x, y }: Point, velocity: Point, radius: number): void {
    const { lattice } = this;
    const { cell } = lattice;
    const [spread, most] = [Math.max(radius, 2.5 * cell), fastestIn(lattice)];
    const pull = lattice.map((nodeX, nodeY) =>
      smoothstep(1.6 * spread, 0.5 * spread, Math.hypot(nodeX - x, nodeY - y)),
    );
    for (const { air } of this.sheets) {
      pull.forEach((share, at) => {
        air.u[at] = mix(air.u[at], clamp(velocity.x / cell, -most, most), share);
        air.v[at] = mix(air.v[at], clamp(velocity.y / cell, -most, most), share);
      });
    }
  }
}
