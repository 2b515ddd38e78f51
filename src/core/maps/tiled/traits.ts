import { parseHex } from '../../raster/index.js';
import { each, fields, type Fields } from '../fields.js';
import { LIMITS } from '../map.js';

/** The meaning of a tile, an object or a layer, inferred from its class, name and properties. */
export interface Traits extends Partial<Record<(typeof STATES)[number], boolean>> {
  /** `other` has a class or a name that means none of these. */
  role?: 'wall' | 'block' | 'door' | 'light' | 'marker' | 'other';
  /** From a property such as `collides`, which outranks the role. */
  blocks?: boolean;
  /** Used to find the walls only if nothing else marks them. */
  walkable?: boolean;
  color?: number;
  range?: number;
  intensity?: number;
}

const BLOCKS = /^(is|has|ge)?[ _-]?(collid\w*|collision|solid|wall|block(ed|s|ing)?|obstacle|impassable|opaque)$/i;
const ROLES = [
  ['wall', /^(wall|block(er|ed|ing)|colli(sion|der?|dable)|solid|obstacle|impassable)s?$/],
  ['block', /^blocks?$/],
  ['door', /^(door|gate)s?$/],
  ['light', /^((point|spot)?light(ing|source)?|torch(es)?|lamp|lantern|candle|brazier|campfire)s?$/],
  ['marker', /^(player|spawn(er|point)?|start|exit|trigger|sensor|warp|teleport|checkpoint|enemy|npc)s?$/],
] as const;
const STATES = ['open', 'closed', 'locked', 'secret'] as const;
const QUALIFIER =
  /^(.|north|south|east|west|left|right|top|bottom|upper|lower|corner|horizontal|vertical|box|rect|shape|tile|object|layer|point|source|open(ed)?|closed|locked|secret|wood(en)?|iron|lit)s?$/;

export const textIn = (value: unknown): string =>
  typeof value === 'string' ? value : typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';

function wordsIn(label: unknown): string[] {
  const spaced = textIn(label)
    .slice(0, 100)
    .replace(/([a-z])([A-Z])/g, '$1 $2');
  return spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
}

const stateOf = (word: string) => STATES.find((state) => word === state || word === `${state}ed`);

export const isFixture = ({ traits: { role } }: { traits: Traits }): boolean => role === 'door' || role === 'light';

/** The last noun decides: a `StoneWall` and a `wall_left_2` are walls, and a `wall torch` is a light. */
export function roleOf(label: unknown): Traits['role'] {
  const words = wordsIn(label);
  if (words.length === 0) return undefined;
  if (words.some((word) => /^(no[nt]?|fake|trap)$/.test(word))) return 'marker';
  const noun = words.filter((word) => !QUALIFIER.test(word)).pop() ?? '';
  return ROLES.find(([, pattern]) => pattern.test(noun))?.[0] ?? 'other';
}

/** Finds a door or a light in `isDoor: true` or `type: torch`, but not in `opensDoor: true` or `door: cellar`. */
function fixtureIn(key: string, value: string): Traits['role'] {
  const said = /^true$/i.test(value) ? key.replace(/^(is|has|emits?)[ _-]?/i, '') : '';
  const label = /^(type|class|kind)$/i.test(key) ? value : wordsIn(said.replace(/source$/i, '')).length === 1 && said;
  const role = roleOf(label);
  return role === 'door' || role === 'light' ? role : undefined;
}

/** Omits unset keys, so that an object's traits can be spread over those of its template and its tile. */
export function traitsOf({ class: ownClass, type, name, properties }: Fields): Traits {
  const traits: Traits = {};
  // The class is `class` in Tiled 1.9, and `type` before and since.
  const labels = [ownClass, type, name];
  for (const state of labels.flatMap(wordsIn).flatMap((word) => stateOf(word) ?? [])) traits[state] = true;
  const roles = labels.flatMap((label) => roleOf(label) ?? []);
  if (roles.length > 0) traits.role = roles.find((role) => role !== 'other') ?? 'other';
  // Before Tiled 1.2 the properties were one object.
  const pairs = Array.isArray(properties)
    ? each(properties, 'properties', (property) => [property.name, property.value])
    : Object.entries(fields(properties ?? {}, 'properties'));
  let fixture: Traits['role'];
  for (const [key, text] of pairs.map((pair) => pair.map(textIn))) {
    const isSet = !/^(false|0|no|none)$/i.test(text);
    const word = key.toLowerCase().replace(/^(is|light)[ _.-]?/, '');
    const amount = Number(text) > 0 && Number(text) <= LIMITS.coordinate ? Number(text) : undefined;
    const state = stateOf(word);
    fixture = fixtureIn(key, text) ?? fixture;
    if (BLOCKS.test(key)) traits.blocks ||= isSet;
    else if (/^(is|can)?[ _-]?(walk(able)?|passable|traversable)$/i.test(key)) traits.walkable = isSet;
    else if (state) traits[state] = isSet;
    else if (/^colou?r$/.test(word) && /^#?([\da-f]{2}){3,4}$/i.test(text)) traits.color = parseHex(text.slice(-6));
    else if (/^(radius|range|distance)$/.test(word) && amount) traits.range = amount;
    else if (word === 'intensity' && amount) traits.intensity = amount;
  }
  // A wall with a torch on it is still a wall.
  if (fixture && traits.role === 'wall') traits.blocks ??= true;
  return fixture ? { ...traits, role: fixture } : traits;
}

/** Undefined if the traits do not say. */
export const saysItBlocks = ({ blocks, role }: Traits): boolean | undefined =>
  blocks ?? (role === 'wall' || role === 'block' || undefined);
