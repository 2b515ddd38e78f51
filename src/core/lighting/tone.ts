import { encodeChannel } from '../color.js';

/** From light to an sRGB channel, easing towards white. It is indexed by the root, to have fine steps in the dark. */
const STEPS = 400;
const TONES = Uint8Array.from({ length: 1024 }, (_, root) =>
  encodeChannel(1 - Math.exp(-(((root + 0.5) / STEPS) ** 2))),
);

export const tone = (light: number): number => TONES[Math.min(Math.sqrt(light) * STEPS, 1023) | 0];

export const toneColor = (red: number, green: number, blue: number): number =>
  (tone(red) << 16) | (tone(green) << 8) | tone(blue);

/** The light that `tone` turns into this share of white. */
export const untone = (share: number): number => -Math.log(1 - 0.998 * share);
