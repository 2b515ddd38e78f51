import type { Command } from 'commander';
import path from 'node:path';
import { BUILT_IN_LEVEL } from '../core/maps/built-in.js';
import type { ParseOptions } from '../core/maps/file.js';
import type { WallMap } from '../core/maps/map.js';
import { readIfThere, readInput } from '../runtime/files.js';
import { blamingFile } from './messages.js';

export interface MapOptions extends Omit<ParseOptions, 'readFile'> {
  map?: string;
}

/** A map may name its tilesets, templates and levels, and no other file. */
const NAMED_FILE = /\.(tsx|tsj|tx|tj|json|xml|ldtkl)$/i;

/** The options that say how to read the file of `--map`. */
export const addMapOptions = (command: Command): Command =>
  command
    .option('--walls <chars>', 'the characters or numbers that are walls')
    .option('--layer <name>', 'the layer of a Tiled or LDtk file that holds the walls')
    .option('--level <name>', 'one level of several in the file, by name or number')
    .option('--as-is', 'take each line as a row, and pass over nothing');

/** Also returns the files that it was read from. */
export async function readMap({
  map: name,
  walls,
  layer,
  level,
  asIs,
}: MapOptions): Promise<{ map: WallMap; inputs: string[] }> {
  const inputs = name === undefined ? [] : [name];
  const known = new Map<string, Uint8Array | undefined>();
  const readFile = (relative: string) => {
    const file = path.resolve(path.dirname(name ?? '.'), relative);
    if (NAMED_FILE.test(file) && !known.has(file)) known.set(file, readIfThere(file));
    return known.get(file);
  };
  const content = name === undefined ? BUILT_IN_LEVEL : await readInput(name);
  const { parseMap } = await import('../core/maps/parse.js');
  const map = blamingFile(name, () => parseMap(content, { walls, layer, level, asIs, readFile }));
  return { map, inputs: [...inputs, ...known.keys()] };
}
