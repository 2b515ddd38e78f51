import { across, next, triangleOf, type World } from '../../visibility/index.js';

/** A flood covers this many triangles in about half the time of a search's step. */
const TRIANGLES_PER_STEP = 2;

/** A breadth-first flood fill, with a corner of each triangle that it has reached. */
interface Flood {
  label: number;
  queue: number[];
  head: number;
}

/**
 * Connected components of the floor, labelled by flood fills and forgotten at an edit. A search floods only in
 * proportion to its own work, and later searches resume a flood that it leaves unfinished.
 */
export class Components {
  private labels = new Int32Array(0);
  /** Lower labels are from before the latest edit. */
  private firstLabel = 1;
  private nextLabel = 1;
  private revision = -1;
  private unfinished: Flood | undefined;

  constructor(private readonly world: World) {}

  /** Whether it is known that no path leads from any of the first corners' triangles to any of the others'. */
  areDisconnected(corners: number[], others: number[]): boolean {
    this.followEdits();
    for (const corner of corners) {
      const label = this.labelAt(corner);
      for (const other of others) if (this.labelAt(other) === label) return false;
    }
    return true;
  }

  /** Labels the corners' components, as far as it can in about the time of so many steps of a search. */
  label(corners: number[], searchSteps: number): void {
    const budget = TRIANGLES_PER_STEP * searchSteps;
    this.followEdits();
    if (this.unfinished && this.advance(this.unfinished, budget)) this.unfinished = undefined;
    for (const corner of corners) {
      if (this.labels[triangleOf(corner)] >= this.firstLabel) continue;
      const flood = { label: this.nextLabel++, queue: [corner], head: 0 };
      this.labels[triangleOf(corner)] = flood.label;
      if (this.advance(flood, budget)) continue;
      if (!this.unfinished) this.unfinished = flood;
      else for (const reached of flood.queue) this.labels[triangleOf(reached)] = 0;
    }
  }

  private followEdits(): void {
    const { revision, mesh } = this.world;
    if (this.revision === revision) return;
    this.revision = revision;
    this.firstLabel = this.nextLabel;
    this.unfinished = undefined;
    if (this.labels.length < mesh.open.length) this.labels = new Int32Array(mesh.open.length);
  }

  /** 0 unless its whole component is labelled. */
  private labelAt(corner: number): number {
    const label = this.labels[triangleOf(corner)];
    return label >= this.firstLabel && label !== this.unfinished?.label ? label : 0;
  }

  /** Whether the flood has filled its component. It stops early if it meets the unfinished one. */
  private advance(flood: Flood, budget: number): boolean {
    const { labels, firstLabel } = this;
    const { mesh } = this.world;
    const { label, queue } = flood;
    for (const end = flood.head + budget; flood.head < Math.min(end, queue.length); flood.head++) {
      for (let edge = 0, corner = queue[flood.head]; edge < 3; edge++, corner = next(corner)) {
        const far = across(mesh, corner);
        if (labels[triangleOf(far)] === label || mesh.stopsBodies(corner)) continue;
        if (labels[triangleOf(far)] >= firstLabel) return false;
        labels[triangleOf(far)] = label;
        queue.push(far);
      }
    }
    return flood.head === queue.length;
  }
}
