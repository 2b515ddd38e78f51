import { InputError, shown } from '../errors.js';

/** The light everywhere as 0xRRGGBB, from a level or a colour. */
export function ambientColorOf(ambient: number): number {
  if (typeof ambient === 'number' && ambient >= 0 && ambient <= 1) return 0x010101 * Math.round(255 * ambient);
  if (Number.isInteger(ambient) && ambient > 0 && ambient <= 0xffffff) return ambient;
  throw new InputError(`ambient must be from 0 to 1, or a colour such as 0x202030, not ${shown(ambient)}`);
}
