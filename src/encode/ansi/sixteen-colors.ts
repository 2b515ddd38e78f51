import { blend, pack, toOklab, unpack } from '../../core/raster/index.js';
import { memoized, nearestIn } from './color-modes.js';
import type { Mix, Mixer } from './mixed-colors.js';

/** Typical values of the 16 colours. Themes differ, so these lie between xterm's and the VGA's. */
// prettier-ignore
const TYPICAL_COLORS = [
  0x000000, 0xb80000, 0x00b800, 0xc0b000, 0x0000d0, 0xb800b8, 0x00b8b8, 0xd0d0d0,
  0x686868, 0xff2020, 0x30ff30, 0xffff20, 0x5858ff, 0xff30ff, 0x30ffff, 0xffffff,
];

/** Sixteen colours have no orange, so they are always mixed. */
export class SixteenColors implements Mixer {
  readonly nearest: (color: number) => number;
  private readonly mixes: Mix[] = TYPICAL_COLORS.map((_, index) => ({ fore: index, back: index, quarters: 0 }));
  private readonly nearestMix: (color: number) => number;

  constructor() {
    for (let fore = 1; fore < TYPICAL_COLORS.length; fore++) {
      for (let back = 0; back < fore; back++) {
        if (canMix(fore, back)) for (const quarters of [1, 2, 3]) this.mixes.push({ fore, back, quarters });
      }
    }
    const lookOf = ({ fore, back, quarters }: Mix) =>
      toOklab(blend(TYPICAL_COLORS[back], TYPICAL_COLORS[fore], quarters / 4));
    const [pure, mixed] = [TYPICAL_COLORS.map(toOklab), this.mixes.map(lookOf)].map((labs) => nearestIn(labs, 2));
    this.nearest = memoized((color) => pure(warmed(color)));
    this.nearestMix = memoized((color) => mixed(warmed(color)));
  }

  mixFor(color: number): Mix {
    return this.mixes[this.nearestMix(color)];
  }
}

/** Whether two colours may be mixed: distant hues would show as speckle. Index bits are red, green, blue, bright. */
function canMix(fore: number, back: number): boolean {
  if (back === 0) return fore !== 7 && fore < 9;
  if (fore === 8 || back === 8) return fore + back === 15;
  const channels = (fore ^ back) & 7;
  return (channels & (channels - 1)) === 0;
}

/** Shifts dim orange towards red, like embers, since dim yellow looks olive. Near-black becomes black. */
function warmed(color: number): number {
  const [red, green, blue] = unpack(color);
  if (Math.max(red, green, blue) < 20) return 0;
  if (!(red > green && green > blue) || red - blue < 0.2 * red) return color;
  const kept = Math.min(1, (red / 235) ** 1.5);
  return pack(red, Math.round(green * kept), Math.round(blue * kept * kept));
}
