import { InputError, checkOptions, inRange } from '../errors.js';
import type { Size } from '../geometry/index.js';
import { TRANSPARENT, checkColor } from '../raster/index.js';
import { NO_LOOP_PERIOD } from './noise.js';
import type { Colors } from './painter.js';
import { line, type Canvas, type Contour, type Source } from './sources/source.js';
import type { StyleName } from './styles/names.js';
import type { Controls } from './styles/style.js';

/** The minimum and maximum of each numeric option. */
export const FIRE_RANGES = {
  intensity: [0, 1],
  decay: [0, 10],
  reseed: [1, 1000],
  wind: [-1, 1],
  paletteSize: [2, 4096],
} as const;

export const SPEED_RANGE = [0.1, 8] as const;

export const DEFAULT_CONTROLS = { intensity: 0.7, decay: 1, wind: 0 };

export interface FireOptions extends Canvas, Partial<Controls>, Colors {
  style?: StyleName;
  /**
   * What burns: the bottom row by default. Use `shapeSource`, `textSource`, `maskSource`, or your own function from `{
   * width, height }` to a `Contour`.
   */
  source?: Source;
  /** The same seed gives the same fire. 0 by default. */
  seed?: number;
  /** Makes the fire loop seamlessly after this many steps. */
  period?: number;
  /** How fast it burns. 1 by default. */
  speed?: number;
  /** 1 for each pixel that flames must go around. */
  walls?: ArrayLike<number>;
}

/** The options that `Fire.set` can change. */
const LIVE_OPTIONS = [...Object.keys(FIRE_RANGES), 'palette', 'background', 'behind'];
const OPTIONS = [
  ...LIVE_OPTIONS,
  'width',
  'height',
  'style',
  'source',
  'seed',
  'period',
  'speed',
  'walls',
  'hasTallPixels',
];

const FRAME_FIELDS = ['pixels', 'alpha', 'caption', 'letters'];

export type FireChanges = Partial<Controls> & Colors;

export function checkFireOptions(options: FireOptions): FireOptions {
  if (typeof options !== 'object' || !options) {
    throw new InputError('a fire needs a size, as in { width: 80, height: 48 }');
  }
  // Ignore a Frame's other fields, so that one can supply the size, as in { ...frame, seed: 7 }.
  const named = Object.entries(options).filter(([name]) => !FRAME_FIELDS.includes(name));
  checkOptions('a fire', Object.fromEntries(named), OPTIONS);
  const { width, height, speed = 1, source = line } = options;
  inRange('width', width, 1, 8192);
  inRange('height', height, 1, 8192);
  inRange('speed', speed, ...SPEED_RANGE);
  if (typeof source !== 'function') throw new InputError('source must come from shapeSource, textSource or maskSource');
  checkTiming(options);
  return options;
}

export function checkTiming({ seed = 0, period = NO_LOOP_PERIOD }: Pick<FireOptions, 'seed' | 'period'>): void {
  inRange('seed', seed, -Number.MAX_VALUE, Number.MAX_VALUE);
  inRange('period', period, 1, NO_LOOP_PERIOD);
}

export function checkFireChanges(changes: FireChanges): void {
  checkOptions('set', changes, LIVE_OPTIONS);
  for (const [name, [min, max]] of Object.entries(FIRE_RANGES)) {
    const value = changes[name as keyof typeof FIRE_RANGES];
    if (value !== undefined) inRange(name, value, min, max);
  }
  checkColor('background', changes.background ?? 0, TRANSPARENT);
  checkColor('behind', changes.behind ?? 0);
}

/** Picks the options that `Fire.set` can change, omitting undefined ones. */
export const changesIn = (options: FireChanges): FireChanges =>
  Object.fromEntries(
    Object.entries(options).filter(([name, value]) => value !== undefined && LIVE_OPTIONS.includes(name)),
  );

export function checkContour(contour: Contour, { width, height }: Size): Contour {
  if (contour?.cover?.length !== width * height) {
    throw new InputError(`a source must return { cover, reach }, with ${width}x${height} numbers in cover`);
  }
  inRange("a source's reach", contour.reach, 0, 100 * Math.max(width, height));
  return contour;
}
