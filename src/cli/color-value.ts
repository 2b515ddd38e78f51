import cssColors from 'color-name';
import { InvalidArgumentError } from 'commander';
import { quoted } from '../core/errors.js';
import { pack, parseHex } from '../core/raster/index.js';

/** A CSS colour name, or hex digits with or without `#`. */
export function color(text: string): number {
  const name = text.trim().toLowerCase();
  const value = Object.hasOwn(cssColors, name) ? pack(...cssColors[name as keyof typeof cssColors]) : parseHex(name);
  if (value !== undefined) return value;
  throw new InvalidArgumentError(`${quoted(text)} is no colour; give a name such as orange, or hex such as ff8800`);
}
