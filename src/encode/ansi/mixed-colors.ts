// Approximates a colour by two of the 256 palette colours and a shade glyph. The search and its colour metric are
// fire2d's own.
import { clamp } from '../../core/math.js';
import { blend, luma, pack, squaredDistance, unpack } from '../../core/raster/index.js';
import { CUBE, colorOf256, memoized } from './color-modes.js';

/** Two colours of a terminal's palette, and how many quarters of a cell the first one covers. */
export interface Mix {
  fore: number;
  back: number;
  quarters: number;
}

/** Finds the palette colour, or the mix of two, that is nearest to a given colour. */
export interface Mixer {
  nearest(color: number): number;
  mixFor(color: number): Mix;
}

/** The weight of the penalty for contrast within a mix, which is visible as grain. */
const GRAIN = 0.004;
const COLORS = Int32Array.from({ length: 256 }, (_, index) => (index < 16 ? 0 : colorOf256(index)));
const CORNERS = [0, 1, 6, 7, 36, 37, 42, 43];
/** Dark yellows are excluded: they are numerically nearest to many browns, but do not look like them. */
const MUSTARDS = new Set([0x5f5f00, 0x875f00, 0x878700, 0xaf8700]);
const BLACK = 16;
const GREYS = [BLACK, ...Array.from({ length: 24 }, (_, step) => 232 + step)];

/** The 256 colours have no dark tints: no browns, and no night sky. A shade glyph mixes them from a hue and a grey. */
export class MixedColors implements Mixer {
  readonly nearest = memoized((color) =>
    candidatesFor(color).reduce((best, index) =>
      difference(color, COLORS[index]) < difference(color, COLORS[best]) ? index : best,
    ),
  );

  private readonly packedMix = memoized((color) => {
    let [minError, packed] = [Infinity, 0];
    for (const back of candidatesFor(color)) {
      for (let quarters = 0; quarters <= 2; quarters++) {
        for (const fore of quarters ? cornersAround(foreFor(color, COLORS[back], quarters / 4)) : [back]) {
          const error = errorOf(fore, back, quarters / 4, color);
          if (error < minError) [minError, packed] = [error, pack(quarters, fore, back)];
        }
      }
    }
    return packed;
  });

  mixFor(color: number): Mix {
    const packed = this.packedMix(color);
    return { quarters: packed >> 16, fore: (packed >> 8) & 255, back: packed & 255 };
  }
}

/** The palette indexes at the corners of the colour cube's cell that contains `channels`, except for `MUSTARDS`. */
function cornersAround(channels: number[]): number[] {
  const [red, green, blue] = channels.map((value) => CUBE.findLastIndex((level) => level <= clamp(value, 0, 254)));
  return CORNERS.map((corner) => 16 + 36 * red + 6 * green + blue + corner).filter(
    (index) => !MUSTARDS.has(COLORS[index]),
  );
}

/** The cube corners around a colour, and the greys that are slightly darker or about as bright. */
const candidatesFor = (color: number): number[] => [
  ...cornersAround(unpack(color)),
  ...GREYS.filter((grey) => luma(COLORS[grey]) < luma(color) + 10).slice(-7),
];

/** The foreground channels that would give `color` when they cover `share` of `back`. */
const foreFor = (color: number, back: number, share: number): number[] =>
  [16, 8, 0].map((shift) => (((color >> shift) & 255) - ((back >> shift) & 255) * (1 - share)) / share);

function errorOf(fore: number, back: number, share: number, color: number): number {
  const grain = 4 * share * (1 - share) * squaredDistance(COLORS[fore], COLORS[back]);
  return difference(color, blend(COLORS[back], COLORS[fore], share)) + GRAIN * grain;
}

const redness = (color: number): number => (color >> 16) - ((color >> 8) & 255);
const yellowness = (color: number): number => 0.58 * ((color >> 16) + ((color >> 8) & 255) - 2 * (color & 255));

/** Squared colour distance. Hue weighs most, or browns would turn mustard and mauve, and dim flames pure red. */
function difference(a: number, b: number): number {
  const [redA, yellowA, redB, yellowB] = [redness(a), yellowness(a), redness(b), yellowness(b)];
  const chroma = (Math.sqrt(redA ** 2 + yellowA ** 2) - Math.sqrt(redB ** 2 + yellowB ** 2)) ** 2;
  const hue = (redA - redB) ** 2 + (yellowA - yellowB) ** 2 - chroma;
  return (luma(a) - luma(b)) ** 2 + 0.3 * chroma + 2 * hue;
}
