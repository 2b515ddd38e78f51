import { clamp, mix, smoothstep } from '../../math.js';
import type { Obstacles } from '../obstacles.js';
import type { BurnerSetup } from '../styles/style.js';
import type { Lattice } from './lattice.js';

// Lengths are fractions of the flame height.
/** How far below a wall the air is affected by it. */
const CEILING_DEPTH = 0.22;
/** How far from the source the gas reaches its full speed. */
const RAMP_LENGTH = 0.2;
/** How far below the picture's top edge the fuel starts to burn faster, so that the edge cuts off no flame. */
const TOP_FADE = 0.26;
const FRINGE = 0.025;
/**
 * The screening term of the pressure equation (see air.ts). An isolated fire draws air from its sides, which shapes it
 * into a cone. A full-width fire has no sides and draws air from in front, so its screening is stronger.
 */
const SCREENING = { fullWidth: 0.3, isolated: 0.1, underWall: 0.008 };

/** Per-node coefficients derived from the source and the walls. They are rebuilt only when the walls change. */
export class Terrain {
  /** 1 for air, and 0 for a wall or the floor. */
  readonly open: Float32Array;
  /** 1 / (open neighbours + screening), or 0 in a wall. */
  readonly pressureWeight: Float32Array;
  /** 1 in free air, down to 0 just under a wall. */
  readonly headroom: Float32Array;
  /** 0 at the source, rising to 1 where the gas may move at full speed. */
  readonly speedRamp: Float32Array;
  /** A multiplier for the burn rate. */
  readonly burnRate: Float32Array;
  /** The pixels that receive fuel: the source itself, and a soft fringe where `share` falls from 1 to 0. */
  readonly inlet: { x: Int32Array; y: Int32Array; share: Float32Array };

  constructor(
    lattice: Lattice,
    setup: BurnerSetup,
    readonly obstacles?: Obstacles,
  ) {
    const { cell, stride, columns, rows, length } = lattice;
    const { width, height, fuel } = setup;
    const { reach } = fuel;
    const isWall = (x: number, y: number) =>
      obstacles?.touches(x - cell / 2, y - cell / 2, x + cell / 2 - 1, y + cell / 2 - 1);
    const walls = lattice.map((x, y) => Number(isWall(x, y) ?? 0));
    const open = (this.open = walls.map((isSolid, at) => (at >= length - stride ? 0 : 1 - isSolid)));
    lattice.wrapSides(open);
    const headroom = (this.headroom = new Float32Array(length).fill(1));
    this.pressureWeight = new Float32Array(length);
    for (let row = 0; row <= rows; row++) {
      for (let at = lattice.indexOf(0, row), end = at + columns; at <= end; at++) {
        const isCeiling = walls[at] === 1 && open[at + stride] === 1;
        const above = walls[at] ? 1 : headroom[at - stride];
        headroom[at] = isCeiling ? 0 : Math.min(1, above + 1 / (CEILING_DEPTH * lattice.reach));
        // Under a wall the air must go round, and not leak away in depth.
        const screening = mix(SCREENING.underWall, SCREENING[fuel.wraps ? 'fullWidth' : 'isolated'], headroom[at] ** 4);
        const neighbours = open[at - 1] + open[at + 1] + open[at - stride] + open[at + stride];
        this.pressureWeight[at] = open[at] / (neighbours + screening);
      }
    }

    const distances = distancesToSource(setup, obstacles);
    const distanceAt = (x: number, y: number) => distances[clamp(y, 0, height - 1) * width + Math.min(x, width - 1)];
    this.speedRamp = lattice.map((x, y) =>
      Math.min(1, Math.min(distanceAt(x, y), distanceAt(x, y - cell + 1) + cell) / (RAMP_LENGTH * reach)),
    );
    this.burnRate = lattice.map((_, y) =>
      obstacles?.hasCeiling ? 1 : 1 + 10 * smoothstep(TOP_FADE * reach, 0, y) ** 2,
    );
    // Under a wall fuel gets less air, so flames spread far along it.
    headroom.forEach((share, at) => (this.burnRate[at] *= mix(0.25, 1, share)));
    const [xs, ys, shares]: number[][] = [[], [], []];
    const fringe = Math.max(1.5, FRINGE * reach);
    for (let y = Math.max(0, Math.floor(fuel.top - 1 - fringe)); y < height; y++) {
      for (let x = 0; x < (fuel.wraps ? columns * cell : width); x++) {
        if (distanceAt(x, y) >= fringe) continue;
        xs.push(x);
        ys.push(y);
        shares.push(1 - (distanceAt(x, y) / fringe) ** 2);
      }
    }
    this.inlet = { x: Int32Array.from(xs), y: Int32Array.from(ys), share: Float32Array.from(shares) };
  }
}

/**
 * A two-pass chamfer distance transform (Borgefors, "Distance Transformations in Digital Images", 1986). Walls block
 * it.
 */
function distancesToSource({ width, height, fuel, zoom }: BurnerSetup, obstacles: Obstacles | undefined): Float32Array {
  const distances = new Float32Array(width * height).fill(Infinity);
  const solid = obstacles?.solid;
  for (const own of fuel.pixels) {
    // On a coarse grid, a source can share its pixel with the floor that it stands on.
    const pixel = zoom < 1 && solid?.[own] ? own - width : own;
    if (pixel >= 0 && !solid?.[pixel]) distances[pixel] = 0;
  }
  const margin = Math.ceil(RAMP_LENGTH * fuel.reach) + 2;
  const [left, right, top] = [
    Math.max(0, fuel.left - margin),
    Math.min(width, fuel.right + margin),
    Math.max(0, fuel.top - margin),
  ];
  for (const step of [1, -1]) {
    for (let y = step > 0 ? top : height - 1; y >= top && y < height; y += step) {
      const hasRow = y - step >= 0 && y - step < height;
      for (let x = step > 0 ? left : right - 1, at = y * width + x; x >= left && x < right; x += step, at += step) {
        if (solid?.[at]) continue;
        const [hasBehind, hasAhead] = [x - step >= 0 && x - step < width, x + step >= 0 && x + step < width];
        let min = hasBehind ? Math.min(distances[at], distances[at - step] + 1) : distances[at];
        if (hasRow) min = Math.min(min, distances[at - step * width] + 1);
        if (hasRow && hasBehind) min = Math.min(min, distances[at - step * width - step] + Math.SQRT2);
        if (hasRow && hasAhead) min = Math.min(min, distances[at - step * width + step] + Math.SQRT2);
        distances[at] = min;
      }
    }
  }
  return distances;
}
