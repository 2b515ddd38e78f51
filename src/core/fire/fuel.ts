import type { Size } from '../math.js';
import type { Contour } from './sources/source.js';

/** A contour on the heat grid, as the styles read it. */
export interface Fuel {
  /** 1 for each pixel that burns. */
  burns: Uint8Array;
  /** The same pixels as a list, and the highest row among them. */
  pixels: Int32Array;
  top: number;
  reach: number;
  wraps: boolean;
}

export function toFuel({ cover, reach, wraps = false }: Contour, picture: Size, grid: Size, zoom: number): Fuel {
  const burns = new Uint8Array(grid.width * grid.height);
  const samples = Math.max(zoom, 1);
  for (let pixel = 0; pixel < cover.length; pixel++) {
    if (cover[pixel] < 0.4) continue;
    const left = Math.floor((pixel % picture.width) * zoom);
    const top = Math.floor(Math.floor(pixel / picture.width) * zoom);
    for (let y = top; y < top + samples; y++) burns.fill(1, y * grid.width + left, y * grid.width + left + samples);
  }
  const pixels: number[] = [];
  for (let pixel = burns.indexOf(1); pixel >= 0; pixel = burns.indexOf(1, pixel + 1)) pixels.push(pixel);
  const top = Math.floor((pixels[0] ?? burns.length) / grid.width);
  return { burns, pixels: Int32Array.from(pixels), top, reach: Math.max(reach, 2) * zoom, wraps };
}
