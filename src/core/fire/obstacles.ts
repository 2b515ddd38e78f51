// The walls on a fire's grid. Box queries use a summed-area table (Crow, "Summed-Area Tables for Texture Mapping",
// 1984).

import type { Size } from '../geometry/index.js';
import { clamp } from '../math.js';

export class Obstacles {
  readonly width: number;
  readonly height: number;
  /** 1 for each pixel of wall. Walls that touch at a corner are joined, so that nothing seeps between them. */
  readonly solid: Uint8Array;
  /** Whether walls close the top of the picture. */
  readonly hasCeiling: boolean;
  /** A summed-area table of `solid`, with a row and a column of zeros before it. */
  private readonly sums: Int32Array;

  constructor(walls: Uint8Array, { width, height }: Size) {
    this.width = width;
    this.height = height;
    const solid = (this.solid = walls.slice());
    for (let at = 0; at < solid.length - width; at++) {
      const isDiagonal = walls[at] === walls[at + width + 1] && walls[at + 1] === walls[at + width];
      if (isDiagonal && walls[at] !== walls[at + 1] && at % width !== width - 1) solid[walls[at] ? at + 1 : at] = 1;
    }
    this.hasCeiling = solid.subarray(0, width).every((isSolid) => isSolid === 1);
    const sums = (this.sums = new Int32Array((width + 1) * (height + 1)));
    for (let y = 0; y < height; y++) {
      for (let x = 0, inRow = 0, at = (y + 1) * (width + 1) + 1; x < width; x++, at++) {
        sums[at] = sums[at - width - 1] + (inRow += solid[y * width + x]);
      }
    }
  }

  /** Off the grid there is no wall. */
  isSolid(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height && this.solid[(y | 0) * this.width + (x | 0)] === 1;
  }

  /** Whether any wall touches a box. */
  touches(left: number, top: number, right: number, bottom: number): boolean {
    return this.countIn(left, top, right, bottom) > 0;
  }

  /** Whether a box contains any pixel that is not a wall. */
  hasOpening(left: number, top: number, right: number, bottom: number): boolean {
    const area = (Math.floor(right) + 1 - Math.floor(left)) * (Math.floor(bottom) + 1 - Math.floor(top));
    return this.countIn(left, top, right, bottom) < area;
  }

  private countIn(left: number, top: number, right: number, bottom: number): number {
    const { sums, width, height } = this;
    const [fromX, toX] = [clamp(left | 0, 0, width), clamp((right + 1) | 0, 0, width)];
    const [fromY, toY] = [clamp(top | 0, 0, height) * (width + 1), clamp((bottom + 1) | 0, 0, height) * (width + 1)];
    return sums[toY + toX] - sums[toY + fromX] - sums[fromY + toX] + sums[fromY + fromX];
  }

  /** The fraction of the segment from (x, y) to (x + dx, y + dy) that lies before the first wall. */
  freeFraction(x: number, y: number, dx: number, dy: number): number {
    const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), 1));
    for (let step = 1; step <= steps; step++) {
      if (this.isSolid(x + (dx * step) / steps, y + (dy * step) / steps)) return (step - 1) / steps;
    }
    return 1;
  }

  isClear(fromX: number, fromY: number, x: number, y: number): boolean {
    return !this.isSolid(fromX, fromY) && this.freeFraction(fromX, fromY, x - fromX, y - fromY) === 1;
  }
}
