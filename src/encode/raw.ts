import type { Encoder } from './encoder.js';

/** Each pixel as blue, green, red and a spare byte, for a video encoder. What is transparent is black. */
export const rawEncoder: Encoder = {
  encode: ({ pixels }) => new Uint8Array(pixels.map((color) => Math.max(color, 0)).buffer),
};
