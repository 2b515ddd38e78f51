import { InvalidArgumentError } from 'commander';
import { InputError } from '../core/errors.js';
import { LIGHT_COLORS, MOST_LIGHTS, type Light } from '../core/lighting/light.js';
import { nearestFloor, ownLights, startingLights } from '../core/lighting/placement.js';
import { Route } from '../core/lighting/route.js';
import { Visibility } from '../core/visibility/visibility.js';
import type { WallMap } from '../core/maps/map.js';
import type { Point } from '../core/math.js';
import type { Level } from '../scenes/light/scene.js';
import { readMap, type MapOptions } from './map-file.js';
import { blamingFile } from './messages.js';
import { toNumber } from './values.js';

/** A position as the user typed it. */
export interface Spot extends Point {
  text: string;
  /** Two whole numbers name a cell. */
  isCell: boolean;
}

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
}

export interface LoadedLevel extends Level {
  /** The files that it was read from. */
  inputs: string[];
}

/** How a `--path` is timed. */
export interface WalkTiming {
  seconds: number | undefined;
  /** Whether it comes back to its start and goes round again. */
  repeats: boolean;
}

export function spot(text: string): Spot {
  const parts = text
    .trim()
    .replace(/^\((.*)\)$/, '$1')
    .split(/\s*,\s*|\s+/);
  const [x, y] = parts.map(toNumber);
  if (parts.length === 2 && Number.isFinite(x + y)) {
    return { x, y, text: parts.join(), isCell: !text.includes('.') && x % 1 === 0 && y % 1 === 0 };
  }
  throw new InvalidArgumentError('give X,Y, as in 10,5');
}

/**
 * Waypoints may come as several arguments, or as one with spaces, `;` or `:` between them. PowerShell turns the comma of
 * each into a space.
 */
export function waypoints(text: string, earlier: Spot[] = []): Spot[] {
  const joined = text.trim().replace(/\s*,\s*/g, ',');
  return [...earlier, ...joined.split(joined.includes(',') ? /[\s;:]+/ : /[;:]+/).map(spot)];
}

/** Reads the map, and puts the lights where the options, or else the map, say. */
export async function loadLevel(options: LevelOptions, timing: WalkTiming): Promise<LoadedLevel> {
  const { map, inputs } = await readMap(options);
  const visibility = blamingFile(options.map, () => new Visibility(map));
  const place = (option: string) => (given: Spot) => checkedPoint(given, option, map, visibility);
  const path = options.path?.map(place('--path'));
  const keepsOwn = options.mapLights ?? options.at === undefined;
  const own = keepsOwn ? ownLights(map, visibility) : [];
  const { softness, torch } = options;
  const given = [...(path?.slice(0, 1) ?? []), ...(options.at?.map(place('--at')) ?? [])];
  // The options are for the user's lights if there are any, and for the map's otherwise.
  const lights =
    given.length > 0
      ? [...withOptions(given, options), ...withOptions(own, { softness, torch })]
      : withOptions(startingLights(map, visibility), options);
  if (lights.length === 0) throw noFloor(map);
  if (!path) return { map, visibility, lights, inputs };

  if (path.length < 2) throw new InputError('--path needs two waypoints or more, as in --path 2,2 10,5');
  const route = new Route(timing.repeats ? [...path, path[0]] : path, map, visibility);
  const speed = options.speed ?? (timing.seconds ? route.length / timing.seconds : Math.max(map.width, map.height) / 6);
  return {
    map,
    visibility,
    lights,
    inputs,
    walk: { route, seconds: route.length / speed || 1, repeats: timing.repeats },
  };
}

function checkedPoint(given: Spot, option: string, map: WallMap, visibility: Visibility): Point {
  const half = given.isCell && map.gridded ? 0.5 : 0;
  const [x, y] = [given.x + half, given.y + half];
  if (visibility.canSee(x, y, x, y)) return { x, y };
  if (x < 0 || y < 0 || x > map.width || y > map.height) {
    const [lastX, lastY] = [map.width, map.height].map((side) => (half ? Math.floor(side - 0.5) : side));
    throw new InputError(
      `${option} ${given.text} is outside the map; give x from 0 to ${lastX} and y from 0 to ${lastY}`,
    );
  }
  const floor = nearestFloor(map, { x, y });
  if (!floor) throw noFloor(map);
  throw new InputError(
    `${option} ${given.text} is inside a wall; the nearest floor cell is ${floor.x - 0.5},${floor.y - 0.5}`,
  );
}

const noFloor = ({ width, height }: WallMap) =>
  new InputError(`all ${width}x${height} cells of the map are walls; add floor, or name the walls with --walls`);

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
