import { each, number, type Fields } from '../fields.js';
import type { MapFile } from '../file.js';
import { readSibling } from './tmx.js';

const BLOCKS = /^(is|has|ge)?[ _-]?(collid\w*|collision|solid|wall|block(ed|s|ing)?|obstacle|impassable|opaque)$/i;

/** Whether a tile or a layer has a property such as `collides`, and it is set. */
export function saysItBlocks({ properties }: Fields): boolean {
  // Before Tiled 1.2 they were one object.
  const pairs = Array.isArray(properties)
    ? each(properties, 'properties', ({ name, value }) => [name, value])
    : Object.entries(properties ?? {});
  return pairs.some(([name, value]) => BLOCKS.test(String(name)) && !/^(false|0|no|none)$/i.test(String(value)));
}

export class Tilesets {
  /** The ids of the tiles that say that they block. */
  readonly blocking = new Set<number>();
  /** The files that could not be read. */
  readonly missing: string[] = [];
  private readonly firstIds: number[];

  constructor(root: Fields, file: MapFile) {
    this.firstIds = each(root.tilesets, 'tilesets', (entry, path) => {
      const first = number(entry.firstgid, `${path}.firstgid`);
      const tileset = typeof entry.source === 'string' ? readSibling(file, entry.source) : entry;
      if (!tileset) this.missing.push(entry.source as string);
      const old = Object.entries(tileset?.tileproperties ?? {}).map(([id, properties]) => ({
        id,
        properties: properties as unknown,
      }));
      const tiles = Array.isArray(tileset?.tiles) ? each(tileset.tiles, `${path}.tiles`, (tile) => tile) : old;
      for (const tile of tiles) if (saysItBlocks(tile)) this.blocking.add(first + Number(tile.id));
      return first;
    }).sort((a, b) => b - a);
  }

  /** The id that the editor shows, which counts within its own tileset. */
  shownId(id: number): number {
    return id - (this.firstIds.find((first) => first <= id) ?? 1);
  }
}
