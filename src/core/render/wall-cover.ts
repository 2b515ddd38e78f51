// Rasterises walls: each pixel's coverage by solids and lines, and the floor pixel that lights each wall pixel.
import { boundsOf } from '../geometry/index.js';
import { clamp } from '../math.js';
import { Resampler, mapX, mapY, plotSegments, plotMax, type RowReader, type Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import { crateContains, type Crate } from './crates.js';
import { DRAWN_KINDS, radiiFor, type DrawnLines } from './drawn-lines.js';
import { FaceScanner, forEachRun } from './faces.js';

/** Each pixel's coverage by each kind of line. */
function coverLines(lines: Partial<DrawnLines>, viewport: Viewport, radii: Record<keyof DrawnLines, number>) {
  const [seeThrough, walls, doors, secrets] = DRAWN_KINDS.map((kind) => {
    const cover = new Float32Array(viewport.width * viewport.height);
    plotSegments(viewport, lines[kind] ?? [], radii[kind], plotMax(cover));
    return cover;
  });
  return { seeThrough, walls, doors, secrets };
}

/** Each pixel's coverage by solid cells. Everything outside a grid map is solid. */
function coverCells({ cells: { grid, columns, rows }, isGrid }: Visibility, viewport: Viewport): Float32Array {
  const { width, height, scale } = viewport;
  const values = new Float32Array(width * height);
  if (!grid) return values;
  const resampler = Resampler.through(viewport, { width: columns, height: rows }, { x: 1, y: 1 });
  // The resampler treats the outside of the map as 0, so for a grid map it sums the floor and inverts the result.
  const read: RowReader = (row, out, left, right) => {
    for (let x = left; x < right; x++) out[x] = (grid[row * columns + x] === 0) === isGrid ? 1 : 0;
  };
  for (let y = 0, sums = new Float64Array(width); y < height; y++) {
    resampler.addRow(y, read, sums.fill(0));
    for (let x = 0; x < width; x++) {
      const solid = isGrid ? 1 - sums[x] * scale * scale : sums[x] * scale * scale;
      values[y * width + x] = solid < 1e-6 ? 0 : solid;
    }
  }
  return values;
}

/** Rounds coverage to 1 where the cell under a pixel's centre is solid, and to 0 elsewhere. */
function snapCells(shares: Float32Array, { cells, isGrid }: Visibility, viewport: Viewport): Float32Array {
  return shares.map((share, pixel) => {
    if (share === 0 || share === 1) return share;
    const column = Math.floor(mapX(viewport, (pixel % viewport.width) + 0.5));
    const row = Math.floor(mapY(viewport, Math.floor(pixel / viewport.width) + 0.5));
    return Number(cells.contains(column, row) ? cells.has(column, row) : isGrid);
  });
}

/** Fills a crate without anti-aliasing, since the lines of its walls hide its edges. */
function coverCrate(solids: Float32Array, crate: Crate, viewport: Viewport): void {
  const { width, height, scale, offsetX, offsetY } = viewport;
  const [left, top, right, bottom] = boundsOf(crate.ends.subarray(crate.start, crate.end)).map((value, at) =>
    at & 1 ? clamp(value * scale + offsetY, 0, height) : clamp(value * scale + offsetX, 0, width),
  );
  for (let y = Math.floor(top); y < bottom; y++) {
    for (let x = Math.floor(left); x < right; x++) {
      if (crateContains(crate, { x: mapX(viewport, x + 0.5), y: mapY(viewport, y + 0.5) })) solids[y * width + x] = 1;
    }
  }
}

/** In pixels: the depth to which a wall's face is lit. `maxFaceDepth` is how far a wall pixel searches for floor. */
const faceDepthAt = (scale: number): number => clamp(Math.round(0.3 * scale), 1, 24);
export const maxFaceDepth = (scale: number, wallRadius: number): number =>
  Math.max(faceDepthAt(scale), Math.ceil(wallRadius) + 1);

/** Rasterises the walls in a viewport. `radius` is half the width of a wall's line, in pixels. */
export function coverWalls(
  visibility: Visibility,
  lines: Partial<DrawnLines>,
  viewport: Viewport,
  radius: number,
  crates: Crate[] = [],
  isSnapped = false,
) {
  const shares = coverCells(visibility, viewport);
  // Do not snap cells that are smaller than a pixel, since they would vanish.
  const solids = isSnapped && viewport.scale >= 1 ? snapCells(shares, visibility, viewport) : shares;
  for (const crate of crates) coverCrate(solids, crate, viewport);
  const { walls, doors, secrets, seeThrough } = coverLines(lines, viewport, radiiFor(radius, isSnapped));
  const litFrom = new Int32Array(solids.length);
  // The distance to `litFrom` is rank >> 1. A diagonal source has an odd rank, so that a straight one wins a tie.
  const ranks = new Uint8Array(solids.length);
  for (let pixel = 0; pixel < ranks.length; pixel++) {
    litFrom[pixel] = pixel;
    if (solids[pixel] >= 0.99 || walls[pixel] >= 0.2) ranks[pixel] = 255;
  }
  const keepNearest = (source: number, pixel: number, step: number, count: number, aside: number) => {
    for (let deep = 1; deep <= count && ranks[pixel] !== 0; deep++, pixel += step) {
      const rank = 2 * Math.max(deep, aside) + Math.min(aside, 1);
      if (rank >= ranks[pixel]) continue;
      ranks[pixel] = rank;
      litFrom[pixel] = source;
    }
  };
  const scanner = new FaceScanner((face) => forEachRun(face, viewport, keepNearest));
  scanner.scanMask(ranks, viewport, maxFaceDepth(viewport.scale, radius));
  const depth = faceDepthAt(viewport.scale);
  return {
    solids,
    walls,
    doors,
    secrets,
    seeThrough,
    /** For a pixel in a wall, the nearest floor pixel, whose light it shows. Any other pixel shows its own. */
    litFrom,
    /** A pixel snapped to floor is lit only on the part that really is floor. This gain compensates for the rest. */
    gainAt: (pixel: number): number => (solids[pixel] === 0 ? 1 / Math.max(0.25, 1 - shares[pixel]) : 1),
    /** 1 at the surface of a wall, falling to 0 at the face's depth. */
    faceAt: (pixel: number): number =>
      walls[pixel] > solids[pixel] ? 1 : Math.max(0, 1 - Math.max(0, (ranks[pixel] >> 1) - 1) / depth),
  };
}
