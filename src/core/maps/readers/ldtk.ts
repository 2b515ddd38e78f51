import { InputError, quoted } from '../../errors.js';
import { checkedSegments } from '../checks.js';
import { each, fields, list, number, wrong, type Fields } from '../fields.js';
import { parseJson, type MapFile, type Reader } from '../file.js';
import { cellMap } from '../grid.js';
import { askedLayers, meansWalls, layerError } from '../layers.js';
import { isFilled, layersIn, mayHoldWalls, nameIn, wallLayers, wallValues, type LdtkLayer } from '../ldtk/layers.js';
import { LIMITS, checkGridSize, type WallMap } from '../map.js';
import { outlineCells } from '../outline.js';

export const readLdtk: Reader = (file) => {
  const root = file.json;
  if (!root || (root.layerInstances === undefined && (root.defs === undefined || root.levels === undefined))) {
    return undefined;
  }
  const worlds = [root, ...each(root.worlds, 'worlds', (world) => world)];
  const levels = root.layerInstances
    ? [root]
    : worlds.flatMap((world) => each(world.levels, 'levels', (level) => level));
  const { level } = file.chooseLevel(levels.map((level) => ({ level, name: nameIn(level.identifier) })));
  const layers = layersIn(instancesOf(level, file), fields(root.defs ?? {}, 'defs'));
  const grids = layers.filter(({ instance }) => instance.__type !== 'Entities');
  const asked = askedLayers(file, grids);
  const chosen = asked ?? wallLayers(grids);
  if (chosen.length === 0) throw layerError(grids.filter(isFilled));
  const others = layers.filter((layer) => !chosen.includes(layer));
  const doubtful = others.filter((layer) => mayHoldWalls(layer) && (!asked || meansWalls(layer.name)));
  file.passOver('the layers', others, doubtful);
  return mapOf([...new Set(chosen)], file);
};

function instancesOf({ layerInstances, externalRelPath }: Fields, file: MapFile): unknown {
  if (layerInstances || typeof externalRelPath !== 'string') return layerInstances;
  const unusable = (why: string) => new InputError(`the level is in ${quoted(externalRelPath)}, which ${why}`);
  const text = file.sibling(externalRelPath);
  if (text === undefined) throw unusable('is not there; put it beside the project');
  try {
    return list(parseJson(text).layerInstances, 'layerInstances');
  } catch {
    // The parser's message would quote from whatever file the project names.
    throw unusable('is no LDtk level, or is too large; save the project again');
  }
}

/** Where a layer lies in its level, in pixels, and how many cells it has. */
function placementOf({ instance }: LdtkLayer) {
  const [width, height] = ['__cWid', '__cHei'].map((side) => number(instance[side], side));
  checkGridSize(width, height);
  const [x, y] = ['__pxTotalOffsetX', '__pxTotalOffsetY'].map((offset) => number(instance[offset] ?? 0, offset));
  const size = number(instance.__gridSize ?? 1, '__gridSize');
  if (size < 1) throw wrong('__gridSize', '1 or more');
  return { x, y, width, height, size };
}
type Placement = ReturnType<typeof placementOf>;

/** Merges layers at the finest layer's cell size, cropped to it. A layer off that grid gives a map of segments. */
function mapOf(layers: LdtkLayer[], file: MapFile): WallMap {
  const places = layers.map(placementOf);
  const { width, height, size: unit } = places.reduce((finest, place) => (place.size < finest.size ? place : finest));
  if (places.reduce((sum, place) => sum + Math.max(width * height, place.width * place.height), 0) > LIMITS.tiles) {
    throw new InputError(`the layers have over ${LIMITS.tiles} cells in all; choose fewer`);
  }
  const solidsOf = (index: number) => solidsIn(layers[index], places[index], file);
  if (places.some(({ x, y, size }) => x % unit || y % unit || size % unit)) {
    const segments = checkedSegments(places.flatMap((place, index) => outlineOf(solidsOf(index), place, unit)));
    return { width, height, dialect: 'ldtk', gridded: true, segments, doors: [], lights: [] };
  }
  const cells = new Uint8Array(width * height);
  places.forEach((place, index) => {
    const solids = solidsOf(index);
    for (let y = 0; y < height; y++) {
      const row = Math.floor((y * unit - place.y) / place.size);
      for (let x = 0; x < width && row >= 0 && row < place.height; x++) {
        const column = Math.floor((x * unit - place.x) / place.size);
        if (column >= 0 && column < place.width) cells[y * width + x] |= solids[row * place.width + column];
      }
    }
  });
  return cellMap(cells, width, height, 'ldtk');
}

/** 1 for each wall of a layer, in its own cells. */
function solidsIn(layer: LdtkLayer, { width, height, size }: Placement, file: MapFile): Uint8Array {
  const solids = new Uint8Array(width * height);
  if (layer.instance.__type === 'IntGrid') {
    if (layer.values.length !== solids.length) {
      throw wrong(`the layer ${quoted(layer.name)}`, `${width}x${height} cells`);
    }
    const walls = new Set<unknown>(wallValues(layer, file));
    return solids.map((_, cell) => Number(walls.has(layer.values[cell])));
  }
  each(layer.tiles, 'tiles', ({ px }, path) => {
    const [x, y] = [0, 1].map((axis) => Math.floor(number(list(px, `${path}.px`)[axis], `${path}.px`) / size));
    if (x >= 0 && x < width) solids[y * width + x] = 1;
  });
  return solids;
}

function outlineOf(solids: Uint8Array, { x, y, width, height, size }: Placement, unit: number): number[] {
  // `outlineCells` treats the outside as solid, so invert the cells to get an outline that closes around the walls.
  const swapped = solids.map((solid) => 1 - solid);
  const outline = outlineCells(swapped, width, height);
  return Array.from(checkedSegments(outline), (end, at) => (end * size + (at % 2 ? y : x)) / unit);
}
