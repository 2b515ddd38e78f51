import { InputError } from '../errors.js';
import { readJsonMap } from './json.js';
import type { WallMap } from './map.js';
import { readMovingAi } from './moving-ai.js';
import { readDrawnMap } from './text/drawn.js';

export interface ParseOptions {
  /** The characters that are walls, such as `#+`. For a map of numbers, the values, such as `1,2,17`. */
  walls?: string;
}

/** Reads a map in any of the known dialects. Throws an `InputError` that names the cause if it cannot be sure. */
export function parseMap(text: string, { walls }: ParseOptions = {}): WallMap {
  if (typeof text !== 'string') throw new InputError("parseMap takes the map file's text, as a string");
  text = text.replace(/^\ufeff+/, '');
  if (!/\S/.test(text)) throw new InputError('the map is empty; draw one with # for walls and . for floor');
  if (text.includes('\0')) {
    throw new InputError('the map is an image, another binary file, or UTF-16; give it as plain UTF-8 text');
  }
  if (/^\s*\{\s*(["'}/]|\w+\s*:|$)|"(segments|resolution)"\s*:/.test(text.slice(0, 2000))) {
    if (walls !== undefined) throw new InputError('--walls is for maps of cells; leave it out for a JSON map');
    return readJsonMap(text);
  }
  const lines = text.split(/\r\n?|[\n\x85\u2028\u2029]/);
  return readMovingAi(lines, walls) ?? readDrawnMap(lines, walls);
}
