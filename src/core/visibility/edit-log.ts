import { segmentMeetsBox, type Bounds } from '../geometry/index.js';

const MAX_EDITS = 256;

/** A ring buffer of the bounds of recent edits. A cache stores its `revision`, and asks what has changed since. */
export class EditLog {
  /** Goes up with each edit. */
  revision = 0;
  private readonly ring: Bounds[] = [];

  /** Notes an edit within the bounds of x0, y0, x1, y1… */
  add(points: ArrayLike<number>): void {
    const bounds = (this.ring[this.revision++ % MAX_EDITS] ??= [Infinity, Infinity, -Infinity, -Infinity]);
    bounds[0] = bounds[1] = Infinity;
    bounds[2] = bounds[3] = -Infinity;
    for (let at = 0; at < points.length; at++) {
      bounds[at & 1] = Math.min(bounds[at & 1], points[at]);
      bounds[2 + (at & 1)] = Math.max(bounds[2 + (at & 1)], points[at]);
    }
  }

  /** The bounds of each edit after a revision, or undefined if the log no longer goes back that far. */
  since(revision: number): Bounds[] | undefined {
    const length = this.revision - revision;
    if (length > MAX_EDITS) return undefined;
    return Array.from({ length }, (_, index) => [...this.ring[(revision + index) % MAX_EDITS]]);
  }

  /** Whether an edit after a revision may have touched a box. */
  wasEdited(box: ArrayLike<number>, revision: number): boolean {
    if (this.revision - revision > MAX_EDITS) return true;
    for (let edit = revision; edit < this.revision; edit++) {
      if (segmentMeetsBox(this.ring[edit % MAX_EDITS], 0, box[0], box[1], box[2], box[3])) return true;
    }
    return false;
  }
}
