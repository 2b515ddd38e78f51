import RBush, { type BBox } from 'rbush';
import { boundsOf } from '../geometry/index.js';

/** A line's box, and where its four numbers start in the list. */
export interface IndexedLine extends BBox {
  at: number;
  /** The latest map revision at which the whole line was known to exist, or -1. */
  revision: number;
}

interface TreeNode extends BBox {
  leaf: boolean;
  children: (TreeNode & IndexedLine)[];
}

/** An R-tree over a flat list of lines. Change the list only through this class, which may reorder it. */
export class LineIndex {
  /** No line has an earlier `revision`. */
  minRevision: number;
  private readonly tree = new RBush<IndexedLine>();
  private readonly entries: IndexedLine[];

  constructor(readonly ends: number[]) {
    this.entries = Array.from({ length: ends.length / 4 }, (_, index) => this.entryAt(4 * index));
    this.minRevision = ends.length > 0 ? -1 : Infinity;
    this.tree.load(this.entries);
  }

  /** The lines whose boxes meet `box`, in list order, because the tree's order depends on its history. */
  near(box: BBox): IndexedLine[] {
    return this.tree.search(box).sort((a, b) => a.at - b.at);
  }

  /** Whether a line whose box meets this one passes a test. Unlike a search, it allocates nothing. */
  some(box: BBox, test: (line: IndexedLine) => boolean, node = this.tree.toJSON() as TreeNode): boolean {
    for (const child of node.children) {
      if (child.minX > box.maxX || child.minY > box.maxY || child.maxX < box.minX || child.maxY < box.minY) continue;
      if (node.leaf ? test(child) : this.some(box, test, child)) return true;
    }
    return false;
  }

  lineOf({ at }: IndexedLine): number[] {
    return this.ends.slice(at, at + 4);
  }

  add(line: number[], revision = -1): void {
    const entry = this.entryAt(this.ends.push(...line) - 4);
    entry.revision = revision;
    this.minRevision = Math.min(this.minRevision, revision);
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
    return { minX, minY, maxX, maxY, at, revision: -1 };
  }
}
