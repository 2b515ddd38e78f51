// A 2D fluid solver: Stam, "Stable Fluids" (1999), with the vorticity confinement of Fedkiw, Stam and Jensen, "Visual
// Simulation of Smoke" (2001). Real air also moves in depth, so the pressure solves a screened Poisson equation, as if
// it leaked out of the picture's plane. That gives upright tongues instead of a flat fluid's mushroom shapes, and lets
// the solver converge in a few sweeps.

import { clamp, wrap } from '../../math.js';
import { bilinear, type Box, type Lattice } from './lattice.js';
import type { Terrain } from './terrain.js';

const SWEEPS = 4;
const OVER_RELAXATION = 1.4;
/** The fraction of its velocity that the air loses per step, and the fraction of the curl noise that it gains. */
const DRAG = 0.06;
const EDDY_FORCE = 0.1;
/** In flame heights per step squared. */
const BUOYANCY = 0.0135;
/** In flame heights per step, at a wind of 1. */
export const WIND_SPEED = 0.042;

/** Velocities are in cells per step, and y runs down. */
export class Air {
  /** `u`, `v` and the pressure, concatenated. */
  readonly state: Float32Array;
  readonly u: Float32Array;
  readonly v: Float32Array;
  private readonly pressure: Float32Array;
  private readonly nextU: Float32Array;
  private readonly nextV: Float32Array;
  /** Holds the curl, then the divergence, and last a copy of the pressure. */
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

  /** Air outside `box` is still. `heat` gives buoyancy, and the curl of the stream function `eddies` adds a force. */
  step(box: Box, terrain: Terrain, heat: Float32Array, eddies: Float32Array, wind: number): void {
    const { lattice, nextU, nextV, pressure } = this;
    this.advect(box, heat, wind);
    lattice.wrapSides(nextU);
    lattice.wrapSides(nextV);
    this.findCurl(box);
    this.confine(box, terrain.open, eddies);
    lattice.wrapSides(nextU);
    lattice.wrapSides(nextV);
    this.findDivergence(box, terrain);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      this.relax(box, terrain);
      lattice.wrapSides(pressure);
    }
    this.project(box, terrain.open);
    lattice.wrapSides(this.u);
    lattice.wrapSides(this.v);
  }

  private advect({ left, top, right, bottom }: Box, heat: Float32Array, wind: number): void {
    const { lattice, u, v, nextU, nextV } = this;
    const { columns, rows, stride, reach, wraps } = lattice;
    const retained = 1 - DRAG;
    const [push, lift] = [DRAG * WIND_SPEED * reach * wind, BUOYANCY * reach];
    nextU.fill(0);
    nextV.fill(0);
    for (let row = top; row < bottom; row++) {
      for (let column = left, at = lattice.indexOf(left, row); column < right; column++, at++) {
        let x = column - u[at];
        if (x < 0 || x > columns) x = wraps ? wrap(x, columns) : clamp(x, 0, columns);
        const y = clamp(row - v[at], 0, rows);
        const from = (Math.imul((y | 0) + 1, stride) + (x | 0) + 1) | 0;
        nextU[at] = retained * bilinear(u, from, stride, x - (x | 0), y - (y | 0)) + push;
        nextV[at] = retained * bilinear(v, from, stride, x - (x | 0), y - (y | 0)) - lift * heat[at];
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
    lattice.wrapSides(curl);
  }

  /** Vorticity confinement: restores the eddies that interpolation damps. Also adds the curl noise. */
  private confine({ left, top, right, bottom }: Box, open: Float32Array, eddies: Float32Array): void {
    const { lattice, nextU: u, nextV: v, scratch: curl } = this;
    const { stride } = lattice;
    const [strength, forcing] = [this.confinement, EDDY_FORCE / 2];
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

  /** The flow through a face is the mean of the velocities on its two sides, or 0 at a wall. */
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

  /** One Gauss-Seidel sweep with over-relaxation, starting from the previous pressure. Walls keep a pressure of 0. */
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
    const { lattice, u, v, nextU, nextV, pressure, scratch: retained } = this;
    const { stride } = lattice;
    u.fill(0);
    v.fill(0);
    retained.fill(0);
    for (let row = top; row < bottom; row++) {
      for (let at = lattice.indexOf(left, row), end = at + right - left; at < end; at++) {
        const own = (retained[at] = open[at] * pressure[at]);
        const across = open[at + 1] * (pressure[at + 1] - own) + open[at - 1] * (own - pressure[at - 1]);
        const down =
          open[at + stride] * (pressure[at + stride] - own) + open[at - stride] * (own - pressure[at - stride]);
        u[at] = open[at] * (nextU[at] - 0.5 * across);
        v[at] = open[at] * (nextV[at] - 0.5 * down);
      }
    }
    pressure.set(retained);
    lattice.wrapSides(pressure);
  }
}
