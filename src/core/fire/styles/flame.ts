import { clamp, smoothstep } from '../../math.js';
import { Noise, RisingNoise, type Octave } from '../noise.js';
import { coolingOf, type Burner, type Controls, type Hearth, type Style } from './style.js';

// Lengths are shares of the flames' reach, and times are steps, so the fire has the same shape at every size.
const RISE = 0.03;
const SWAY = 0.009;
/** Draws gas sideways towards hotter gas, which narrows the tongues to points and tears them off. */
const PINCH = 0.006;
const PINCH_SPAN = 0.025;
const COOLING = 0.025;
/** The grid is finer than the picture when the flames are shorter than this, as far as the budget of pixels goes. */
const SHARPEST_REACH = 44;
const PIXEL_BUDGET = 36_000;

/** The classic pipeline with turbulence: heat rides a swaying updraught, and cools in patches that rise with it. */
export const flame: Style = {
  paletteSize: 512,
  reseed: 9,
  hasEmbers: true,
  zoom: (reach, pixels) =>
    clamp(Math.floor(Math.sqrt(PIXEL_BUDGET / pixels)), 1, Math.min(4, Math.ceil(SHARPEST_REACH / reach))),
  margin: (reach) => Math.ceil(0.115 * reach) + 4,
  light: (hearth) => new FlameBurner(hearth),
};

/** Gas speeds up as it rises. */
const liftAt = (altitude: number, reach: number): number => RISE * reach * (0.6 + 0.8 * Math.min(altitude, 0.8));

class FlameBurner implements Burner {
  readonly lifetime = 30;
  private readonly sway: RisingNoise;
  private readonly flutter: RisingNoise;
  private readonly chill: RisingNoise;
  private readonly sparks: Noise[];
  private readonly sourceHeat: Float32Array;
  private readonly gas: Float64Array;

  constructor(private readonly hearth: Hearth) {
    const { grid, fuel, seed, period, zoom } = hearth;
    const { reach } = fuel;
    // A bump narrower than a few pixels of the picture would only show as speckle.
    const widen = Math.max(1, (40 * zoom) / reach) ** 0.5;
    const bumps = (width: number, height: number, weight: number): Octave => ({
      width: width * widen * reach,
      height: height * reach,
      weight,
    });
    const field = (salt: number, pace: number, ...octaves: Octave[]) =>
      new RisingNoise(grid.width, grid.height, period, {
        seed: 64 * seed + 8 * salt,
        speed: pace * RISE * reach,
        octaves,
      });
    this.sway = field(0, 0.8, bumps(0.22, 0.3, 1), bumps(0.7, 0.9, 0.5));
    this.flutter = field(1, 1.3, bumps(0.1, 0.15, 0.9));
    this.chill = field(2, 0.86, bumps(0.06, 0.36, 2.4), bumps(0.18, 0.7, 0.5));
    this.sparks = [0.1, 0.037].map(
      (width, salt) => new Noise(64 * seed + 32 + salt, grid.width, Math.max(1, width * widen * reach)),
    );
    this.sourceHeat = new Float32Array(grid.width);
    this.gas = new Float64Array(grid.stride);
  }

  step(step: number, controls: Controls): void {
    const { grid, fuel } = this.hearth;
    this.sway.advanceTo(step);
    this.flutter.advanceTo(step);
    this.chill.advanceTo(step);
    if (fuel.wraps) grid.wrapSides();
    grid.swap();
    for (let y = grid.raiseTop(Math.ceil(liftAt(1, fuel.reach)) + 1); y < grid.height; y++) this.rise(y, controls);
    this.reseed(step, controls);
    this.feed(controls);
  }

  /** Lit and unlit stretches of the source melt into the next seeding, instead of jumping. */
  private reseed(step: number, { intensity, reseed }: Controls): void {
    const { sourceHeat } = this;
    const { period } = this.hearth;
    sourceHeat.fill(0);
    this.sparks.forEach((noise, octave) => {
      const seedings = Math.max(1, Math.round((period / reseed) * (1 + octave)));
      noise.addRow(sourceHeat, 0, ((step % period) / period) * seedings, seedings, 0.8 / (1 + octave));
    });
    const unlit = Math.min(0.56, 1.1 * intensity);
    const lit = Math.min(1.02, 2.4 * Math.sqrt(intensity));
    for (let x = 0; x < sourceHeat.length; x++) {
      sourceHeat[x] = unlit + (lit - unlit) * smoothstep(-0.9, 0.9, sourceHeat[x] + 2.4 * (intensity - 0.6));
    }
  }

  /** Heat rises several rows in a step, so the source also fills those above it, or the flames would be striped. */
  private feed({ wind }: Controls): void {
    const { sourceHeat, chill } = this;
    const { grid, fuel } = this.hearth;
    const { heat, stride, width } = grid;
    const rows = Math.ceil(liftAt(fuel.wraps ? 0 : 0.3, fuel.reach));
    const fade = 1.1 / fuel.reach;
    for (let index = 0; index < fuel.pixels.length; index++) {
      const pixel = fuel.pixels[index];
      const x = pixel % width;
      const y = (pixel / width) | 0;
      const isCovered = y > 0 && fuel.burns[pixel - width] === 1;
      // The inside of a thick source only smoulders, so that the flames from its lower edge show on it.
      const isInside = isCovered && !fuel.wraps && fuel.burns[Math.min(pixel + width, fuel.burns.length - 1)] === 1;
      const patch = 0.025 * chill.values[chill.rowStart(y, wind) + x];
      const fresh = Math.min(1, sourceHeat[x] * (isInside ? 0.62 - 4 * patch : 1 - patch));
      const highest = isCovered ? 0 : Math.min(rows, y);
      for (let up = 0, at = grid.indexOf(x, y); up <= highest; up++, at -= stride) {
        heat[at] = Math.max(heat[at], fresh - up * fade);
      }
    }
    grid.top = Math.max(0, Math.min(grid.top, fuel.top - rows));
  }

  /** Each pixel takes the heat of the spot that its gas came from, blurred by reading between pixels, less a decay. */
  private rise(y: number, { decay, wind }: Controls): void {
    const { grid, fuel } = this.hearth;
    const { heat, width, margin } = grid;
    const { reach } = fuel;
    const altitude = Math.min(1, (fuel.wraps ? 0 : 0.3) + Math.max(0, fuel.top - y) / reach);
    const lift = liftAt(altitude, reach);
    const swing = SWAY * reach * (0.45 + altitude);
    const pinch = PINCH * reach * (0.6 + 1.7 * altitude);
    const span = Math.max(1, Math.round(PINCH_SPAN * reach)) | 0;
    const drift = margin - wind * lift;
    const loss = COOLING * coolingOf(decay);
    // Thin air, and more of it just under the top edge, tapers a tall tongue before the picture could cut it off.
    const thinAir = 0.06 * altitude ** 2.5 + 0.1 * smoothstep(0.2 * reach, 0, y);
    const leastLoss = 0.45 * Math.max(loss, COOLING) * Math.max(1, loss / COOLING) ** 0.5 + thinAir;
    // Gusts make that loss uneven, or a broad tongue would end in a level line.
    const gustLoss = 0.75 * Math.min(thinAir, 0.05);

    const sway = this.sway.values;
    const flutter = this.flutter.values;
    const chill = this.chill.values;
    const swayRow = this.sway.rowStart(y, wind);
    const flutterRow = this.flutter.rowStart(y, wind);
    const chillRow = this.chill.rowStart(y, wind);
    const row = grid.indexOf(0, y) | 0;
    const gas = this.readGas(y + lift);

    // The forces change slowly, so every other pixel takes the mean of its neighbours' and saves the work.
    for (let x = -1, lastFrom = 0, lastCooling = 0; x <= width; x += 2) {
      const column = x < 0 ? 0 : x;
      const gust = flutter[(flutterRow + column) | 0];
      const slope = gas[(column + margin - span) | 0] - gas[(column + margin + span) | 0];
      const from = x + drift + swing * (sway[(swayRow + column) | 0] + gust) + pinch * slope;
      const cooling = loss * Math.max(0, 0.45 + chill[(chillRow + column) | 0] + gust) + leastLoss + gustLoss * gust;
      if (x > 0) {
        heat[(row + x - 1) | 0] = Math.max(0, between(gas, (lastFrom + from) / 2) - (lastCooling + cooling) / 2);
        heat[(row + x) | 0] = Math.max(0, between(gas, from) - cooling);
      }
      lastFrom = from;
      lastCooling = cooling;
    }
  }

  /** The old heat along a level that lies between two rows, margins included. */
  private readGas(level: number): Float64Array {
    const { gas } = this;
    const { before, stride } = this.hearth.grid;
    const upper = (Math.floor(level) * stride) | 0;
    const lower = (upper + stride) | 0;
    const share = level - Math.floor(level);
    for (let x = 0; x < stride; x++) gas[x] = before[(upper + x) | 0] * (1 - share) + before[(lower + x) | 0] * share;
    return gas;
  }
}

function between(values: Float64Array, at: number): number {
  const whole = at | 0;
  return values[whole] + (values[(whole + 1) | 0] - values[whole]) * (at - whole);
}
