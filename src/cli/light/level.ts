import { GLOW_PER_RANGE } from '../../core/light/index.js';
import {
  InputError,
  Visibility,
  coverOf,
  exposureOf,
  knownBoundsOf,
  mapLights,
  startingSpot,
  type Image,
  type Light,
  type SavedExplored,
  type WallMap,
} from '../../index.js';
import { readInput } from '../../runtime/files.js';
import { StatusLine } from '../../runtime/status-line.js';
import { carriesLight, playOut, shownOf, type Level } from '../../scenes/light/level.js';
import { readMap } from '../map-file.js';
import type { MapOptions } from '../map-options.js';
import { blamingFile } from '../messages.js';
import { workDoors, type DoorChange } from './doors.js';
import { placeParty, style, type PartyPlan } from './party.js';
import { noFloor } from './spot.js';
import { StateFile } from './state.js';
import { speedOf, walkOf, type WalkPlan } from './walking.js';

/** How to build a level, in the library's units. */
export interface LevelPlan extends PartyPlan {
  source: MapOptions;
  doors: DoorChange[];
  walk?: WalkPlan;
  state?: { file: string; output: string | undefined };
  crop?: boolean;
  keepsMapLights?: boolean;
  /** A file, or false for none. By default it is the map's own. */
  art?: string | false;
  /** Whether the map's own art is meant, even if the format shows none. */
  hasOwnArt: boolean;
  ambient?: number;
  exposure?: boolean;
  cover?: { seed?: number };
}

export interface LoadedLevel extends Level {
  /** The files that it was read from. */
  inputs: string[];
  /** Writes the game, as the level is now, to its state file. */
  save?: (explored: SavedExplored) => Promise<void>;
}

/** Baked art is dimmed to this under a torch, which could not brighten it otherwise. */
const TORCHLIT_AMBIENT = 0x808080;
const GLOW_PER_SIDE = 0.085;
const MOST_COVER_LIGHTS = 10_000;

export async function loadLevel(plan: LevelPlan): Promise<LoadedLevel> {
  const { map, inputs } = await readMap(plan.source);
  if (plan.art) inputs.push(plan.art);
  const state = plan.state && new StateFile(plan.state.file, inputs.concat(plan.state.output ?? []));
  const fresh = blamingFile(plan.source.map, () => new Visibility(map));
  const game = await state?.read(map);
  const visibility = game?.visibility ?? fresh;
  const shutBy = workDoors(plan.doors, map, visibility);
  if (plan.exposure) return { map, visibility, inputs, lights: [], exposure: measureExposure(plan, map, visibility) };

  const art = await loadArt(plan, map);
  const isBaked = art !== undefined && isPainted(plan, map);
  const party = placeParty(plan, game?.party ?? [], map, visibility);
  if (party.length === 0 && plan.hasHand && isBaked) {
    party.push({ light: style([{ ...(startingSpot(map, visibility) ?? noFloor(map)) }], plan)[0] });
  }
  const placed = party.map(({ light }) => light);
  const others = otherLights(placed, plan, map, visibility, isBaked);
  const lights = [...placed.filter(carriesLight), ...others, ...(game?.lights ?? [])];
  const bakedAmbient = lights.some(({ torch }) => torch) ? TORCHLIT_AMBIENT : 0xffffff;
  const walk = plan.walk && walkOf(plan.walk, party, visibility, shutBy);
  const level: LoadedLevel = {
    map,
    visibility,
    art,
    ambient: plan.ambient ?? (isBaked ? bakedAmbient : art && map.ambient),
    inputs: inputs.concat(plan.state?.file ?? []),
    lights,
    viewers: plan.fog ? placed : undefined,
    explored: game?.explored,
    walking: walk && { walk, speed: 0, isOver: plan.walk!.isStill },
  };
  if (plan.crop) {
    level.crop = knownBoundsOf(playOut(level).illuminate(), map.gridded ? 1 : undefined);
    walk?.goTo(0);
  }
  // The pace and the light suit the size of what is shown.
  const shown = shownOf(level);
  if (walk) level.walking!.speed = speedOf(plan.walk!, walk, shown);
  for (const light of lights) {
    light.glow = Math.min(
      GLOW_PER_RANGE * (light.range ?? Infinity),
      GLOW_PER_SIDE * Math.sqrt(shown.width * shown.height),
    );
  }
  const wasDropped = (light: Light) => !placed.includes(light) && !others.includes(light);
  level.save =
    state &&
    ((explored) => state.write(map, { visibility, explored, party: placed, lights: lights.filter(wasDropped) }));
  return level;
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

/** The map's lights and those of `--cover`. The plan's values are for the map's only if the user placed none. */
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
  const hasAt = plan.members.some(({ kind }) => kind === 'light');
  const { keepsMapLights = !isBaked && !cover && (fog || !hasAt) } = plan;
  const perLight = { color: [], range: [], direction: [], fov: [] };
  const others = keepsMapLights ? style(own, { ...plan, perLight }) : painted;
  return cover ? [...others, ...coverLights([...placed, ...others], plan, map, visibility)] : others;
}

function coverLights(lights: Light[], plan: LevelPlan, map: WallMap, visibility: Visibility): Light[] {
  const [look] = style([{ x: 0, y: 0 }], plan);
  const places = showingProgress('cover', (onProgress) =>
    coverOf(visibility, { range: look.range, lights, from: map.lights, seed: plan.cover!.seed, onProgress }),
  );
  if (places.length <= MOST_COVER_LIGHTS) return places.map((place) => ({ ...look, ...place }));
  throw new InputError(`that takes ${places.length} lights, and ${MOST_COVER_LIGHTS} can be shown; raise --range`);
}
