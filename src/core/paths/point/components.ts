import { across, next, triangleOf, type World } from '../../visibility/index.js';

/** A flood covers this many triangles in about half the time of a search's step. */
const TRIANGLES_PER_STEP = 2;

/** Connected components of the floor. Each is labelled by a flood fill on demand, and all are forgotten at an edit. */
export class Components {
  private labels = new Int32Array(0);
  /** Lower labels are from before the latest edit. */
  private firstLabel = 1;
  private nextLabel = 1;
  private revision = -1;
  private work = 0;
  private longestFlood = 0;

  constructor(private readonly world: World) {}

  /** Whether it is known that no path leads from any of the first corners' triangles to any of the others'. */
  areDisconnected(corners: number[], others: number[]): boolean {
    for (const corner of corners) {
      const label = this.labelAt(corner);
      for (const other of others) if (this.labelAt(other) === label) return false;
    }
    return true;
  }

  label(corners: number[], budget = Infinity): void {
    for (const corner of corners) if (this.labelAt(corner) === 0) this.flood(corner, budget);
  }

  /**
   * Like `label`, but gives up on a component that would take longer than this search has. Each time that all searches
   * since the last edit have doubled their work, it goes on for as long as they have.
   */
  labelWithin(corners: number[], searchSteps: number): void {
    const budget = TRIANGLES_PER_STEP * searchSteps;
    const hasDoubled = (this.work += budget) >= 2 * this.longestFlood;
    if (hasDoubled) this.longestFlood = this.work;
    this.label(corners, hasDoubled ? this.work : budget);
  }

  /** 0 if its component has no label. */
  private labelAt(corner: number): number {
    if (this.revision !== this.world.revision) {
      [this.revision, this.firstLabel, this.work, this.longestFlood] = [this.world.revision, this.nextLabel, 0, 0];
    }
    const label = this.labels[triangleOf(corner)];
    return label >= this.firstLabel ? label : 0;
  }

  private flood(seed: number, budget: number): void {
    const { mesh } = this.world;
    if (this.labels.length < mesh.open.length) {
      this.labels = new Int32Array(mesh.open.length);
    }
    const { labels } = this;
    const label = (labels[triangleOf(seed)] = this.nextLabel++);
    const reached = [seed];
    for (let index = 0; index < reached.length && reached.length <= budget; index++) {
      for (let edge = 0, corner = reached[index]; edge < 3; edge++, corner = next(corner)) {
        const far = across(mesh, corner);
        if (labels[triangleOf(far)] === label || mesh.stopsBodies(corner)) continue;
        labels[triangleOf(far)] = label;
        reached.push(far);
      }
    }
    if (reached.length > budget) for (const corner of reached) labels[triangleOf(corner)] = 0;
  }
}
