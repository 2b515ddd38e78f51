import RBush, { type BBox } from 'rbush';
import { boundsOf, type Bounds } from '../geometry/index.js';

/** A line's box, and where its four numbers start in the list. */
export interface IndexedLine extends BBox {
  at: number;
}

/** An R-tree over a flat list of lines. Changes go through it, and do not keep the list's order. */
export class LineIndex {
  private readonly tree = new RBush<IndexedLine>();
  private readonly entries: IndexedLine[];

  constructor(readonly ends: number[]) {
    this.entries = Array.from({ length: ends.length / 4 }, (_, index) => this.entryAt(4 * index));
    this.tree.load(this.entries);
  }

  /** In the list's order, since the tree's own depends on how it was built. */
  near([left, top, right, bottom]: Bounds, margin: number): IndexedLine[] {
    const box = { minX: left - margin, minY: top - margin, maxX: right + margin, maxY: bottom + margin };
    return this.tree.search(box).sort((a, b) => a.at - b.at);
  }

  lineOf({ at }: IndexedLine): number[] {
    return this.ends.slice(at, at + 4);
  }

  add(line: number[]): void {
    const entry = this.entryAt(this.ends.push(...line) - 4);
    this.entries.push(entry);
    this.tree.insert(entry);
  }

  remove(entry: IndexedLine): void {
    const { ends, entries } = this;
    const last = entries.at(-1)!;
    ends.copyWithin(entry.at, last.at).length -= 4;
    entries[entry.at / 4] = last;
    entries.pop();
    last.at = entry.at;
    this.tree.remove(entry);
  }

  private entryAt(at: number): IndexedLine {
    const [minX, minY, maxX, maxY] = boundsOf(this.ends.slice(at, at + 4));
    return { minX, minY, maxX, maxY, at };
  }
}
