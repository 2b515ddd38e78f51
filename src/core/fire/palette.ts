import { InputError, quoted } from '../errors.js';
import { blend, mixOklab, toOklab } from '../raster/index.js';

/** Evenly spaced colours from cold to hot. */
export const PALETTES = {
  fire: [0x000000, 0x6a0c02, 0xb92604, 0xe8520a, 0xfa8214, 0xffab28, 0xffd052, 0xffeca0, 0xffffff],
  blue: [0x000000, 0x0a1266, 0x1230b8, 0x1558ec, 0x1f86fb, 0x3cb2ff, 0x78d8ff, 0xbdf2ff, 0xffffff],
  green: [0x000000, 0x03360f, 0x076a18, 0x159b1c, 0x3cc424, 0x76e334, 0xb1f55a, 0xe2ffa8, 0xffffff],
  purple: [0x000000, 0x2c0758, 0x5a10a2, 0x8b1fd4, 0xb93ae8, 0xde62ee, 0xf693f0, 0xffcbf5, 0xffffff],
  ice: [0x000000, 0x0b2740, 0x164e70, 0x24789c, 0x44a1c0, 0x72c4da, 0xa4dfec, 0xd3f3f9, 0xffffff],
  grey: [0x000000, 0x303030, 0x555555, 0x767676, 0x959595, 0xb2b2b2, 0xcecece, 0xe8e8e8, 0xffffff],
} satisfies Record<string, number[]>;

export type PaletteName = keyof typeof PALETTES;
export const PALETTE_NAMES = Object.keys(PALETTES) as PaletteName[];

/** A name, or 0xRRGGBB colours from cold to hot. */
export type Palette = PaletteName | readonly number[];

/** Whether the palette lists exactly one colour per shade. Such a palette is for pixel art, and is never blended. */
export const isExact = (palette: Palette, size: number): boolean => Array.isArray(palette) && palette.length === size;

/**
 * One colour per shade of heat, interpolated in Oklab. Black is prepended if the palette does not start with it, so an
 * exact palette may grow by one colour.
 */
export function buildPalette(palette: Palette, size: number): Int32Array {
  const stops = [...stopsOf(palette)];
  if (stops[0] !== 0 || stops.length === 1) stops.unshift(0);
  if (isExact(palette, size)) return Int32Array.from(stops);
  const ramp = rampThrough(stops);
  const colors = new Int32Array(size);
  for (let index = 0; index < size; index++) {
    const along = (index / (size - 1)) * (ramp.length - 1);
    const knot = Math.min(Math.floor(along), ramp.length - 2);
    colors[index] = blend(ramp[knot], ramp[knot + 1], along - knot);
  }
  return colors;
}

/** Subdivides the stops in Oklab, finely enough that the much cheaper sRGB blend can fill in the rest. */
function rampThrough(stops: number[]): number[] {
  const labs = stops.map(toOklab);
  const knots = Math.ceil(64 / (stops.length - 1));
  const between = (from: number) =>
    Array.from({ length: knots }, (_, knot) => mixOklab(labs[from], labs[from + 1], (knot + 1) / knots));
  return [stops[0], ...stops.slice(1).flatMap((_, from) => between(from))];
}

function stopsOf(palette: Palette): readonly number[] {
  if (typeof palette === 'string') {
    if (Object.hasOwn(PALETTES, palette)) return PALETTES[palette];
  } else if (Array.isArray(palette) && palette.length > 0 && palette.every((color) => color === (color & 0xffffff))) {
    return palette as number[];
  }
  throw new InputError(
    `palette must be a list of 0xRRGGBB colours or one of ${PALETTE_NAMES.join(', ')}, not ${quoted(String(palette))}`,
  );
}
