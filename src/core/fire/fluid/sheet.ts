// One layer of the style `fluid`: its air, its fuel, and the noise that feeds and distorts the fuel. Fine turbulence is
// curl noise (Bridson, Hourihan and Nordenstam, "Curl-Noise for Procedural Fluid Flow", 2007).

import { mix, smoothstep } from '../../math.js';
import { Noise, RisingNoise, type Octave } from '../noise.js';
import { coolingOf, type BurnerSetup, type Controls } from '../styles/style.js';
import { Air, WIND_SPEED } from './air.js';
import type { Detail } from './detail.js';
import { FuelField, maxSpeedIn, type Transport } from './fuel-field.js';
import type { Box, Lattice } from './lattice.js';
import type { Terrain } from './terrain.js';

/** In flame heights per step: how fast burning gas rises through the air, and the speed of the curl noise. */
export const LIFT = 0.022;
const EDDY_SPEED = 0.02;
/** A fire that does not span the picture is made brighter, because its sheets overlap less. */
const LONE_BRIGHTNESS = 1.3;
const MIXING = 7.7;
/** Widths are multiples of `Detail.sourceWidth`, and durations are multiples of the `reseed` interval. */
const SOURCE_OCTAVES = [
  { width: 3, duration: 1.25, weight: 0.35 },
  { width: 1, duration: 0.8, weight: 1 },
  { width: 1 / 3, duration: 0.42, weight: 0.6 },
];

export class Sheet {
  readonly air: Air;
  readonly transport: Transport;
  /** How brightly each node's flame glows. Soot is patchy. */
  readonly glow: Float32Array;
  fuel: FuelField;
  private before: FuelField;
  private between: FuelField | undefined;
  private box: Box = { left: 0, top: 0, right: 0, bottom: 0 };
  private readonly heat: Float32Array;
  /** A stream function. Its curl adds turbulence that the air simulation is too coarse to produce. */
  private readonly eddies: Float32Array;
  private readonly eddyNoise: RisingNoise;
  private readonly patchNoise: RisingNoise;
  private readonly sourceNoise: Noise[];
  private readonly supply: Float32Array;
  private wind = 0;

  /** `period` is in simulation steps. */
  constructor(
    private readonly lattice: Lattice,
    private readonly setup: BurnerSetup,
    private readonly detail: Detail,
    private readonly period: number,
    index: number,
  ) {
    const { length, columns, rows, reach, cell } = lattice;
    const { eddyWidth, fineEddies, streakWidth, sourceWidth } = detail;
    const seed = 64 * setup.seed + 16 * index;
    this.air = new Air(lattice, detail.confinement);
    [this.fuel, this.before] = [new FuelField(lattice), new FuelField(lattice)];
    const [dx, dy, burn, glow, heat, eddies] = Array.from({ length: 6 }, () => new Float32Array(length));
    [this.transport, this.glow, this.heat, this.eddies] = [{ dx, dy, burn }, glow, heat, eddies];
    const octave = (width: number, aspect: number, weight: number): Octave => {
      const cells = Math.max(1.3, width * reach);
      return { width: cells, height: aspect * cells, weight };
    };
    const rising = (salt: number, ...octaves: Octave[]) =>
      new RisingNoise(columns, rows + 4, period, { seed: seed + salt, speed: 1, octaves });
    const swirl = 0.5 * EDDY_SPEED * eddyWidth * reach * reach * setup.fuel.unrest;
    this.eddyNoise = rising(0, octave(eddyWidth, 1.7, swirl), octave(eddyWidth / 2.1, 1.7, 0.5 * fineEddies * swirl));
    this.patchNoise = rising(4, octave(0.12, 1.7, 0.8), octave(streakWidth, 3.5, 0.6));
    // The sheets share the broadest noise, so that they flare together.
    this.sourceNoise = SOURCE_OCTAVES.map(
      ({ width }, octave) =>
        new Noise(
          octave ? seed + 8 + octave : ~setup.seed,
          columns * cell,
          Math.max(2, width * sourceWidth * reach * cell),
        ),
    );
    this.supply = new Float32Array(columns * cell);
  }

  /** Moves the air by a step. */
  stepAir(step: number, terrain: Terrain, wind: number): void {
    this.wind = wind;
    this.eddyNoise.advanceTo(step);
    this.patchNoise.advanceTo(step);
    this.box = this.sampleHeat(terrain);
    this.readEddies();
    this.air.step(this.box, terrain, this.heat, this.eddies, wind);
  }

  /** Lets the air carry the fuel for a step, and feeds in more. */
  burn(step: number, terrain: Terrain, controls: Controls): void {
    this.updateTransport(terrain, controls);
    this.updateSupply(step, controls);
    this.fuel.fillMargins();
    [this.fuel, this.before] = [this.before, this.fuel];
    this.advance(this.fuel, 1, terrain);
  }

  /** The fuel at the fraction `share` of the way through the last step. Also updates `glow` for that moment. */
  fuelAt(share: number, terrain: Terrain): FuelField {
    const { lattice, glow, patchNoise, box } = this;
    const { values } = patchNoise;
    const brightness = lattice.wraps ? 1 : LONE_BRIGHTNESS;
    const half = lattice.columns >> 1;
    for (let row = box.top; row < box.bottom; row++) {
      const [now, earlier] = [patchNoise.rowStart(row + 1, 0) + half, patchNoise.rowStart(row, 0) + half];
      for (let column = box.left, at = lattice.indexOf(column, row); column < box.right; column++, at++) {
        const patch = this.detail.patchyGlow * mix(values[earlier + column], values[now + column], Math.max(0, share));
        glow[at] = brightness * (0.85 + patch * (0.9 + 0.45 * patch));
      }
    }
    return share === 1 ? this.fuel : this.advance((this.between ??= new FuelField(lattice)), share, terrain);
  }

  private advance(field: FuelField, share: number, { obstacles, inlet }: Terrain): FuelField {
    field.advect(this.before, this.transport, share, this.box, obstacles);
    const { supply } = this;
    for (let at = 0; at < inlet.x.length; at++) {
      field.raise(inlet.x[at], inlet.y[at], supply[inlet.x[at]] * inlet.share[at]);
    }
    return field;
  }

  /** Computes each node's heat from the fuel. Returns the box of nodes that the fuel can reach in one step. */
  private sampleHeat({ inlet }: Terrain): Box {
    const { lattice, heat } = this;
    const { columns, rows, stride, cell } = lattice;
    const { peaks, values } = this.fuel;
    let [left, top, right, bottom] = [columns, rows, 0, 0];
    heat.fill(0);
    for (let row = 0; row < rows; row++) {
      for (let column = 0, at = lattice.indexOf(0, row); column < columns; column++, at++) {
        if (peaks[at] === 0) continue;
        const middle = values[this.fuel.indexOf(column * cell + (cell >> 1), lattice.top + row * cell + (cell >> 1))];
        const quarter = 0.25 * Math.sqrt(0.7 * middle + 0.15 * peaks[at]);
        heat[at] += quarter;
        heat[at + 1] += quarter;
        heat[at + stride] += quarter;
        heat[at + stride + 1] += quarter;
        left = Math.min(left, column);
        right = Math.max(right, column);
        top = Math.min(top, row);
        bottom = row;
      }
    }
    for (let at = 1; lattice.wraps && at < heat.length; at += stride) heat[at] += heat[at + columns];
    if (inlet.x.length > 0 && left > right) return { left: 0, top: 0, right: columns + 1, bottom: rows + 1 };
    lattice.wrapSides(heat);
    const margin = maxSpeedIn(lattice) + 2;
    const side = lattice.wraps ? columns : margin;
    return {
      left: Math.max(0, left - side),
      top: Math.max(0, top - margin),
      right: Math.min(columns + 1, right + 2 + side),
      bottom: Math.min(rows + 1, bottom + 2 + margin),
    };
  }

  private readEddies(): void {
    const { lattice, eddies, eddyNoise, box } = this;
    const { values } = eddyNoise;
    for (let row = box.top - 1; row <= box.bottom; row++) {
      const start = eddyNoise.rowStart(row + 1, this.wind / 2);
      for (let column = box.left - 1, at = lattice.indexOf(column, row); column <= box.right; column++, at++) {
        eddies[at] =
          values[
            start + (column < 0 ? lattice.columns - 1 : column >= lattice.columns ? column - lattice.columns : column)
          ];
      }
    }
  }

  /**
   * Computes each node's displacement (air, curl noise and lift) and burn rate. The speed is limited near the source,
   * where fast gas would show bands.
   */
  private updateTransport({ speedRamp, headroom, burnRate }: Terrain, { decay, wind }: Controls): void {
    const { lattice, eddies, heat, patchNoise, box, detail } = this;
    const { dx, dy, burn } = this.transport;
    const { u, v } = this.air;
    const { cell, stride, reach } = lattice;
    const [lift, drift, maxSpeed] = [LIFT * reach, 0.45 * WIND_SPEED * reach * wind, maxSpeedIn(lattice)];
    const [rate, patchiness, pinch] = [burnRateOf(detail, decay), detail.patchyBurn, detail.pinch * reach];
    const patches = patchNoise.values;
    for (let row = box.top; row < box.bottom; row++) {
      const start = patchNoise.rowStart(row, 0);
      for (let column = box.left, at = lattice.indexOf(column, row); column < box.right; column++, at++) {
        const swirl = 0.17 + 0.33 * speedRamp[at];
        const limit = maxSpeed * (0.18 + 0.82 * speedRamp[at]);
        const across =
          u[at] +
          drift +
          pinch * speedRamp[at] * (heat[at + 1] - heat[at - 1]) +
          swirl * (eddies[at + stride] - eddies[at - stride]);
        const down = v[at] - lift * headroom[at] - swirl * (eddies[at + 1] - eddies[at - 1]);
        dx[at] = cell * Math.max(-limit, Math.min(limit, across));
        dy[at] = cell * Math.max(-limit, Math.min(limit, down));
        // Fast gas mixes with the air sooner, which tears the tips off tongues.
        const mixing = (MIXING * (Math.abs(down) + 2 * Math.abs(across - 2 * drift))) / reach;
        // Clamped here as well, so that the high burn rate at the top edge puts out even the slowest patch.
        const local = Math.max(MIN_BURN_FACTOR, 1 + patchiness * patches[start + column] + mixing);
        burn[at] = rate * Math.max(MIN_BURN_FACTOR, burnRate[at] * local);
      }
    }
    for (const values of [dx, dy, burn]) lattice.wrapSides(values);
  }

  /** Computes the fuel supply of each column from noise that changes smoothly over time. */
  private updateSupply(step: number, { intensity, reseed }: Controls): void {
    const { supply, period } = this;
    supply.fill(0);
    this.sourceNoise.forEach((noise, octave) => {
      const seedings = Math.max(1, Math.round(period / reseed / SOURCE_OCTAVES[octave].duration));
      noise.addRow(
        supply,
        0,
        ((step % period) / period) * seedings,
        seedings,
        SOURCE_OCTAVES[octave].weight * this.setup.fuel.unrest,
      );
    });
    const max = Math.min(1, 1.5 * Math.sqrt(intensity));
    const [min, bias] = [max * (0.12 + 0.5 * (intensity - 0.7)), 1.6 * (intensity - 0.66)];
    for (let x = 0; x < supply.length; x++) supply[x] = mix(min, max, smoothstep(-0.85, 0.85, supply[x] + bias));
  }
}

/** As a fraction of the mean burn rate. It bounds the lifetime of fuel, which `AirLoop` relies on. */
export const MIN_BURN_FACTOR = 0.55;

/** The fuel burnt per step. The decay is linear, not exponential, which gives flames their sharp, torn edges. */
export const burnRateOf = ({ burnRate }: Detail, decay: number): number =>
  burnRate * coolingOf(decay) ** (decay < 1 ? 0.35 : 0.6);
