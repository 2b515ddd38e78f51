/**
 * Lower bounds on the length of a path, from the triangle inequality and each reflex vertex's distance to a few landmarks
 * (ALT: Goldberg and Harrelson, 2005). They outlast edits: a path either keeps clear of all that was edited, so that the
 * bounds hold for it, or is at least as long as the straight lines to an edit and on to the goal.
 */
import FlatQueue from 'flatqueue';
import type { Bounds } from '../../geometry/index.js';
import type { QueryFilter } from '../filter.js';
import type { Sweep } from './sweep.js';
import { OUTSIDE_SECTOR, NOT_TANGENT, COLLINEAR, type ReflexVertices } from './reflex-vertices.js';

const MAX_LANDMARKS = 12;
/** With edits in more places than this, the landmarks are dropped. */
const MAX_EDITED_PLACES = 16;
/**
 * A search's share of a measurement, in swept vertices. The first few expansions each add more, so that landmarks are
 * ready after some thousands of searches. The rest add about half of their own time.
 */
const [SWEPT_PER_EARLY_EXPANSION, EARLY_EXPANSIONS, SWEPT_PER_EXPANSION] = [64, 64, 4];
/** A landmark's distance to itself, since 0 means that there is no path. */
const OWN_DISTANCE = 2 ** -100;
/** A path that cannot go on replaces one that can only if it is shorter by more than rounding. */
export const ROUNDING = 1 + 2 ** -40;

const distanceTo = (box: Bounds, x: number, y: number): number =>
  Math.sqrt(Math.max(box[0] - x, 0, x - box[2]) ** 2 + Math.max(box[1] - y, 0, y - box[3]) ** 2);

export class Landmarks {
  count = 0;
  /** Where the map has changed since the first was measured. */
  private edited: Bounds[] = [];
  /** For each point, its distance to each landmark, or 0 if it has no path there. */
  private distances = new Float64Array(0);
  private revision = 0;
  /** Expansions since the last edit, or since the last measurement ended. */
  private work = 0;
  /** The measurement in hand, which yields the work of each step, and the vertex that it found for the next one. */
  private measuring: Generator<number, void> | undefined;
  private farthest = -1;
  private goalX = 0;
  private goalY = 0;
  /** For each landmark, bounds on the goal's distance, and for each edit, the straight line to the goal. */
  private readonly minGoalDistance = new Float64Array(MAX_LANDMARKS);
  private readonly maxGoalDistance = new Float64Array(MAX_LANDMARKS);
  private readonly fromEdit = new Float64Array(MAX_EDITED_PLACES);

  constructor(
    private readonly filter: QueryFilter,
    private readonly reflexVertices: ReflexVertices,
    private readonly sweep: Sweep,
  ) {}

  /**
   * Takes note of a search that passed a vertex. Once searches have cost about as much as a landmark does, each one
   * measures a part of the next in proportion to its own work. Those that edits have weakened are replaced in time.
   */
  afterSearch(expansions: number, vertex: number): void {
    const isStale = this.edited.length > 0;
    this.work += expansions;
    if (!this.measuring) {
      const minWork = this.filter.mesh.points.count * (isStale ? MAX_LANDMARKS : 1);
      if (this.work < minWork || (this.count === MAX_LANDMARKS && !isStale)) return;
      if (isStale) this.clear();
      const isConnected = this.count > 0 && this.distances[MAX_LANDMARKS * vertex + this.count - 1] > 0;
      this.measuring = this.measure(isConnected ? this.farthest : vertex);
    }
    let budget = SWEPT_PER_EARLY_EXPANSION * Math.min(expansions, EARLY_EXPANSIONS) + SWEPT_PER_EXPANSION * expansions;
    while (budget > 0 && this.measuring) {
      const step = this.measuring.next();
      if (step.done) this.stopMeasuring();
      else budget -= step.value;
    }
  }

  /** Then `addLastVertex` takes each vertex from which a path can end there. */
  setGoal(x: number, y: number): void {
    if (this.revision !== this.filter.edits.revision) this.noteEdits();
    this.goalX = x;
    this.goalY = y;
    for (let landmark = 0; landmark < this.count; landmark++) {
      this.minGoalDistance[landmark] = Infinity;
      this.maxGoalDistance[landmark] = -Infinity;
    }
    for (let index = 0; index < this.edited.length; index++) {
      this.fromEdit[index] = distanceTo(this.edited[index], x, y);
    }
  }

  addLastVertex(point: number, toGoal: number): void {
    const { distances, minGoalDistance, maxGoalDistance } = this;
    const at = MAX_LANDMARKS * point;
    if (at >= distances.length) return;
    for (let landmark = 0; landmark < this.count; landmark++) {
      minGoalDistance[landmark] = Math.min(minGoalDistance[landmark], distances[at + landmark] + toGoal);
      maxGoalDistance[landmark] = Math.max(maxGoalDistance[landmark], distances[at + landmark] - toGoal);
    }
  }

  /** No path from the vertex to the goal is shorter. */
  estimate(point: number): number {
    const { distances, minGoalDistance, maxGoalDistance, edited } = this;
    const { xy } = this.filter.mesh.points;
    const x = xy[2 * point];
    const y = xy[2 * point + 1];
    const at = MAX_LANDMARKS * point;
    let bound = 0;
    for (let landmark = 0, count = at < distances.length ? this.count : 0; landmark < count; landmark++) {
      const distance = distances[at + landmark];
      bound = Math.max(bound, Math.max(minGoalDistance[landmark] - distance, distance - maxGoalDistance[landmark]));
    }
    for (let index = 0; index < edited.length; index++) {
      bound = Math.min(bound, distanceTo(edited[index], x, y) + this.fromEdit[index]);
    }
    return Math.max(bound, Math.sqrt((x - this.goalX) ** 2 + (y - this.goalY) ** 2));
  }

  /** Dijkstra's algorithm on sweeps. The tangent lists will not do, since a shortest path need not be tangent at its end. */
  private *measure(landmark: number): Generator<number, void> {
    const { reflexVertices, sweep, count: column } = this;
    const { mesh } = this.filter;
    const { count } = mesh.points;
    if (column === 0) this.distances = new Float64Array(MAX_LANDMARKS * count);
    const [parents, tangencies, queue] = [new Int32Array(count), new Int8Array(count), new FlatQueue<number>()];
    const { distances } = this;
    let maxGap = -1;
    distances[MAX_LANDMARKS * landmark + column] = OWN_DISTANCE;
    parents[landmark] = landmark;
    tangencies[landmark] = COLLINEAR;
    for (let root: number | undefined = landmark; root !== undefined; root = queue.pop()) {
      if (tangencies[root] === NOT_TANGENT) continue;
      const { xy } = mesh.points;
      const rootCost = distances[MAX_LANDMARKS * root + column];
      sweep.behind(root, parents[root], tangencies[root]);
      tangencies[root] = NOT_TANGENT;
      for (let index = 0; index < sweep.count; index++) {
        const point = mesh.pointAt[sweep.corners[index]];
        if (point === landmark || !reflexVertices.has(point)) continue;
        const tangency = reflexVertices.tangency(root, point, sweep.corners[index]);
        const step = Math.sqrt((xy[2 * point] - xy[2 * root]) ** 2 + (xy[2 * point + 1] - xy[2 * root + 1]) ** 2);
        const cost = (rootCost + step) * (tangency === NOT_TANGENT ? ROUNDING : 1);
        const at = MAX_LANDMARKS * point + column;
        if (tangency === OUTSIDE_SECTOR || (parents[point] > 0 && cost >= distances[at])) continue;
        distances[at] = cost;
        parents[point] = root;
        tangencies[point] = tangency;
        if (tangency !== NOT_TANGENT) queue.push(point, cost);
      }
      // Farthest-point selection of the next landmark.
      let gap = Infinity;
      for (let other = 0; other <= column; other++) gap = Math.min(gap, distances[MAX_LANDMARKS * root + other] || gap);
      if (gap > maxGap && gap < Infinity) [this.farthest, maxGap] = [root, gap];
      yield sweep.count + 8;
    }
    this.count++;
  }

  private stopMeasuring(): void {
    this.measuring = undefined;
    this.work = 0;
  }

  private clear(): void {
    this.count = 0;
    this.edited = [];
  }

  private noteEdits(): void {
    const edits = this.count > 0 ? this.filter.edits.since(this.revision) : [];
    this.revision = this.filter.edits.revision;
    // The column that it leaves half filled is never resumed, since the next measurement starts from the first.
    this.stopMeasuring();
    for (const bounds of edits ?? []) {
      if (!this.edited.some((box) => box.every((side, at) => side === bounds[at]))) this.edited.push(bounds);
    }
    if (!edits || this.edited.length > MAX_EDITED_PLACES) this.clear();
  }
}
