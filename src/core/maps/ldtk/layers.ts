import { quoted } from '../../errors.js';
import { each, list, number, wrong, type Fields } from '../fields.js';
import { isNamed, listed, type MapFile } from '../file.js';
import { canCombine, meansCollision, meansOpen, meansWalls } from '../layers.js';
import { LIMITS, checkGridSize } from '../map.js';
import { OptionError } from '../options.js';

export interface LdtkLayer {
  name: string;
  instance: Fields;
  /** For an IntGrid layer, the value of each cell. 0 is empty. */
  values: unknown[];
  /** Both manually placed tiles and auto-layer tiles. */
  tiles: unknown[];
  /** The name of each IntGrid value. An unnamed value takes its group's name. */
  valueNames: Map<unknown, string>;
}

const OPEN =
  /floor|ladder|water|lava|acid|spike|hazard|(?<!un|no[nt]?_?)walk|path|air|sky|empty|one[ _]?way|bridge|spawn|checkpoint/i;
/** Ambiguous materials: floor in a top-down map, but solid in a side view. */
const SOIL = /grass|dirt|sand|soil|earth|mud|snow|(?<!back|fore)ground/i;
const MASONRY = /stone|rock|brick|metal|steel|concrete|cliff/i;

export const nameIn = (identifier: unknown): string => (typeof identifier === 'string' ? identifier : '');

export function layersIn(instances: unknown, definitions: Fields): LdtkLayer[] {
  const byUid = new Map(each(definitions.layers, 'defs.layers', (layer) => [layer.uid, valueNamesIn(layer)] as const));
  let budget = LIMITS.cells;
  const claim = (cells: number) => {
    if ((budget -= cells) < 0) throw wrong('the intGrid layers', `at most ${LIMITS.cells} cells together`);
  };
  return each(instances, 'layerInstances', (instance) => ({
    name: nameIn(instance.__identifier),
    instance,
    values: instance.__type === 'IntGrid' ? valuesOf(instance, claim) : [],
    tiles: ['gridTiles', 'autoLayerTiles'].flatMap((key) => list(instance[key] ?? [], key)),
    valueNames: byUid.get(instance.layerDefUid) ?? new Map<unknown, string>(),
  }));
}

/** Before LDtk 0.8 a layer listed only its painted cells, and counted values from 0. */
function valuesOf({ intGridCsv, intGrid, __cWid, __cHei }: Fields, claim: (cells: number) => void): unknown[] {
  if (intGridCsv !== undefined || intGrid === undefined) return list(intGridCsv, 'intGridCsv');
  const [width, height] = [number(__cWid, '__cWid'), number(__cHei, '__cHei')];
  checkGridSize(width, height);
  claim(width * height);
  const values = new Array<number>(width * height).fill(0);
  each(intGrid, 'intGrid', ({ coordId, v }, path) => {
    const cell = number(coordId, `${path}.coordId`);
    if (values[cell] === undefined) throw wrong(`${path}.coordId`, 'a cell of its layer');
    values[cell] = number(v, `${path}.v`) + 1;
  });
  return values;
}

function valueNamesIn({ intGridValues, intGridValuesGroups }: Fields): Map<unknown, string> {
  const groups = new Map(
    each(intGridValuesGroups, 'intGridValuesGroups', ({ uid, identifier }) => [uid, identifier] as const),
  );
  const values = each(intGridValues, 'intGridValues', (value) => value);
  return new Map(
    values.map(({ value, identifier, groupUid }, at) => [value ?? at + 1, nameIn(identifier ?? groups.get(groupUid))]),
  );
}

const isGrid = ({ instance }: LdtkLayer) => instance.__type === 'IntGrid';
export const isFilled = (layer: LdtkLayer): boolean => layer.values.some(Boolean) || layer.tiles.length > 0;
const hasWallValue = ({ values, valueNames }: LdtkLayer) =>
  [...new Set(values)].some((value) => meansWalls(valueNames.get(value) ?? ''));
/** A layer named for ground may block, since ground is solid in a side view. */
const mayBlock = ({ name }: LdtkLayer) => !OPEN.test(name) && !meansOpen(name.replace(SOIL, ''));

/** Auto-layers never hold walls, since they only draw an IntGrid layer. */
export const mayHoldWalls = (layer: LdtkLayer): boolean =>
  isGrid(layer)
    ? isFilled(layer) && (meansWalls(layer.name) || hasWallValue(layer) || mayBlock(layer))
    : (layer.instance.__type === 'Tiles' && isFilled(layer) && !meansOpen(layer.name)) ||
      each(layer.instance.entityInstances, 'entities', ({ __identifier }) => nameIn(__identifier)).some(meansWalls);

/** Picks the wall layers by the first rule in `candidates` that matches. Empty if the matches may be alternatives. */
export function wallLayers(layers: LdtkLayer[]): LdtkLayer[] {
  const [grids, filled] = [layers.filter(isGrid), layers.filter(isFilled)];
  const painted = filled.filter(isGrid);
  const isSparse = ({ tiles, instance: { __cWid, __cHei } }: LdtkLayer) =>
    2 * tiles.length <= Number(__cWid) * Number(__cHei);
  const candidates = [
    painted.filter(({ name }) => meansCollision(name)),
    painted.filter(({ name }) => meansWalls(name)),
    painted.filter(mayBlock).filter(hasWallValue),
    grids.filter(({ name }) => meansWalls(name)),
    painted.filter(mayBlock),
    filled.filter(({ name }) => meansWalls(name)),
    filled.filter((layer) => filled.length === 1 && mayHoldWalls(layer) && isSparse(layer)),
    layers.filter((layer) => meansWalls(layer.name) || (isGrid(layer) && mayBlock(layer))).slice(0, 1),
  ].find((found) => found.length > 0);
  return candidates && canCombine(candidates) ? candidates : [];
}

/** The IntGrid values that are walls. They are chosen by name, since a layer may hold ladders and water too. */
export function wallValues({ name: layer, values, valueNames }: LdtkLayer, file: MapFile): unknown[] {
  const used = new Set<number>();
  for (const value of values) {
    if (used.add(number(value, 'each of intGridCsv')).size > LIMITS.intGridValues) {
      throw wrong(`the layer ${quoted(layer)}`, `of at most ${LIMITS.intGridValues} different values`);
    }
  }
  const painted = [...used].filter((value) => value !== 0).sort((a, b) => a - b);
  const nameOf = (value: unknown) => valueNames.get(value) ?? '';
  const given = file.option('walls')?.split(/[,; ]+/);
  const walls = given
    ? [...used].filter((value) =>
        given.some((name) => name === String(value) || (name && isNamed(nameOf(value), name))),
      )
    : wallsByName(layer, painted, nameOf);
  // A level may lack walls that the layer has a value for.
  const mayHaveNone = painted.length === 0 || (!given && [...valueNames.values()].some(meansWalls));
  const labelled = painted.map((value) => ({ value, name: `${value} ${nameOf(value)}`.trim() }));
  const doubtful = labelled.filter(
    ({ value, name }) => !walls?.includes(value) && !OPEN.test(name) && !meansOpen(name),
  );
  if (!given) file.passOver('the values', doubtful);
  if (walls && (walls.length > 0 || mayHaveNone)) return walls;
  const choices = listed(labelled.map(({ name }) => name));
  throw new OptionError(
    (names) =>
      `cannot tell the walls among the values of ${quoted(layer)}, ${choices}; give their numbers to ${names.walls}`,
  );
}

/** Undefined if the names are ambiguous. In a layer named for walls, dirt and stone are walls. */
function wallsByName(layer: string, values: number[], nameOf: (value: number) => string): number[] | undefined {
  const rest = values.filter((value) => !OPEN.test(nameOf(value)));
  const named = rest.filter((value) => meansWalls(nameOf(value)));
  const others = rest.filter((value) => !named.includes(value)).map(nameOf);
  if (named.length > 0 && others.every((name) => (meansWalls(layer) ? /grass/i : SOIL).test(name))) return named;
  if (meansWalls(layer) && others.every((name) => SOIL.test(name) || MASONRY.test(name))) return rest;
  return rest.length === 0 || (rest.length === 1 && !/grass/i.test(others[0])) ? rest : undefined;
}
