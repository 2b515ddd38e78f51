import { segmentMeetsBox, type Bounds } from '../geometry/index.js';

const KEPT_EDITS = 256;

/** Where the latest edits were. A cache keeps the `revision` that it was made at, and asks what has changed since. */
export class EditLog {
  /** Goes up with each edit. */
  revision = 0;
  private readonly ring: Bounds[] = [];

  add(bounds: Bounds): void {
    this.ring[this.revision++ % KEPT_EDITS] = bounds;
  }

  /** The bounds of each edit after a revision, or undefined if those are too many to have been kept. */
  since(revision: number): Bounds[] | undefined {
    const length = this.revision - revision;
    if (length > KEPT_EDITS) return undefined;
    return Array.from({ length }, (_, index) => this.ring[(revision + index) % KEPT_EDITS]);
  }

  /** Whether an edit after a revision may have touched a box. */
  wasEdited([left, top, right, bottom]: Iterable<number>, revision: number): boolean {
    if (this.revision - revision > KEPT_EDITS) return true;
    for (let edit = revision; edit < this.revision; edit++) {
      if (segmentMeetsBox(this.ring[edit % KEPT_EDITS], 0, left, top, right, bottom)) return true;
    }
    return false;
  }
}
