/** Works out which members the values on a command line are for. */
import type { Light } from '../../index.js';
import type { LightOptions } from './options.js';
import type { Spot } from './spot.js';

export interface Values {
  /** None, one value for all lights, or one for each in order. */
  perLight: Record<'color' | 'range' | 'direction' | 'fov', number[]>;
  allLights: Pick<Light, 'softness' | 'torch'>;
  /** None, one value for all viewers, or one for each in order. */
  darkvision: number[];
}

/** One `--at`, `--viewer` or `--path`. The member's name, if given, is on the first spot. */
export interface Mention {
  kind: 'light' | 'viewer' | 'walker';
  spots: Spot[];
  /** The values that follow it on the command line. Undefined if the values apply to everyone. */
  values?: Values;
}

const LISTS = ['lightColor', 'range', 'direction', 'fov', 'darkvision'] as const;
type ValueOptions = Pick<LightOptions, (typeof LISTS)[number] | 'softness' | 'torch'>;

const radians = (degrees: number[] = []) => degrees.map((angle) => (angle * Math.PI) / 180);

export function valuesOf({
  lightColor = [],
  range = [],
  direction,
  fov,
  darkvision = [],
  softness,
  torch,
}: ValueOptions): Values {
  return {
    perLight: { color: lightColor, range, direction: radians(direction), fov: radians(fov ?? (direction && [90])) },
    allLights: { ...(softness !== undefined && { softness }), ...(torch !== undefined && { torch }) },
    darkvision,
  };
}

/** If members are named, values apply to those just before them: `--at A=1,1 -r 5 --viewer B=2,2 --darkvision 9`. */
export function mentionsOf(options: LightOptions): Mention[] {
  const { at = [], viewer = [], path = [], sequence = [] } = options;
  const mentions: Mention[] = [
    ...at.map((spot) => ({ kind: 'light' as const, spots: [spot] })),
    ...viewer.map((spot) => ({ kind: 'viewer' as const, spots: [spot] })),
    ...path.map((spots) => ({ kind: 'walker' as const, spots })),
  ].sort((a, b) => a.spots[0].order - b.spots[0].order);
  if (sequence[0] !== 'member' || mentions.every(({ spots }) => spots[0].id === undefined)) return mentions;

  const groups: { size: number; given: ValueOptions }[] = [];
  const left = Object.fromEntries(LISTS.map((name) => [name, [...(options[name] ?? [])]]));
  sequence.forEach((name, index) => {
    if (name === 'member' && sequence[index - 1] !== 'member') groups.push({ size: 0, given: {} });
    const group = groups.at(-1)!;
    if (name === 'member') group.size++;
    else if (name === 'softness') group.given.softness = options.softness;
    else if (name === 'torch' || name === 'no-torch') group.given.torch = name === 'torch';
    else (group.given[name] ??= []).push(left[name].shift()!);
  });
  // If a group has more values than members, the values go to all the command's members in order.
  if (groups.some(({ size, given }) => LISTS.some((name) => (given[name]?.length ?? 0) > size))) return mentions;
  const values = groups.flatMap(({ size, given }) => Array<Values>(size).fill(valuesOf(given)));
  return mentions.map((mention, index) => ({ ...mention, values: values[index] }));
}
