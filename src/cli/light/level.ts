import { GLOW_PER_RANGE } from '../../core/light/index.js';
import {
  InputError,
  LIGHT_COLORS,
  Visibility,
  coverOf,
  exposureOf,
  mapLights,
  nearestDoor,
  startingLights,
  startingSpot,
  type Light,
  type Point,
  type WallMap,
} from '../../index.js';
import { readInput } from '../../runtime/files.js';
import { StatusLine } from '../../runtime/status-line.js';
import { MOST_LIGHTS, type Level } from '../../scenes/light/level.js';
import { readMap } from '../map-file.js';
import type { MapOptions } from '../map-options.js';
import { blamingFile } from '../messages.js';
import { noFloor, pointOnFloor, pointOnMap, type Spot } from './spot.js';
import { walkingOf, type WalkPlan } from './walking.js';

/** How to build a level, in the library's units. */
export interface LevelPlan {
  source: MapOptions;
  doors: { spot: Spot; closed: boolean }[];
  at: Spot[];
  walk?: WalkPlan;
  /** None, one value for all lights, or one for each in order. */
  perLight: Record<keyof typeof FLAGS, number[]>;
  allLights: Pick<Light, 'softness' | 'torch'>;
  keepsMapLights?: boolean;
  /** Whether the user moves the first light. */
  hasHand?: boolean;
  fog?: boolean;
  /** A file, or false for none. By default it is the map's own. */
  art?: string | false;
  ambient?: number;
  exposure?: boolean;
  cover?: { seed?: number };
}

export interface LoadedLevel extends Level {
  /** The files that it was read from. */
  inputs: string[];
}

const FLAGS = { color: '--light-color', range: '--range', direction: '--direction', fov: '--fov' };
const GLOW_PER_SIDE = 0.085;
const MOST_COVER_LIGHTS = 10_000;

export async function loadLevel(plan: LevelPlan): Promise<LoadedLevel> {
  const { map, inputs } = await readMap(plan.source);
  const visibility = blamingFile(plan.source.map, () => new Visibility(map));
  const shutBy = new Map<number, Spot>();
  for (const { spot, closed } of plan.doors) {
    const nearest = nearestDoor(visibility, pointOnMap(spot, map));
    if (!nearest) throw new InputError(`the map has no doors; drop ${spot.flag}`);
    // The lock is to keep a walk out. The user's own hand may open the door again.
    visibility.setDoor(nearest.door, closed, closed && !plan.walk ? {} : { locked: closed });
    if (closed) shutBy.set(nearest.door, spot);
  }
  if (plan.exposure) return { map, visibility, inputs, lights: [], exposure: measureExposure(plan, visibility) };

  const { isBaked, ...look } = await loadArt(plan, map);
  const [waypoints, points] = [plan.walk?.waypoints ?? [], plan.at].map((spots) =>
    spots.map((spot) => pointOnFloor(spot, map, visibility)),
  );
  const { placed, others } = placeLights([...waypoints.slice(0, 1), ...points], plan, map, visibility, isBaked);
  // The picture shows the whole map, so the light is made to suit its size.
  for (const light of [...placed, ...others]) {
    light.glow = Math.min(
      GLOW_PER_RANGE * (light.range ?? Infinity),
      GLOW_PER_SIDE * Math.sqrt(map.width * map.height),
    );
  }
  return {
    map,
    visibility,
    ...look,
    inputs: plan.art ? [...inputs, plan.art] : inputs,
    lights: [...placed, ...others],
    viewers: plan.fog ? placed : undefined,
    walking: plan.walk && walkingOf(plan.walk, waypoints, placed[0], visibility, shutBy),
  };
}

function measureExposure({ perLight }: LevelPlan, visibility: Visibility): Level['exposure'] {
  const status = new StatusLine();
  const onProgress = (share: number) => status.show(() => `exposure ${Math.floor(100 * share)}%`);
  const exposure = exposureOf(visibility, { range: perLight.range.at(0), onProgress });
  status.erase();
  return exposure;
}

/** `isBaked` says that the map's lights are painted into the art. */
async function loadArt({ art: file, ambient }: LevelPlan, map: WallMap) {
  if (file === false || (file ?? map.art) === undefined) return { ambient, isBaked: false };
  const { decodeArt } = await import('./art.js');
  const art = await decodeArt(file === undefined ? Buffer.from(map.art!.base64, 'base64') : await readInput(file));
  const isBaked = file === undefined && map.art!.isLit;
  return { art, isBaked, ambient: ambient ?? (isBaked ? 0xffffff : map.ambient) };
}

/** The plan's values are for the user's lights if there are any, and otherwise for the map's. */
function placeLights(points: Point[], plan: LevelPlan, map: WallMap, visibility: Visibility, isBaked: boolean) {
  const { fog, cover, keepsMapLights = !isBaked && !cover && (fog || plan.at.length === 0) } = plan;
  if (points.length === 0 && (fog || (plan.hasHand && isBaked))) {
    points = [startingSpot(map, visibility) ?? noFloor(map)];
  }
  if (points.length === 0 && !cover) {
    const others = isBaked && !keepsMapLights ? [] : styled(startingLights(map, visibility), plan);
    return others.length > 0 || isBaked ? { placed: [], others } : noFloor(map);
  }
  const placed = styled(points, plan);
  // Under fog, a colour that went by the light's number would tell of those that are out of sight.
  const others = checkedCount(keepsMapLights ? mapLights(map, visibility) : []).map((light, index) => ({
    ...light,
    ...plan.allLights,
    color: light.color ?? LIGHT_COLORS[fog ? 0 : index % LIGHT_COLORS.length],
  }));
  return { placed, others: cover ? [...others, ...coverLights([...placed, ...others], plan, visibility)] : others };
}

function coverLights(lights: Light[], plan: LevelPlan, visibility: Visibility): Light[] {
  const [style] = styled([{ x: 0, y: 0 }], plan);
  const places = coverOf(visibility, { range: style.range, lights, seed: plan.cover!.seed });
  if (places.length <= MOST_COVER_LIGHTS) return places.map((place) => ({ ...style, ...place }));
  throw new InputError(`that takes ${places.length} lights, and ${MOST_COVER_LIGHTS} can be shown; raise --range`);
}

function styled(lights: Light[], { perLight, allLights }: LevelPlan): Light[] {
  return checkedCount(lights).map((light, index) => {
    const result = { ...light, ...allLights, color: light.color ?? LIGHT_COLORS[index % LIGHT_COLORS.length] };
    for (const [field, values] of Object.entries(perLight) as [keyof typeof FLAGS, number[]][]) {
      if (values.length > 1 && values.length !== lights.length) {
        const count = `${lights.length} light${lights.length > 1 ? 's' : ''}`;
        throw new InputError(
          `${FLAGS[field]} is given ${values.length} times for ${count}; give it once, or once for each`,
        );
      }
      if (values.length > 0) result[field] = values[index % values.length];
    }
    return result;
  });
}

function checkedCount(lights: Light[]): Light[] {
  if (lights.length <= MOST_LIGHTS) return lights;
  throw new InputError(`there are ${lights.length} lights; place at most ${MOST_LIGHTS} with --at`);
}
