import { InputError } from '../../errors.js';
import { parseHex } from '../../raster/index.js';
import { checkMapSize, checkedSegments } from '../checks.js';
import { amount, each, fields, list, number, wrong, type Fields } from '../fields.js';
import type { Reader } from '../file.js';
import { WALL_KINDS, type Door, type MapLight, type WallKind } from '../map.js';

/** By a wall's `sight`. Before version 9 the numbers were 1 and 2. Higher ones, for windows, let sight pass. */
const KINDS: Partial<Record<number, WallKind>> = { 1: 'solid', 2: 'terrain', 10: 'terrain', 20: 'solid' };
const [LEFT, SECRET, OPEN, LOCKED] = [1, 2, 1, 2];
const noWalls = (): Record<WallKind, number[]> => ({ solid: [], 'one-way': [], terrain: [], window: [] });
const radians = (degrees: number) => (degrees * Math.PI) / 180;

export const readFoundry: Reader = ({ json: root, passedOver }) => {
  const hasWalls = Array.isArray(root?.walls) && root.walls.every((wall: Fields | null) => wall?.c !== undefined);
  if (!root || !hasWalls || root.grid === undefined) return undefined;
  const old = { size: root.grid, type: root.gridType, distance: root.gridDistance };
  const grid = typeof root.grid === 'number' ? old : fields(root.grid, 'grid');
  if (Number(grid.type) > 1) throw new InputError('this Foundry scene is hexagonal; give it a square grid, or none');
  const size = number(grid.size, 'grid.size');
  const [width, height] = [number(root.width, 'width') / size, number(root.height, 'height') / size];
  checkMapSize({ width, height });
  const padding = number(root.padding ?? 0.25, 'padding');
  const place = (x: unknown, y: unknown, path: string) => ({
    x: number(x, path) / size - Math.ceil(padding * width - 1e-9),
    y: number(y, path) / size - Math.ceil(padding * height - 1e-9),
  });

  const doors: Door[] = [];
  const [barriers, curtains] = [noWalls(), noWalls()];
  let [clear, glassDoors] = [0, 0];
  each(root.walls, 'walls', ({ c, sight, sense, light, move, dir, door, ds }, path) => {
    const ends = list(c, `${path}.c`);
    if (ends.length !== 4) throw wrong(`${path}.c`, 'four numbers');
    const [from, to] = [0, 2].map((at) => place(ends[at], ends[at + 1], `${path}.c`));
    const kind = KINDS[Number(sight ?? sense ?? light ?? 20)] ?? 'window';
    const stopsBodies = Number(move ?? 20) !== 0;
    const walls = stopsBodies ? barriers : curtains;
    if (kind === 'window' && (!stopsBodies || (door && ds === OPEN))) clear++;
    else if (door && kind !== 'window') {
      // A lock would keep a walk from a door that bodies pass anyway.
      const lock = ds === LOCKED && stopsBodies && { locked: true };
      doors.push({ from, to, closed: ds !== OPEN, ...lock, ...(door === SECRET && { secret: true }) });
    } else {
      // A closed `Door` always stops sight, so one that sight passes stays shut, as a window.
      if (door) glassDoors++;
      // A wall lets through those who stand on the side that `dir` names.
      if (dir === LEFT && kind === 'solid') walls['one-way'].push(to.x, to.y, from.x, from.y);
      else walls[dir && kind === 'solid' ? 'one-way' : kind].push(from.x, from.y, to.x, to.y);
    }
  });
  if (clear > 0) passedOver.push(`walls that stop neither sight nor bodies: ${clear}`);
  if (glassDoors > 0) passedOver.push(`doors that sight passes, kept as windows: ${glassDoors}`);

  const lights = each(root.lights, 'lights', (light, path): MapLight[] => {
    const { dim, bright, angle, color = light.tintColor } = fields(light.config ?? light, `${path}.config`);
    const reach = Math.max(amount(dim, `${path}.dim`) ?? 0, amount(bright, `${path}.bright`) ?? 0);
    const isCone = Number(angle) > 0 && Number(angle) < 360;
    const shining = {
      ...place(light.x, light.y, path),
      range: reach / (amount(grid.distance, 'grid.distance') || 5),
      color: typeof color === 'string' ? parseHex(color) : undefined,
      // With no rotation it points down.
      ...(isCone && {
        direction: radians(90 + number(light.rotation ?? 0, `${path}.rotation`)),
        fov: radians(Number(angle)),
      }),
      ...(light.walls === false && { shadows: false }),
    };
    return light.hidden === true ? [] : [shining];
  });
  const groups = [
    ...WALL_KINDS.filter((kind) => kind !== 'solid').map((kind) => ({ kind, segments: barriers[kind] })),
    ...WALL_KINDS.map((kind) => ({ kind, passable: true, segments: curtains[kind] })),
  ]
    .filter(({ segments }) => segments.length > 0)
    .map((group) => ({ ...group, segments: checkedSegments(group.segments) }));
  return {
    width,
    height,
    dialect: 'foundry',
    gridded: true,
    segments: checkedSegments(barriers.solid),
    ...(groups.length > 0 && { walls: groups }),
    doors,
    lights: lights.flat(),
  };
};
