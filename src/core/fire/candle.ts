// A procedural candle flame, fire2d's own: an analytic teardrop with a blue base and a dark core, bent by value noise.

import type { Size } from '../geometry/index.js';
import { mix, smoothstep, wrap } from '../math.js';
import { blend, hashAt, type Frame } from '../raster/index.js';
import { DEFAULT_CONTROLS } from './options.js';
import type { Wick } from './sources/source.js';
import { coolingOf, type BurnerSetup, type Controls } from './styles/style.js';

// Lengths are fractions of the flame's height.
const RADIUS = 0.14;
/** How far the flame reaches down around the wick. */
const FOOT = 0.15;
const HALO = 0.3;
const BLUE = 0x3c5cf0;
/** In thirtieths of a second: how long a draught lasts, and how long it takes to travel up the flame. */
const GUST_DURATION = 26;
const GUST_TRAVEL_TIME = 5;

export class CandleFlame {
  /** The flame's blue base, as pairs of a pixel index and a strength. */
  private foot: number[] = [];

  constructor(
    private readonly wick: Wick,
    private readonly setup: BurnerSetup,
  ) {}

  /** Adds the flame to a picture's heat. `time` is in steps. */
  addHeat(heat: Float32Array, { width, height }: Size, time: number, { wind, intensity, decay }: Controls): void {
    const { wick } = this;
    const vigour = Math.sqrt(intensity / DEFAULT_CONTROLS.intensity / coolingOf(decay));
    const flameHeight =
      wick.height *
      vigour *
      (1 + 0.05 * this.noiseAt(time, GUST_DURATION / 3, 1) - 0.2 * Math.abs(this.draughtAt(time)));
    const [base, samples] = [wick.y + FOOT * wick.height * Math.min(1, vigour), flameHeight < 40 ? 3 : 1];
    this.foot = [];
    for (
      let y = Math.max(0, Math.floor(base - 1.15 * flameHeight));
      flameHeight > 0 && y < Math.min(height, base + 0.1 * flameHeight);
      y++
    ) {
      const level = Math.max(0, (base - y - 0.5) / flameHeight);
      const bend = 0.55 * wind + 0.42 * this.draughtAt(time - (GUST_TRAVEL_TIME * level) / this.setup.pace);
      const middle = wick.x + flameHeight * bend * level ** 1.8;
      for (
        let x = Math.max(0, Math.floor(middle - HALO * flameHeight - 1));
        x < Math.min(width, middle + HALO * flameHeight + 1);
        x++
      ) {
        let [sum, blue] = [0, 0];
        for (let sample = 0; sample < samples * samples; sample++) {
          const across = (x + ((sample % samples) + 0.5) / samples - middle) / flameHeight;
          const up = (base - y - (Math.floor(sample / samples) + 0.5) / samples) / flameHeight;
          const radial = Math.abs(across) / radiusAt(up);
          sum += heatAt(across, up, radial);
          blue +=
            smoothstep(1.1, 0.9, radial) * mix(0.25, 0.85, smoothstep(0.3, 0.9, radial)) * smoothstep(0.24, 0.04, up);
        }
        const at = y * width + x;
        heat[at] = Math.max(heat[at], sum / samples ** 2);
        if (blue > 0) this.foot.push(at, blue / samples ** 2);
      }
    }
  }

  /** Tints the base blue under any palette: a real flame has no soot there to outshine the burning gas. */
  drawFoot({ pixels }: Frame): void {
    const { foot } = this;
    for (let at = 0; at < foot.length; at += 2) pixels[foot[at]] = blend(pixels[foot[at]], BLUE, 0.8 * foot[at + 1]);
  }

  /** The sideways draught, usually near 0. One part is common to all candles, and the rest differs for each. */
  private draughtAt(time: number): number {
    const slow = 0.75 * this.noiseAt(time, GUST_DURATION, 0, 0) + 0.4 * this.noiseAt(time, GUST_DURATION / 2, 2);
    return slow ** 3 * (1 + 0.5 * this.noiseAt(time, GUST_DURATION / 7, 3)) + 0.05 * slow;
  }

  /** Value noise from -1 to 1, with knots about `length` thirtieths of a second apart. It has the fire's period. */
  private noiseAt(time: number, length: number, salt: number, own = Math.round(this.wick.x)): number {
    const { period, pace, seed } = this.setup;
    const bumps = Math.max(2, Math.round((period * pace) / length));
    const along = (wrap(time, period) / period) * bumps;
    const at = (bump: number) => 2 * hashAt(bump % bumps, 64 * seed + 4 * own + salt) - 1;
    return mix(at(Math.floor(along)), at(Math.floor(along) + 1), smoothstep(0, 1, along % 1));
  }
}

/** The radius at height `up`: round at the base, widest at about a third of the height, and pointed at the top. */
const radiusAt = (up: number): number =>
  up > 0 && up < 1 ? RADIUS * 1.85 * up ** 0.42 * (1 - up ** 1.6) ** 0.9 : 1e-9;

function heatAt(across: number, up: number, radial: number): number {
  const body = smoothstep(1.12, 0.62, radial) * smoothstep(0.02, 0.36, up) * mix(1, 0.42, smoothstep(0.62, 1, up));
  const core = smoothstep(1.25, 0.45, Math.hypot(across / 0.075, (up - 0.17) / 0.2));
  const halo = 0.13 * smoothstep(1, 0.2, Math.hypot(across / HALO, (up - 0.52) / 0.6));
  return Math.max(0.98 * body * (1 - 0.68 * core), halo);
}
