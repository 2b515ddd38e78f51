import type { Bounds } from '../../geometry/index.js';
import type { World } from '../../visibility/index.js';

export const MOST_LANDMARKS = 12;
/** With edits in more places than this, the landmarks are dropped. */
const MOST_EDITED_PLACES = 16;

const distanceTo = (box: Bounds, x: number, y: number): number =>
  Math.sqrt(Math.max(box[0] - x, 0, x - box[2]) ** 2 + Math.max(box[1] - y, 0, y - box[3]) ** 2);

/**
 * Lower bounds on the way to a goal, from the triangle inequality and each turning point's distances to a few landmarks
 * (ALT: Goldberg and Harrelson, 2005). They outlast edits: a way either keeps clear of all that was edited, so that the
 * bounds hold for it, or is as long as the straight lines to an edit and on to the goal.
 */
export class Landmarks {
  count = 0;
  /** Where the map has changed since the first was measured. */
  edited: Bounds[] = [];
  /** For each point, its distance to each landmark, or 0 if it has no way there. */
  private distances = new Float64Array(0);
  private revision = 0;
  private goalX = 0;
  private goalY = 0;
  /** For each landmark, bounds on the goal's distance, and for each edit, the straight line to the goal. */
  private readonly nearest = new Float64Array(MOST_LANDMARKS);
  private readonly furthest = new Float64Array(MOST_LANDMARKS);
  private readonly fromEdit = new Float64Array(MOST_EDITED_PLACES);

  constructor(private readonly world: World) {}

  clear(): void {
    this.count = 0;
    this.edited = [];
  }

  add(distanceOf: (point: number) => number): void {
    const { count: points } = this.world.mesh.points;
    if (this.count === 0) this.distances = new Float64Array(MOST_LANDMARKS * points);
    for (let point = 0; point < points; point++) {
      this.distances[MOST_LANDMARKS * point + this.count] = distanceOf(point);
    }
    this.count++;
    this.revision = this.world.revision;
  }

  /** The turning point that is furthest from every landmark, of those that share one with the given. Or else that. */
  nextNear(known: number): number {
    const { distances, count } = this;
    let [best, bestGap] = [known, 0];
    for (let at = 0; at < distances.length; at += MOST_LANDMARKS) {
      let gap = Infinity;
      for (let landmark = 0; landmark < count; landmark++) {
        if (distances[MOST_LANDMARKS * known + landmark] > 0) gap = Math.min(gap, distances[at + landmark]);
      }
      if (gap > bestGap && gap < Infinity) [best, bestGap] = [at / MOST_LANDMARKS, gap];
    }
    return best;
  }

  /** Then `addLastTurn` takes each turning point from which a way can end there. */
  aimAt(x: number, y: number): void {
    if (this.count > 0 && this.revision !== this.world.revision) this.noteEdits();
    this.goalX = x;
    this.goalY = y;
    for (let landmark = 0; landmark < this.count; landmark++) {
      this.nearest[landmark] = Infinity;
      this.furthest[landmark] = -Infinity;
    }
    for (let index = 0; index < this.edited.length; index++) {
      this.fromEdit[index] = distanceTo(this.edited[index], x, y);
    }
  }

  addLastTurn(point: number, toGoal: number): void {
    const { distances, nearest, furthest } = this;
    const at = MOST_LANDMARKS * point;
    if (at >= distances.length) return;
    for (let landmark = 0; landmark < this.count; landmark++) {
      nearest[landmark] = Math.min(nearest[landmark], distances[at + landmark] + toGoal);
      furthest[landmark] = Math.max(furthest[landmark], distances[at + landmark] - toGoal);
    }
  }

  /** No way from the turning point to the goal is shorter. */
  estimate(point: number): number {
    const { distances, nearest, furthest, edited } = this;
    const { xy } = this.world.mesh.points;
    const x = xy[2 * point];
    const y = xy[2 * point + 1];
    const at = MOST_LANDMARKS * point;
    let bound = 0;
    for (let landmark = 0, count = at < distances.length ? this.count : 0; landmark < count; landmark++) {
      const distance = distances[at + landmark];
      bound = Math.max(bound, Math.max(nearest[landmark] - distance, distance - furthest[landmark]));
    }
    for (let index = 0; index < edited.length; index++) {
      bound = Math.min(bound, distanceTo(edited[index], x, y) + this.fromEdit[index]);
    }
    return Math.max(bound, Math.sqrt((x - this.goalX) ** 2 + (y - this.goalY) ** 2));
  }

  private noteEdits(): void {
    const edits = this.world.editsSince(this.revision);
    this.revision = this.world.revision;
    for (const { bounds } of edits ?? []) {
      if (!this.edited.some((box) => box.every((side, at) => side === bounds[at]))) this.edited.push(bounds);
    }
    if (!edits || this.edited.length > MOST_EDITED_PLACES) this.clear();
  }
}
