import { InputError, quoted } from '../../errors.js';
import type { Point, Size } from '../../geometry/index.js';
import { each, number, wrong, type Fields } from '../fields.js';
import { listed, type MapFile, type Reader } from '../file.js';
import { askedLayers, meansWalls, noteOtherLayers, openChoice, type NamedLayer } from '../layers.js';
import { LIMITS, type WallMap } from '../map.js';
import { OptionError } from '../options.js';
import { Fixtures } from '../tiled/fixtures.js';
import { ObjectReader, type MapObject } from '../tiled/objects.js';
import { boxOf, type Outline } from '../tiled/outlines.js';
import { TileReader, type Tiles } from '../tiled/tiles.js';
import { Tilesets, isMarked, outlinesInCell, type Tile } from '../tiled/tilesets.js';
import { readTiledText, tooDeep } from '../tiled/tmx.js';
import { isFixture, roleOf, saysItBlocks, textIn, traitsOf } from '../tiled/traits.js';
import { WallBuilder } from '../tiled/walls.js';

interface Layer extends NamedLayer {
  fields: Fields;
  /** In pixels. */
  offset: Point;
  isVisible: boolean;
}

const isForCollision = ({ name }: Layer) => /colli[ds]|colis/i.test(name);
/** A tile layer named for light is most often a painted glow, so only doors go by their tile layer's name. */
const isForDoors = ({ name, fields }: Layer) => !fields.objects && !meansWalls(name) && roleOf(name) === 'door';

export const readTiled: Reader = (file) => {
  const isXml = /^\s*(<[?!][^>]*>\s*)*<map[\s>]/.test(file.text.slice(0, 2000));
  if (!isXml && !(file.json?.layers !== undefined && file.json.tilewidth !== undefined)) return undefined;
  const root = isXml ? readTiledText(file.text) : file.json!;
  const { orientation = 'orthogonal' } = root;
  if (orientation !== 'orthogonal') {
    const kind = orientation === 'staggered' ? 'staggered isometric' : quoted(textIn(orientation)).slice(1, -1);
    throw new InputError(`this Tiled map is ${kind}, and light needs square cells; give an orthogonal one`);
  }
  return new TiledMap(root, file).read();
};

function layersIn(parent: Fields, groups: string[], offset: Point, isShown = true): Layer[] {
  if (groups.length > LIMITS.nesting) throw tooDeep();
  return each(parent.layers, 'layers', (fields, path): Layer[] => {
    const name = typeof fields.name === 'string' ? fields.name : '';
    const own = { x: offset.x + number(fields.offsetx ?? 0, path), y: offset.y + number(fields.offsety ?? 0, path) };
    const isVisible = isShown && fields.visible !== false && fields.visible !== 0;
    if (fields.layers) return layersIn(fields, [...groups, name], own, isVisible);
    return fields.objects || fields.data || fields.chunks ? [{ name, groups, fields, offset: own, isVisible }] : [];
  }).flat();
}

/** By its name, its group's, its class or a property. */
const isForWalls = ({ name, groups, fields }: Layer): boolean =>
  saysItBlocks(traitsOf({ class: fields.class, properties: fields.properties })) ?? [name, ...groups!].some(meansWalls);

class TiledMap {
  private readonly layers: Layer[];
  private readonly cell: Size;
  private readonly tilesets: Tilesets;
  private readonly tileReader = new TileReader();
  private readonly objectReader: ObjectReader;
  private readonly tiles = new Map<Layer, Tiles>();
  private readonly objects = new Map<Layer, MapObject[]>();

  constructor(
    private readonly root: Fields,
    private readonly file: MapFile,
  ) {
    this.layers = layersIn(root, [], { x: 0, y: 0 });
    this.cell = { width: number(root.tilewidth, 'tilewidth'), height: number(root.tileheight, 'tileheight') };
    if (this.cell.width < 1 || this.cell.height < 1) throw wrong("a tile's size", 'at least 1');
    this.tilesets = new Tilesets(root, file, this.cell);
    this.objectReader = new ObjectReader(file, this.tilesets, this.cell);
  }

  read(): WallMap {
    const { file, layers } = this;
    const { left, top, width, height } = this.extent();
    const walls = new WallBuilder({ x: left, y: top }, { width, height });
    const asked = askedLayers(file, layers);
    const chosen = new Set(asked ?? this.chooseLayers(width * height));
    const leftOut = new Set<string>();
    for (const layer of chosen) {
      if (!layer.fields.objects) this.addTiles(layer, walls);
      const blocks = this.blockingAmong(layer);
      for (const object of this.objectsOf(layer)) {
        if (object.missing !== undefined && (asked || isForWalls(layer))) {
          throw new InputError(
            `the template ${quoted(object.missing)} is not there; put it there, or detach it in Tiled`,
          );
        }
        if (blocks(object)) walls.addOutlines(object.outlines());
        else if (object.name && !isFixture(object)) leftOut.add(object.name);
      }
    }
    const map = walls.finish();
    const fixtures = new Fixtures();
    const unused: Layer[] = [];
    for (const layer of layers) if (!this.addFixtures(layer, fixtures) && !chosen.has(layer)) unused.push(layer);
    noteOtherLayers(file, unused, []);
    for (const [what, names] of Object.entries({
      objects: [...leftOut],
      'missing tilesets': this.tilesets.missing,
      'missing templates': this.objectReader.templates.missing,
    })) {
      if (names.length > 0) file.passedOver.push(`the ${what} ${listed(names)}`);
    }
    return { ...map, ...fixtures.finish({ x: left, y: top }, this.cell, walls.isSolid) };
  }

  /** Adds a layer's doors and lights, and tells whether it holds nothing else. */
  private addFixtures(layer: Layer, fixtures: Fixtures): boolean {
    const objects = this.objectsOf(layer);
    for (const object of objects.filter(isFixture)) fixtures.add(object, layer.isVisible && object.isVisible);
    if (layer.fields.objects) return objects.every(isFixture);
    const isOfDoors = isForDoors(layer);
    if (!isOfDoors && !this.tilesets.hasFixtures) return false;
    this.tilesOf(layer)((x, y, id) => {
      const tile = this.tilesets.tile(id);
      if (isFixture(tile)) fixtures.addTile(x, y, tile.traits, layer.isVisible);
      else if (isOfDoors) fixtures.addTile(x, y, { ...tile.traits, role: 'door' }, layer.isVisible);
    });
    return isOfDoors;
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

  private chooseLayers(area: number): Layer[] {
    const { layers, tilesets } = this;
    if (this.file.option('walls') !== undefined && !layers.some(({ name }) => meansWalls(name))) {
      return layers.filter(({ fields }) => !fields.objects);
    }
    const named = layers.filter(isForWalls);
    const marked = layers.filter(
      (layer) =>
        traitsOf({ properties: layer.fields.properties }).blocks !== false &&
        !isForDoors(layer) &&
        (this.hasTile(layer, isMarked) ||
          this.objectsOf(layer).some((object) => object.isMarked && !isFixture(object))),
    );
    // Objects called blocks may be crates to push, so alone they do not show where the walls are.
    const isTelling = (layer: Layer) =>
      !layer.fields.objects ||
      this.objectsOf(layer).some((object) => object.isMarked && object.traits.role !== 'block');
    if (marked.some(isTelling)) {
      // Beside marked tiles that are laid for collision, tiles that are only called walls are the walls' picture.
      const isDrawnApart = marked.some((layer) => isForCollision(layer) && !layer.fields.objects);
      return [...marked, ...named.filter((layer) => !isDrawnApart || layer.fields.objects || isForCollision(layer))];
    }
    // A collision layer is what the game obeys, and tiles that are called walls beside it are the walls' picture.
    const isObeyed = (layer: Layer) => isForCollision(layer) && !this.isEmpty(layer);
    if (named.some(isObeyed)) return named.filter((layer) => layer.fields.objects || isForCollision(layer));
    const areAllWalls = named.every((layer) => isForCollision(layer) || /wall/i.test(layer.name));
    if (named.length === 1 || (named.length > 1 && areAllWalls)) return named;
    if (named.length === 0 && tilesets.missing.length > 0) {
      throw new OptionError(
        (names) =>
          `the tileset ${quoted(tilesets.missing[0])} is not there to say which tiles block; put it there, or give ${names.layer} one of ${listed(layers.map(({ name }) => name))}`,
      );
    }
    // A lone layer that is mostly empty holds no floor.
    let count = 0;
    if (layers.length === 1) this.tilesOf(layers[0])(() => count++);
    if (count > 0 && count <= area / 2 && !/floor|ground|back/i.test(layers[0].name)) return layers;
    throw openChoice(layers);
  }

  private isEmpty(layer: Layer): boolean {
    return this.objectsOf(layer).length === 0 && !this.hasTile(layer, () => true);
  }

  /** Doors and lights aside, since their marks say nothing of where the walls are. */
  private hasTile(layer: Layer, matches: (tile: Tile) => boolean): boolean {
    let [hasAny, last] = [false, 0];
    const counts = (tile: Tile) => !isFixture(tile) && matches(tile);
    this.tilesOf(layer)((_x, _y, id) => (hasAny ||= id !== last && counts(this.tilesets.tile((last = id)))));
    return hasAny;
  }

  /** Where tiles are marked, only those block. In a layer of walls, a shape on one tile says nothing of the others. */
  private addTiles(layer: Layer, walls: WallBuilder): void {
    const { tilesets } = this;
    const given = this.file
      .option('walls')
      ?.split(/[,; ]+/)
      .map(Number);
    if (given) return this.tilesOf(layer)((x, y, id) => given.includes(tilesets.shownId(id)) && walls.addCell(x, y));
    const isChoosy = this.hasTile(layer, isForWalls(layer) ? ({ traits }) => saysItBlocks(traits) === true : isMarked);
    const shapes = new Map<number, Outline[] | 'whole'>();
    this.tilesOf(layer)((x, y, id) => {
      const tile = tilesets.tile(id);
      if (tile.traits.role === 'door' || (isChoosy && !isMarked(tile))) return;
      if (tile.outlines.length > 0 && !shapes.has(id)) {
        const outlines = outlinesInCell(tile, id, this.cell);
        shapes.set(id, outlines.length === 1 && boxOf(outlines[0])?.join() === '0,0,1,1' ? 'whole' : outlines);
      }
      const shape = shapes.get(id) ?? 'whole';
      if (shape === 'whole') walls.addCell(x, y);
      else walls.addOutlines(shape, x, y);
    });
  }

  /** Where objects are marked, only those block, and in a layer of walls also those with no name or class. */
  private blockingAmong(layer: Layer): (object: MapObject) => boolean {
    const objects = this.objectsOf(layer).filter((object) => !isFixture(object));
    const isOfWalls = isForWalls(layer);
    const isChoosy = objects.some((object) => (isOfWalls ? saysItBlocks(object.traits) : object.isMarked));
    return (object) => {
      const { blocks, role } = object.traits;
      if (role === 'door' || blocks === false) return false;
      if (role === 'light' || role === 'marker') return blocks === true;
      return object.isMarked || !isChoosy || (isOfWalls && role === undefined);
    };
  }

  private tilesOf(layer: Layer): Tiles {
    const { tiles, cell } = this;
    if (layer.fields.objects) return () => undefined;
    const [x, y] = [Math.round(layer.offset.x / cell.width), Math.round(layer.offset.y / cell.height)];
    if (!tiles.has(layer)) tiles.set(layer, this.tileReader.read(layer.fields, x, y));
    return tiles.get(layer)!;
  }

  /** In a layer that is named for doors or lights, an object is one unless it is known as something else. */
  private objectsOf(layer: Layer): MapObject[] {
    if (!this.objects.has(layer)) {
      const role = meansWalls(layer.name) ? undefined : roleOf(layer.name);
      const objects = each(layer.fields.objects, 'objects', (object) => this.objectReader.read(object, layer.offset));
      for (const { traits } of role === 'door' || role === 'light' ? objects : []) {
        if ((traits.role ?? 'other') === 'other') traits.role = role;
      }
      this.objects.set(layer, objects);
    }
    return this.objects.get(layer)!;
  }
}
