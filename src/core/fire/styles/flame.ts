// The style `flame`, fire2d's own extension of the classic fire. Heat is advected by a noise-driven updraught, with no
// fluid solver, and is cooled by patches of noise that rise with it.

import { clamp, smoothstep } from '../../math.js';
import { Noise, RisingNoise, type Octave } from '../noise.js';
import type { Obstacles } from '../obstacles.js';
import { GridBurner } from './grid-burner.js';
import { coolingOf, type BurnerSetup, type Controls, type Style } from './style.js';

// Lengths are fractions of the flame height and times are in steps, so the fire has the same shape at every size.
const RISE = 0.043;
const SWAY = 0.0125;
/** Draws gas sideways towards hotter gas, which narrows the tongues to points and tears them off. */
const PINCH = 0.008;
const PINCH_SPAN = 0.025;
const COOLING = 0.034;
/** Shorter flames are supersampled until they are this many grid pixels tall, within the budget of grid pixels. */
const MIN_REACH = 44;
const PIXEL_BUDGET = 36_000;
/** Octaves of noise are added down to this width, in pixels. */
const MIN_EDDY_WIDTH = 7;

export const flame: Style = {
  paletteSize: 512,
  reseed: 6,
  hasEmbers: true,
  zoom: (reach, pixels) =>
    clamp(Math.floor(Math.sqrt(PIXEL_BUDGET / pixels)), 1, Math.min(4, Math.ceil(MIN_REACH / reach))),
  light: (setup) => new FlameBurner(setup),
};

class FlameBurner extends GridBurner {
  protected readonly lifetime: number;
  private readonly sway: RisingNoise;
  private readonly flutter: RisingNoise;
  private readonly chill: RisingNoise;
  private readonly sparks: Noise[];
  private readonly sourceHeat: Float32Array;
  /** The previous step's heat at the level that the current row's gas rises from. */
  private readonly gas: Float64Array;

  constructor(setup: BurnerSetup) {
    super(setup, Math.ceil(0.19 * setup.fuel.reach) + 4);
    const { grid } = this;
    const { fuel, seed, period, zoom, pace } = setup;
    const { reach, unrest } = fuel;
    this.lifetime = 36 / pace;
    // Noise narrower than a few picture pixels would only show as speckle.
    const widen = Math.max(1, (40 * zoom) / reach) ** 0.5;
    const octaveOf = (width: number, height: number, weight: number): Octave => ({
      width: width * widen * reach,
      height: height * reach,
      weight: weight * unrest,
    });
    const eddies = (first: Octave, gain: number): Octave[] => {
      const finer = { width: first.width / 2.1, height: first.height / 1.9, weight: first.weight * gain };
      return finer.width < MIN_EDDY_WIDTH * zoom ? [first] : [first, ...eddies(finer, gain)];
    };
    const field = (salt: number, speed: number, ...octaves: Octave[]) =>
      new RisingNoise(grid.width, grid.height, period, {
        seed: 64 * seed + 8 * salt,
        speed: speed * RISE * pace * reach,
        octaves,
      });
    this.sway = field(0, 0.85, octaveOf(0.7, 0.9, 0.5), ...eddies(octaveOf(0.22, 0.3, 1), 0.52));
    // This noise rises faster than the gas, so it travels up each tongue as a wave and breaks the tip off.
    this.flutter = field(1, 2.1, octaveOf(0.13, 0.24, 1));
    this.chill = field(2, 0.9, octaveOf(0.18, 0.7, 0.5), ...eddies(octaveOf(0.06, 0.42, 2.1), 0.62));
    this.sparks = [0.1, 0.037].map(
      (width, salt) => new Noise(64 * seed + 32 + salt, grid.width, Math.max(1, width * widen * reach)),
    );
    this.sourceHeat = new Float32Array(grid.width);
    this.gas = new Float64Array(grid.stride + 1);
  }

  protected burn(step: number, controls: Controls): void {
    const { grid, obstacles } = this;
    const { fuel } = this.setup;
    this.sway.advanceTo(step);
    this.flutter.advanceTo(step);
    this.chill.advanceTo(step);
    if (fuel.wraps && !obstacles) grid.wrapSides();
    grid.swap();
    if (!fuel.wraps) {
      grid.widen(Math.ceil((0.05 + 0.07 * Math.abs(controls.wind)) * fuel.reach));
    }
    for (let y = grid.raiseTop(Math.ceil(this.liftAt(1)) + 1); y < grid.height; y++) this.rise(y, controls);
    this.reseed(step, controls);
    this.feed(controls);
  }

  private altitudeOf(y: number): number {
    const { wraps, top, reach } = this.setup.fuel;
    return Math.min(1, (wraps ? 0 : 0.3) + Math.max(0, top - y) / reach);
  }

  /** Gas speeds up as it rises. */
  private liftAt(altitude: number): number {
    return RISE * this.setup.pace * this.setup.fuel.reach * (0.5 + 1.1 * Math.min(altitude, 0.8));
  }

  /** Computes the source's heat for each column. The pattern changes smoothly from one seeding to the next. */
  private reseed(step: number, { intensity, reseed }: Controls): void {
    const { sourceHeat } = this;
    const { period, pace, fuel } = this.setup;
    sourceHeat.fill(0);
    this.sparks.forEach((noise, octave) => {
      const seedings = Math.max(1, Math.round(((period * pace) / reseed) * (1 + octave)));
      noise.addRow(sourceHeat, 0, ((step % period) / period) * seedings, seedings, (0.8 * fuel.unrest) / (1 + octave));
    });
    const unlit = Math.min(0.56, 1.1 * intensity);
    const lit = Math.min(1.02, 2.4 * Math.sqrt(intensity));
    const bias = 2.4 * (intensity - 0.6) + 0.6 * (1 - fuel.unrest);
    for (let x = 0; x < sourceHeat.length; x++) {
      sourceHeat[x] = unlit + (lit - unlit) * smoothstep(-0.9, 0.9, sourceHeat[x] + bias);
    }
  }

  /** Adds the source's heat. Heat rises several rows per step, so those rows get a gradient to avoid banding. */
  private feed({ wind }: Controls): void {
    const { sourceHeat, chill, grid } = this;
    const { fuel } = this.setup;
    const { heat, stride, width } = grid;
    const solid = this.obstacles?.solid;
    const rows = Math.ceil(this.liftAt(this.altitudeOf(fuel.top)));
    for (let index = 0; index < fuel.pixels.length; index++) {
      const pixel = fuel.pixels[index];
      const x = pixel % width;
      const y = (pixel / width) | 0;
      const isCovered = y > 0 && fuel.burns[pixel - width] === 1;
      // The inside of a thick source only smoulders, so that the flames from its lower edge show on it.
      const isInside = isCovered && !fuel.wraps && fuel.burns[Math.min(pixel + width, fuel.burns.length - 1)] === 1;
      const patch = 0.025 * chill.values[chill.rowStart(y, wind) + x];
      const fresh =
        fuel.strengths[index] *
        Math.min(
          1,
          isInside
            ? (0.35 + 0.2 * sourceHeat[x] - 3 * patch) * Math.min(1, 2 * sourceHeat[x])
            : sourceHeat[x] * (1 - patch),
        );
      let at = grid.indexOf(x, y);
      const highest = isCovered ? 0 : Math.min(rows, y);
      const risen = highest < y && !isCovered ? Math.max(heat[at - (highest + 1) * stride], 0.75 * fresh) : fresh;
      for (let up = 0; up <= highest && !solid?.[pixel - up * width]; up++, at -= stride) {
        const blended = fresh + ((risen - fresh) * up) / (highest + 1);
        heat[at] = fuel.wraps && !solid ? blended : Math.max(heat[at], blended);
      }
    }
    grid.include(fuel.left, fuel.right, fuel.top - rows);
  }

  /** Semi-Lagrangian advection of one row: each pixel interpolates the heat where its gas came from, and then cools. */
  private rise(y: number, { decay, wind }: Controls): void {
    const { grid, obstacles } = this;
    const { fuel, pace } = this.setup;
    const { heat } = grid;
    const margin = grid.margin | 0;
    const left = grid.left | 0;
    const right = grid.right | 0;
    const { reach } = fuel;
    const altitude = this.altitudeOf(y);
    const lift = this.liftAt(altitude);
    const swing = SWAY * pace * reach * (0.35 + 1.15 * altitude);
    const pinch = PINCH * pace * reach * (0.25 + 0.75 * fuel.unrest) * (0.45 + 2 * altitude);
    const span = Math.max(1, Math.round(PINCH_SPAN * reach)) | 0;
    const drift = -wind * lift;
    const loss = COOLING * coolingOf(decay);
    // Cooling grows with altitude and near the top edge, so a tall tongue tapers before the edge can cut it off.
    const altitudeLoss =
      0.1 * altitude * altitude * Math.sqrt(altitude) +
      (obstacles?.hasCeiling ? 0 : 0.2 * smoothstep(0.25 * reach, 0, y));
    const minLoss = pace * (0.45 * Math.max(loss, COOLING) * Math.sqrt(Math.max(1, loss / COOLING)) + altitudeLoss);
    // Gusts make that loss uneven, or a broad tongue would end in a level line.
    const gustLoss = pace * Math.min(0.9 * altitudeLoss, 0.07);
    const patchLoss = pace * loss;

    const sway = this.sway.values;
    const flutter = this.flutter.values;
    const chill = this.chill.values;
    const swayRow = this.sway.rowStart(y, wind) | 0;
    const flutterRow = this.flutter.rowStart(y, wind) | 0;
    const chillRow = this.chill.rowStart(y, wind) | 0;
    const row = grid.indexOf(0, y) | 0;
    const gas = this.readGas(y + lift);

    // The forces vary slowly in x, so they are computed for every second pixel and averaged for those between.
    for (let x = (left & ~1) - 1, first = x, lastShift = 0, lastLoss = 0; x <= right; x = (x + 2) | 0) {
      const column = x < 0 ? 0 : x;
      const gust = flutter[(flutterRow + column) | 0];
      const slope = gas[(column + margin - span) | 0] - gas[(column + margin + span) | 0];
      const shift = drift + swing * (sway[(swayRow + column) | 0] + gust) + pinch * slope;
      const lost = patchLoss * Math.max(0, 0.45 + chill[(chillRow + column) | 0] + gust) + minLoss + gustLoss * gust;
      if (x > first) {
        const at = (x + margin) | 0;
        heat[(row + x - 1) | 0] = Math.max(
          0,
          interpolate(gas, at - 1 + (lastShift + shift) / 2) - (lastLoss + lost) / 2,
        );
        heat[(row + x) | 0] = Math.max(0, interpolate(gas, at + shift) - lost);
      }
      lastShift = shift;
      lastLoss = lost;
    }
    if (obstacles) this.quench(obstacles, y, lift, Math.abs(drift) + 3 * swing + pinch + 1);
  }

  /** Clears heat that could have crossed a wall, and fades the heat beside it so that the cut has no stepped edge. */
  private quench(obstacles: Obstacles, y: number, lift: number, side: number): void {
    const { heat, left, right } = this.grid;
    const row = this.grid.indexOf(0, y);
    for (const step of [1, -1]) {
      for (let x = step > 0 ? left : right, share = 1; x >= left && x <= right; x += step) {
        share = obstacles.touches(x - side, y, x + side, y + lift + 1) ? 0 : Math.min(1, share + 0.25 / lift);
        heat[row + x] *= share;
      }
    }
  }

  /** Interpolates the previous heat at a fractional row, margins included. Unrolled by two for speed. */
  private readGas(level: number): Float64Array {
    const { gas } = this;
    const { before, stride, margin, left, right } = this.grid;
    const upper = (Math.floor(level) * stride) | 0;
    const lower = (upper + stride) | 0;
    const share = level - Math.floor(level);
    for (let x = left | 0, end = (right + 2 * margin) | 0; x < end; x = (x + 2) | 0) {
      gas[x] = before[(upper + x) | 0] * (1 - share) + before[(lower + x) | 0] * share;
      gas[(x + 1) | 0] = before[(upper + x + 1) | 0] * (1 - share) + before[(lower + x + 1) | 0] * share;
    }
    return gas;
  }
}

function interpolate(values: Float64Array, at: number): number {
  const whole = at | 0;
  return values[whole] + (values[(whole + 1) | 0] - values[whole]) * (at - whole);
}
