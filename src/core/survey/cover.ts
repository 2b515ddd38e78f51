import { InputError, checkOptions, inRange } from '../errors.js';
import type { Point } from '../geometry/index.js';
import type { Light } from '../light/index.js';
import { Random } from '../random.js';
import type { Visibility } from '../visibility/index.js';
import { CELL, floorOf, litFloorOf } from './floor.js';
import { smallCover, type Lists } from './set-cover.js';

const MOST_CELLS = 2 ** 21;
/** About how many pairs of a place and a cell that it lights are kept. This bounds the memory. */
const MOST_PAIRS = 10_000_000;

export interface CoverOptions {
  range?: number;
  /** Lights that are there already. */
  lights?: Light[];
  seed?: number;
}

/** Where to add as few lights as can be found, so that the centre of every floor cell is lit. */
export function coverOf(visibility: Visibility, options: CoverOptions = {}): Point[] {
  checkOptions('coverOf', options, ['range', 'lights', 'seed']);
  const { range, lights = [], seed = 0 } = options;
  if (range === 0) throw new InputError('lights of range 0 cover nothing; give them more');
  const { columns, values: floor } = floorOf(visibility, MOST_CELLS);
  const { values: state } = litFloorOf(visibility, lights);
  const random = new Random(inRange('seed', seed, -Number.MAX_VALUE, Number.MAX_VALUE));
  const centreOf = (cell: number) => ({ x: (cell % columns) + 0.5, y: Math.floor(cell / columns) + 0.5 });

  const shuffled = Int32Array.from(floor.keys()).filter((cell) => floor[cell] !== CELL.solid);
  for (let at = shuffled.length - 1; at > 0; at--) {
    const other = Math.floor(random.next() * (at + 1));
    [shuffled[at], shuffled[other]] = [shuffled[other], shuffled[at]];
  }

  // Places are taken at random while there is room, and after that only for the cells that no other one lights.
  const places: number[] = [];
  const starts = [0];
  const items = new Int32Array(MOST_PAIRS + 2 * floor.length);
  const seen = new Int32Array(2 * floor.length);
  const isReached = new Uint8Array(floor.length);
  let [pairs, work] = [0, 0];
  for (const place of shuffled) {
    const hasRoom = work < MOST_PAIRS;
    if (!hasRoom && (isReached[place] || state[place] === CELL.lit)) continue;
    const { x, y } = centreOf(place);
    const count = visibility.visibleCellsInto(seen, x, y, { range });
    for (let at = 0; at < 2 * count; at += 2) {
      const cell = seen[at + 1] * columns + seen[at];
      if (state[cell] !== CELL.unlit || (!hasRoom && isReached[cell])) continue;
      items[pairs++] = cell;
      isReached[cell] = 1;
    }
    work += count;
    places.push(place);
    starts.push(pairs);
  }
  const sets: Lists = { starts: Int32Array.from(starts), items };
  return smallCover(sets, floor.length, random)
    .map((set) => places[set])
    .sort((a, b) => a - b)
    .map(centreOf);
}
