import { InputError } from '../errors.js';
import { Visibility } from './visibility.js';

/** A map is easily passed in its place. */
export function checkVisibility(taker: string, value: Visibility): void {
  if (!(value instanceof Visibility)) throw new InputError(`${taker} takes a Visibility; make one from the map`);
}
