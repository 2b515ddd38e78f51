import { InputError, quoted } from '../../errors.js';
import { each, fields, list, number, wrong, type Fields } from '../fields.js';
import { isNamed, listed, parseJson, type MapFile, type Reader } from '../file.js';
import { cellMap } from '../grid.js';
import { askedLayers, meansWalls, noteOtherLayers, openChoice } from '../layers.js';
import { checkGridSize } from '../map.js';
import { OptionError } from '../options.js';

const MEANS_OPEN = /floor|ladder|water|lava|spike|walk|path|grass|air|empty|one_?way|bridge/i;

export const readLdtk: Reader = (file) => {
  const root = file.json;
  if (!root || (root.layerInstances === undefined && (root.defs === undefined || root.levels === undefined))) {
    return undefined;
  }
  const worlds = [root, ...each(root.worlds, 'worlds', (world) => world)];
  const levels = root.layerInstances
    ? [root]
    : worlds.flatMap((world) => each(world.levels, 'levels', (level) => level));
  const { level } = file.chooseLevel(levels.map((level) => ({ level, name: String(level.identifier) })));
  const layers = each(layersOf(level, file), 'layerInstances', (layer) => ({
    layer,
    name: String(layer.__identifier),
  }));
  const grids = layers.filter(({ layer }) => layer.__type === 'IntGrid');
  const named = grids.length === 1 ? grids : grids.filter(({ name }) => meansWalls(name));
  const chosen = askedLayers(file, grids) ?? (named.length === 1 ? named : undefined);
  if (!chosen) throw openChoice(grids);
  noteOtherLayers(file, layers, chosen);

  const [width, height] = ['__cWid', '__cHei'].map((side) => number(chosen[0].layer[side], side));
  checkGridSize(width, height);
  const cells = new Uint8Array(width * height);
  const definitions = each(fields(root.defs ?? {}, 'defs').layers, 'defs.layers', (definition) => definition);
  for (const { layer, name } of chosen) {
    const values = list(layer.intGridCsv, 'intGridCsv') as number[];
    if (values.length !== cells.length || values.length === 0) {
      throw wrong(`the layer ${quoted(name)}`, `${width}x${height} cells`);
    }
    const walls = wallValues(
      file,
      name,
      new Set(values),
      definitions.find(({ uid }) => uid === layer.layerDefUid),
    );
    values.forEach((value, cell) => (cells[cell] ||= Number(walls.includes(value))));
  }
  return cellMap(cells, width, height, 'ldtk');
};

function layersOf({ layerInstances, externalRelPath }: Fields, file: MapFile): unknown {
  if (layerInstances || typeof externalRelPath !== 'string') return layerInstances;
  const text = file.sibling(externalRelPath);
  if (text === undefined) {
    throw new InputError(`the level is in ${quoted(externalRelPath)}, which is not there; put it beside the project`);
  }
  return parseJson(text).layerInstances;
}

/** A layer may hold ladders and water too, so its values count by their names. */
function wallValues(file: MapFile, layer: string, used: Set<number>, definition: Fields | undefined): number[] {
  const names = new Map(
    each(definition?.intGridValues, 'intGridValues', ({ value, identifier }) => [value, identifier] as const),
  );
  const values = [...used].filter((value) => value !== 0).sort((a, b) => a - b);
  const nameOf = (value: number) => (typeof names.get(value) === 'string' ? (names.get(value) as string) : '');
  const given = file.option('walls')?.split(/[,; ]+/);
  const isWall = (value: number) =>
    given?.some((name) => name === String(value) || isNamed(nameOf(value), name)) ??
    (!MEANS_OPEN.test(nameOf(value)) && (meansWalls(nameOf(value)) || open.length === values.length - 1));
  const open = values.filter((value) => MEANS_OPEN.test(nameOf(value)));
  const walls = values.filter(isWall);
  if ((walls.length > 0 || values.length === 0) && (given || walls.length + open.length === values.length)) {
    return walls;
  }
  const choices = listed(values.map((value) => `${value} ${nameOf(value)}`.trim()));
  throw new OptionError(
    (names) =>
      `cannot tell the walls among the values of ${quoted(layer)}, ${choices}; give their numbers to ${names.walls}`,
  );
}
