import type { Size } from '../geometry/index.js';
import { clamp } from '../math.js';
import { Resampler, plotSegments, raising, type RowReader, type Viewport } from '../raster/index.js';
import { LINE_KINDS, type Lines, type SolidCells } from '../visibility/index.js';

/** Half the width of a wall's line, in pixels. */
export function wallRadius({ scale, width }: Pick<Viewport, 'scale' | 'width'>, map: Size): number {
  const units = 0.075 * Math.max(1, Math.max(map.width, map.height) / 400);
  return clamp(units * scale, 0.5, clamp(width / 250, 1, 60));
}

export const penFor = (kind: keyof Lines, wallRadius: number): { radius: number; opacity: number } =>
  ({
    walls: { radius: wallRadius, opacity: 1 },
    doors: { radius: 1.5 * wallRadius, opacity: 1 },
    openDoors: { radius: Math.max(0.5, 0.5 * wallRadius), opacity: 0.4 },
    seeThrough: { radius: Math.max(0.25, 0.6 * wallRadius), opacity: 1 },
  })[kind];

/** How much of each pixel the lines take up. Open doors count among the doors, faintly. */
export function coverLines(
  lines: Lines,
  viewport: Viewport,
  radius: number,
): Record<'walls' | 'doors' | 'seeThrough', Float32Array> {
  const [walls, doors, seeThrough] = [0, 0, 0].map(() => new Float32Array(viewport.width * viewport.height));
  const covers = { walls, doors, openDoors: doors, seeThrough };
  for (const kind of LINE_KINDS) {
    const pen = penFor(kind, radius);
    plotSegments(viewport, lines[kind], pen.radius, raising(covers[kind], pen.opacity));
  }
  return covers;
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

/** In pixels: how deep the light shows on the face of a wall, and how far into a wall a pixel may look for its face. */
const faceDepthAt = (scale: number): number => clamp(Math.round(0.3 * scale), 1, 24);
export const deepestFace = (scale: number, wallRadius: number): number =>
  Math.max(faceDepthAt(scale), Math.ceil(wallRadius) + 1);

/** 1 on the face of a wall, down to 0 at some pixels' depth. */
export const faceAt = (depth: number, scale: number): number =>
  Math.max(0, 1 - Math.max(0, depth - 1) / faceDepthAt(scale));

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
