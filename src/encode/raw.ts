import type { Encoder } from './encoder.js';

/** Each pixel as red, green, blue and alpha, for a video encoder. */
export const rawEncoder: Encoder = { encode: (frame) => new Uint8Array(frame.toRgba().buffer) };
