// Unicost set cover: a greedy start, improved by local search with element weights (row weighting local search).
import type { Random } from '../random.js';

/** Lists in compressed sparse row form: list n is `items` from `starts[n]` up to `starts[n + 1]`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

/** The search is limited by counted work rather than time, so that a seed gives the same result on every machine. */
const MAX_WORK = 5e8;
const MAX_SWAPS_PER_SET = 40;

/**
 * Returns the indexes of a small number of sets that cover every coverable element. Starting from a greedy cover, it
 * repeatedly removes one set, and swaps sets until the cover is complete again. An element's weight grows with each
 * swap that leaves it uncovered, which lets the search escape local minima.
 */
export function smallCover(sets: Lists, elements: number, random: Random): number[] {
  const search = new Search(sets, elements);
  const { uncovered, chosen } = search;
  while (uncovered.length > 0) search.add(search.bestFor(uncovered[uncovered.length - 1], -1));
  let best = [...chosen];
  let added = -1;
  for (let swaps = 0; swaps < MAX_SWAPS_PER_SET * sets.starts.length && search.work < MAX_WORK; swaps++) {
    if (uncovered.length === 0) {
      if (chosen.length < best.length) best = [...chosen];
      if (chosen.length <= 1) break;
      search.removeCheapest(-1);
      continue;
    }
    const removed = search.removeCheapest(added);
    search.add((added = search.bestFor(uncovered[Math.floor(random.next() * uncovered.length)], removed)));
    search.increaseWeights();
  }
  return best;
}

class Search {
  readonly chosen: number[] = [];
  /** The elements in no chosen set. `indexInUncovered` allows removal in constant time. */
  readonly uncovered: number[] = [];
  work = 0;
  private readonly indexInUncovered: Int32Array;
  private readonly setsByElement: Lists;
  /** Per element: how many chosen sets contain it, and the XOR of their indexes, which is the set if the count is 1. */
  private readonly counts: Int32Array;
  private readonly owners: Int32Array;
  private readonly weights: Int32Array;
  /** Per set: the weight that adding it would cover, the weight that removing it would uncover, and its last move. */
  private readonly gains: Int32Array;
  private readonly losses: Int32Array;
  private readonly movedAt: Int32Array;
  private moves = 0;

  constructor(
    private readonly sets: Lists,
    elements: number,
  ) {
    this.setsByElement = transposed(sets, elements);
    [this.indexInUncovered, this.counts, this.owners, this.weights] = [0, 0, 0, 1].map((value) =>
      new Int32Array(elements).fill(value),
    );
    [this.gains, this.losses, this.movedAt] = [0, 0, 0].map(() => new Int32Array(sets.starts.length));
    for (let element = elements - 1; element >= 0; element--) {
      if (this.setsByElement.starts[element + 1] > this.setsByElement.starts[element]) this.uncover(element);
    }
  }

  /** The set with the highest gain that contains the element, avoiding `tabu`. Ties go to the least recently moved. */
  bestFor(element: number, tabu: number): number {
    const { gains, movedAt } = this;
    const { starts, items } = this.setsByElement;
    let best = tabu;
    for (let at = starts[element]; at < starts[element + 1]; at++) {
      const set = items[at];
      if (set !== tabu && (best === tabu || (gains[set] - gains[best] || movedAt[best] - movedAt[set]) > 0)) {
        best = set;
      }
    }
    return best;
  }

  add(set: number): void {
    const { counts, owners, weights, losses, uncovered, indexInUncovered } = this;
    const { starts, items } = this.sets;
    for (let at = starts[set]; at < starts[set + 1]; at++) {
      const element = items[at];
      if (counts[element] === 1) losses[owners[element]] -= weights[element];
      owners[element] ^= set;
      if (counts[element]++ > 0) continue;
      losses[set] += weights[element];
      this.addGain(element, -weights[element]);
      const last = uncovered.pop()!;
      if (last !== element) uncovered[(indexInUncovered[last] = indexInUncovered[element])] = last;
    }
    this.chosen.push(set);
    this.noteMove(set);
  }

  /** Removes and returns the chosen set with the lowest loss, avoiding `tabu`. */
  removeCheapest(tabu: number): number {
    const { counts, owners, weights, losses, chosen, movedAt } = this;
    const { starts, items } = this.sets;
    const isBetter = (set: number, best: number) => (losses[best] - losses[set] || movedAt[best] - movedAt[set]) > 0;
    const set = chosen.reduce((best, other) =>
      best === tabu || (other !== tabu && isBetter(other, best)) ? other : best,
    );
    chosen.splice(chosen.indexOf(set), 1);
    for (let at = starts[set]; at < starts[set + 1]; at++) {
      const element = items[at];
      owners[element] ^= set;
      if (--counts[element] === 1) losses[owners[element]] += weights[element];
      else if (counts[element] === 0) this.uncover(element);
    }
    losses[set] = 0;
    this.noteMove(set);
    return set;
  }

  increaseWeights(): void {
    for (const element of this.uncovered) {
      this.weights[element]++;
      this.addGain(element, 1);
    }
  }

  private noteMove(set: number): void {
    this.movedAt[set] = ++this.moves;
    this.work += 2 * (this.chosen.length + this.sets.starts[set + 1] - this.sets.starts[set]);
  }

  private uncover(element: number): void {
    this.indexInUncovered[element] = this.uncovered.push(element) - 1;
    this.addGain(element, this.weights[element]);
  }

  /** Adds `weight` to the gain of every set that contains the element. */
  private addGain(element: number, weight: number): void {
    const { gains } = this;
    const { starts, items } = this.setsByElement;
    const end = starts[element + 1];
    for (let at = starts[element]; at < end; at++) gains[items[at]] += weight;
    this.work += end - starts[element];
  }
}

/** For each element, the sets that hold it. */
function transposed({ starts, items }: Lists, elements: number): Lists {
  const pairs = starts[starts.length - 1];
  const ends = new Int32Array(elements + 1);
  for (let at = 0; at < pairs; at++) ends[items[at]]++;
  for (let element = 1; element <= elements; element++) ends[element] += ends[element - 1];
  const sets = new Int32Array(pairs);
  for (let set = starts.length - 2; set >= 0; set--) {
    for (let at = starts[set]; at < starts[set + 1]; at++) sets[--ends[items[at]]] = set;
  }
  return { starts: ends, items: sets };
}
