import { isOpaque, toArgb } from './argb.js';
import type { Encoder } from './encoder.js';

/** ffmpeg's `rgb32`. A video without alpha ignores the top byte, so an opaque frame needs no conversion. */
export const rawVideo: Encoder = {
  encode: ({ pixels, alpha }) => new Uint8Array((alpha || !isOpaque(pixels) ? toArgb(pixels, alpha) : pixels).buffer),
};
