/**
 * The ALT heuristic (Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005): lower
 * bounds on a path's length, from the triangle inequality and each reflex vertex's distance to a few landmarks.
 *
 * The landmarks stay usable after edits. A path that avoids every edited area obeys the old bounds, and any other path
 * is at least as long as the straight lines to an edited area and on to the goal.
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
 * Landmarks are measured incrementally: each search sweeps this many vertices per expansion. Its early expansions count
 * extra, so that the landmarks are ready after a few thousand searches. Later ones take about 50% longer.
 */
const [SWEPT_PER_EARLY_EXPANSION, EARLY_EXPANSIONS, SWEPT_PER_EXPANSION] = [64, 64, 4];
/** Stored as a landmark's distance to itself, since 0 means that there is no path. */
const OWN_DISTANCE = 2 ** -100;
/** A factor just large enough to cover the rounding error in a path's length. */
export const ROUNDING = 1 + 2 ** -40;

const distanceTo = (box: Bounds, x: number, y: number): number =>
  Math.sqrt(Math.max(box[0] - x, 0, x - box[2]) ** 2 + Math.max(box[1] - y, 0, y - box[3]) ** 2);

export class Landmarks {
  count = 0;
  /** The areas of the map that were edited since the first landmark was measured. */
  private edited: Bounds[] = [];
  /** For each point, its distance to each landmark, or 0 if it has no path there. */
  private distances = new Float64Array(0);
  private revision = 0;
  /** Expansions since the last edit, or since the last measurement ended. */
  private work = 0;
  /** The measurement in progress, which yields the work of each step, and the vertex chosen as the next landmark. */
  private measuring: Generator<number, void> | undefined;
  private farthest = -1;
  private goalX = 0;
  private goalY = 0;
  /** Bounds on the goal's distance from each landmark, and its straight-line distance from each edited area. */
  private readonly minGoalDistance = new Float64Array(MAX_LANDMARKS);
  private readonly maxGoalDistance = new Float64Array(MAX_LANDMARKS);
  private readonly fromEdit = new Float64Array(MAX_EDITED_PLACES);

  constructor(
    private readonly filter: QueryFilter,
    private readonly reflexVertices: ReflexVertices,
    private readonly sweep: Sweep,
  ) {}

  /**
   * Records a search whose path passed `vertex`. Once searches have cost about as much as measuring a landmark, each
   * one advances the measurement in proportion to its own work. Landmarks that predate an edit are eventually replaced.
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

  /** Starts a query. Call `addLastVertex` next, for each vertex from which a path can go straight to the goal. */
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

  /** A lower bound on the length of a path from the vertex to the goal. */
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

  /**
   * Finds each reflex vertex's distance from a landmark, by Dijkstra's algorithm. It sweeps instead of using the
   * tangent lists, since the shortest path to a vertex need not be tangent at that vertex.
   */
  private *measure(landmark: number): Generator<number, void> {
    const { reflexVertices, sweep, count: column } = this;
    const { mesh } = this.filter;
    const { count } = mesh.points;
    if (column === 0) this.distances = new Float64Array(MAX_LANDMARKS * count);
    const [parents, tangencies, queue] = [new Int32Array(count), new Int8Array(count), new FlatQueue<number>()];
    const { distances } = this;
    let maxSeparation = -1;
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
        // A path that cannot continue must be shorter by more than rounding to replace one that can.
        const cost = (rootCost + step) * (tangency === NOT_TANGENT ? ROUNDING : 1);
        const at = MAX_LANDMARKS * point + column;
        if (tangency === OUTSIDE_SECTOR || (parents[point] > 0 && cost >= distances[at])) continue;
        distances[at] = cost;
        parents[point] = root;
        tangencies[point] = tangency;
        if (tangency !== NOT_TANGENT) queue.push(point, cost);
      }
      // Farthest-point selection of the next landmark.
      let separation = Infinity;
      for (let other = 0; other <= column; other++) {
        separation = Math.min(separation, distances[MAX_LANDMARKS * root + other] || separation);
      }
      if (separation > maxSeparation && separation < Infinity) [this.farthest, maxSeparation] = [root, separation];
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
    // This can leave a column of `distances` half filled. That is safe, since the next measurement starts at column 0.
    this.stopMeasuring();
    for (const bounds of edits ?? []) {
      if (!this.edited.some((box) => box.every((side, at) => side === bounds[at]))) this.edited.push(bounds);
    }
    if (!edits || this.edited.length > MAX_EDITED_PLACES) this.clear();
  }
}
