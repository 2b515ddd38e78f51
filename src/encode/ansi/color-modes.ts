import { luma, pack, toOklab, unpack, type ColorMode } from '../../core/color.js';
import { clamp } from '../../core/math.js';

const CUBE = [0, 95, 135, 175, 215, 255];

/** Colours 16 to 255, which themes leave alone. */
const fixedColor = (index: number): number =>
  index < 216
    ? pack(CUBE[Math.floor(index / 36)], CUBE[Math.floor(index / 6) % 6], CUBE[index % 6])
    : 0x010101 * (8 + 10 * (index - 216));

/** The nearest of the 256 colours. Hue counts for more than lightness, or dark flames would get grey edges. */
function nearestOf256(): (color: number) => number {
  const labs = Array.from({ length: 240 }, (_, index) => toOklab(fixedColor(index)));
  return (color) => {
    const [l, a, b] = toOklab(color);
    let best = 0;
    for (let index = 0, least = Infinity; index < labs.length; index++) {
      const lab = labs[index];
      const distance = (lab[0] - l) ** 2 + 7 * ((lab[1] - a) ** 2 + (lab[2] - b) ** 2);
      if (distance < least) [least, best] = [distance, index];
    }
    return 16 + best;
  };
}

/** Themes differ on the 16 colours, so this goes by their names: which channels are on, and how brightly. */
function nameAmong16(color: number): number {
  const channels = unpack(color);
  const most = Math.max(...channels);
  const least = Math.min(...channels);
  if (most < 56) return 0;
  if (most - least < 0.26 * most) return most < 140 ? 8 : most < 215 ? 7 : 15;
  const shares = channels.map((channel) => (channel - least) / (most - least));
  const hue = shares.reduce((bits, share, channel) => bits | (Number(share > 0.42) << channel), 0);
  // A mix that leans on one channel, as orange does, is closer to the dim colour, which most themes make brownish.
  const isPure = shares.every((share) => share <= 0.42 || share > 0.64);
  return isPure && most > 200 ? 8 + hue : hue;
}

const RAMP = ' .,:;=+*#%@';

const glyphFor = (color: number): number =>
  RAMP.charCodeAt(clamp(Math.floor((luma(color) - 4) / 22.5), 0, RAMP.length - 1));

/** Maps a colour to a palette index or, with no colour, to a character's code. Answers are remembered at 6 bits a channel. */
export function reducer(mode: Exclude<ColorMode, 'truecolor'>): (color: number) => number {
  const reduce = mode === '256' ? nearestOf256() : mode === '16' ? nameAmong16 : glyphFor;
  const known = new Uint16Array(1 << 18);
  return (color) => {
    const key = ((color >> 6) & 0x3f000) | ((color >> 4) & 0xfc0) | ((color >> 2) & 0x3f);
    return (known[key] ||= 1 + reduce((color & 0xfcfcfc) | ((color >> 6) & 0x030303))) - 1;
  };
}
