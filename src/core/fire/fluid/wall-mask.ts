import type { Size } from '../../geometry/index.js';
import { mix } from '../../math.js';
import type { Obstacles } from '../obstacles.js';

/** Fades flames out next to walls. Otherwise interpolation from the grid would draw them into and past the walls. */
export class WallMask {
  /**
   * The pixels on the edges of walls, as a sparse matrix: row y has the entries from `starts[y]` to `starts[y + 1]`.
   */
  private readonly starts: Int32Array;
  private readonly columns: Int32Array;
  private readonly weights: Float32Array;

  constructor(obstacles: Obstacles, { width, height }: Size, zoom: number) {
    const [columns, weights]: number[][] = [[], []];
    this.starts = new Int32Array(height + 1);
    const wall = (x: number, y: number) => Number(obstacles.isSolid(x, y));
    for (let row = 0; row < height; this.starts[++row] = columns.length) {
      for (let column = 0, y = (row + 0.5) * zoom - 0.5; column < width; column++) {
        const x = (column + 0.5) * zoom - 0.5;
        // Only the edge of a wall needs masking, since no heat gets further in.
        if (!obstacles.touches(x, y, x + 1, y + 1) || !obstacles.hasOpening(x - 1, y - 1, x + 2, y + 2)) continue;
        const [left, top] = [Math.floor(x), Math.floor(y)];
        const along = (level: number) => mix(wall(left, level), wall(left + 1, level), x - left);
        const solid = mix(along(top), along(top + 1), y - top);
        columns.push(column);
        weights.push(Math.max(0, 1 - 4 * solid));
      }
    }
    [this.columns, this.weights] = [Int32Array.from(columns), Float32Array.from(weights)];
  }

  /** Row y of the picture begins at `first` in `values`. */
  apply(y: number, values: Float32Array, first: number): void {
    const { columns, weights, starts } = this;
    for (let at = starts[y]; at < starts[y + 1]; at++) values[first + columns[at]] *= weights[at];
  }
}
