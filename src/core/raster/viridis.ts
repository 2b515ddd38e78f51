import { mixOklab, toOklab } from './color.js';

/** Five colours of viridis, by Stéfan van der Walt and Nathaniel Smith, whose lightness rises evenly. */
const STOPS = [0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725];

/** The colour map's value at `share`, from 0 to 1. */
export function viridis(share: number): number {
  const along = share * (STOPS.length - 1);
  const stop = Math.min(Math.floor(along), STOPS.length - 2);
  return mixOklab(toOklab(STOPS[stop]), toOklab(STOPS[stop + 1]), along - stop);
}
