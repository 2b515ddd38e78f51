import { TRANSPARENT } from '../core/raster/index.js';

export function isOpaque(pixels: Int32Array, alpha?: Uint8Array): boolean {
  for (let at = 0; alpha && at < alpha.length; at++) if (alpha[at] < 255) return false;
  // Only `TRANSPARENT` is negative. ORing the sign bits is several times as fast as `includes`.
  let [signs, at] = [0, 0];
  for (; at + 3 < pixels.length; at += 4) signs |= pixels[at] | pixels[at + 1] | pixels[at + 2] | pixels[at + 3];
  for (; at < pixels.length; at++) signs |= pixels[at];
  return signs >= 0;
}

/** As 0xAARRGGBB. */
export function toArgb(pixels: Int32Array, alpha?: Uint8Array): Int32Array {
  const argb = new Int32Array(pixels.length);
  for (let at = 0; at < argb.length; at++) {
    if (pixels[at] !== TRANSPARENT) argb[at] = pixels[at] | ((alpha ? alpha[at] : 255) << 24);
  }
  return argb;
}
