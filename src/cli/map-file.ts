import path from 'node:path';
import { printable } from '../core/errors.js';
import { BUILT_IN_LEVEL } from '../core/maps/index.js';
import { parseMap, type WallMap } from '../index.js';
import { tryReadFile, readInput } from '../runtime/files.js';
import type { MapOptions } from './map-options.js';
import { withFileName } from './messages.js';

/** A map may name its tilesets, templates and levels, and no other file. */
const NAMED_FILE = /\.(tsx|tsj|tx|tj|json|xml|ldtkl)$/i;

let hasRead = false;

/** Reads the map that the options name. `inputs` lists the files that it was read from. */
export async function readMap(options: MapOptions): Promise<{ map: WallMap; inputs: string[] }> {
  const { map: name, walls, layer, level, asIs } = options;
  const inputs = name === undefined ? [] : [name];
  const known = new Map<string, Uint8Array | undefined>();
  const readFile = (relative: string) => {
    const file = path.resolve(path.dirname(name ?? '.'), relative);
    if (NAMED_FILE.test(file) && !known.has(file)) known.set(file, tryReadFile(file));
    return known.get(file);
  };
  const content = name === undefined ? BUILT_IN_LEVEL : await readInput(name);
  const map = withFileName(name, () => parseMap(content, { walls, layer, level, asIs, readFile }));
  // A later read is a reload, when the terminal may be showing the picture.
  if (map.possibleWalls && !(hasRead && process.stderr.isTTY)) {
    process.stderr.write(`fire2d: passed over what may be walls: ${printable(map.possibleWalls.join('; '))}\n`);
  }
  hasRead = true;
  return { map, inputs: [...inputs, ...known.keys()] };
}
