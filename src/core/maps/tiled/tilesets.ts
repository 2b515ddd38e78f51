import type { Point, Size } from '../../geometry/index.js';
import { each, fields, number, point, wrong, type Fields } from '../fields.js';
import type { MapFile } from '../file.js';
import { moved, ownOutlines, placing, type Outline } from './outlines.js';
import { Siblings } from './siblings.js';
import { flipped, isTransposed, withoutFlips } from './tiles.js';
import { isFixture, saysItBlocks, textIn, traitsOf, type Traits } from './traits.js';

export interface Tile extends Size {
  traits: Traits;
  /** From the collision editor, in the tile's own pixels. */
  outlines: Outline[];
  /** The drawing offset, in pixels. */
  offset: Point;
  /** The point of the tile that an object's position refers to, from 0,0 at the top left to 1,1. */
  anchor: Point;
  /** In a tile layer it is drawn at the size of a cell. */
  fitsGrid: boolean;
}

type Tileset = ReturnType<typeof readTileset>;

/** Whether a tile says that it blocks, or has a shape and does not deny it. */
export const isMarked = ({ traits, outlines }: Tile): boolean => saysItBlocks(traits) ?? outlines.length > 0;

export class Tilesets {
  readonly files: Siblings<Tileset>;
  readonly hasFixtures: boolean;
  private readonly unknown: Tileset;
  private readonly entries: { first: number; tileset: Tileset }[];

  constructor(root: Fields, file: MapFile, cell: Size) {
    this.unknown = readTileset({}, cell);
    this.files = new Siblings(file, 'tileset', (tileset) => {
      if (tileset.element !== 'tileset' && !(tileset.tilewidth ?? tileset.tiles)) throw wrong('it', 'a tileset');
      return readTileset(tileset, cell);
    });
    this.entries = each(root.tilesets, 'tilesets', (entry, path) => ({
      first: number(entry.firstgid, `${path}.firstgid`),
      tileset: typeof entry.source === 'string' ? this.inFile(entry.source) : readTileset(entry, cell),
    })).sort((a, b) => a.first - b.first);
    this.hasFixtures = this.entries.some(({ tileset }) => tileset.hasFixtures);
  }

  inFile(path: string): Tileset {
    return this.files.get(path) ?? this.unknown;
  }

  tile(gid: number): Tile {
    return this.entryOf(withoutFlips(gid)).tileset.tile(this.shownId(gid));
  }

  /** The id that the editor shows, which counts within its own tileset. */
  shownId(gid: number): number {
    return withoutFlips(gid) - this.entryOf(withoutFlips(gid)).first;
  }

  private entryOf(id: number) {
    let [low, high] = [0, this.entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.entries[middle].first <= id) low = middle + 1;
      else high = middle;
    }
    return low > 0 ? this.entries[low - 1] : { first: 1, tileset: this.unknown };
  }
}

function readTileset(tileset: Fields, cell: Size) {
  const alignment = textIn(tileset.objectalignment).replace('unspecified', '') || 'bottomleft';
  const along = (start: string, end: string) => (alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5);
  const { x = 0, y = 0 } = fields(tileset.tileoffset ?? {}, 'tileoffset');
  const plain: Tile = {
    width: number(tileset.tilewidth ?? cell.width, 'tilewidth') || cell.width,
    height: number(tileset.tileheight ?? cell.height, 'tileheight') || cell.height,
    traits: traitsOf({ properties: tileset.properties }),
    outlines: [],
    offset: point({ x, y }, 'tileoffset'),
    anchor: { x: along('left', 'right'), y: along('top', 'bottom') },
    fitsGrid: tileset.tilerendersize === 'grid',
  };
  const tiles = new Map<number, Tile>();
  for (const tile of tilesIn(tileset)) {
    const image = typeof tile.image === 'object' ? fields(tile.image, "a tile's image") : {};
    const shapes = each(fields(tile.objectgroup ?? {}, 'objectgroup').objects, 'objects', (shape) => {
      const traits = traitsOf(shape);
      return (saysItBlocks(traits) ?? traits.role !== 'marker') ? moved(ownOutlines(shape), placing(shape)) : [];
    });
    tiles.set(number(tile.id, "a tile's id"), {
      ...plain,
      width: number(tile.width ?? tile.imagewidth ?? image.width ?? 0, "a tile's width") || plain.width,
      height: number(tile.height ?? tile.imageheight ?? image.height ?? 0, "a tile's height") || plain.height,
      traits: { ...plain.traits, ...traitsOf(tile) },
      outlines: shapes.flat(),
    });
  }
  return { tile: (id: number) => tiles.get(id) ?? plain, hasFixtures: [plain, ...tiles.values()].some(isFixture) };
}

function tilesIn({ tiles, tileproperties }: Fields): Fields[] {
  if (Array.isArray(tiles)) return each(tiles, 'tiles', (tile) => tile);
  // Before Tiled 1.2, JSON had the tiles and their properties in two objects, by id.
  const [own, properties] = [tiles, tileproperties].map((byId) => fields(byId ?? {}, 'tiles'));
  return Object.keys({ ...own, ...properties }).map((id) => ({
    ...fields(own[id] ?? {}, 'a tile'),
    id: Number(id),
    properties: properties[id],
  }));
}

/** Transforms a tile's pixels to offsets from its drawing position, applying flips and scaling to `size`. */
export function drawing(tile: Tile, gid: number, size: Size, anchor: Point, offset: Point): (at: Point) => Point {
  return (at) => {
    const { x, y } = flipped({ x: at.x / tile.width, y: at.y / tile.height }, gid);
    return { x: (x - anchor.x) * size.width + offset.x, y: (y - anchor.y) * size.height + offset.y };
  };
}

/** A tile's collision shapes, in cells from its cell's top left. Tiles are aligned to the cell's bottom left. */
export function outlinesInCell(tile: Tile, gid: number, cell: Size): Outline[] {
  const size = tile.fitsGrid ? cell : isTransposed(gid) ? { width: tile.height, height: tile.width } : tile;
  const drawn = moved(tile.outlines, drawing(tile, gid, size, { x: 0, y: 1 }, tile.offset));
  return moved(drawn, ({ x, y }) => ({ x: x / cell.width, y: 1 + y / cell.height }));
}
