import type { Point } from '../../core/geometry/index.js';
import { LIGHT_COLORS, MOST_LIGHTS, ownLights, startingSpot } from '../../core/light/index.js';
import {
  InputError,
  Route,
  Visibility,
  Walk,
  coverOf,
  exposureOf,
  nearestDoor,
  startingLights,
  type Light,
  type WallMap,
} from '../../index.js';
import { readInput } from '../../runtime/files.js';
import { StatusLine } from '../../runtime/status-line.js';
import type { Level } from '../../scenes/light/level.js';
import { readMap } from '../map-file.js';
import type { MapOptions } from '../map-options.js';
import { blamingFile } from '../messages.js';
import { checkedPoint, noFloor, pointOnMap, type Spot } from './spot.js';

export interface LevelOptions extends MapOptions {
  at?: Spot[];
  mapLights?: boolean;
  path?: Spot[];
  speed?: number;
  lightColor?: number[];
  range?: number[];
  /** In degrees. */
  direction?: number[];
  fov?: number[];
  softness?: number;
  torch?: boolean;
  interactive?: boolean;
  fog?: boolean;
  open?: Spot[];
  close?: Spot[];
  /** A file, or false for none. */
  art?: string | false;
  ambient?: number;
  exposure?: boolean;
  cover?: boolean;
  seed?: number;
}

export interface LoadedLevel extends Level {
  /** The files that it was read from. */
  inputs: string[];
}

/** What a level is loaded for. */
export interface Purpose {
  showsArt: boolean;
  isStill: boolean;
  seconds: number | undefined;
  /** Whether a walk comes back to its start and goes round again. */
  repeats: boolean;
}

/** By this much, a walk's speed may change so that a loop closes. */
const SPEED_SLACK = 0.05;
const MOST_COVER_LIGHTS = 10_000;

/** Reads the map, and puts the lights where the options, or else the map, say. */
export async function loadLevel(options: LevelOptions, purpose: Purpose): Promise<LoadedLevel> {
  const { map, inputs } = await readMap(options);
  const visibility = blamingFile(options.map, () => new Visibility(map));
  workDoors(options, map, visibility);
  if (options.exposure) return { map, visibility, inputs, lights: [], exposure: measureExposure(options, visibility) };

  const { isLit, ...look } = await lookOf(options, purpose, map);
  const place = (option: string) => (given: Spot) => checkedPoint(given, option, map, visibility);
  const path = options.path?.map(place('--path'));
  const given = [...(path?.slice(0, 1) ?? []), ...(options.at?.map(place('--at')) ?? [])];
  if (given.length === 0 && (options.fog || (options.interactive && isLit))) {
    const start = startingSpot(map, visibility);
    if (!start) throw noFloor(map);
    given.push(start);
  }
  const lights = lightsOf(given, options, { map, visibility }, isLit);
  return {
    map,
    visibility,
    lights,
    ...look,
    inputs: options.art ? [...inputs, options.art] : inputs,
    viewers: options.fog ? given.length : undefined,
    walking: path && walkingOf(path, lights[0], visibility, options.speed, purpose),
  };
}

function workDoors(options: LevelOptions, map: WallMap, visibility: Visibility): void {
  for (const flag of ['close', 'open'] as const) {
    for (const given of options[flag] ?? []) {
      const nearest = nearestDoor(visibility, pointOnMap(given, `--${flag}`, map));
      if (!nearest) throw new InputError(`the map has no doors; drop --${flag}`);
      visibility.setDoor(nearest.door, flag === 'close');
    }
  }
}

function measureExposure({ range }: LevelOptions, visibility: Visibility): Level['exposure'] {
  const status = new StatusLine();
  const onProgress = (share: number) => status.show(() => `exposure ${Math.floor(100 * share)}%`);
  const exposure = exposureOf(visibility, { range: range?.[0], onProgress });
  status.erase();
  return exposure;
}

/** `isLit` says that the map's lights are painted into the art. */
async function lookOf({ art: file, ambient }: LevelOptions, { showsArt }: Purpose, map: WallMap) {
  if (!showsArt || file === false || (file ?? map.art) === undefined) return { ambient, isLit: false };
  const { decodeArt } = await import('./art.js');
  const art = await decodeArt(file === undefined ? Buffer.from(map.art!.base64, 'base64') : await readInput(file));
  const isLit = file === undefined && map.art!.isLit;
  return { art, isLit, ambient: ambient ?? (isLit ? 0xffffff : map.ambient) };
}

/** The options are for the user's lights if there are any, and for the map's otherwise. */
function lightsOf(
  given: Point[],
  options: LevelOptions,
  level: Pick<Level, 'map' | 'visibility'>,
  isLit: boolean,
): Light[] {
  const { map, visibility } = level;
  const { softness, torch, fog, cover, seed } = options;
  const keepsOwn = options.mapLights ?? (!isLit && !cover && (fog || options.at === undefined));
  if (given.length === 0 && !cover) {
    const lights = isLit && !keepsOwn ? [] : withOptions(startingLights(map, visibility), options);
    if (lights.length === 0 && !isLit) throw noFloor(map);
    return lights;
  }
  // Under fog, a colour that went by the light's number would tell of those that are out of sight.
  const own = (keepsOwn ? ownLights(map, visibility) : []).map((light) =>
    fog ? { ...light, color: light.color ?? LIGHT_COLORS[0] } : light,
  );
  const lights = [...withOptions(given, options), ...withOptions(own, { softness, torch })];
  if (!cover) return lights;
  const [added] = withOptions([{ x: 0, y: 0 }], options);
  const places = coverOf(visibility, { range: added.range, lights, seed });
  if (places.length > MOST_COVER_LIGHTS) {
    throw new InputError(`that takes ${places.length} lights, and ${MOST_COVER_LIGHTS} can be shown; raise --range`);
  }
  return [...lights, ...places.map((at) => ({ ...added, ...at }))];
}

function walkingOf(
  path: Point[],
  light: Light,
  visibility: Visibility,
  asked: number | undefined,
  purpose: Purpose,
): Level['walking'] {
  if (path.length < 2) throw new InputError('--path needs two waypoints or more, as in --path 2,2 10,5');
  const { seconds, isStill } = purpose;
  const repeats = purpose.repeats && !isStill;
  const route = new Route(repeats ? [...path, path[0]] : path, visibility);
  const walk = new Walk(route, light, visibility, repeats);
  let speed = asked ?? ((seconds && route.length / seconds) || Math.max(visibility.width, visibility.height) / 6);
  if (repeats && seconds && route.length > 0) {
    const closing = (Math.max(1, Math.round((speed * seconds) / route.length)) * route.length) / seconds;
    if (Math.abs(closing - speed) > SPEED_SLACK * speed) {
      const lap = Number((route.length / speed).toPrecision(3));
      throw new InputError(
        `at this --speed a round takes ${lap} seconds, so the loop would jump; drop --duration or --speed, or add --no-loop`,
      );
    }
    speed = closing;
  }
  return { walk, speed, isOver: isStill };
}

/** An option given once is for all lights. Given once for each, the values go to the lights in order. */
function withOptions(lights: Light[], options: LevelOptions): Light[] {
  if (lights.length > MOST_LIGHTS) {
    throw new InputError(`there are ${lights.length} lights; place at most ${MOST_LIGHTS} with --at`);
  }
  const valuesOf = (flag: string, values: number[] = []) => {
    if (values.length <= 1 || values.length === lights.length) {
      return (index: number) => values.at(index % values.length);
    }
    throw new InputError(
      `${flag} is given ${values.length} times for ${lights.length} light${lights.length > 1 ? 's' : ''}; give it once, or once for each`,
    );
  };
  const radians = (degrees: number[] | undefined) => degrees?.map((angle) => (angle * Math.PI) / 180);
  const color = valuesOf('--light-color', options.lightColor);
  const range = valuesOf('--range', options.range);
  const direction = valuesOf('--direction', radians(options.direction));
  const fov = valuesOf('--fov', radians(options.fov ?? (options.direction && [90])));
  return lights.map((light, index) => ({
    ...light,
    softness: options.softness,
    torch: options.torch,
    color: color(index) ?? light.color ?? LIGHT_COLORS[index % LIGHT_COLORS.length],
    range: range(index) ?? light.range,
    direction: direction(index) ?? light.direction,
    fov: fov(index) ?? light.fov,
  }));
}
