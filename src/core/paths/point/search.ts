import FlatQueue from 'flatqueue';
import { LIGHT, TARGET, reachesTarget, type Mesh, type World } from '../../visibility/index.js';
import { DeadEnds } from './dead-ends.js';
import { PointGraph, turnsTowards } from './graph.js';
import { Landmarks, MOST_LANDMARKS } from './landmarks.js';
import { Regions } from './regions.js';
import { Sweep } from './sweep.js';
import { passingOf, targetOf } from './tangent-lists.js';
import { BEHIND, BLUNT, END_ON, TurningPoints, WALLS_LEFT, WALLS_RIGHT } from './turning-points.js';

/** After this much work, and each time that has doubled, a search asks whether the goal is walled off. */
const FIRST_DOUBT = 32;
/** A way that cannot go on replaces one that can only if it is shorter by more than rounding. */
const ROUNDING = 1 + 2 ** -40;
const CLOSED = BLUNT;

/**
 * Exact shortest ways for a point: A* on the tangents between turning points. Each landmark is measured once searches
 * have cost as much as that does.
 */
export class PointSearch {
  readonly turningPoints: TurningPoints;
  readonly sweep: Sweep;
  readonly regions: Regions;
  readonly landmarks: Landmarks;
  private readonly deadEnds: DeadEnds;
  private readonly mesh: Mesh;
  private readonly graph: PointGraph;
  private readonly queue = new FlatQueue<number>();
  /** Counts searches. A point's entries below are from the search in its `reachedIn`, or `endsIn`. */
  private search = 0;
  private reachedIn = new Int32Array(0);
  private cost = new Float64Array(0);
  private parent = new Int32Array(0);
  private passing = new Int8Array(0);
  /** The latest search whose goal the point has a straight line to. */
  private endsIn = new Int32Array(0);
  private hasGoal = false;
  private shortest = Infinity;
  private lastTurn = -1;
  /** How many points have left the queue: a measure of time spent. */
  private work = 0;
  private workAtLandmark = 0;

  constructor(world: World) {
    this.mesh = world.mesh;
    this.turningPoints = new TurningPoints(world);
    this.sweep = new Sweep(this.mesh, this.turningPoints);
    this.graph = new PointGraph(world, this.turningPoints, this.sweep);
    this.deadEnds = new DeadEnds(world);
    this.regions = new Regions(world);
    this.landmarks = new Landmarks(world);
  }

  isStraight(ax: number, ay: number, bx: number, by: number): boolean {
    const { mesh } = this;
    const { view } = this.sweep;
    mesh.points.place(LIGHT, ax, ay);
    mesh.points.place(TARGET, bx, by);
    return view.openWindows(false) && mesh.contains(TARGET) && reachesTarget(view, false);
  }

  path(ax: number, ay: number, bx: number, by: number): Float64Array | undefined {
    if (this.isStraight(ax, ay, bx, by)) return Float64Array.of(ax, ay, bx, by);
    const { sweep, regions, deadEnds } = this;
    const goals = sweep.standAt(bx, by);
    const starts = sweep.standAt(ax, ay);
    if (regions.areApart(starts, goals)) return undefined;
    deadEnds.openOnly([...starts, ...goals]);
    this.aimAtTarget(goals, deadEnds.isShut);
    sweep.around(LIGHT, starts, deadEnds.isShut);
    deadEnds.work += sweep.count;
    this.relaxSwept(LIGHT, 0);
    for (let steps = 1, doubt = FIRST_DOUBT; this.hasHope; steps++, this.work++) {
      const point = this.queue.pop()!;
      const passing = this.passing[point];
      this.passing[point] = CLOSED;
      if (passing === WALLS_LEFT || passing === END_ON) this.relaxTangents(point, WALLS_LEFT, passing);
      if (passing === WALLS_RIGHT || passing === END_ON) this.relaxTangents(point, WALLS_RIGHT, passing);
      if (steps < doubt) continue;
      regions.labelWithin(goals, doubt);
      if (regions.areApart(starts, goals)) return undefined;
      doubt *= 2;
    }
    if (this.lastTurn < 0) {
      regions.label(starts);
      return undefined;
    }
    const path = this.trace(ax, ay, bx, by);
    this.measureLandmarkIfDue(this.lastTurn);
    return path;
  }

  /** Starts a search, and has the landmarks estimate the way to TARGET, which lies in these corners' triangles. */
  aimAtTarget(goals: number[], isShut?: Uint8Array): void {
    const { sweep, turningPoints, landmarks } = this;
    const { pointAt, points } = this.mesh;
    this.begin(true);
    landmarks.aimAt(points.xy[2 * TARGET], points.xy[2 * TARGET + 1]);
    sweep.around(TARGET, goals, isShut);
    for (let index = 0; index < sweep.count; index++) {
      const corner = sweep.corners[index];
      const point = pointAt[corner];
      const passing = turningPoints.has(point) ? turningPoints.passing(TARGET, point, corner) : BLUNT;
      if (passing >= BLUNT) continue;
      this.endsIn[point] = this.search;
      if (!this.graph.isDeadEnd(TARGET, point, passing)) landmarks.addLastTurn(point, this.distance(point, TARGET));
    }
  }

  private begin(hasGoal: boolean): void {
    this.hasGoal = hasGoal;
    const { length } = this.mesh.cornerAt;
    if (this.cost.length < length) {
      [this.reachedIn, this.endsIn, this.parent] = [0, 0, 0].map(() => new Int32Array(length));
      this.cost = new Float64Array(length);
      this.passing = new Int8Array(length);
    }
    this.search++;
    this.queue.clear();
    this.shortest = Infinity;
    this.lastTurn = -1;
  }

  /** Whether a point in the queue can lead to a shorter way. */
  private get hasHope(): boolean {
    return this.queue.length > 0 && this.queue.peekValue()! * ROUNDING < this.shortest;
  }

  /** Offers the way through a turning point to those that it can reach by turning towards its walls. */
  private relaxTangents(root: number, side: number, passing: number): void {
    const { reachedIn, cost, search } = this;
    const { lists } = this.graph;
    const { xy } = this.mesh.points;
    lists.open(root, side);
    const { edges, end } = lists;
    const x = xy[2 * root];
    const y = xy[2 * root + 1];
    const headingX = x - xy[2 * this.parent[root]];
    const headingY = y - xy[2 * this.parent[root] + 1];
    const costOfRoot = cost[root];
    for (let at = lists.start; at < end; at++) {
      const point = targetOf(edges[at]);
      const dx = xy[2 * point] - x;
      const dy = xy[2 * point + 1] - y;
      if (!turnsTowards(passing, headingX, headingY, dx, dy)) return;
      const length = costOfRoot + Math.sqrt(dx * dx + dy * dy);
      if (reachedIn[point] === search && length >= cost[point]) continue;
      cost[point] = length;
      this.reach(point, root, passingOf(edges[at]));
    }
  }

  /** Offers the way through a root to each turning point of the latest sweep. */
  private relaxSwept(root: number, costOfRoot: number): void {
    const { turningPoints, reachedIn, cost, search } = this;
    const { corners, count } = this.sweep;
    const { pointAt } = this.mesh;
    for (let index = 0; index < count; index++) {
      const point = pointAt[corners[index]];
      if (!turningPoints.has(point)) continue;
      const passing = turningPoints.passing(root, point, corners[index]);
      if (passing === BEHIND || (passing === BLUNT && this.hasGoal)) continue;
      const length = (costOfRoot + this.distance(root, point)) * (passing === BLUNT ? ROUNDING : 1);
      if (reachedIn[point] === search && length >= cost[point]) continue;
      cost[point] = length;
      this.reach(point, root, passing);
    }
  }

  /** Takes a point whose `cost` has just been lowered. As an argument, that would be boxed. */
  private reach(point: number, parent: number, passing: number): void {
    const length = this.cost[point];
    this.reachedIn[point] = this.search;
    this.passing[point] = passing;
    this.parent[point] = parent;
    if (passing === BLUNT) return;
    if (this.endsIn[point] !== this.search) {
      if (!this.hasGoal) this.queue.push(point, length);
      else if (!this.graph.isDeadEnd(parent, point, passing)) {
        // Landmarks give many ties. This breaks them in favour of the point that is nearer the goal.
        this.queue.push(point, length + this.landmarks.estimate(point) * ROUNDING);
      }
    } else if (length + this.distance(point, TARGET) < this.shortest) {
      this.shortest = length + this.distance(point, TARGET);
      this.lastTurn = point;
    }
  }

  private distance(a: number, b: number): number {
    const { xy } = this.mesh.points;
    return Math.sqrt((xy[2 * a] - xy[2 * b]) ** 2 + (xy[2 * a + 1] - xy[2 * b + 1]) ** 2);
  }

  /** Leaves out the points that the way passes without a turn. */
  private trace(ax: number, ay: number, bx: number, by: number): Float64Array {
    const { points } = this.mesh;
    const backwards = [by, bx];
    for (let after = TARGET, point = this.lastTurn; point !== LIGHT; point = this.parent[point]) {
      if (
        points.orient(this.parent[point], point, after) === 0 &&
        this.distance(this.parent[point], after) > this.distance(point, after)
      ) {
        continue;
      }
      backwards.push(points.xy[2 * point + 1], points.xy[2 * point]);
      after = point;
    }
    backwards.push(ay, ax);
    return new Float64Array(backwards).reverse();
  }

  /** Landmarks that edits have weakened are replaced once that has cost as much as all of them did. */
  private measureLandmarkIfDue(near: number): void {
    const { landmarks } = this;
    const isStale = landmarks.edited.length > 0;
    const price = this.mesh.points.count * (isStale ? MOST_LANDMARKS : 1);
    if (this.work - this.workAtLandmark < price || (landmarks.count === MOST_LANDMARKS && !isStale)) return;
    if (isStale) landmarks.clear();
    const landmark = landmarks.nextNear(near);
    this.begin(false);
    this.cost[landmark] = 0;
    this.reach(landmark, landmark, END_ON);
    // The graph will not do, since a bound needs the length of the shortest way, be that tangent at its end or not.
    for (let point; (point = this.queue.pop()) !== undefined; this.passing[point] = CLOSED) {
      if (this.passing[point] === CLOSED || !this.turningPoints.has(point)) continue;
      this.sweep.behind(point, this.parent[point], this.passing[point]);
      this.relaxSwept(point, this.cost[point]);
    }
    landmarks.add((point) => (this.reachedIn[point] === this.search ? this.cost[point] : 0));
    this.workAtLandmark = this.work;
  }
}
