import { InputError } from '../errors.js';
import { isWithin, midpoint, type Point } from '../geometry/index.js';
import { checkLights, loadExplored, type Light, type SavedExplored } from '../light/index.js';
import type { Door, WallGroup, Walls } from '../maps/index.js';
import { paceOn } from '../paths/index.js';
import { Visibility, checkVisibility } from '../visibility/index.js';
import { nearestAmong } from './doors.js';
import { isName, type Member } from './party.js';
import { agreesWith, fingerprintOf } from './same-map.js';

const VERSION = 2;
const MAX_UNDOS = 20;
/** In paces: how far a door may have moved in an edit of the map, and still be the same door. */
const MAX_DOOR_DRIFT = 0.25;
/** Saved in place of Infinity, which JSON lacks. No map is this large. */
const SAVED_INFINITY = 1e15;
// prettier-ignore
const FIELDS = [
  'name', 'x', 'y', 'range', 'darkvision', 'direction', 'fov', 'color', 'intensity', 'softness', 'torch', 'shadows',
  'glow', 'marker', 'steady', 'baked',
] as const;

/** What is saved of a game. */
export interface Game {
  /** The map, with its doors and edits as they are now. */
  visibility: Visibility;
  explored: SavedExplored;
  /** The viewers, with the lights that they carry. */
  party: Member[];
  /** Lights that were left on the map. */
  lights?: Light[];
}

/** A game as JSON holds it. docs/library.md describes the format. */
export interface SavedGame extends Omit<Game, 'visibility'> {
  version: number;
  map: string;
  /** Version 1 had only `closed` and `locked`. */
  doors: (Partial<Point> & Pick<Door, 'closed' | 'locked' | 'secret'>)[];
  cells: (Point & { solid: boolean })[];
  /** Only if the game has changed the map's groups of walls. */
  walls?: WallGroup[];
  nextWallId?: number;
  /** The game before each of its latest turns, the latest last. */
  earlier?: SavedGame[];
}

const damaged = (part: string) =>
  new InputError(`the saved game is damaged in its ${part}; go back to a copy, or start a new one`);

/** `map` is the map as it was read, before any edit. With the save from `before` this turn, `undoTurn` can go back to it. */
export function saveGame(map: Walls, game: Game, before?: SavedGame): SavedGame {
  checkVisibility('saveGame', game?.visibility);
  const { visibility, explored, party, lights = [] } = game;
  checkLights('party', party);
  checkLights('lights', lights);
  const offMap = [...party, ...lights].find((light) => !isWithin(light, visibility));
  if (offMap) {
    throw new InputError(`${offMap.x},${offMap.y} is off the map, so the game would not load; leave that one out`);
  }
  const original = new Visibility(map);
  const [walls, originalWalls] = [visibility, original].map(groupsOf);
  const saved = {
    version: VERSION,
    map: fingerprintOf(original),
    party: party.map(plainLight),
    lights: lights.map(plainLight),
    doors: visibility.doors.map(({ from, to, closed, locked = false, secret = false }) => ({
      ...midpoint(from, to),
      closed,
      locked,
      secret,
    })),
    cells: editedCells(original, visibility),
    ...(JSON.stringify(walls) !== JSON.stringify(originalWalls) && walls),
    explored,
  };
  if (!before) return saved;
  const { earlier = [], ...last } = checkedVersion(before);
  return { ...saved, earlier: (stateOf(last) === stateOf(saved) ? earlier : [...earlier, last]).slice(-MAX_UNDOS) };
}

/** The game as it was before the last turn that changed something. */
export function undoTurn(saved: SavedGame): SavedGame {
  const { earlier = [] } = checkedVersion(saved);
  if (earlier.length === 0) throw new InputError('there is no turn left to take back; to start again, delete the game');
  return { ...checkedVersion(earlier.at(-1)!), earlier: earlier.slice(0, -1) };
}

/**
 * Throws an `InputError` if the game is damaged, or was played on another map. `hasMapChanged` is set if the map has been
 * edited a little since.
 */
export function loadGame(map: Walls, saved: SavedGame): Required<Game> & { hasMapChanged?: true } {
  const { version, doors, cells } = checkedVersion(saved);
  const original = new Visibility(map);
  const isSameMap = saved.map === fingerprintOf(original);
  const anotherMap = new InputError(
    'the saved game is of another map; give the map that it was played on, as in its first turn, or start a new game',
  );
  const readPart = <T>(part: keyof SavedGame, read: () => T): T => {
    try {
      if (part === 'explored' || Array.isArray(saved[part] ?? (part === 'walls' && []))) return read();
    } catch (error) {
      if (!(error instanceof InputError || error instanceof TypeError)) throw error;
    }
    throw isSameMap ? damaged(part) : anotherMap;
  };
  // Version 1 listed the map's own groups too, which an edit of the map may have changed.
  const { walls, nextWallId } = version === 1 && !isSameMap ? ({} as SavedGame) : saved;
  const visibility = readPart('walls', () =>
    walls ? new Visibility({ ...original.toMap(), walls, nextWallId }) : original,
  );
  const explored = isSameMap ? saved.explored : { ...saved.explored, width: map.width, height: map.height };
  const area = readPart('explored', () => loadExplored(explored, visibility));
  readPart('doors', () => {
    if (isSameMap && doors.length !== visibility.doors.length) throw damaged('doors');
    const placed = version === 1 ? migratedDoors(doors, visibility, area.lines.openDoors) : doors;
    placed.forEach(({ x, y, closed, locked, secret }, index) => {
      const nearest = isSameMap ? { door: index, distance: 0 } : nearestAmong(visibility.doors, { x: x!, y: y! });
      if (nearest && nearest.distance <= MAX_DOOR_DRIFT * paceOn(visibility)) {
        visibility.setDoor(nearest.door, closed, { locked, secret });
      }
    });
  });
  readPart('cells', () => cells.forEach(({ x, y, solid }) => visibility.setCell(x, y, solid)));
  const hasEvidence = area.lines.walls.length > 0 || saved.map.startsWith(`${map.width}x${map.height}-`);
  if (!isSameMap && !(hasEvidence && agreesWith(visibility, area))) throw anotherMap;
  const [party, lights] = (['party', 'lights'] as const).map((part) =>
    readPart(part, () => {
      const list: Member[] = saved[part]!;
      checkLights(part, list);
      if (list.some((light) => !isWithin(light, map))) throw damaged(part);
      return list.map(plainLight);
    }),
  );
  return { visibility, explored, party, lights, ...(!isSameMap && { hasMapChanged: true }) };
}

function checkedVersion(saved: SavedGame): SavedGame {
  if (!Number.isInteger(saved?.version) || saved.version < 1 || typeof saved.map !== 'string') {
    throw new InputError('this is not a saved game; name another file');
  }
  if (saved.version > VERSION) {
    throw new InputError(
      `the saved game has version ${saved.version}, and this fire2d reads ${VERSION}; use a newer one`,
    );
  }
  if (!Array.isArray(saved.earlier ?? [])) throw damaged('earlier turns');
  return saved;
}

/**
 * Version 1 identified doors only by index. If the number of doors has changed, only the doors that were seen open are
 * restored. A secret door that is open counts as found.
 */
function migratedDoors(saved: SavedGame['doors'], { doors }: Visibility, seenOpen: number[]): SavedGame['doors'] {
  if (saved.length === doors.length) {
    return saved.map(({ closed, locked }, index) => {
      const { from, to, secret } = doors[index];
      return { ...midpoint(from, to), closed, locked, secret: Boolean(secret && closed) };
    });
  }
  return Array.from({ length: seenOpen.length / 4 }, (_, index) => {
    const [ax, ay, bx, by] = seenOpen.slice(4 * index);
    return { x: (ax + bx) / 2, y: (ay + by) / 2, closed: false, locked: false, secret: false };
  });
}

/** A key for telling whether a turn changed anything. It omits the seen walls, whose order changes with every look. */
const stateOf = ({ party, lights, doors, cells, walls, explored }: SavedGame): string =>
  JSON.stringify([party, lights, doors, cells, walls, explored.regions]);

function plainLight(light: Member): Member {
  // A program may use `name` on its lights for anything, so only a valid member name is saved.
  const fields = FIELDS.filter((field) => light[field] !== undefined && (field !== 'name' || isName(light.name)));
  return Object.fromEntries(
    fields.map((field) => [field, light[field] === Infinity ? SAVED_INFINITY : light[field]]),
  ) as unknown as Member;
}

function groupsOf(visibility: Visibility): Pick<SavedGame, 'walls' | 'nextWallId'> {
  const { walls = [], nextWallId } = visibility.toMap();
  return {
    walls: walls.map((group) => ({ ...group, segments: Array.from(group.segments as Float64Array) })),
    nextWallId,
  };
}

/** The cells that differ from the original map. Sets the original's doors to match first, to leave them out. */
function editedCells(original: Visibility, edited: Visibility): SavedGame['cells'] {
  edited.doors.forEach(({ closed, secret = false }, index) => original.setDoor(index, closed, { secret }));
  const [before, now] = [original.cells, edited.cells];
  const cells: SavedGame['cells'] = [];
  const compare = (x: number, y: number) => {
    if (before.has(x, y) !== now.has(x, y)) cells.push({ x, y, solid: now.has(x, y) });
  };
  if (edited.isGrid) now.grid!.forEach((_, at) => compare(at % now.columns, Math.floor(at / now.columns)));
  else for (const { x, y } of [...before.list(), ...now.list()]) compare(x, y);
  return cells;
}
