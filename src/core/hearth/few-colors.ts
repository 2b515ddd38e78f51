import { luma, type ColorMode, type Frame } from '../raster/index.js';

/** The minimum luma at which a small palette can show a surface's hue. */
const BRIGHT = 112;

/** Scales the greys. Characters and shaded blocks are coarse, so a bright room would hide the flames. */
const EXPOSURES = { 256: 1, 16: 0.9, none: 0.75 };

/**
 * Suits a lit room to a screen with few colours. Such a palette has many dark greys but no browns, so dim surfaces
 * would break up into blotches of red and mustard. They turn grey, as they do to the eye at night.
 */
export function greyDimSurfaces({ pixels }: Frame, mode: Exclude<ColorMode, 'truecolor'>): void {
  const exposure = EXPOSURES[mode];
  for (let at = 0; at < pixels.length; at++) {
    const brightness = luma(pixels[at]);
    if (brightness < BRIGHT) pixels[at] = 0x010101 * Math.round(exposure * brightness);
  }
}
