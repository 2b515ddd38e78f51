import type { Size } from '../geometry/index.js';
import type { Contour } from './sources/source.js';

/** The length over which each end of a source weakens, as a fraction of the flame height. */
const TAPER = 0.08;

/** A `Contour` rasterised to the burner's grid. */
export interface Fuel {
  /** 1 for each pixel that burns. */
  burns: Uint8Array;
  /** The indices of the burning pixels. `top`, `left` and `right` are their bounds. */
  pixels: Int32Array;
  /** How strongly each of `pixels` burns. It tapers at the ends, or the flames would have stepped sides. */
  strengths: Float32Array;
  top: number;
  left: number;
  right: number;
  reach: number;
  wraps: boolean;
  unrest: number;
}

/** Resamples `cover` to a mask on the grid: 1 where the picture's pixel has a cover of at least `min`. */
export function toGrid(cover: ArrayLike<number>, min: number, picture: Size, grid: Size, zoom: number): Uint8Array {
  const mask = new Uint8Array(grid.width * grid.height);
  const samples = Math.max(zoom, 1);
  for (let pixel = 0; pixel < cover.length; pixel++) {
    if (cover[pixel] < min) continue;
    const left = Math.floor((pixel % picture.width) * zoom);
    const top = Math.floor(Math.floor(pixel / picture.width) * zoom);
    for (let y = top; y < top + samples; y++) mask.fill(1, y * grid.width + left, y * grid.width + left + samples);
  }
  return mask;
}

export function toFuel(
  { cover, reach, wraps = false, unrest = 1 }: Contour,
  picture: Size,
  grid: Size,
  zoom: number,
): Fuel {
  const burns = toGrid(cover, 0.4, picture, grid, zoom);
  const pixels: number[] = [];
  for (let pixel = burns.indexOf(1); pixel >= 0; pixel = burns.indexOf(1, pixel + 1)) pixels.push(pixel);
  const byColumn = wraps ? undefined : taperedColumns(pixels, grid.width, TAPER * reach * zoom);
  const strengths = Float32Array.from(pixels, (pixel) => byColumn?.[pixel % grid.width] ?? 1);
  const top = Math.floor((pixels[0] ?? burns.length) / grid.width);
  const left = pixels.reduce((min, pixel) => Math.min(min, pixel % grid.width), grid.width);
  const right = pixels.reduce((max, pixel) => Math.max(max, 1 + (pixel % grid.width)), 0);
  return {
    left,
    right,
    unrest,
    strengths,
    burns,
    pixels: Int32Array.from(pixels),
    top,
    reach: Math.max(reach, 2) * zoom,
    wraps,
  };
}

function taperedColumns(pixels: number[], width: number, maxTaper: number): Float32Array {
  const columns = new Float32Array(width);
  for (const pixel of pixels) columns[pixel % width] = 1;
  for (let start = 0, end = 0; start < width; start = ++end) {
    while (columns[end] > 0) end++;
    const taper = Math.min(maxTaper, (end - start) / 4);
    for (let x = start; x < end; x++) columns[x] = Math.sqrt(Math.min(1, Math.min(x + 1 - start, end - x) / taper));
  }
  return columns;
}
