import { quoted, type InputError } from '../errors.js';
import { isNamed, listed, type MapFile } from './file.js';
import { OptionError } from './options.js';

/** Wall art, shadows and the like are drawn over what blocks, or beside it. */
export const meansWalls = (name: string): boolean =>
  /wall|colli[ds]|colis|solid|block|obstac/i.test(name) &&
  !/deco|paper|shadow|back|bg|non|no[ _-]|walk|over|light(?!.*(wall|block))/i.test(name);

export interface NamedLayer {
  name: string;
  /** The names of the groups that it is in. */
  groups?: string[];
}

/** The layers that were asked for, by their own name, their group's or their path. Undefined if none was. */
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

const namesOf = (layers: NamedLayer[]): string => listed([...new Set(layers.map(({ name }) => name))]);

export const openChoice = (layers: NamedLayer[]): InputError =>
  new OptionError(({ layer }) =>
    layers.length > 0
      ? `cannot tell which layer holds the walls; give ${layer} one or more of ${namesOf(layers)}`
      : 'the map has no layer that could hold walls; add one',
  );

export function noteOtherLayers(file: MapFile, layers: NamedLayer[], chosen: NamedLayer[]): void {
  const others = layers.filter((layer) => !chosen.includes(layer));
  if (others.length > 0) file.passedOver.push(`the layers ${namesOf(others)}`);
}
