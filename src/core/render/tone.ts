// Exponential tone mapping, 1 - exp(-light), followed by sRGB encoding, in one lookup table.
import { LINEAR } from '../raster/index.js';

/** Table entries per unit of light: enough to reach every dark sRGB value. */
const STEPS = 4096;
const MAX_INDEX = 2 ** 15 - 1;
const TONES = /* @__PURE__ */ tones();

function tones(): Uint8Array {
  const table = new Uint8Array(MAX_INDEX + 1);
  for (let channel = 255, end = table.length; channel > 0; channel--) {
    const start = Math.round(-STEPS * Math.log(1 - (LINEAR[channel - 1] + LINEAR[channel]) / 2));
    table.fill(channel, start, end);
    end = start;
  }
  return table;
}

/** Maps linear light to an sRGB channel, approaching white asymptotically. */
export const tone = (light: number): number => TONES[Math.min(light * STEPS, MAX_INDEX) | 0];

export const toneColor = (red: number, green: number, blue: number): number =>
  (tone(red) << 16) | (tone(green) << 8) | tone(blue);

/** The inverse of the tone curve: the light that maps to this linear fraction of white. */
export const untone = (share: number): number => -Math.log(1 - 0.998 * share);
