// Semi-Lagrangian advection of fuel (Stam, "Stable Fluids", 1999), on a finer grid than the air's. Cells that no fuel
// can reach are skipped.

import { clamp, mix } from '../../math.js';
import type { Obstacles } from '../obstacles.js';
import { bilinear, type Box, type Lattice } from './lattice.js';

/** For each node: how far gas moves in a step, in pixels, and how much of its fuel burns meanwhile. */
export interface Transport {
  dx: Float32Array;
  dy: Float32Array;
  burn: Float32Array;
}

/** The maximum speed of the gas, in cells per step. */
export const maxSpeedIn = ({ reach }: Lattice): number => Math.ceil(0.13 * reach);

/** Unburnt fuel, from 0 to 1, for each pixel of a lattice. A margin lets advection read past the edges. */
export class FuelField {
  readonly values: Float32Array;
  readonly stride: number;
  /** The maximum fuel in each cell. */
  readonly peaks: Float32Array;
  private readonly margin: number;

  constructor(private readonly lattice: Lattice) {
    const { cell, columns, rows } = lattice;
    this.margin = maxSpeedIn(lattice) * cell + 2;
    this.stride = columns * cell + 2 * this.margin;
    this.values = new Float32Array(this.stride * (rows * cell + 2 * this.margin));
    this.peaks = new Float32Array(lattice.length);
  }

  indexOf(x: number, y: number): number {
    return (Math.imul(y - this.lattice.top + this.margin, this.stride) + this.margin + x) | 0;
  }

  raise(x: number, y: number, fuel: number): void {
    const { lattice, values, peaks } = this;
    const at = this.indexOf(x, y);
    if (fuel <= values[at]) return;
    values[at] = fuel;
    const cell = lattice.indexOf((x / lattice.cell) | 0, ((y - lattice.top) / lattice.cell) | 0);
    if (fuel > peaks[cell]) peaks[cell] = fuel;
  }

  /**
   * Fills the bottom margin with copies of the last row and, if the grid wraps, each side margin from the other side.
   */
  fillMargins(): void {
    const { values, stride, margin } = this;
    const { cell, columns, rows, top, wraps } = this.lattice;
    const width = columns * cell;
    for (let y = top; wraps && y < top + rows * cell; y++) {
      const start = this.indexOf(0, y);
      for (let done = 0; done < margin; done += width) {
        const length = Math.min(width, margin - done);
        values.copyWithin(start + width + done, start, start + length);
        values.copyWithin(start - done - length, start + width - length, start + width);
      }
    }
    const floor = this.indexOf(-margin, top + rows * cell - 1);
    for (let below = 1; below <= margin; below++) values.copyWithin(floor + below * stride, floor, floor + stride);
  }

  /** Sets this field to `from` advanced by a `fraction` of a step, by tracing each pixel back along the flow. */
  advect(from: FuelField, transport: Transport, fraction: number, box: Box, obstacles: Obstacles | undefined): void {
    const { lattice, peaks } = this;
    const { cell, stride, columns, rows } = lattice;
    const { dx, dy } = transport;
    const back = -fraction / cell;
    for (let row = 0; row < rows; row++) {
      const isInBox = row >= box.top && row + 1 < box.bottom;
      for (let column = 0, at = lattice.indexOf(0, row); column < columns; column++, at++) {
        if (isInBox && column >= box.left && column + 1 < box.right) {
          // The bounding box, in cells, of this cell's corners traced back, plus one pixel for interpolation.
          const left = column + Math.min(back * dx[at], back * dx[at + stride]) - 1 / cell;
          const right = column + 1 + Math.max(back * dx[at + 1], back * dx[at + stride + 1]);
          const top = row + Math.min(back * dy[at], back * dy[at + 1]) - 1 / cell;
          const bottom = row + 1 + Math.max(back * dy[at + stride], back * dy[at + stride + 1]);
          if (from.hasFuelIn(left, top, right, bottom)) {
            const [x, y] = [column * cell, lattice.top + row * cell];
            const maxTravel =
              1 +
              Math.max(
                Math.abs(left - column),
                Math.abs(right - column - 1),
                Math.abs(top - row),
                Math.abs(bottom - row - 1),
              );
            const isNearWall = obstacles?.touches(
              x - maxTravel * cell,
              y - maxTravel * cell,
              x + (maxTravel + 1) * cell,
              y + (maxTravel + 1) * cell,
            );
            peaks[at] = this.advectCell(from.values, transport, fraction, at, x, y, isNearWall ? obstacles : undefined);
            continue;
          }
        }
        if (peaks[at] > 0) this.clearCell(at, column * cell, lattice.top + row * cell);
      }
    }
  }

  private hasFuelIn(left: number, top: number, right: number, bottom: number): boolean {
    const { lattice, peaks } = this;
    const { columns, rows } = lattice;
    if (lattice.wraps && (left < 0 || right >= columns)) return true;
    const [first, last] = [Math.max(0, left | 0), Math.min(columns - 1, right | 0)];
    for (let row = clamp(top | 0, 0, rows - 1), end = Math.min(rows - 1, bottom | 0); row <= end; row++) {
      for (let at = lattice.indexOf(first, row), stop = at + last - first; at <= stop; at++) {
        if (peaks[at] > 0) return true;
      }
    }
    return false;
  }

  /** Returns the maximum fuel in the cell. */
  private advectCell(
    from: Float32Array,
    { dx, dy, burn }: Transport,
    fraction: number,
    node: number,
    left: number,
    top: number,
    obstacles: Obstacles | undefined,
  ): number {
    const { values, stride, margin } = this;
    const { cell } = this.lattice;
    const below = node + this.lattice.stride;
    const start = this.indexOf(left, top);
    const perPixel = 1 / cell;
    const burning = Math.max(0, fraction);
    let peak = 0;
    for (let y = 0; y < cell; y++) {
      const down = (y + 0.5) * perPixel;
      const leftX = fraction * mix(dx[node], dx[below], down);
      const leftY = fraction * mix(dy[node], dy[below], down);
      const leftBurn = burning * mix(burn[node], burn[below], down);
      const stepX = (fraction * mix(dx[node + 1], dx[below + 1], down) - leftX) * perPixel;
      const stepY = (fraction * mix(dy[node + 1], dy[below + 1], down) - leftY) * perPixel;
      const stepBurn = (burning * mix(burn[node + 1], burn[below + 1], down) - leftBurn) * perPixel;
      // Offsets are counted from the margin's corner, which keeps them positive, so that `| 0` rounds down.
      let backX = margin - leftX - 0.5 * stepX;
      let backY = margin - leftY - 0.5 * stepY;
      let burnt = leftBurn + 0.5 * stepBurn;
      const row = (start + Math.imul(y, stride)) | 0;
      const corner = (row - Math.imul(margin, stride + 1)) | 0;
      for (let x = 0; x < cell; x++, backX -= stepX, backY -= stepY, burnt += stepBurn) {
        let fromX = backX;
        let fromY = backY;
        if (obstacles !== undefined) {
          if (obstacles.isSolid(left + x, top + y)) {
            values[row + x] = 0;
            continue;
          }
          const free = obstacles.freeFraction(left + x + 0.5, top + y + 0.5, backX - margin, backY - margin);
          fromX = margin + free * (backX - margin);
          fromY = margin + free * (backY - margin);
        }
        const at = (corner + Math.imul(fromY | 0, stride) + (fromX | 0) + x) | 0;
        const fuel = Math.max(0, bilinear(from, at, stride, fromX - (fromX | 0), fromY - (fromY | 0)) - burnt);
        values[(row + x) | 0] = fuel;
        peak = Math.max(peak, fuel);
      }
    }
    return peak;
  }

  private clearCell(at: number, left: number, top: number): void {
    const { values, stride } = this;
    const { cell } = this.lattice;
    for (let y = 0, row = this.indexOf(left, top); y < cell; y++, row += stride) {
      for (let x = 0; x < cell; x++) values[row + x] = 0;
    }
    this.peaks[at] = 0;
  }
}
