import { nearestFloor } from '../../core/game/index.js';
import { isWithin } from '../../core/geometry/index.js';
import { InputError, type MemberId, type Point, type Visibility, type WallMap } from '../../index.js';
import { toNumber } from '../values.js';
import { InvalidArgumentError } from 'commander';

/** A position as the user typed it. */
export interface Spot extends Point {
  /** The member of the party that it is for. */
  id: MemberId | undefined;
  flag: string;
  text: string;
  /** Two whole numbers name a cell. */
  isCell: boolean;
  /** Increases with the position on the command line. */
  order: number;
}

let spotsRead = 0;

export const memberId = (text: string): MemberId => (/^\s*\d+\s*$/.test(text) ? Number(text) : text.trim());

/** With `takesName`, it may start with NAME=. */
export const spotFor =
  (flag: string, takesName = false) =>
  (given: string): Spot => {
    const [, name, text] = takesName ? /^(?:([^=]*)=)?([^]*)$/.exec(given)! : [given, undefined, given];
    const parts = text
      .trim()
      .replace(/^\((.*)\)$/, '$1')
      .split(/\s*,\s*|\s+/);
    const [x, y] = parts.map(toNumber);
    if (parts.length === 2 && Number.isFinite(x + y)) {
      const isCell = !text.includes('.') && x % 1 === 0 && y % 1 === 0;
      return {
        x,
        y,
        id: name === undefined ? undefined : memberId(name),
        flag,
        text: parts.join(),
        isCell,
        order: spotsRead++,
      };
    }
    throw new InvalidArgumentError('give X,Y, as in 10,5');
  };

/** A marker that cannot occur in a real argument. */
export const NEW_PATH = '\0';

/** commander merges the values of a repeated option, so this inserts `NEW_PATH` after each `--path`. */
export const partingPaths = (args: string[]): string[] =>
  args.flatMap((arg) => {
    if (arg === '--path') return [arg, NEW_PATH];
    return arg.startsWith('--path=') ? ['--path', NEW_PATH, arg] : arg;
  });

/**
 * Waypoints may come as several arguments, or as one with spaces, `;` or `:` between them. PowerShell turns the comma of
 * each into a space.
 */
export function waypoints(text: string, paths: Spot[][] = []): Spot[][] {
  if (text === NEW_PATH) return [...paths, []];
  const [, name = '', list] = /^([^=]*=)?([^]*)$/.exec(text)!;
  if (name && paths.at(-1)!.length > 0) throw new InvalidArgumentError('start each walker with a --path of its own');
  const joined = list.trim().replace(/\s*,\s*/g, ',');
  const parts = joined.split(joined.includes(',') ? /[\s;:]+/ : /[;:]+/);
  const spots = parts.map((part, index) => spotFor('--path', true)(index === 0 ? name + part : part));
  return [...paths.slice(0, -1), [...paths.at(-1)!, ...spots]];
}

function pointOf({ x, y, isCell }: Spot, { gridded }: WallMap): Point {
  return isCell && gridded ? { x: x + 0.5, y: y + 0.5 } : { x, y };
}

export function pointOnMap(given: Spot, map: WallMap): Point {
  const { x, y } = pointOf(given, map);
  if (isWithin({ x, y }, map)) return { x, y };
  const [lastX, lastY] = [map.width, map.height].map((side) => (x !== given.x ? Math.floor(side - 0.5) : side));
  throw new InputError(
    `${given.flag} ${given.text} is outside the map; give x from 0 to ${lastX} and y from 0 to ${lastY}`,
  );
}

export function pointOnFloor(given: Spot, map: WallMap, visibility: Visibility): Point {
  const { x, y } = pointOnMap(given, map);
  if (visibility.canSee(x, y, x, y)) return { x, y };
  const floor = nearestFloor(map, { x, y }) ?? noFloor(map);
  throw new InputError(
    `${given.flag} ${given.text} is inside a wall; the nearest floor cell is ${floor.x - 0.5},${floor.y - 0.5}`,
  );
}

export function noFloor({ width, height }: WallMap): never {
  throw new InputError(`all ${width}x${height} cells of the map are walls; add floor, or name the walls with --walls`);
}
