import type { Random } from '../random.js';

/** List number n is the items from `starts[n]` up to `starts[n + 1]`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

/** The search is bounded by a count of its work and not by time, so that a seed gives the same on every machine. */
const MAX_WORK = 5e8;
const MAX_SWAPS_PER_SET = 40;

/**
 * Few sets that hold all that the sets hold together. From a greedy cover it takes one set away, and then swaps sets
 * until all is covered again. An element weighs more for each swap that leaves it bare, which leads out of dead ends.
 */
export function smallCover(sets: Lists, elements: number, random: Random): number[] {
  const search = new Search(sets, elements);
  const { bare, chosen } = search;
  while (bare.length > 0) search.add(search.bestFor(bare[bare.length - 1], -1));
  let best = [...chosen];
  let added = -1;
  for (let swaps = 0; swaps < MAX_SWAPS_PER_SET * sets.starts.length && search.work < MAX_WORK; swaps++) {
    if (bare.length === 0) {
      if (chosen.length < best.length) best = [...chosen];
      if (chosen.length <= 1) break;
      search.removeCheapest(-1);
      continue;
    }
    const removed = search.removeCheapest(added);
    search.add((added = search.bestFor(bare[Math.floor(random.next() * bare.length)], removed)));
    search.weighBare();
  }
  return best;
}

class Search {
  readonly chosen: number[] = [];
  /** The elements that no chosen set holds, and where each is in that list. */
  readonly bare: number[] = [];
  work = 0;
  private readonly placeInBare: Int32Array;
  private readonly holders: Lists;
  /** For each element: how many chosen sets hold it, and their numbers xor-ed, which names the set if there is one. */
  private readonly counts: Int32Array;
  private readonly owners: Int32Array;
  private readonly weights: Int32Array;
  /** For each set: the weight that adding it would cover, that removing it would bare, and when it last moved. */
  private readonly gains: Int32Array;
  private readonly losses: Int32Array;
  private readonly movedAt: Int32Array;
  private moves = 0;

  constructor(
    private readonly sets: Lists,
    elements: number,
  ) {
    this.holders = transposed(sets, elements);
    [this.placeInBare, this.counts, this.owners, this.weights] = [0, 0, 0, 1].map((value) =>
      new Int32Array(elements).fill(value),
    );
    [this.gains, this.losses, this.movedAt] = [0, 0, 0].map(() => new Int32Array(sets.starts.length));
    for (let element = elements - 1; element >= 0; element--) {
      if (this.holders.starts[element + 1] > this.holders.starts[element]) this.layBare(element);
    }
  }

  /** Of the sets that hold an element, the one that gains most, and then the one that has rested longest. */
  bestFor(element: number, banned: number): number {
    const { gains, movedAt } = this;
    const { starts, items } = this.holders;
    let best = banned;
    for (let at = starts[element]; at < starts[element + 1]; at++) {
      const set = items[at];
      if (set !== banned && (best === banned || (gains[set] - gains[best] || movedAt[best] - movedAt[set]) > 0)) {
        best = set;
      }
    }
    return best;
  }

  add(set: number): void {
    const { counts, owners, weights, losses, bare, placeInBare } = this;
    const { starts, items } = this.sets;
    for (let at = starts[set]; at < starts[set + 1]; at++) {
      const element = items[at];
      if (counts[element] === 1) losses[owners[element]] -= weights[element];
      owners[element] ^= set;
      if (counts[element]++ > 0) continue;
      losses[set] += weights[element];
      this.offer(element, -weights[element]);
      const last = bare.pop()!;
      if (last !== element) bare[(placeInBare[last] = placeInBare[element])] = last;
    }
    this.chosen.push(set);
    this.noteMove(set);
  }

  /** Returns the set that it removed. */
  removeCheapest(spared: number): number {
    const { counts, owners, weights, losses, chosen, movedAt } = this;
    const { starts, items } = this.sets;
    const isBetter = (set: number, best: number) => (losses[best] - losses[set] || movedAt[best] - movedAt[set]) > 0;
    const set = chosen.reduce((best, other) =>
      best === spared || (other !== spared && isBetter(other, best)) ? other : best,
    );
    chosen.splice(chosen.indexOf(set), 1);
    for (let at = starts[set]; at < starts[set + 1]; at++) {
      const element = items[at];
      owners[element] ^= set;
      if (--counts[element] === 1) losses[owners[element]] += weights[element];
      else if (counts[element] === 0) this.layBare(element);
    }
    losses[set] = 0;
    this.noteMove(set);
    return set;
  }

  weighBare(): void {
    for (const element of this.bare) {
      this.weights[element]++;
      this.offer(element, 1);
    }
  }

  private noteMove(set: number): void {
    this.movedAt[set] = ++this.moves;
    this.work += 2 * (this.chosen.length + this.sets.starts[set + 1] - this.sets.starts[set]);
  }

  private layBare(element: number): void {
    this.placeInBare[element] = this.bare.push(element) - 1;
    this.offer(element, this.weights[element]);
  }

  /** Changes what each set that holds the element would gain. */
  private offer(element: number, weight: number): void {
    const { gains } = this;
    const { starts, items } = this.holders;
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
