import FlatQueue from 'flatqueue';
import { LIGHT, TARGET, reachesTarget, type Mesh, type World } from '../../visibility/index.js';
import { PointGraph, turnsTowards } from './graph.js';
import { Landmarks, ROUNDING } from './landmarks.js';
import { Regions } from './regions.js';
import { Sweep } from './sweep.js';
import { passingOf, targetOf } from './tangent-lists.js';
import { BLUNT, END_ON, TurningPoints, WALLS_LEFT, WALLS_RIGHT } from './turning-points.js';

/** Reachability is tested after 32, 64, 128… expansions. */
const FIRST_REACHABILITY_TEST = 32;
const CLOSED = BLUNT;

/** Exact shortest paths for a point: A* on the reduced visibility graph, whose edges are tangent to walls at both ends. */
export class PointSearch {
  readonly turningPoints: TurningPoints;
  readonly sweep: Sweep;
  readonly regions: Regions;
  readonly landmarks: Landmarks;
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
  private shortest = Infinity;
  private lastTurn = -1;

  constructor(world: World) {
    this.mesh = world.mesh;
    this.turningPoints = new TurningPoints(world);
    this.sweep = new Sweep(this.mesh, this.turningPoints);
    this.graph = new PointGraph(world, this.turningPoints, this.sweep);
    this.regions = new Regions(world);
    this.landmarks = new Landmarks(world, this.turningPoints, this.sweep);
  }

  isStraight(ax: number, ay: number, bx: number, by: number): boolean {
    const { mesh } = this;
    const { view } = this.sweep;
    mesh.points.place(LIGHT, ax, ay);
    mesh.points.place(TARGET, bx, by);
    return view.openWindows(false) && mesh.contains(TARGET) && reachesTarget(view, false);
  }

  /** The search stops at paths longer than `range`. */
  path(ax: number, ay: number, bx: number, by: number, range = Infinity): Float64Array | undefined {
    if (this.isStraight(ax, ay, bx, by)) return Float64Array.of(ax, ay, bx, by);
    const { sweep, regions, queue } = this;
    const goals = sweep.standAt(bx, by);
    const starts = sweep.standAt(ax, ay);
    if (regions.areApart(starts, goals)) return undefined;
    this.begin();
    this.shortest = range * ROUNDING ** 4;
    this.aimAtTarget(goals);
    this.relaxFromStart(starts);
    let expansions = 0;
    for (let nextTest = FIRST_REACHABILITY_TEST; queue.length > 0 && queue.peekValue()! * ROUNDING < this.shortest;) {
      const point = queue.pop()!;
      const passing = this.passing[point];
      this.passing[point] = CLOSED;
      if (passing === WALLS_LEFT || passing === END_ON) this.relaxTangents(point, WALLS_LEFT, passing);
      if (passing === WALLS_RIGHT || passing === END_ON) this.relaxTangents(point, WALLS_RIGHT, passing);
      if (++expansions < nextTest) continue;
      regions.labelWithin(goals, nextTest);
      if (regions.areApart(starts, goals)) return undefined;
      nextTest *= 2;
    }
    if (this.lastTurn < 0) {
      if (range === Infinity) regions.label(starts);
      return undefined;
    }
    const path = this.trace(ax, ay, bx, by);
    this.landmarks.afterSearch(expansions, this.lastTurn);
    return path;
  }

  /** Finds the vertices from which a path can end at TARGET, which lies in these corners' triangles. */
  private aimAtTarget(goals: number[]): void {
    const { sweep, turningPoints, landmarks } = this;
    const { pointAt, points } = this.mesh;
    landmarks.aimAt(points.xy[2 * TARGET], points.xy[2 * TARGET + 1]);
    sweep.around(TARGET, goals);
    for (let index = 0; index < sweep.count; index++) {
      const corner = sweep.corners[index];
      const point = pointAt[corner];
      const passing = turningPoints.has(point) ? turningPoints.passing(TARGET, point, corner) : BLUNT;
      if (passing >= BLUNT) continue;
      this.endsIn[point] = this.search;
      if (!this.graph.isDeadEnd(TARGET, point, passing)) landmarks.addLastTurn(point, this.distance(point, TARGET));
    }
  }

  private begin(): void {
    const { length } = this.mesh.cornerAt;
    if (this.cost.length < length) {
      [this.reachedIn, this.endsIn, this.parent] = [0, 0, 0].map(() => new Int32Array(length));
      this.cost = new Float64Array(length);
      this.passing = new Int8Array(length);
    }
    this.search++;
    this.queue.clear();
    this.lastTurn = -1;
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

  private relaxFromStart(starts: number[]): void {
    const { turningPoints, sweep } = this;
    sweep.around(LIGHT, starts);
    for (let index = 0; index < sweep.count; index++) {
      const point = this.mesh.pointAt[sweep.corners[index]];
      const passing = turningPoints.has(point) ? turningPoints.passing(LIGHT, point, sweep.corners[index]) : BLUNT;
      if (passing >= BLUNT || this.reachedIn[point] === this.search) continue;
      this.cost[point] = this.distance(LIGHT, point);
      this.reach(point, LIGHT, passing);
    }
  }

  /** Takes a point whose `cost` has just been lowered. As an argument, that would be boxed. */
  private reach(point: number, parent: number, passing: number): void {
    const length = this.cost[point];
    this.reachedIn[point] = this.search;
    this.passing[point] = passing;
    this.parent[point] = parent;
    if (this.endsIn[point] !== this.search) {
      if (!this.graph.isDeadEnd(parent, point, passing)) {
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
}
