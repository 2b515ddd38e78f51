import type { Size } from '../core/geometry/index.js';

type Pixels = Uint8Array | Int32Array;

/** Repeats each pixel `scale` times across and down. */
export function upscale(pixels: Pixels, { width, height }: Size, scale: number, out: Pixels): void {
  const outWidth = width * scale;
  for (let y = 0; y < height; y++) {
    const start = y * scale * outWidth;
    for (let x = 0, at = start; x < width; x++) {
      for (let copy = 0, pixel = pixels[y * width + x]; copy < scale; copy++) out[at++] = pixel;
    }
    for (let copy = 1; copy < scale; copy++) out.copyWithin(start + copy * outWidth, start, start + outWidth);
  }
}
