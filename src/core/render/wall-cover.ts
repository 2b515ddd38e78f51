import type { Size } from '../geometry/index.js';
import type { Lines } from '../light/index.js';
import { clamp } from '../math.js';
import {
  Resampler,
  emptyCoverage,
  strokeSegments,
  type Coverage,
  type RowReader,
  type Viewport,
} from '../raster/index.js';
import type { SolidCells } from '../visibility/index.js';

const OPEN_DOOR = 0.3;

/** How much of each pixel the lines of each kind take up. */
export class LineCover {
  readonly walls: Coverage;
  readonly doors: Coverage;
  readonly seeThrough: Coverage;
  readonly radius: number;

  constructor(
    private readonly viewport: Viewport,
    map: Size,
  ) {
    [this.walls, this.doors, this.seeThrough] = [
      emptyCoverage(viewport),
      emptyCoverage(viewport),
      emptyCoverage(viewport),
    ];
    const units = 0.075 * Math.max(1, Math.max(map.width, map.height) / 400);
    this.radius = clamp(units * viewport.scale, 0.5, Math.max(1, viewport.width / 250));
  }

  add({ walls, doors, openDoors, seeThrough }: Lines): this {
    const { radius, viewport } = this;
    strokeSegments(this.walls, viewport, walls, radius);
    strokeSegments(this.doors, viewport, doors, 1.2 * radius);
    strokeSegments(this.doors, viewport, openDoors, 0.5, OPEN_DOOR);
    strokeSegments(this.seeThrough, viewport, seeThrough, Math.max(0.25, 0.6 * radius));
    return this;
  }

  erase(pixel: number): void {
    this.walls.values[pixel] = this.doors.values[pixel] = this.seeThrough.values[pixel] = 0;
  }
}

/** The share of each pixel that solid cells take up. Off the map, all is solid. */
export function coverCells({ grid, columns, rows }: SolidCells, viewport: Viewport): Float32Array {
  const { width, height, scale } = viewport;
  const values = new Float32Array(width * height);
  if (!grid) return values;
  const resampler = Resampler.through(viewport, { width: columns, height: rows }, { x: 1, y: 1 });
  const readFloor: RowReader = (row, out, left, right) => {
    for (let x = left; x < right; x++) out[x] = grid[row * columns + x] ? 0 : 1;
  };
  for (let y = 0, floor = new Float64Array(width); y < height; y++) {
    resampler.addRow(y, readFloor, floor.fill(0));
    for (let x = 0; x < width; x++) {
      const solid = 1 - floor[x] * scale * scale;
      values[y * width + x] = solid < 1e-6 ? 0 : solid;
    }
  }
  return values;
}

/** For each pixel in a wall, the floor pixel in front of it, and how far off that is. Floor is its own. */
export function findFaces(isBlocked: (pixel: number) => boolean, { width, height }: Size, deepest: number) {
  const litFrom = new Int32Array(width * height);
  const depths = new Uint8Array(width * height);
  for (let pixel = 0; pixel < depths.length; pixel++) {
    litFrom[pixel] = pixel;
    if (isBlocked(pixel)) depths[pixel] = 255;
  }
  // Going by the diagonals too keeps the face whole where walls meet. They come last, so a straight way wins a tie.
  const take = (pixel: number, from: number) => {
    if (!(depths[from] < deepest && depths[from] + 1 < depths[pixel])) return;
    depths[pixel] = depths[from] + 1;
    litFrom[pixel] = litFrom[from];
  };
  for (const hasDiagonals of [false, true]) {
    for (const step of [1, -1]) {
      for (let y = step > 0 ? 0 : height - 1; y >= 0 && y < height; y += step) {
        for (let x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
          const pixel = y * width + x;
          if (depths[pixel] <= 1) continue;
          const hasBehind = x - step >= 0 && x - step < width;
          take(pixel, pixel - step * width);
          if (hasBehind) take(pixel, pixel - step);
          if (hasDiagonals && hasBehind) take(pixel, pixel - step * width - step);
          if (hasDiagonals && x + step >= 0 && x + step < width) take(pixel, pixel - step * width + step);
        }
      }
    }
  }
  return { litFrom, depths };
}
