import { clamp, smoothstep } from '../../math.js';
import { Noise, RisingNoise, type Octave } from '../noise.js';
import type { Obstacles } from '../obstacles.js';
import { GridBurner } from './grid-burner.js';
import { coolingOf, type BurnerSetup, type Controls, type Style } from './style.js';

// Lengths are shares of the flames' reach, and times are steps, so the fire has the same shape at every size.
const RISE = 0.043;
const SWAY = 0.0125;
/** Draws gas sideways towards hotter gas, which narrows the tongues to points and tears them off. */
const PINCH = 0.008;
const PINCH_SPAN = 0.025;
const COOLING = 0.034;
/** The grid is finer than the picture when the flames are shorter than this, as far as the budget of pixels goes. */
const SHARPEST_REACH = 44;
const PIXEL_BUDGET = 36_000;
/** Finer and finer eddies are added, down to this many pixels. */
const FINEST_EDDY = 7;

/** The classic pipeline with turbulence: heat rides a swaying updraught, and cools in patches that rise with it. */
export const flame: Style = {
  paletteSize: 512,
  reseed: 6,
  hasEmbers: true,
  zoom: (reach, pixels) =>
    clamp(Math.floor(Math.sqrt(PIXEL_BUDGET / pixels)), 1, Math.min(4, Math.ceil(SHARPEST_REACH / reach))),
  light: (setup) => new FlameBurner(setup),
};

class FlameBurner extends GridBurner {
  protected readonly lifetime: number;
  private readonly sway: RisingNoise;
  private readonly flutter: RisingNoise;
  private readonly chill: RisingNoise;
  private readonly sparks: Noise[];
  private readonly sourceHeat: Float32Array;
  /** For the row in hand: the old heat below it. */
  private readonly gas: Float64Array;

  constructor(setup: BurnerSetup) {
    super(setup, Math.ceil(0.19 * setup.fuel.reach) + 4);
    const { grid } = this;
    const { fuel, seed, period, zoom, pace } = setup;
    const { reach, unrest } = fuel;
    this.lifetime = 36 / pace;
    // A bump narrower than a few pixels of the picture would only show as speckle.
    const widen = Math.max(1, (40 * zoom) / reach) ** 0.5;
    const bumps = (width: number, height: number, weight: number): Octave => ({
      width: width * widen * reach,
      height: height * reach,
      weight: weight * unrest,
    });
    const eddies = (first: Octave, kept: number): Octave[] => {
      const finer = { width: first.width / 2.1, height: first.height / 1.9, weight: first.weight * kept };
      return finer.width < FINEST_EDDY * zoom ? [first] : [first, ...eddies(finer, kept)];
    };
    const field = (salt: number, speed: number, ...octaves: Octave[]) =>
      new RisingNoise(grid.width, grid.height, period, {
        seed: 64 * seed + 8 * salt,
        speed: speed * RISE * pace * reach,
        octaves,
      });
    this.sway = field(0, 0.85, bumps(0.7, 0.9, 0.5), ...eddies(bumps(0.22, 0.3, 1), 0.52));
    // It outruns the gas, so it passes up each tongue as a wave, and snaps the tip off.
    this.flutter = field(1, 2.1, bumps(0.13, 0.24, 1));
    this.chill = field(2, 0.9, bumps(0.18, 0.7, 0.5), ...eddies(bumps(0.06, 0.42, 2.1), 0.62));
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

  /** Lit and unlit stretches of the source melt into the next seeding, instead of jumping. */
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
    const lead = 2.4 * (intensity - 0.6) + 0.6 * (1 - fuel.unrest);
    for (let x = 0; x < sourceHeat.length; x++) {
      sourceHeat[x] = unlit + (lit - unlit) * smoothstep(-0.9, 0.9, sourceHeat[x] + lead);
    }
  }

  /** Heat rises several rows in a step. The source fills those with a blend into what has risen, or they would be bands. */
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

  /** Each pixel takes the heat of the spot that its gas came from, blurred by reading between pixels, less a decay. */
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
    // Thin air, and more of it just under the top edge, tapers a tall tongue before the picture could cut it off.
    const thinAir =
      0.1 * altitude * altitude * Math.sqrt(altitude) +
      (obstacles?.hasCeiling ? 0 : 0.2 * smoothstep(0.25 * reach, 0, y));
    const minLoss = pace * (0.45 * Math.max(loss, COOLING) * Math.sqrt(Math.max(1, loss / COOLING)) + thinAir);
    // Gusts make that loss uneven, or a broad tongue would end in a level line.
    const gustLoss = pace * Math.min(0.9 * thinAir, 0.07);
    const patchLoss = pace * loss;

    const sway = this.sway.values;
    const flutter = this.flutter.values;
    const chill = this.chill.values;
    const swayRow = this.sway.rowStart(y, wind) | 0;
    const flutterRow = this.flutter.rowStart(y, wind) | 0;
    const chillRow = this.chill.rowStart(y, wind) | 0;
    const row = grid.indexOf(0, y) | 0;
    const gas = this.readGas(y + lift);

    // The forces change slowly, so every other pixel takes the mean of its neighbours' and saves the work.
    for (let x = (left & ~1) - 1, first = x, lastShift = 0, lastLoss = 0; x <= right; x = (x + 2) | 0) {
      const column = x < 0 ? 0 : x;
      const gust = flutter[(flutterRow + column) | 0];
      const slope = gas[(column + margin - span) | 0] - gas[(column + margin + span) | 0];
      const aside = drift + swing * (sway[(swayRow + column) | 0] + gust) + pinch * slope;
      const lost = patchLoss * Math.max(0, 0.45 + chill[(chillRow + column) | 0] + gust) + minLoss + gustLoss * gust;
      if (x > first) {
        const at = (x + margin) | 0;
        heat[(row + x - 1) | 0] = Math.max(0, between(gas, at - 1 + (lastShift + aside) / 2) - (lastLoss + lost) / 2);
        heat[(row + x) | 0] = Math.max(0, between(gas, at + aside) - lost);
      }
      lastShift = aside;
      lastLoss = lost;
    }
    if (obstacles) this.quench(obstacles, y, lift, Math.abs(drift) + 3 * swing + pinch + 1);
  }

  /** Puts out gas that could have come through a wall, and dims that beside it, or the cut would rise as steps. */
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

  /** The old heat along a level that lies between two rows, margins included. Two a turn is the faster. */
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

function between(values: Float64Array, at: number): number {
  const whole = at | 0;
  return values[whole] + (values[(whole + 1) | 0] - values[whole]) * (at - whole);
}
