import type { FlowField } from '../flow-field.js';
import type { HeatGrid } from '../heat-grid.js';

/** For each pixel among walls, where its gas was a step ago, and how far to the sides of that a gust may reach. */
export class AdvectionMap {
  private readonly fromX: Float32Array;
  private readonly fromY: Float32Array;
  private readonly leastX: Int16Array;
  private readonly mostX: Int16Array;
  /** The most that gas moves sideways in a step, gusts aside. */
  readonly widest: number;
  /** Whether walls close the top of the picture. */
  readonly hasCeiling: boolean;

  /** `liftIn` gives how far free gas rises in a step, for a row. */
  constructor(
    private readonly grid: HeatGrid,
    private readonly flow: FlowField,
    liftIn: (y: number) => number,
  ) {
    const { width, height, solid } = flow;
    [this.fromX, this.fromY] = [new Float32Array(solid.length), new Float32Array(solid.length)];
    [this.leastX, this.mostX] = [new Int16Array(solid.length), new Int16Array(solid.length)];
    const [runStart, runEnd] = [new Int16Array(solid.length), new Int16Array(solid.length)];
    for (let row = 0; row < solid.length; row += width) {
      for (let x = 0; x < width; x++) runStart[row + x] = x > 0 && !solid[row + x - 1] ? runStart[row + x - 1] : x;
      for (let x = width - 1; x >= 0; x--) {
        runEnd[row + x] = x < width - 1 && !solid[row + x + 1] ? runEnd[row + x + 1] : x;
      }
    }
    for (let y = 0, pixel = 0; y < height; y++) {
      const lift = liftIn(y);
      for (let x = 0; x < width; x++, pixel++) {
        if (solid[pixel]) continue;
        const reached = this.traceBack(x, y, lift);
        this.leastX[pixel] = runStart[reached];
        this.mostX[pixel] = runEnd[reached];
      }
    }
    this.hasCeiling = solid.subarray(0, width).every((isSolid) => isSolid === 1);
    this.widest = 1.2 * liftIn(0);
  }

  /** Fills part of a row with the heat that its gas brings, from `shift` further to the side, less `cooling`. */
  carry(y: number, from: number, to: number, shift: Float64Array, cooling: Float64Array): void {
    const { fromX, fromY, leastX, mostX } = this;
    const { heat, before, stride, margin, width } = this.grid;
    const { solid } = this.flow;
    for (let x = from, pixel = y * width + from, at = y * stride + margin + from; x < to; x++, pixel++, at++) {
      const sourceX = Math.min(Math.max(fromX[pixel] + shift[x], leastX[pixel]), mostX[pixel]);
      const sourceY = fromY[pixel];
      const first = ((sourceY | 0) * stride + margin + (sourceX | 0)) | 0;
      const share = sourceX - (sourceX | 0);
      const upper = before[first] + (before[first + 1] - before[first]) * share;
      const lower = before[first + stride] + (before[first + stride + 1] - before[first + stride]) * share;
      heat[at] = solid[pixel] ? 0 : Math.max(0, upper + (lower - upper) * (sourceY - (sourceY | 0)) - cooling[x]);
    }
  }

  /** Goes against the flow a pixel at a time, sliding along walls. Returns the pixel that it ends in. */
  private traceBack(startX: number, startY: number, lift: number): number {
    const { width, height, solid, across, up } = this.flow;
    const steps = Math.ceil(1.3 * lift);
    let [x, y] = [startX, startY];
    let pixel = startY * width + startX;
    for (let step = 0; step < steps; step++) {
      const toX = Math.min(Math.max(x - (across[pixel] * lift) / steps, 0), width - 1);
      if (!solid[Math.round(y) * width + Math.round(toX)]) x = toX;
      const toY = y + (up[pixel] * lift) / steps;
      if (toY >= height - 0.5 || solid[Math.round(toY) * width + Math.round(x)]) {
        // No gas comes out of the floor, so the spot that it would come from is all but cold.
        y = Math.round(y) + 0.49;
        break;
      }
      y = toY;
      pixel = Math.round(y) * width + Math.round(x);
    }
    this.fromX[startY * width + startX] = x;
    this.fromY[startY * width + startX] = y;
    return Math.round(y) * width + Math.round(x);
  }
}
