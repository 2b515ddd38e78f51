import { InputError } from '../errors.js';
import { Visibility } from './visibility.js';

/** Catches the common mistake of passing a map instead of a `Visibility`. */
export function checkVisibility(caller: string, value: Visibility): void {
  if (!(value instanceof Visibility)) {
    throw new InputError(`${caller} takes a Visibility; make one with new Visibility(map)`);
  }
}
