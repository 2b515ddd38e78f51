import type { Point, Size } from '../../geometry/index.js';
import { each, number, type Fields } from '../fields.js';
import { meansCollision, meansWalls } from '../layers.js';
import { LIMITS } from '../map.js';
import type { ObjectReader } from './objects.js';
import { readTiles, type Tiles } from './tiles.js';
import type { Tile, Tilesets } from './tilesets.js';
import { tooDeep } from './tmx.js';
import { isFixture, roleOf, saysItBlocks, textIn, traitsOf } from './traits.js';

export type Layer = ReturnType<typeof layerOf>;
type Sources = Readonly<{ cell: Size; tilesets: Tilesets; objects: ObjectReader; budget: { tiles: number } }>;

export function layersIn(parent: Fields, sources: Sources, groups: Fields[] = []): Layer[] {
  if (groups.length > LIMITS.nesting) throw tooDeep();
  return each(parent.layers, 'layers', (fields) => {
    if (fields.layers) return layersIn(fields, sources, [...groups, fields]);
    return fields.objects || fields.data || fields.chunks ? [layerOf(fields, groups, sources)] : [];
  }).flat();
}

/** A layer takes its offset, its visibility and its purpose from its groups too. Tiles are unpacked on demand. */
function layerOf(fields: Fields, groups: Fields[], { cell, tilesets, objects: reader, budget }: Sources) {
  const path = [fields, ...groups];
  const [name, ...groupNames] = path.map((each) => textIn(each.name));
  const sum = (key: string) => path.reduce((total, each) => total + number(each[key] ?? 0, `a layer's ${key}`), 0);
  const offset: Point = { x: sum('offsetx'), y: sum('offsety') };
  const said = path.map((each) => saysItBlocks(traitsOf({ class: each.class, properties: each.properties })));
  const blocks = said.find((value) => value !== undefined);
  const role = meansWalls(name) ? undefined : roleOf(name);
  const objects = each(fields.objects, 'objects', (object) => reader.read(object, offset));
  // In a layer that is named for doors or lights, an object is one unless it is known as something else.
  for (const { traits } of role === 'door' || role === 'light' ? objects : []) {
    if ((traits.role ?? 'other') === 'other') traits.role = role;
  }
  let unpacked: Tiles | undefined = fields.objects ? () => undefined : undefined;
  const shift = { x: Math.round(offset.x / cell.width), y: Math.round(offset.y / cell.height) };
  const tiles: Tiles = (visit) => (unpacked ??= readTiles(fields, shift, budget))(visit);
  let used: Set<Tile> | undefined;
  return {
    name,
    groups: groupNames,
    blocks,
    objects,
    tiles,
    isTiled: !fields.objects,
    isVisible: path.every(({ visible }) => visible !== false && visible !== 0),
    isForWalls: blocks ?? [name, ...groupNames].some(meansWalls),
    isForCollision: blocks ?? [name, ...groupNames].some(meansCollision),
    // A tile layer's name can make its tiles doors, but not lights: a layer named for light is usually a painted glow.
    isForDoors: !fields.objects && role === 'door',
    /** Ignores doors and lights, since their marks do not show where the walls are. */
    hasTile(this: void, matches: (tile: Tile) => boolean): boolean {
      let last = 0;
      if (!used) tiles((_x, _y, id) => id !== last && (used ??= new Set()).add(tilesets.tile((last = id))));
      return [...(used ??= new Set())].some((tile) => !isFixture(tile) && matches(tile));
    },
  };
}
