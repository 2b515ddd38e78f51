import { InputError, quoted } from '../../errors.js';
import type { Size } from '../../geometry/index.js';
import { number, wrong, type Fields } from '../fields.js';
import type { MapFile, Reader } from '../file.js';
import { canCombine, askedLayers, meansOpen, meansWalls, layerError } from '../layers.js';
import { LIMITS } from '../map.js';
import { fixturesOf } from '../tiled/fixtures.js';
import { layersIn, type Layer } from '../tiled/layers.js';
import { ObjectReader, type MapObject } from '../tiled/objects.js';
import { boxOf, type Outline } from '../tiled/outlines.js';
import { Tilesets, isMarked, outlinesInCell, type Tile } from '../tiled/tilesets.js';
import { readTiledText } from '../tiled/tmx.js';
import { isFixture, saysItBlocks, textIn, type Traits } from '../tiled/traits.js';
import { WallBuilder } from '../tiled/walls.js';

export const readTiled: Reader = (file) => {
  const isXml = /^\s*(<[?!][^>]*>\s*)*<map[\s>]/.test(file.text.slice(0, 2000));
  if (!isXml && !(file.json?.layers !== undefined && file.json.tilewidth !== undefined)) return undefined;
  const root = isXml ? readTiledText(file.text) : file.json!;
  const { orientation = 'orthogonal' } = root;
  if (orientation !== 'orthogonal') {
    const kind = orientation === 'staggered' ? 'staggered isometric' : quoted(textIn(orientation)).slice(1, -1);
    throw new InputError(`this Tiled map is ${kind}, and light needs square cells; give an orthogonal one`);
  }
  const cell = { width: number(root.tilewidth, 'tilewidth'), height: number(root.tileheight, 'tileheight') };
  if (cell.width < 1 || cell.height < 1) throw wrong("a tile's size", 'at least 1');
  const tilesets = new Tilesets(root, file, cell);
  const objects = new ObjectReader(file, tilesets, cell);
  const layers = layersIn(root, { cell, tilesets, objects, budget: { tiles: LIMITS.tiles } });
  const { width, height, ...origin } = extentOf(root, layers, file);
  const walls = new WallBuilder(origin, { width, height });
  const asked = askedLayers(file, layers);
  const chosen = new Set(asked ?? chooseLayers(layers, tilesets, file, width * height));
  const given = file.option('walls');
  const ids = given?.split(/[,; ]+/).map(Number);
  const leftOut = [...chosen].flatMap((layer) => {
    const missing = layer.objects.find(({ missing }) => missing !== undefined)?.missing;
    if (missing !== undefined && (asked || layer.isForWalls)) {
      throw new InputError(`the template ${quoted(missing)} is not there; put it there, or detach it in Tiled`);
    }
    if (ids) layer.tiles((x, y, id) => ids.includes(tilesets.shownId(id)) && walls.addCell(x, y));
    else addTiles(layer, walls, tilesets, cell);
    return addObjects(layer, walls);
  });
  const map = walls.finish();
  const floor = map.cells!.reduce((sum, solid) => sum + 1 - solid, 0);
  /** Whether an unused layer deserves a warning. One that lies only on walls, or covers all the floor, is just art. */
  const mayHoldWalls = (layer: Layer) => {
    if (asked || ids) return layer.isForWalls;
    if (layer.blocks === false || (!layer.isForWalls && [layer.name, ...layer.groups].some(meansOpen))) return false;
    let count = 0;
    layer.tiles((x, y, id) => !walls.isSolid({ x, y }) && mayBlock(tilesets.tile(id)) && count++);
    return (count > 0 && count < floor) || layer.objects.some(mayBeWall);
  };
  const unused = layers.filter(
    (layer) => !chosen.has(layer) && !layer.isForDoors && (layer.isTiled || !layer.objects.every(isFixture)),
  );
  const hasUnmarked = (layer: Layer, blocks = blockingTiles(layer)) =>
    layer.hasTile((it) => mayBlock(it) && !blocks(it));
  const partial = [...chosen].filter((layer) => !ids && layer.isForWalls && hasUnmarked(layer));
  file.passOver('the layers', unused, unused.filter(mayHoldWalls));
  file.passOver('the unmarked tiles of', partial);
  file.passOver('the objects', leftOut, leftOut.filter(mayBeWall));
  file.passOver('the missing tilesets', tilesets.files.missing, ids && []);
  file.passOver('the missing templates', objects.templates.missing);
  return { ...map, ...fixturesOf(layers, tilesets, origin, cell, walls.isSolid) };
};

/** False if a tile or an object is known to be something other than a wall. */
const mayBlock = ({ traits }: { traits: Traits }): boolean =>
  traits.role !== 'door' &&
  (traits.blocks ?? !(traits.walkable || traits.role === 'light' || traits.role === 'marker'));

const mayBeWall = (object: MapObject): boolean => !!object.kind && mayBlock(object) && !meansOpen(object.name);

/** An infinite map is cropped to the tiles in use. */
function extentOf(root: Fields, layers: Layer[], file: MapFile) {
  if (!root.infinite) return { x: 0, y: 0, width: number(root.width, 'width'), height: number(root.height, 'height') };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const include = (x: number, y: number) =>
    ([left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)]);
  for (const layer of layers) layer.tiles(include);
  if (left === Infinity) throw new InputError('this infinite Tiled map has no tiles, and so no size; draw some');
  if (left !== 0 || top !== 0) file.passedOver.push(`the empty space before tile ${left},${top}, which is 0,0 here`);
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** Picks the wall layers: by marks and names, else by `walkable` properties, else the only filled layer. */
function chooseLayers(layers: Layer[], tilesets: Tilesets, file: MapFile, area: number): Layer[] {
  if (file.option('walls') !== undefined && !layers.some(({ name }) => meansWalls(name))) {
    return layers.filter(({ isTiled }) => isTiled);
  }
  const filled = layers.filter(
    (layer) => !layer.isForDoors && (layer.hasTile(() => true) || layer.objects.some((it) => it.kind ?? it.missing)),
  );
  const named = filled.filter(({ isForWalls }) => isForWalls);
  const marksOf = (layer: Layer) => layer.objects.filter((object) => object.isMarked && !isFixture(object));
  const marked = filled.filter((layer) => layer.blocks !== false && (layer.hasTile(isMarked) || marksOf(layer)[0]));
  // Objects called blocks may be crates to push, so alone they do not show where the walls are.
  const hasMarks = marked.some(
    (layer) => layer.isTiled || marksOf(layer).some(({ traits }) => traits.role !== 'block'),
  );
  // A collision layer overrides unmarked tile layers named for walls, which are then only the walls' art.
  const collides = (hasMarks ? marked.filter(({ isTiled }) => isTiled) : named).some((layer) => layer.isForCollision);
  const blocking = named.filter((layer) => !collides || !layer.isTiled || layer.isForCollision);
  if (hasMarks) return [...marked, ...blocking];
  if (collides || canCombine(named)) return blocking;
  if (named.length > 0) throw layerError(filled);

  const saying = (walkable?: boolean) =>
    filled.filter((it) => it.hasTile(({ traits }) => traits.walkable === walkable));
  if (saying(false).length > 0) return saying(false);
  // If one layer has walkable tiles, its other tiles block. With a second such layer, as for a bridge, they may not.
  const [floor, ...otherFloors] = saying(true);
  if (otherFloors.length === 0 && saying(undefined).includes(floor)) return [floor];
  const empty = layers.filter(({ isForWalls }) => isForWalls);
  const missing = tilesets.files.missing.at(0)?.name;
  const cause = missing && `the tileset ${quoted(missing)} is not there to say which tiles block; put it there, or`;
  const candidates = filled.filter((layer) => layer.isTiled || layer.objects.some(mayBlock));
  if (!missing && candidates.length === 1 && looksLikeWalls(candidates[0], area)) return candidates;
  if (empty.length > 0) return empty;
  throw layerError(candidates, cause);
}

/** Unlabelled shapes look like walls. So do tiles on at most half of the map, since a floor would cover more. */
function looksLikeWalls(layer: Layer, area: number): boolean {
  if (layer.blocks === false || [layer.name, ...layer.groups].some(meansOpen)) return false;
  let count = 0;
  layer.tiles(() => count++);
  const isBare = (object: MapObject) => !object.kind || (object.kind === 'shape' && !object.traits.role);
  return layer.isTiled ? count <= area / 2 && layer.hasTile(mayBlock) : layer.objects.filter(mayBlock).every(isBare);
}

/** If any tiles are marked, only those block. In a wall layer, a tile need not have a shape just because others do. */
function blockingTiles({ isForWalls, hasTile }: Layer): (tile: Tile) => boolean {
  if (hasTile(isForWalls ? ({ traits }) => saysItBlocks(traits) === true : isMarked)) return isMarked;
  const isRestWalkable = !isForWalls && hasTile(({ traits }) => traits.walkable === false);
  return ({ traits }) => !(traits.walkable ?? isRestWalkable);
}

function addTiles(layer: Layer, walls: WallBuilder, tilesets: Tilesets, cell: Size): void {
  const blocks = blockingTiles(layer);
  const shapes = new Map<number, Outline[] | 'whole'>();
  layer.tiles((x, y, id) => {
    const tile = tilesets.tile(id);
    if (tile.traits.role === 'door' || !blocks(tile)) return;
    if (tile.outlines.length > 0 && !shapes.has(id)) {
      const outlines = outlinesInCell(tile, id, cell);
      shapes.set(id, outlines.length === 1 && boxOf(outlines[0])?.join() === '0,0,1,1' ? 'whole' : outlines);
    }
    const shape = shapes.get(id) ?? 'whole';
    if (shape === 'whole') walls.addCell(x, y);
    else walls.addOutlines(shape, x, y);
  });
}

/** If any objects are marked, only those block, plus unnamed ones in a wall layer. Returns the ignored objects. */
function addObjects({ objects, isForWalls }: Layer, walls: WallBuilder): MapObject[] {
  const hasMarks = objects.some((it) => !isFixture(it) && (isForWalls ? saysItBlocks(it.traits) : it.isMarked));
  return objects.filter((object) => {
    const blocks = mayBlock(object) && (object.isMarked || !hasMarks || (isForWalls && !object.traits.role));
    if (blocks) walls.addOutlines(object.outlines());
    return !blocks && !isFixture(object) && (object.name !== '' || object.kind === 'shape');
  });
}
