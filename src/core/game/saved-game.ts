import { InputError } from '../errors.js';
import { isWithin, type Point } from '../geometry/index.js';
import type { WallGroup, Walls } from '../maps/index.js';
import { Visibility, cellOf, checkVisibility } from '../visibility/index.js';
import { checkLights, type Light } from '../light/index.js';
import { loadExplored, type SavedExplored } from '../light/index.js';

const VERSION = 1;
/** JSON has no Infinity, and no map is this large. */
const FARTHEST = 1e15;
// prettier-ignore
const LIGHT_FIELDS = [
  'x', 'y', 'range', 'darkvision', 'direction', 'fov', 'color', 'intensity', 'softness', 'torch', 'shadows',
  'glow', 'marker', 'steady', 'baked',
] as const;

/** A game in progress. */
export interface Game {
  /** The map, with its doors and edits as they are now. */
  visibility: Visibility;
  explored: SavedExplored;
  /** The viewers, with the lights that they carry. */
  party: Light[];
  /** Lights that were left on the map. */
  lights?: Light[];
}

/** A game as JSON holds it. docs/library.md describes the format. */
export interface SavedGame extends Omit<Game, 'visibility'> {
  version: number;
  map: string;
  doors: { closed: boolean; locked: boolean }[];
  cells: (Point & { solid: boolean })[];
  walls: WallGroup[];
  nextWallId?: number;
}

const damaged = (part: string) =>
  new InputError(`the saved game is damaged in its ${part}; go back to a copy, or start a new one`);

/** `map` is the map as it was read, before any edit. */
export function saveGame(map: Walls, game: Game): SavedGame {
  checkVisibility('saveGame', game?.visibility);
  const { visibility, explored, party, lights = [] } = game;
  checkLights('party', party);
  checkLights('lights', lights);
  const stray = [...party, ...lights].find((light) => !isWithin(light, visibility));
  if (stray) {
    throw new InputError(`${stray.x},${stray.y} is off the map, so the game would not load; leave that one out`);
  }
  const original = new Visibility(map);
  const { walls = [], nextWallId } = visibility.toMap();
  return {
    version: VERSION,
    map: fingerprintOf(original),
    party: party.map(plainLight),
    lights: lights.map(plainLight),
    doors: visibility.doors.map(({ closed, locked = false }) => ({ closed, locked })),
    cells: editedCells(original, visibility),
    walls: walls.map((group) => ({ ...group, segments: Array.from(group.segments as Float64Array) })),
    nextWallId,
    explored,
  };
}

/** Throws an `InputError` if the game is damaged, or was played on another map. */
export function loadGame(map: Walls, saved: SavedGame): Required<Game> {
  if (!Number.isInteger(saved?.version) || typeof saved.map !== 'string') {
    throw new InputError('this is not a saved game; name another file');
  }
  if (saved.version !== VERSION) {
    throw new InputError(
      `the saved game has version ${saved.version}, and this fire2d reads ${VERSION}; use a newer one`,
    );
  }
  const original = new Visibility(map);
  if (saved.map !== fingerprintOf(original)) {
    throw new InputError(
      'the saved game is of another map, or its walls have changed; use that map, or start a new game',
    );
  }
  const reading = <T>(part: keyof SavedGame, read: () => T): T => {
    try {
      if (part === 'explored' || Array.isArray(saved[part])) return read();
    } catch (error) {
      if (!(error instanceof InputError || error instanceof TypeError)) throw error;
    }
    throw damaged(part);
  };
  const { walls, nextWallId, doors, cells, explored } = saved;
  const visibility = reading('walls', () => new Visibility({ ...original.toMap(), walls, nextWallId }));
  reading('doors', () => {
    if (doors.length !== visibility.doors.length) throw damaged('doors');
    doors.forEach(({ closed, locked }, index) => visibility.setDoor(index, closed, { locked }));
  });
  reading('cells', () => cells.forEach(({ x, y, solid }) => visibility.setCell(x, y, solid)));
  reading('explored', () => loadExplored(explored, visibility));
  const [party, lights] = (['party', 'lights'] as const).map((part) =>
    reading(part, () => {
      const list = saved[part]!;
      checkLights(part, list);
      if (list.some((light) => !isWithin(light, map))) throw damaged(part);
      return list.map(plainLight);
    }),
  );
  return { visibility, explored, party, lights };
}

function plainLight(light: Light): Light {
  const fields = LIGHT_FIELDS.filter((field) => light[field] !== undefined);
  const entries = fields.map((field) => [field, light[field] === Infinity ? FARTHEST : light[field]]);
  return Object.fromEntries(entries) as Light;
}

/** A door's cell is always listed, since working the door changes it. */
function editedCells(original: Visibility, edited: Visibility): SavedGame['cells'] {
  const [before, now] = [original.cells, edited.cells];
  const cells = new Map<string, SavedGame['cells'][0]>();
  const note = (x: number, y: number) => cells.set(`${x},${y}`, { x, y, solid: now.has(x, y) });
  now.grid?.forEach((solid, at) => {
    if (Boolean(solid) !== Boolean(before.grid?.[at])) note(at % now.columns, Math.floor(at / now.columns));
  });
  if (!edited.isGrid) for (const { x, y } of [...before.list(), ...now.list()]) note(x, y);
  for (const door of edited.doors) if (door.fillsCell && now.contains(...cellOf(door))) note(...cellOf(door));
  return [...cells.values()];
}

/** FNV-1a of where the walls and doors are. New art or lights leave a map the same. */
function fingerprintOf(visibility: Visibility): string {
  const { width, height, segments, doors = [], walls = [] } = visibility.toMap();
  const [cells, solidCells] = [visibility.cells.grid ?? [], visibility.cells.scattered.values()];
  let hash = 0x811c9dc5;
  const add = (bytes: ArrayLike<number>) => {
    for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  };
  const points = [...solidCells, ...doors.flatMap(({ from, to }) => [from, to])].flatMap(({ x, y }) => [x, y]);
  add(cells);
  for (const numbers of [segments, points, ...walls.map((group) => group.segments)]) {
    add(new Uint8Array(Float64Array.from(numbers as ArrayLike<number>, (value) => value + 0).buffer));
  }
  return `${width}x${height}-${(hash >>> 0).toString(16)}`;
}
