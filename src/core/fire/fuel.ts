import type { Size } from '../geometry/index.js';
import type { Contour } from './sources/source.js';

/** As a share of the reach. */
const TAPER = 0.08;

/** A contour on the heat grid, as the styles read it. */
export interface Fuel {
  /** 1 for each pixel that burns. */
  burns: Uint8Array;
  /** The same pixels as a list, the highest row among them, and the columns that they lie between. */
  pixels: Int32Array;
  /** For each of those, how well it burns: less towards the sides, or the flames would have stepped sides. */
  strengths: Float32Array;
  top: number;
  left: number;
  right: number;
  reach: number;
  wraps: boolean;
  unrest: number;
}

/** 1 for each pixel of the grid that lies in a pixel of the picture with at least this much. */
export function toGrid(cover: ArrayLike<number>, least: number, picture: Size, grid: Size, zoom: number): Uint8Array {
  const mask = new Uint8Array(grid.width * grid.height);
  const samples = Math.max(zoom, 1);
  for (let pixel = 0; pixel < cover.length; pixel++) {
    if (cover[pixel] < least) continue;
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
  const left = pixels.reduce((least, pixel) => Math.min(least, pixel % grid.width), grid.width);
  const right = pixels.reduce((most, pixel) => Math.max(most, 1 + (pixel % grid.width)), 0);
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

function taperedColumns(pixels: number[], width: number, longest: number): Float32Array {
  const columns = new Float32Array(width);
  for (const pixel of pixels) columns[pixel % width] = 1;
  for (let start = 0, end = 0; start < width; start = ++end) {
    while (columns[end] > 0) end++;
    const taper = Math.min(longest, (end - start) / 4);
    for (let x = start; x < end; x++) columns[x] = Math.sqrt(Math.min(1, Math.min(x + 1 - start, end - x) / taper));
  }
  return columns;
}
