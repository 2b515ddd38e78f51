// Light placement, a discrete art gallery problem. Each floor cell is a candidate position whose set is the cells that
// it lights, and set-cover.ts chooses a small number of those sets.
import { InputError, checkCallback, checkOptions, inRange } from '../errors.js';
import type { Point } from '../geometry/index.js';
import type { Light } from '../light/index.js';
import { Random } from '../random.js';
import type { Visibility } from '../visibility/index.js';
import { CELL, floorOf, markLit, type FloorOptions, type Grid } from './floor.js';
import { smallCover, type Lists } from './set-cover.js';

const MAX_CELLS = 2 ** 21;
/** Large maps are solved in blocks of about this many cells. Each block keeps the lights of the earlier ones. */
const BLOCK_CELLS = 100_000;
/** Roughly the most (candidate, lit cell) pairs to store for a block. This bounds the memory. */
const MAX_PAIRS = 10_000_000;

type Floor = Grid<Uint8Array>;

export interface CoverOptions extends FloorOptions {
  /** The range of the new lights. Unlimited by default. */
  range?: number;
  /** Existing lights. The cells that they reach need no new light. */
  lights?: Light[];
  seed?: number;
  /** Called before each block with the fraction completed. */
  onProgress?: (share: number) => void;
}

/**
 * Returns positions for new lights, so that every floor cell's centre is lit. Their number is small, but may not be the
 * minimum.
 */
export function coverOf(visibility: Visibility, options: CoverOptions = {}): Point[] {
  checkOptions('coverOf', options, ['range', 'lights', 'from', 'seed', 'onProgress']);
  const { range, lights = [], from, seed = 0, onProgress } = options;
  checkCallback('onProgress', onProgress);
  if (range === 0) throw new InputError('lights of range 0 cover nothing; give them more');
  const floor = markLit(floorOf(visibility, lights, from, MAX_CELLS), visibility, lights);
  const random = new Random(inRange('seed', seed, -Number.MAX_VALUE, Number.MAX_VALUE));
  const items = new Int32Array(MAX_PAIRS + 2 * floor.values.length);
  const added: Point[] = [];
  const blocks = [...blocksOf(floor)];
  for (const [done, block] of blocks.entries()) {
    onProgress?.(done / blocks.length);
    if (!block.some((cell) => floor.values[cell] === CELL.unlit)) continue;
    const { places, sets } = candidatesIn(shuffle(block, random), floor, visibility, range, items);
    const chosen = smallCover(sets, block.length, random).map((set) => centreOf(places[set], floor));
    markLit(
      floor,
      visibility,
      chosen.map((place) => ({ ...place, range })),
    );
    for (const place of chosen) added.push(place);
  }
  return added.sort((a, b) => a.y - b.y || a.x - b.x);
}

const centreOf = (cell: number, { columns }: Floor): Point => ({
  x: (cell % columns) + 0.5,
  y: Math.floor(cell / columns) + 0.5,
});

/** The floor cells of each block of the map, in order. */
function* blocksOf({ columns, rows, values }: Floor): Generator<Int32Array> {
  const side = Math.max(Math.sqrt(BLOCK_CELLS), BLOCK_CELLS / Math.min(columns, rows));
  const [across, down] = [columns, rows].map((length) => Math.ceil(length / Math.max(Math.round(length / side), 1)));
  for (let top = 0; top < rows; top += down) {
    for (let left = 0; left < columns; left += across) {
      const cells: number[] = [];
      for (let y = top; y < Math.min(top + down, rows); y++) {
        for (let x = left; x < Math.min(left + across, columns); x++) {
          if (values[y * columns + x] !== CELL.solid) cells.push(y * columns + x);
        }
      }
      yield Int32Array.from(cells);
    }
  }
}

function shuffle(cells: Int32Array, random: Random): Int32Array {
  for (let at = cells.length - 1; at > 0; at--) {
    const other = Math.floor(random.next() * (at + 1));
    [cells[at], cells[other]] = [cells[other], cells[at]];
  }
  return cells;
}

/**
 * Returns a block's candidate positions, and for each the unlit cells that it would light, numbered row by row within
 * the block. Candidates are taken in the given order until `MAX_PAIRS` is reached. After that, they are added only for
 * cells that no earlier candidate lights.
 */
function candidatesIn(
  block: Int32Array,
  floor: Floor,
  visibility: Visibility,
  range: number | undefined,
  items: Int32Array,
) {
  const { columns, values } = floor;
  const numbers = new Int32Array(values.length).fill(-1);
  block
    .slice()
    .sort()
    .forEach((cell, number) => (numbers[cell] = values[cell] === CELL.unlit ? number : -1));
  const places: number[] = [];
  const starts = [0];
  const seen = new Int32Array(2 * values.length);
  const isReached = new Uint8Array(values.length);
  let [pairs, work] = [0, 0];
  for (const place of block) {
    const hasRoom = work < MAX_PAIRS;
    if (!hasRoom && (isReached[place] || values[place] === CELL.lit)) continue;
    const { x, y } = centreOf(place, floor);
    const count = visibility.visibleCellsInto(seen, x, y, { range });
    for (let at = 0; at < 2 * count; at += 2) {
      const cell = seen[at + 1] * columns + seen[at];
      if (numbers[cell] < 0 || (!hasRoom && isReached[cell])) continue;
      items[pairs++] = numbers[cell];
      isReached[cell] = 1;
    }
    work += count;
    places.push(place);
    starts.push(pairs);
  }
  const sets: Lists = { starts: Int32Array.from(starts), items };
  return { places, sets };
}
