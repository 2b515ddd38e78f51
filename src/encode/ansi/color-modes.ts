import { clamp } from '../../core/math.js';
import { TRANSPARENT, luma, pack, toOklab, type Triple } from '../../core/raster/index.js';

type Reducer = (color: number) => number;

/** Caches results by colour, at 6 bits per channel. `TRANSPARENT` is passed through. */
export function memoized(reduce: Reducer): Reducer {
  const known = new Int32Array(1 << 18);
  return (color) => {
    if (color === TRANSPARENT) return color;
    const key = ((color >> 6) & 0x3f000) | ((color >> 4) & 0xfc0) | ((color >> 2) & 0x3f);
    return (known[key] ||= 1 + reduce((color & 0xfcfcfc) | ((color >> 6) & 0x030303))) - 1;
  };
}

/** Finds the index of the nearest Oklab colour. Hue outweighs lightness, or dark flames would get grey edges. */
export function nearestIn(labs: Triple[], hueWeight: number): Reducer {
  return (color) => {
    const [l, a, b] = toOklab(color);
    let best = 0;
    for (let index = 0, minDistance = Infinity; index < labs.length; index++) {
      const lab = labs[index];
      const distance = (lab[0] - l) ** 2 + hueWeight * ((lab[1] - a) ** 2 + (lab[2] - b) ** 2);
      if (distance < minDistance) [minDistance, best] = [distance, index];
    }
    return best;
  };
}

export const CUBE = [0, 95, 135, 175, 215, 255];

/** Palette colours 16 to 255, indexed from 0. Terminal themes do not change these. */
const fixedColor = (index: number): number =>
  index < 216
    ? pack(CUBE[Math.floor(index / 36)], CUBE[Math.floor(index / 6) % 6], CUBE[index % 6])
    : 0x010101 * (8 + 10 * (index - 216));

export const colorOf256 = (index: number): number => fixedColor(index - 16);

let to256: Reducer | undefined;

export function nearestOf256(): Reducer {
  if (to256) return to256;
  const labs = Array.from({ length: 240 }, (_, index) => toOklab(fixedColor(index)));
  const nearest = nearestIn(labs, 7);
  return (to256 = memoized((color) => 16 + nearest(color)));
}

const RAMP = ' .,:;=+*#%@';

/** The code of an ASCII character whose density matches the colour's brightness. */
export const characterFor: Reducer = (color) =>
  RAMP.charCodeAt(clamp(Math.floor((luma(color) - 4) / 22.5), 0, RAMP.length - 1));
