import { clamp, wrap } from '../../math.js';
import { bilinear, type Box, type Lattice } from './lattice.js';
import type { Terrain } from './terrain.js';

const SWEEPS = 4;
const OVER_RELAXATION = 1.4;
/** The share of its speed that the air loses in a step, and the share of the added eddies that it takes up. */
const DRAG = 0.06;
const STIRRING = 0.1;
/** In reaches per step per step. */
const BUOYANCY = 0.0135;
/** In reaches per step, at a wind of 1. */
export const WIND_SPEED = 0.042;

/**
 * Stam's stable fluids on a lattice, with vorticity confinement. Velocities are in cells per step, and y runs down.
 *
 * Real air also moves in depth. Its pressure is therefore screened, as if it leaked out of the picture's plane. That
 * gives upright tongues in place of a flat fluid's mushrooms, and lets a few sweeps solve it.
 */
export class Air {
  /** The velocities and the pressure, one after the other. */
  readonly state: Float32Array;
  readonly u: Float32Array;
  readonly v: Float32Array;
  private readonly pressure: Float32Array;
  private readonly nextU: Float32Array;
  private readonly nextV: Float32Array;
  /** The curl, and later in a step the divergence. */
  private readonly scratch: Float32Array;

  constructor(
    private readonly lattice: Lattice,
    private readonly confinement: number,
  ) {
    const { length } = lattice;
    this.state = new Float32Array(3 * length);
    [this.u, this.v, this.pressure] = [0, 1, 2].map((part) => this.state.subarray(part * length, (part + 1) * length));
    [this.nextU, this.nextV, this.scratch] = [0, 0, 0].map(() => new Float32Array(length));
  }

  /** Outside the box the air is still. `heat` lifts it, and it follows the curl of `eddies` a little. */
  step(box: Box, terrain: Terrain, heat: Float32Array, eddies: Float32Array, wind: number): void {
    const { lattice, nextU, nextV, pressure } = this;
    this.advect(box, heat, wind);
    lattice.joinSides(nextU);
    lattice.joinSides(nextV);
    this.findCurl(box);
    this.confine(box, terrain.open, eddies);
    lattice.joinSides(nextU);
    lattice.joinSides(nextV);
    this.findDivergence(box, terrain);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      this.relax(box, terrain);
      lattice.joinSides(pressure);
    }
    this.project(box, terrain.open);
    lattice.joinSides(this.u);
    lattice.joinSides(this.v);
  }

  private advect({ left, top, right, bottom }: Box, heat: Float32Array, wind: number): void {
    const { lattice, u, v, nextU, nextV } = this;
    const { columns, rows, stride, reach, wraps } = lattice;
    const kept = 1 - DRAG;
    const [push, lift] = [DRAG * WIND_SPEED * reach * wind, BUOYANCY * reach];
    nextU.fill(0);
    nextV.fill(0);
    for (let row = top; row < bottom; row++) {
      for (let column = left, at = lattice.indexOf(left, row); column < right; column++, at++) {
        let x = column - u[at];
        if (x < 0 || x > columns) x = wraps ? wrap(x, columns) : clamp(x, 0, columns);
        const y = clamp(row - v[at], 0, rows);
        const from = (Math.imul((y | 0) + 1, stride) + (x | 0) + 1) | 0;
        nextU[at] = kept * bilinear(u, from, stride, x - (x | 0), y - (y | 0)) + push;
        nextV[at] = kept * bilinear(v, from, stride, x - (x | 0), y - (y | 0)) - lift * heat[at];
      }
    }
  }

  private findCurl({ left, top, right, bottom }: Box): void {
    const { lattice, nextU: u, nextV: v, scratch: curl } = this;
    const { stride } = lattice;
    curl.fill(0);
    for (let row = Math.max(top, 1); row < Math.min(bottom, lattice.rows); row++) {
      for (let at = lattice.indexOf(left, row), end = at + right - left; at < end; at++) {
        curl[at] = 0.5 * (v[at + 1] - v[at - 1] - u[at + stride] + u[at - stride]);
      }
    }
    lattice.joinSides(curl);
  }

  /** Spins eddies up again, which interpolation keeps damping (Fedkiw, Stam and Jensen, 2001). */
  private confine({ left, top, right, bottom }: Box, open: Float32Array, eddies: Float32Array): void {
    const { lattice, nextU: u, nextV: v, scratch: curl } = this;
    const { stride } = lattice;
    const [strength, forcing] = [this.confinement, STIRRING / 2];
    for (let row = top; row < bottom; row++) {
      for (let at = lattice.indexOf(left, row), end = at + right - left; at < end; at++) {
        const dx = Math.abs(curl[at + 1]) - Math.abs(curl[at - 1]);
        const dy = Math.abs(curl[at + stride]) - Math.abs(curl[at - stride]);
        const spin = (strength * curl[at]) / (Math.abs(dx) + Math.abs(dy) + 1e-4);
        u[at] = open[at] * (u[at] + dy * spin + forcing * (eddies[at + stride] - eddies[at - stride]));
        v[at] = open[at] * (v[at] - dx * spin - forcing * (eddies[at + 1] - eddies[at - 1]));
      }
    }
  }

  /** The flow through a face is the mean of the nodes on its two sides, or none at a wall. */
  private findDivergence({ left, top, right, bottom }: Box, { open }: Terrain): void {
    const { lattice, nextU: u, nextV: v, scratch: divergence } = this;
    const { stride } = lattice;
    for (let row = top; row < bottom; row++) {
      for (let at = lattice.indexOf(left, row), end = at + right - left; at < end; at++) {
        const across = open[at + 1] * (u[at] + u[at + 1]) - open[at - 1] * (u[at] + u[at - 1]);
        const down = open[at + stride] * (v[at] + v[at + stride]) - open[at - stride] * (v[at] + v[at - stride]);
        divergence[at] = 0.5 * (across + down);
      }
    }
  }

  /** One sweep of Gauss and Seidel, from the last step's pressure. A wall's own pressure stays 0. */
  private relax({ left, top, right, bottom }: Box, { pressureWeight }: Terrain): void {
    const { lattice, pressure, scratch: divergence } = this;
    const { stride } = lattice;
    for (let row = top; row < bottom; row++) {
      const start = lattice.indexOf(left, row);
      for (let at = start, end = start + right - left, before = pressure[at - 1]; at < end; at = (at + 1) | 0) {
        const weight = OVER_RELAXATION * pressureWeight[at];
        const others =
          pressure[(at + 1) | 0] + pressure[(at - stride) | 0] + pressure[(at + stride) | 0] - divergence[at];
        pressure[at] = before = weight * others + (1 - OVER_RELAXATION) * pressure[at] + weight * before;
      }
    }
  }

  private project({ left, top, right, bottom }: Box, open: Float32Array): void {
    const { lattice, u, v, nextU, nextV, pressure, scratch: kept } = this;
    const { stride } = lattice;
    u.fill(0);
    v.fill(0);
    kept.fill(0);
    for (let row = top; row < bottom; row++) {
      for (let at = lattice.indexOf(left, row), end = at + right - left; at < end; at++) {
        const own = (kept[at] = open[at] * pressure[at]);
        const across = open[at + 1] * (pressure[at + 1] - own) + open[at - 1] * (own - pressure[at - 1]);
        const down =
          open[at + stride] * (pressure[at + stride] - own) + open[at - stride] * (own - pressure[at - stride]);
        u[at] = open[at] * (nextU[at] - 0.5 * across);
        v[at] = open[at] * (nextV[at] - 0.5 * down);
      }
    }
    pressure.set(kept);
    lattice.joinSides(pressure);
  }
}
