import { mix, smoothstep } from '../math.js';
import { blend, edgeCoverage, fractalNoise, hashAt, lengthOf, shaded } from '../raster/index.js';

export interface Brickwork {
  /** The size of one brick, in pixels. */
  width: number;
  height: number;
  colors: [number, number];
  mortar: number;
}

/** Sizes are rounded to whole pixels, so that the joints are even. */
export function bricks(height: number, colors: [number, number] = [0x8a5644, 0xb07c5c], mortar = 0x54463e): Brickwork {
  const rows = Math.max(3, Math.round(height));
  return { width: 2 * Math.round(1.3 * rows), height: rows, colors, mortar };
}

/** The colour of a brick wall at a pixel. Bevels are lit from the direction (dx, dy). */
export function masonryAt({ width, height, colors, mortar }: Brickwork, x: number, y: number, dx = 0, dy = 0): number {
  const row = Math.floor(y / height);
  const shifted = x + ((row & 1) * width) / 2;
  const column = Math.floor(shifted / width);
  const joint = Math.max(1, 0.11 * height);
  // The offset from the brick's centre. Its mortar joints lie above it and to its left.
  const across = shifted - column * width - (width + joint) / 2;
  const down = y - row * height - (height + joint) / 2;
  const sideDepth = (width - joint) / 2 - Math.abs(across);
  const topDepth = (height - joint) / 2 - Math.abs(down);
  const rough = fractalNoise((2.2 * x) / height + 9 * column, (3 * y) / height, 3 / height);
  const bevels =
    smoothstep(0.14 * height, 0, sideDepth) * Math.sign(across) * dx +
    smoothstep(0.14 * height, 0, topDepth) * Math.sign(down) * dy;
  const facing = height < 9 || bevels === 0 ? 0 : bevels / lengthOf(dx, dy);
  const own = blend(colors[0], colors[1], hashAt(column, row));
  const block = shaded(own, mix(0.86, 1.08, hashAt(row, column)) * (0.72 + 0.56 * rough) * (1 + 0.3 * facing));
  const chipped = height < 9 ? 0 : 0.12 * height * (rough - 0.5);
  return blend(shaded(mortar, 0.7 + 0.6 * rough), block, edgeCoverage(Math.min(sideDepth, topDepth) + chipped, 1));
}

/** The colour of wood at a pixel, with the grain along x. `size` is the width of a growth ring, in pixels. */
export function timberAt(x: number, y: number, size: number, colors: [number, number] = [0x4e2e18, 0x96602f]): number {
  return blend(colors[0], colors[1], smoothstep(0.2, 0.8, fractalNoise(x / (14 * size), y / size, 1 / size)));
}
