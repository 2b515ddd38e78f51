import { isOnWall } from '../../core/game/index.js';
import { GLOW_PER_RANGE } from '../../core/light/index.js';
import { lighten } from '../../core/raster/index.js';
import { ART_AMBIENT } from '../../core/render/index.js';
import {
  InputError,
  coverOf,
  exposureOf,
  knownBoundsOf,
  mapLights,
  startingSpot,
  type Image,
  type Light,
  type Point,
  type Visibility,
  type WallMap,
} from '../../index.js';
import { readInput } from '../../runtime/files.js';
import { StatusLine } from '../../runtime/status-line.js';
import { hasTorch, shownOf, walkTo, type Level } from '../../scenes/light/level.js';
import { readMap } from '../map-file.js';
import { applyDoorChanges } from './doors.js';
import { changeParty, style } from './party.js';
import { noFloor } from './spot.js';
import { Turn, type TurnPlan } from './turn.js';
import { speedOf, walkOf, type WalkPlan } from './walking.js';

/** How to build a level, in the library's units. */
export interface LevelPlan extends TurnPlan {
  walk?: WalkPlan;
  crop?: boolean;
  keepsMapLights?: boolean;
  /** The art's file, or false for no art. By default the map's own art is used. */
  art?: string | false;
  /** True if the user neither replaced nor disabled the map's art, even if the output format shows none. */
  hasOwnArt: boolean;
  ambient?: number;
  exposure?: boolean;
  cover?: { seed?: number };
}

export interface LoadedLevel extends Level {
  /** The files that it was read from. */
  inputs: string[];
  /** How many lights `--cover` placed, and where. */
  coverReport?: string;
  /** The ambient light that the user or the map's art gives. */
  ambient?: number;
  /** Whether the only light is the one at the starting spot, which neither the map nor the user gave. */
  hasDefaultLight?: boolean;
  /** Saves the game as it is now, and reports the turn. */
  endTurn?: () => Promise<void>;
}

/** Art with baked lighting is dimmed to this while a torch burns, or the torch could not brighten it. */
const TORCHLIT_AMBIENT = 0x808080;
/** The minimum ambient light for art in the game master's view. */
const OVERVIEW_AMBIENT = 0xb0b0b0;
const GLOW_PER_SIDE = 0.085;
const MAX_COVER_LIGHTS = 10_000;
const MAX_LISTED_LIGHTS = 100;

export async function loadLevel(plan: LevelPlan): Promise<LoadedLevel> {
  const { map, inputs } = await readMap(plan.source);
  if (plan.art) inputs.push(plan.art);
  const turn = await Turn.begin(plan, map, inputs);
  const { game } = turn;
  const { visibility } = game;
  const shutBy = applyDoorChanges(plan.doors, map, game);
  if (plan.exposure) {
    game.viewers = undefined;
    return { map, game, inputs, exposure: measureExposure(plan, map, visibility) };
  }

  const art = await loadArt(plan, map);
  const isBaked = art !== undefined && isPainted(plan, map);
  const walkers = changeParty(plan, game, map, () => firstSpot(plan, map, visibility, isBaked));
  const party = game.viewers!;
  if (!plan.fog) {
    game.viewers = undefined;
    for (const light of party) light.marker = undefined;
  }
  const scenery = otherLights(party, plan, map, visibility, isBaked);
  const added = plan.cover && coverLights([...party, ...scenery], plan, map, visibility);
  game.lights.push(...scenery, ...(added ?? []), ...turn.dropped);
  const bakedAmbient = hasTorch(game.lights) ? TORCHLIT_AMBIENT : 0xffffff;
  const ambient = plan.ambient ?? (isBaked ? bakedAmbient : art && map.ambient);
  game.ambient = ambient ?? (art ? ART_AMBIENT : 0);
  const walk = plan.walk && walkOf(plan.walk, walkers, game, shutBy);
  const level: LoadedLevel = {
    map,
    game,
    art,
    ambient,
    coverReport: added && describeCover(added, map),
    hasDefaultLight: party.length === 0 && !plan.cover && mapLights(map, visibility).length === 0,
    inputs: inputs.concat(plan.state?.file ?? []),
    walking: walk && { walk, speed: 0, isOver: plan.walk!.isStill },
  };
  if (plan.isOverview) {
    level.overview = game.illuminate().fog;
    game.viewers = undefined;
    if (art) game.ambient = plan.ambient ?? lighten(game.ambient, OVERVIEW_AMBIENT);
  } else level.endTurn = () => turn.end(scenery, walkers, walk?.routes ?? []);
  if (plan.crop) {
    const ahead = { ...level, game: game.fork() };
    walkTo(ahead);
    level.crop = knownBoundsOf(ahead.game.illuminate(), map.gridded ? 1 : undefined);
    walk?.goTo(0);
  }
  // Scale the walking speed and the glow to the area shown.
  const shown = shownOf(level);
  if (walk) level.walking!.speed = speedOf(plan.walk!, walk, shown);
  for (const light of game.lights) {
    light.glow = Math.min(
      GLOW_PER_RANGE * (light.range ?? Infinity),
      GLOW_PER_SIDE * Math.sqrt(shown.width * shown.height),
    );
  }
  return level;
}

/** The default member's position, if one is needed. Lamps on walls are skipped, since they would see both sides. */
function firstSpot(
  { fog, isInteractive }: LevelPlan,
  map: WallMap,
  visibility: Visibility,
  isBaked: boolean,
): Point | undefined {
  if (!fog) return isInteractive && isBaked ? (startingSpot(map, visibility) ?? noFloor(map)) : undefined;
  if (map.player) return map.player;
  if (!isInteractive) throw new InputError('fog needs someone who looks; add --at, --viewer or --path');
  const lamp = mapLights(map, visibility).find((light) => !isOnWall(light, visibility));
  return lamp ?? startingSpot(map, visibility) ?? noFloor(map);
}

function showingProgress<T>(name: string, work: (onProgress: (share: number) => void) => T): T {
  const status = new StatusLine();
  const result = work((share) => status.show(() => `${name} ${Math.floor(100 * share)}%`));
  status.erase();
  return result;
}

const measureExposure = ({ perLight }: LevelPlan, map: WallMap, visibility: Visibility): Level['exposure'] =>
  showingProgress('exposure', (onProgress) =>
    exposureOf(visibility, { range: perLight.range.at(0), from: map.lights, onProgress }),
  );

/** Whether the map's lights are painted into the art. */
const isPainted = ({ hasOwnArt }: LevelPlan, map: WallMap) => hasOwnArt && map.art?.isLit === true;

async function loadArt({ art: file }: LevelPlan, map: WallMap): Promise<Image | undefined> {
  if (file === false || (file ?? map.art) === undefined) return undefined;
  const { decodeArt } = await import('./art.js');
  return decodeArt(file === undefined ? Buffer.from(map.art!.base64, 'base64') : await readInput(file));
}

/** The map's lights. Options such as `--range` apply to them only if the user placed no lights. */
function otherLights(
  placed: Light[],
  plan: LevelPlan,
  map: WallMap,
  visibility: Visibility,
  isBaked: boolean,
): Light[] {
  const { fog, cover, allLights } = plan;
  const own = mapLights(map, visibility).map((light) => ({ ...light }));
  const painted = isPainted(plan, map) && !cover ? own.map((light) => ({ ...light, baked: true })) : [];
  if (placed.length === 0 && !cover) {
    if (isBaked && !plan.keepsMapLights && !allLights.torch) return painted;
    return style(own.length > 0 ? own : [{ ...(startingSpot(map, visibility) ?? noFloor(map)) }], plan);
  }
  const hasAt = plan.mentions.some(({ kind }) => kind === 'light');
  const { keepsMapLights = !isBaked && !cover && (fog || !hasAt) } = plan;
  const perLight = { color: [], range: [], direction: [], fov: [] };
  return keepsMapLights ? style(own, { ...plan, perLight }) : painted;
}

function coverLights(lights: Light[], plan: LevelPlan, map: WallMap, visibility: Visibility): Light[] {
  const [look] = style([{ x: 0, y: 0 }], plan);
  const places = showingProgress('cover', (onProgress) =>
    coverOf(visibility, { range: look.range, lights, from: map.lights, seed: plan.cover!.seed, onProgress }),
  );
  if (places.length <= MAX_COVER_LIGHTS) return places.map((place) => ({ ...look, ...place }));
  throw new InputError(`that takes ${places.length} lights, and ${MAX_COVER_LIGHTS} can be shown; raise --range`);
}

/** Lists the positions in the form that `--at` accepts. */
function describeCover(lights: Light[], map: WallMap): string {
  if (lights.length === 0) return 'cover: the floor is all lit already';
  const places = lights
    .slice(0, MAX_LISTED_LIGHTS)
    .map(({ x, y }) => [x, y].map((value) => (map.gridded ? Math.floor(value) : value.toFixed(2))).join());
  const rest = lights.length > places.length ? ' and more, which --format json lists' : '';
  return `cover: ${lights.length} ${lights.length === 1 ? 'light' : 'lights'}, at ${places.join(' ')}${rest}`;
}
