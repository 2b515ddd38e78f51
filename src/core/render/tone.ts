import { LINEAR } from '../raster/index.js';

/** Fine enough for each step in the dark. */
const STEPS = 4096;
const BRIGHTEST = 2 ** 15 - 1;
const TONES = /* @__PURE__ */ tones();

function tones(): Uint8Array {
  const table = new Uint8Array(BRIGHTEST + 1);
  for (let channel = 255, end = table.length; channel > 0; channel--) {
    const start = Math.round(-STEPS * Math.log(1 - (LINEAR[channel - 1] + LINEAR[channel]) / 2));
    table.fill(channel, start, end);
    end = start;
  }
  return table;
}

/** From light to an sRGB channel, easing towards white. */
export const tone = (light: number): number => TONES[Math.min(light * STEPS, BRIGHTEST) | 0];

export const toneColor = (red: number, green: number, blue: number): number =>
  (tone(red) << 16) | (tone(green) << 8) | tone(blue);

/** The light that `tone` turns into this share of white. */
export const untone = (share: number): number => -Math.log(1 - 0.998 * share);
