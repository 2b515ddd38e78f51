import type { Size } from '../geometry/index.js';
import { clamp } from '../math.js';
import type { Fuel } from './fuel.js';

/** How far below a ceiling gas starts to turn, and how far past its end the turn carries, as shares of the reach. */
const DEPTH = 0.1;
const OVERSHOOT = 0.045;
/** How strongly gas closes in again above a wall. */
const WAKE = 0.55;

/** The way that gas takes around walls: along their undersides to the nearest open end, and together again above. */
export class FlowField implements Size {
  readonly width: number;
  readonly height: number;
  /** 1 for each pixel of wall. Walls that touch at a corner are joined, so that nothing seeps between them. */
  readonly solid: Uint8Array;
  /** Each pixel's speed to the right and upwards, where that of free gas is 0 and 1. */
  readonly across: Float32Array;
  readonly up: Float32Array;

  constructor(walls: Uint8Array, { width, height }: Size, fuel: Fuel) {
    this.width = width;
    this.height = height;
    const solid = (this.solid = walls.slice());
    for (let at = 0; at < solid.length - width; at++) {
      if (at % width === width - 1 || walls[at] !== walls[at + width + 1] || walls[at + 1] !== walls[at + width]) {
        continue;
      }
      if (walls[at] !== walls[at + 1]) solid[walls[at] ? at + 1 : at] = 1;
    }
    this.across = new Float32Array(solid.length);
    this.up = new Float32Array(solid.length).fill(1);
    const middle = fuel.pixels.reduce((sum, pixel) => sum + (pixel % width), 0) / fuel.pixels.length || width / 2;
    this.sweep(1, fuel.reach, middle);
    this.sweep(-1, fuel.reach, middle);
  }

  /** Off the grid there is no wall. */
  isSolid(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height && this.solid[(y | 0) * this.width + (x | 0)] === 1;
  }

  /** Whether the straight way between two points meets no wall. */
  isClear(fromX: number, fromY: number, x: number, y: number): boolean {
    const steps = Math.ceil(2 * Math.max(Math.abs(x - fromX), Math.abs(y - fromY), 0.5));
    for (let step = 0; step <= steps; step++) {
      if (this.isSolid(fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps)) return false;
    }
    return true;
  }

  /** Carries the pull of each wall's underside down the picture (1), or that of its top up it (-1), fading. */
  private sweep(direction: number, reach: number, middle: number): void {
    const { width, height, solid, across, up } = this;
    const [pull, nearness] = [new Float32Array(width), new Float32Array(width)];
    const fade = Math.exp(-1 / (DEPTH * reach));
    const overshoot = Math.ceil(OVERSHOOT * reach);
    for (let y = direction > 0 ? 1 : height - 2; y >= 0 && y < height; y += direction) {
      const [row, behind] = [y * width, (y - direction) * width];
      for (let x = 0; x < width; x++) {
        pull[x] *= fade;
        nearness[x] *= fade;
      }
      for (let start = 0, end: number; start < width; start = end + 1) {
        for (end = start; end < width && solid[behind + end] && !solid[row + end];) end++;
        if (end === start) continue;
        const [isLeftOpen, isRightOpen] = [start > 0 && !solid[row + start - 1], end < width && !solid[row + end]];
        if (direction < 0 && !isLeftOpen && !isRightOpen) continue;
        // Where the stream parts.
        const parting =
          isLeftOpen === isRightOpen
            ? isLeftOpen
              ? (start + end) / 2
              : middle
            : isLeftOpen
              ? end + overshoot
              : start - overshoot;
        for (let x = Math.max(0, start - overshoot); x < Math.min(width, end + overshoot); x++) {
          const share = 1 - Math.max(0, start - x, x + 1 - end) / (overshoot + 1);
          const side = clamp((x + 0.5 - parting) / overshoot, -1, 1);
          pull[x] += share * (side - pull[x]);
          nearness[x] = Math.max(nearness[x], share * share * Math.abs(side));
        }
      }
      for (let x = 0; x < width; x++) {
        if (solid[row + x]) pull[x] = nearness[x] = 0;
        across[row + x] += (direction > 0 ? 1.15 : -WAKE) * pull[x];
        if (direction > 0) up[row + x] = 1 - 0.85 * nearness[x];
      }
    }
  }
}
