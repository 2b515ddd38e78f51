import { quoted, type InputError } from '../errors.js';
import { isNamed, listed, type MapFile } from './file.js';
import { OptionError } from './options.js';

const NEGATED = /(?<![a-z])(no[nt]?|without)[ _-]?(wall|colli|colis|solid|block|obstac)|(?<!un|no[nt]?[ _-]?)walkab/i;
const SCENERY = /deco|paper|shadow|back|bg|overl|overh|light|biome|zone|trigger/i;

/** Matches a collision layer for any kind of body, such as `Light-Collisions`. */
export const meansCollision = (name: string): boolean =>
  /colli[ds]|colis/i.test(name) && !NEGATED.test(name) && !/deco|shadows?$/i.test(name);

/** Whether a name says that its layer blocks. Wall decoration, shadows and overlays do not. */
export const meansWalls = (name: string): boolean =>
  meansCollision(name) ||
  (/wall|solid|block|obstac/i.test(name) &&
    !NEGATED.test(name) &&
    !/(?<![a-z])over(?!world)|walk(?!ab)/i.test(name) &&
    !SCENERY.test(name.replace(/light(?=.*(wall|block))/i, '')));

const OPEN = /floor|(?<!fore)ground|grass|carpet|road|path|water|lava|ladder|sky|spawn|enem|item|pickup|coin/i;
/** Whether a name plainly says that its layer holds no walls. */
export const meansOpen = (name: string): boolean =>
  !meansWalls(name) && [SCENERY, OPEN, NEGATED].some((pattern) => pattern.test(name));

export interface NamedLayer {
  name: string;
  /** The names of the groups that it is in. */
  groups?: string[];
}

/** The layers that the `layer` option selects by name, group or path. Undefined without that option. */
export function askedLayers<Layer extends NamedLayer>(file: MapFile, layers: Layer[]): Layer[] | undefined {
  const asked = file.option('layer');
  if (asked === undefined) return undefined;
  const named = (wanted: string) =>
    layers.filter(({ name, groups = [] }) =>
      [name, ...groups, [...groups, name].join('/')].some((own) => isNamed(own, wanted)),
    );
  return (named(asked).length > 0 ? [asked] : asked.split(',')).flatMap((wanted) => {
    if (named(wanted).length > 0) return named(wanted);
    throw new OptionError(
      ({ layer }) => `there is no layer ${quoted(wanted)}; give ${layer} one of ${namesOf(layers)}`,
    );
  });
}

const namesOf = (layers: NamedLayer[]): string => listed(layers.map(({ name }) => name));

/** Layers called `Solid` and `Blocks` may be alternatives, but those called walls or collisions add up. */
export const canCombine = (layers: NamedLayer[]): boolean =>
  layers.length === 1 || (layers.length > 1 && layers.every(({ name }) => meansCollision(name) || /wall/i.test(name)));

export const layerError = (filled: NamedLayer[], cause = 'cannot tell which layer holds the walls;'): InputError =>
  new OptionError(({ layer }) =>
    filled.length > 0
      ? `${cause} give ${layer} one or more of ${namesOf(filled)}`
      : 'the map has no layer that could hold walls; draw one',
  );
