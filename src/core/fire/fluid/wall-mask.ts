import type { Size } from '../../geometry/index.js';
import { mix } from '../../math.js';
import type { Obstacles } from '../obstacles.js';

/** Fades flames out towards the walls, which interpolation from the grid would otherwise reach into and past. */
export class WallMask {
  /** The pixels of the rims, row by row, and where each row's start. */
  private readonly starts: Int32Array;
  private readonly columns: Int32Array;
  private readonly shares: Float32Array;

  constructor(obstacles: Obstacles, { width, height }: Size, zoom: number) {
    const [columns, shares]: number[][] = [[], []];
    this.starts = new Int32Array(height + 1);
    const wall = (x: number, y: number) => Number(obstacles.isSolid(x, y));
    for (let row = 0; row < height; this.starts[++row] = columns.length) {
      for (let column = 0, y = (row + 0.5) * zoom - 0.5; column < width; column++) {
        const x = (column + 0.5) * zoom - 0.5;
        // Only the rim of a wall needs it, since no heat gets further in.
        if (!obstacles.touches(x, y, x + 1, y + 1) || !obstacles.hasOpening(x - 1, y - 1, x + 2, y + 2)) continue;
        const [left, top] = [Math.floor(x), Math.floor(y)];
        const along = (level: number) => mix(wall(left, level), wall(left + 1, level), x - left);
        const solid = mix(along(top), along(top + 1), y - top);
        columns.push(column);
        shares.push(Math.max(0, 1 - 4 * solid));
      }
    }
    [this.columns, this.shares] = [Int32Array.from(columns), Float32Array.from(shares)];
  }

  /** Row y of the picture begins at `first` in `values`. */
  apply(y: number, values: Float32Array, first: number): void {
    const { columns, shares, starts } = this;
    for (let at = starts[y]; at < starts[y + 1]; at++) values[first + columns[at]] *= shares[at];
  }
}
