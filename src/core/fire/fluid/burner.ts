// The style `fluid`. Several independent sheets of fuel burn in simulated air (see air.ts), and their light is summed.
// This layered model is fire2d's own.

import type { Point, Size } from '../../geometry/index.js';
import { clamp, mix, smoothstep } from '../../math.js';
import { MAX_EMBER_LIFE } from '../embers.js';
import { NO_LOOP_PERIOD } from '../noise.js';
import type { Obstacles } from '../obstacles.js';
import { MAX_SMOKE_LIFE } from '../smoke.js';
import type { Burner, BurnerSetup, Controls, MovingAir, Style } from '../styles/style.js';
import { AirLoop } from './air-loop.js';
import { WIND_SPEED } from './air.js';
import { detailFor, type Detail } from './detail.js';
import { EmissionRenderer, SOOT_COLORS } from './emission.js';
import { maxSpeedIn } from './fuel-field.js';
import { Lattice } from './lattice.js';
import { LIFT, MIN_BURN_FACTOR, Sheet, burnRateOf } from './sheet.js';
import { Terrain } from './terrain.js';
import { WallMask } from './wall-mask.js';

const SHEETS = 3;
/** The number of steps until the updraught has built up and the fire is in its steady state. */
const WARM_UP = 46;
/** Shorter flames are supersampled until they are this many grid pixels tall, within the budget of grid pixels. */
const MIN_REACH = 64;
const SUPERSAMPLING_BUDGET = 26_000;
/** Taller flames get a grid that is coarser than the picture. */
const FULL_REACH = 160;
const MAX_PIXELS = 700_000;

export const fluid: Style = {
  paletteSize: 512,
  reseed: 6,
  hasEmbers: true,
  fireColors: SOOT_COLORS,
  zoom(reach, pixels) {
    if (reach < MIN_REACH && pixels < MAX_PIXELS) {
      return clamp(Math.floor(Math.sqrt(SUPERSAMPLING_BUDGET / pixels)), 1, Math.ceil(MIN_REACH / reach));
    }
    // Above FULL_REACH the grid's side grows as the square root of the picture's, which limits the cost.
    return Math.min(1, Math.sqrt(FULL_REACH / reach), Math.sqrt(MAX_PIXELS / pixels));
  },
  light: (setup) => new FluidBurner(setup),
};

/** Always simulates whole steps of 1/30 s and interpolates between them, so a slowed fire is no blurrier. */
class FluidBurner implements Burner, MovingAir {
  readonly air = this;
  private readonly lattice: Lattice;
  private readonly detail: Detail;
  private readonly sheets: Sheet[];
  private terrain: Terrain;
  private renderer: EmissionRenderer | undefined;
  private mask: WallMask | undefined;
  private loop: AirLoop | undefined;
  /** In simulation steps: the period, the length of one call to `step`, and the steps done and due so far. */
  private readonly period: number;
  private readonly pace: number;
  private stepsDone = 0;
  private stepsDue = 0;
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
    if (this.setup.period === NO_LOOP_PERIOD) return WARM_UP / this.pace;
    const fuelLife = Math.ceil(1 / (MIN_BURN_FACTOR * burnRateOf(this.detail, decay)));
    this.loop = new AirLoop(this.period, WARM_UP, Math.max(fuelLife, MAX_EMBER_LIFE, MAX_SMOKE_LIFE) + 4);
    return (this.loop.settled + 1) / this.pace;
  }

  step(step: number, controls: Controls): void {
    const { sheets, terrain, loop } = this;
    this.wind = controls.wind;
    this.stepsDue = ((step + 1) * this.period) / this.setup.period;
    for (; this.stepsDone < this.stepsDue - 1e-9; this.stepsDone++) {
      for (const sheet of sheets) sheet.stepAir(this.stepsDone, terrain, controls.wind);
      loop?.steer(
        this.stepsDone,
        sheets.map(({ air }) => air.state),
      );
      for (const sheet of sheets) sheet.burn(this.stepsDone, terrain, controls);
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
    const share = 1 - (this.stepsDone - this.stepsDue) - lag * this.pace;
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
    const [spread, maxSpeed] = [Math.max(radius, 2.5 * cell), maxSpeedIn(lattice)];
    const pull = lattice.map((nodeX, nodeY) =>
      smoothstep(1.6 * spread, 0.5 * spread, Math.hypot(nodeX - x, nodeY - y)),
    );
    for (const { air } of this.sheets) {
      pull.forEach((share, at) => {
        air.u[at] = mix(air.u[at], clamp(velocity.x / cell, -maxSpeed, maxSpeed), share);
        air.v[at] = mix(air.v[at], clamp(velocity.y / cell, -maxSpeed, maxSpeed), share);
      });
    }
  }
}
