import { InvalidArgumentError, Option } from 'commander';
import { PALETTE_NAMES } from '../core/fire/index.js';
import type { Palette } from '../index.js';
import { color } from './color-value.js';
import { takingColors } from './values.js';

export const paletteOption = (): Option =>
  new Option(
    '-p, --palette <colours>',
    `flame colours: ${PALETTE_NAMES.join(', ')}, one colour, or a list from cold to hot`,
  ).argParser(takingColors(palette, [...PALETTE_NAMES], 'list'));

function palette(text: string): Palette {
  const name = text
    .trim()
    .toLowerCase()
    .replace(/^gas([ _-]?blue)?$/, 'blue')
    .replace(/^gray$/, 'grey');
  const named = PALETTE_NAMES.find((known) => known === name);
  if (named) return named;
  const parts = text.trim().split(/[\s,;]+/);
  if (parts.length > 1) return parts.map(color);
  try {
    return [0, color(text), 0xffffff];
  } catch {
    throw new InvalidArgumentError(`give one of ${PALETTE_NAMES.join(', ')}, or colours such as black,red,ffd000`);
  }
}
