import { InputError, quoted } from '../../errors.js';
import type { Point, Size } from '../../geometry/index.js';
import { checkedSegments } from '../checks.js';
import { each, number, type Fields } from '../fields.js';
import { listed, type MapFile, type Reader } from '../file.js';
import { cellMap } from '../grid.js';
import { askedLayers, meansWalls, noteOtherLayers, openChoice, type NamedLayer } from '../layers.js';
import { LIMITS, checkGridSize, type WallMap } from '../map.js';
import { OptionError } from '../options.js';
import { shapeOf } from '../tiled/objects.js';
import { TileReader, type Tiles } from '../tiled/tiles.js';
import { Tilesets, saysItBlocks } from '../tiled/tilesets.js';
import { readSibling, readTiledText, tooDeep } from '../tiled/tmx.js';

interface Layer extends NamedLayer {
  fields: Fields;
  /** In pixels. */
  offset: Point;
}

export const readTiled: Reader = (file) => {
  const isXml = /^\s*(<[?!][^>]*>\s*)*<map[\s>]/.test(file.text.slice(0, 2000));
  if (!isXml && !(file.json?.layers !== undefined && file.json.tilewidth !== undefined)) return undefined;
  const root = isXml ? readTiledText(file.text) : file.json!;
  const { orientation = 'orthogonal' } = root;
  if (orientation !== 'orthogonal') {
    const kind = orientation === 'staggered' ? 'staggered isometric' : quoted(String(orientation)).slice(1, -1);
    throw new InputError(`this Tiled map is ${kind}, and light needs square cells; give an orthogonal one`);
  }
  return new TiledMap(root, file).read();
};

function layersIn(parent: Fields, groups: string[], offset: Point): Layer[] {
  if (groups.length > LIMITS.nesting) throw tooDeep();
  return each(parent.layers, 'layers', (fields, path): Layer[] => {
    const name = typeof fields.name === 'string' ? fields.name : '';
    const own = { x: offset.x + number(fields.offsetx ?? 0, path), y: offset.y + number(fields.offsety ?? 0, path) };
    if (fields.layers) return layersIn(fields, [...groups, name], own);
    return fields.objects || fields.data || fields.chunks ? [{ name, groups, fields, offset: own }] : [];
  }).flat();
}

class TiledMap {
  private readonly layers: Layer[];
  private readonly tile: Size;
  private readonly tilesets: Tilesets;
  private readonly reader = new TileReader();
  private readonly tiles = new Map<Layer, Tiles>();

  constructor(
    private readonly root: Fields,
    private readonly file: MapFile,
  ) {
    this.layers = layersIn(root, [], { x: 0, y: 0 });
    this.tile = { width: number(root.tilewidth, 'tilewidth'), height: number(root.tileheight, 'tileheight') };
    this.tilesets = new Tilesets(root, file);
  }

  read(): WallMap {
    const { left, top, width, height } = this.extent();
    checkGridSize(width, height);
    const chosen = askedLayers(this.file, this.layers) ?? this.chooseLayers();
    noteOtherLayers(this.file, this.layers, chosen);
    if (this.tilesets.missing.length > 0) {
      this.file.passedOver.push(`the missing tilesets ${listed(this.tilesets.missing)}`);
    }
    const cells = new Uint8Array(width * height);
    const fill = (x1: number, y1: number, x2: number, y2: number) => {
      const [from, to] = [Math.max(0, x1 - left), Math.min(width, x2 - left)];
      for (let y = Math.max(0, y1 - top); y < Math.min(height, y2 - top) && from < to; y++) {
        cells.fill(1, y * width + from, y * width + to);
      }
    };
    const segments: number[] = [];
    for (const layer of chosen) {
      const blocks = this.blockingIn(layer);
      this.tilesOf(layer)((x, y, id) => blocks(id) && fill(x, y, x + 1, y + 1));
      each(layer.fields.objects, 'objects', (object) => {
        const { box, edges = [] } = shapeOf({ ...this.templateOf(object), ...object }, layer.offset, this.tile);
        if (box) fill(box[0], box[1], box[2], box[3]);
        for (const [x1, y1, x2, y2] of edges) segments.push(x1 - left, y1 - top, x2 - left, y2 - top);
      });
    }
    if (!cells.includes(0)) {
      throw new OptionError(
        (names) =>
          `walls would fill the whole map; choose another ${names.layer}, or give the walls' tile ids to ${names.walls}`,
      );
    }
    const map = cellMap(cells, width, height, 'tmx');
    return segments.length > 0 ? { ...map, walls: [{ kind: 'solid', segments: checkedSegments(segments) }] } : map;
  }

  /** An infinite map is cropped to the tiles in use. */
  private extent() {
    const { root } = this;
    if (!root.infinite) {
      return { left: 0, top: 0, width: number(root.width, 'width'), height: number(root.height, 'height') };
    }
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const layer of this.layers) {
      this.tilesOf(layer)(
        (x, y) =>
          ([left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)]),
      );
    }
    if (left === Infinity) throw new InputError('this infinite Tiled map has no tiles, and so no size; draw some');
    if (left !== 0 || top !== 0) {
      this.file.passedOver.push(`the empty space before tile ${left},${top}, which is 0,0 here`);
    }
    return { left, top, width: right - left + 1, height: bottom - top + 1 };
  }

  private chooseLayers(): Layer[] {
    const { layers, tilesets } = this;
    if (this.file.option('walls') !== undefined && !layers.some(({ name }) => meansWalls(name))) {
      return layers.filter(({ fields }) => !fields.objects);
    }
    const named = layers.filter(
      ({ name, groups, fields }) => [name, ...groups!].some(meansWalls) || saysItBlocks(fields),
    );
    const marked = layers.filter((layer) => this.hasMarkedTiles(layer));
    if (marked.length > 0 && named.every((layer) => marked.includes(layer))) return marked;
    if (marked.length === 0 && named.length === 1) return named;
    if (named.length === 0 && tilesets.missing.length > 0) {
      throw new OptionError(
        (names) =>
          `the tileset ${quoted(tilesets.missing[0])} is not there to say which tiles block; put it there, or give ${names.layer} one of ${listed(layers.map(({ name }) => name))}`,
      );
    }
    // A lone layer that is mostly empty holds no floor.
    let count = 0;
    if (layers.length === 1) this.tilesOf(layers[0])(() => count++);
    const { width, height } = this.extent();
    if (count > 0 && count <= (width * height) / 2 && !/floor|ground|back/i.test(layers[0].name)) return layers;
    throw openChoice(layers);
  }

  private hasMarkedTiles(layer: Layer): boolean {
    const { blocking } = this.tilesets;
    let hasAny = false;
    if (blocking.size > 0) this.tilesOf(layer)((_x, _y, id) => (hasAny ||= blocking.has(id)));
    return hasAny;
  }

  /** Where tiles say that they block, only those do. */
  private blockingIn(layer: Layer): (id: number) => boolean {
    const { tilesets } = this;
    const given = this.file
      .option('walls')
      ?.split(/[,; ]+/)
      .map(Number);
    if (given) return (id) => given.includes(tilesets.shownId(id));
    return this.hasMarkedTiles(layer) ? (id) => tilesets.blocking.has(id) : () => true;
  }

  private tilesOf(layer: Layer): Tiles {
    const { tiles, tile } = this;
    if (layer.fields.objects) return () => undefined;
    const [x, y] = [Math.round(layer.offset.x / tile.width), Math.round(layer.offset.y / tile.height)];
    if (!tiles.has(layer)) tiles.set(layer, this.reader.read(layer.fields, x, y));
    return tiles.get(layer)!;
  }

  private templateOf({ template }: Fields): Fields | undefined {
    if (typeof template !== 'string') return undefined;
    const found = readSibling(this.file, template);
    if (!found) {
      throw new InputError(`the template ${quoted(template)} is not there; put it there, or detach it in Tiled`);
    }
    return found.object ?? (found.objects as Fields[] | undefined)?.[0];
  }
}
