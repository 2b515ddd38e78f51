import { parseHex } from '../../raster/index.js';
import { checkedType, checkedWalls, revived } from '../checks.js';
import { amount, each, flag, list, number, point, wrong, type Fields } from '../fields.js';
import type { Reader } from '../file.js';
import { cellMap } from '../grid.js';
import { DIALECTS, type Door, type MapLight, type Walls } from '../map.js';

/** Reads fire2d's own JSON, which is also what `JSON.stringify` makes of a map. */
export const readPlainJson: Reader = ({ json: root }) => {
  if (!root || (root.segments ?? root.cells ?? root.walls ?? root.doors ?? root.solidCells) === undefined) {
    return undefined;
  }
  const [width, height] = [number(root.width, 'width'), number(root.height, 'height')];
  const cells = root.cells === undefined || root.cells === null ? undefined : cellsIn(root.cells);
  const doors = each(root.doors, 'doors', doorIn);
  const given = { ...root, width, height, cells, doors, walls: root.walls ?? [] } as Walls;
  const { segments, walls, nextWallId, solidCells } = checkedWalls(given);
  const dialect = DIALECTS.find((name) => name === root.dialect) ?? 'segments';
  const hasIds = walls.some(({ id }, index) => id !== index);
  return {
    width,
    height,
    dialect,
    gridded: cells !== undefined || flag(root.gridded, 'gridded', false),
    ...(cells && segments.length === 0 ? cellMap(cells, width, height, dialect) : { segments, cells }),
    ...(solidCells.length > 0 && { solidCells }),
    ...(walls.length > 0 && {
      walls: hasIds ? walls : walls.map((group) => ({ ...checkedType(group), segments: group.segments })),
    }),
    ...(root.nextWallId !== undefined && { nextWallId }),
    doors,
    lights: each(root.lights, 'lights', lightIn),
    ...(root.player !== undefined && { player: point(root.player, 'player') }),
    ...pick(root, { ambient: 'number', art: 'object', fires: 'object', passedOver: 'object' }),
  };
};

/** The fields of these types, which only a map that fire2d has read would have. */
const pick = (root: Fields, types: Record<string, string>): object =>
  Object.fromEntries(Object.entries(root).filter(([name, value]) => value !== null && typeof value === types[name]));

function cellsIn(value: unknown): Uint8Array {
  const items = ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : list(revived(value), 'cells');
  const rows = items.some(Array.isArray) ? items.map((row) => list(row, 'each row of cells')) : [items];
  const cells = new Uint8Array(rows.reduce((sum, row) => sum + row.length, 0));
  let at = 0;
  for (const row of rows) {
    for (const cell of row) {
      if (typeof cell !== 'number' && typeof cell !== 'boolean') throw wrong('cells', 'numbers, with 0 for floor');
      cells[at++] = cell ? 1 : 0;
    }
  }
  return cells;
}

const doorIn = ({ from, to, closed, locked, secret, fillsCell }: Fields, path: string): Door => ({
  from: point(from, `${path}.from`),
  to: point(to, `${path}.to`),
  closed: flag(closed, `${path}.closed`, true),
  ...(flag(locked, `${path}.locked`, false) && { locked: true }),
  ...(flag(secret, `${path}.secret`, false) && { secret: true }),
  ...(flag(fillsCell, `${path}.fillsCell`, false) && { fillsCell: true }),
});

function lightIn(light: Fields, path: string): MapLight {
  const { color = null } = light;
  const hex =
    typeof color === 'string' ? parseHex(color) : color === ((color as number) & 0xffffff) ? color : undefined;
  if (color !== null && hex === undefined) throw wrong(`${path}.color`, 'a number or hex, such as "#ff8800"');
  return {
    ...point(light, path),
    color: hex,
    range: amount(light.range, `${path}.range`),
    intensity: amount(light.intensity, `${path}.intensity`),
    ...(light.fov !== undefined && {
      direction: number(light.direction ?? 0, `${path}.direction`),
      fov: number(light.fov, `${path}.fov`),
    }),
    ...(!flag(light.shadows, `${path}.shadows`, true) && { shadows: false }),
  };
}
