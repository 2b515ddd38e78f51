import { InputError } from '../../errors.js';
import { checkMapSize, checkedSegments } from '../checks.js';
import { amount, each, fields, list, number, wrong } from '../fields.js';
import type { Reader } from '../file.js';
import { ringAround, sourcesOf, type Place } from '../foundry/lights.js';
import { sceneIn } from '../foundry/scenes.js';
import { WALL_KINDS, type Door, type WallKind } from '../map.js';

/** The kind of wall for each value of `sight`. Before version 9 the values were 1 and 2. */
const KINDS: Partial<Record<number, WallKind>> = { 0: 'window', 2: 'terrain', 10: 'terrain' };
/** From this `sight` up, Foundry lets only near or distant viewers see through. Such a wall is read as solid. */
const THRESHOLD = 30;
const [LEFT, SECRET, OPEN, LOCKED] = [1, 2, 1, 2];
const noWalls = (): Record<WallKind, number[]> => ({ solid: [], 'one-way': [], terrain: [], window: [] });

export const readFoundry: Reader = (file) => {
  const [root, { passedOver }] = [sceneIn(file), file];
  if (!root) return undefined;
  const old = { size: root.grid, type: root.gridType, distance: root.gridDistance };
  const grid = typeof root.grid === 'number' ? old : fields(root.grid, 'grid');
  if (Number(grid.type) > 1) throw new InputError('this Foundry scene is hexagonal; give it a square grid, or none');
  const size = number(grid.size, 'grid.size');
  const [width, height] = [number(root.width, 'width') / size, number(root.height, 'height') / size];
  checkMapSize({ width, height });
  const padding = number(root.padding ?? 0.25, 'padding');
  const { offsetX = root.shiftX, offsetY = root.shiftY } = fields(root.background ?? {}, 'background');
  // Foundry multiplies by the reciprocal, which can round up to a square more than a division does.
  const start = (side: unknown, offset: unknown) =>
    Math.ceil(padding * Number(side) * (1 / size)) * size - number(offset ?? 0, "the background's offset");
  const [left, top] = [start(root.width, offsetX), start(root.height, offsetY)];
  const place: Place = (x, y, path) => ({ x: (number(x, path) - left) / size, y: (number(y, path) - top) / size });

  const doors: Door[] = [];
  const [barriers, curtains] = [noWalls(), noWalls()];
  let [clear, glassDoors, thresholds] = [0, 0, 0];
  each(root.walls, 'walls', ({ c, sight, sense, light, move, dir, door, ds }, path) => {
    const ends = list(c, `${path}.c`);
    if (ends.length !== 4) throw wrong(`${path}.c`, 'four numbers');
    const [from, to] = [0, 2].map((at) => place(ends[at], ends[at + 1], `${path}.c`));
    const stops = Number(sight ?? sense ?? light ?? 20);
    const kind = KINDS[stops] ?? 'solid';
    if (stops >= THRESHOLD) thresholds++;
    const stopsBodies = Number(move ?? 20) !== 0;
    const walls = stopsBodies ? barriers : curtains;
    if (kind === 'window' && (!stopsBodies || (door && ds === OPEN))) clear++;
    else if (door && kind !== 'window') {
      // Drop the lock if the door does not stop movement, since it would keep paths from going through.
      const lock = ds === LOCKED && stopsBodies && { locked: true };
      doors.push({ from, to, closed: ds !== OPEN, ...lock, ...(door === SECRET && { secret: true }) });
    } else {
      // A closed `Door` always stops sight, so a closed see-through door becomes a window. An open one is dropped.
      if (door) glassDoors++;
      // Viewers on the side that `dir` names can see through. Movement is blocked from both sides.
      if (dir === LEFT && kind === 'solid') walls['one-way'].push(to.x, to.y, from.x, from.y);
      else walls[dir && kind === 'solid' ? 'one-way' : kind].push(from.x, from.y, to.x, to.y);
    }
  });
  const { lights, darkness } = sourcesOf(root.lights, place, amount(grid.distance, 'grid.distance') || 5);
  for (const source of darkness) curtains.solid.push(...ringAround(source));

  const note = (count: number, what: string) => count > 0 && passedOver.push(`${what}: ${count}`);
  if (note(clear, 'walls that stop neither sight nor bodies')) file.possibleWalls.push(passedOver.at(-1)!);
  note(thresholds, 'walls that sight passes only from near or far, kept as solid');
  note(glassDoors, 'doors that sight passes, kept as windows');
  note(darkness.length, 'sources of darkness, kept as walls round them that stop sight');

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
    lights,
  };
};
