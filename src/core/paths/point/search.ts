import FlatQueue from 'flatqueue';
import type { Point } from '../../geometry/index.js';
import { LIGHT, TARGET, reachesTarget, type Mesh } from '../../visibility/index.js';
import { Components } from '../components.js';
import type { QueryFilter } from '../filter.js';
import { PointGraph, turnsTowards } from './graph.js';
import { Landmarks, ROUNDING } from './landmarks.js';
import { Sweep } from './sweep.js';
import { tangencyOf, targetOf } from './tangent-lists.js';
import { NOT_TANGENT, COLLINEAR, ReflexVertices, WALLS_LEFT, WALLS_RIGHT } from './reflex-vertices.js';

/** Reachability is tested after 32, 64, 128… expansions. */
const FIRST_REACHABILITY_TEST = 32;
/** A flood covers this many triangles in about half the time of an expansion. */
const TRIANGLES_PER_EXPANSION = 2;
const CLOSED = NOT_TANGENT;

/** Exact shortest paths for a point: A* on the reduced visibility graph, whose edges are tangent to walls at both ends. */
export class PointSearch {
  readonly reflexVertices: ReflexVertices;
  readonly sweep: Sweep;
  readonly components: Components;
  readonly landmarks: Landmarks;
  /** That of the components. */
  private revision = -1;
  private readonly mesh: Mesh;
  private readonly graph: PointGraph;
  private readonly queue = new FlatQueue<number>();
  /** Counts searches. A point's entries below are from the search in its `reachedIn`, or `endsIn`. */
  private search = 0;
  private reachedIn = new Int32Array(0);
  private cost = new Float64Array(0);
  private parent = new Int32Array(0);
  private tangency = new Int8Array(0);
  /** The latest search whose goal the point has a straight line to. */
  private endsIn = new Int32Array(0);
  private bestCost = Infinity;
  private lastVertex = -1;
  /** The vertices of the latest path, from its end. */
  private readonly turns: number[] = [];

  constructor(private readonly filter: QueryFilter) {
    this.mesh = filter.mesh;
    this.reflexVertices = new ReflexVertices(filter);
    this.sweep = new Sweep(filter, this.reflexVertices);
    this.graph = new PointGraph(filter, this.reflexVertices, this.sweep);
    this.components = new Components(this.mesh, filter);
    this.landmarks = new Landmarks(filter, this.reflexVertices, this.sweep);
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
    const { sweep, queue } = this;
    const goals = sweep.locate(bx, by);
    const starts = sweep.locate(ax, ay);
    if (this.areSeparate(starts, goals)) return undefined;
    this.begin();
    this.bestCost = range * ROUNDING ** 4;
    this.connectGoal(goals);
    this.relaxFromStart(starts);
    let expansions = 0;
    for (let nextTest = FIRST_REACHABILITY_TEST; queue.length > 0 && queue.peekValue()! * ROUNDING < this.bestCost;) {
      const point = queue.pop()!;
      const tangency = this.tangency[point];
      this.tangency[point] = CLOSED;
      if (tangency === WALLS_LEFT || tangency === COLLINEAR) this.relaxTangents(point, WALLS_LEFT, tangency);
      if (tangency === WALLS_RIGHT || tangency === COLLINEAR) this.relaxTangents(point, WALLS_RIGHT, tangency);
      if (++expansions < nextTest) continue;
      this.flood(goals, nextTest, { x: ax, y: ay });
      if (this.areSeparate(starts, goals)) return undefined;
      nextTest *= 2;
    }
    if (this.lastVertex < 0) {
      if (range === Infinity) this.flood([...goals, ...starts], FIRST_REACHABILITY_TEST + expansions, { x: ax, y: ay });
      return undefined;
    }
    const path = this.trace(ax, ay, bx, by);
    this.landmarks.afterSearch(expansions, this.lastVertex);
    return path;
  }

  /** Whether it is known that no path leads from any of the first corners' triangles to any of the others'. */
  private areSeparate(corners: number[], others: number[]): boolean {
    const { components } = this;
    const { revision } = this.filter.edits;
    if (this.revision !== revision) components.reset();
    this.revision = revision;
    for (let at = 0; at < corners.length; at++) {
      if (at > 0 && (corners[at] ^ corners[at - 1]) < 4) continue;
      const component = this.componentAt(corners[at]);
      for (let other = 0; other < others.length; other++) {
        if (other > 0 && (others[other] ^ others[other - 1]) < 4) continue;
        if (!components.areSeparate(component, this.componentAt(others[other]))) return false;
      }
    }
    return true;
  }

  /** A search floods in proportion to its own work, and later ones go on from there until the next edit. */
  private flood(corners: number[], expansions: number, towards: Point): void {
    for (const component of new Set(corners.map((corner) => this.componentAt(corner)))) {
      this.components.flood(component, TRIANGLES_PER_EXPANSION * expansions, towards);
    }
  }

  private componentAt(corner: number): number {
    const first = corner & ~3;
    // A point can go between all the edges of a triangle, so the first that is no wall stands for them.
    const exits = this.filter.stopsBodies(first) ? this.filter.exitsFrom(first) : 1;
    return this.components.at(first, exits & -exits);
  }

  /** Finds the vertices from which a path can end at TARGET, which lies in these corners' triangles. */
  private connectGoal(goals: number[]): void {
    const { sweep, reflexVertices, landmarks } = this;
    const { pointAt, points } = this.mesh;
    landmarks.setGoal(points.xy[2 * TARGET], points.xy[2 * TARGET + 1]);
    sweep.around(TARGET, goals);
    for (let index = 0; index < sweep.count; index++) {
      const corner = sweep.corners[index];
      const point = pointAt[corner];
      const tangency = reflexVertices.has(point) ? reflexVertices.tangency(TARGET, point, corner) : NOT_TANGENT;
      if (tangency >= NOT_TANGENT) continue;
      this.endsIn[point] = this.search;
      if (!this.graph.isDeadEnd(TARGET, point, tangency)) landmarks.addLastVertex(point, this.distance(point, TARGET));
    }
  }

  private begin(): void {
    const { length } = this.mesh.cornerAt;
    if (this.cost.length < length) {
      [this.reachedIn, this.endsIn, this.parent] = [0, 0, 0].map(() => new Int32Array(length));
      this.cost = new Float64Array(length);
      this.tangency = new Int8Array(length);
    }
    this.search++;
    this.queue.clear();
    this.lastVertex = -1;
  }

  /** Relaxes the edges that a path through a reflex vertex can take by turning towards its walls. */
  private relaxTangents(root: number, side: number, tangency: number): void {
    const { reachedIn, cost, search } = this;
    const { lists } = this.graph;
    const { xy } = this.mesh.points;
    lists.open(root, side);
    const { edges, end } = lists;
    const x = xy[2 * root];
    const y = xy[2 * root + 1];
    const headingX = x - xy[2 * this.parent[root]];
    const headingY = y - xy[2 * this.parent[root] + 1];
    const rootCost = cost[root];
    for (let at = lists.start; at < end; at++) {
      const point = targetOf(edges[at]);
      const dx = xy[2 * point] - x;
      const dy = xy[2 * point + 1] - y;
      if (!turnsTowards(tangency, headingX, headingY, dx, dy)) return;
      const length = rootCost + Math.sqrt(dx * dx + dy * dy);
      if (reachedIn[point] === search && length >= cost[point]) continue;
      cost[point] = length;
      this.reach(point, root, tangencyOf(edges[at]));
    }
  }

  private relaxFromStart(starts: number[]): void {
    const { reflexVertices, sweep } = this;
    sweep.around(LIGHT, starts);
    for (let index = 0; index < sweep.count; index++) {
      const point = this.mesh.pointAt[sweep.corners[index]];
      const tangency = reflexVertices.has(point)
        ? reflexVertices.tangency(LIGHT, point, sweep.corners[index])
        : NOT_TANGENT;
      if (tangency >= NOT_TANGENT || this.reachedIn[point] === this.search) continue;
      this.cost[point] = this.distance(LIGHT, point);
      this.reach(point, LIGHT, tangency);
    }
  }

  /** Takes a point whose `cost` has just been lowered. As an argument, that would be boxed. */
  private reach(point: number, parent: number, tangency: number): void {
    const length = this.cost[point];
    this.reachedIn[point] = this.search;
    this.tangency[point] = tangency;
    this.parent[point] = parent;
    if (this.endsIn[point] !== this.search) {
      if (!this.graph.isDeadEnd(parent, point, tangency)) {
        // Landmarks give many ties. This breaks them in favour of the point that is nearer the goal.
        this.queue.push(point, length + this.landmarks.estimate(point) * ROUNDING);
      }
    } else if (length + this.distance(point, TARGET) < this.bestCost) {
      this.bestCost = length + this.distance(point, TARGET);
      this.lastVertex = point;
    }
  }

  private distance(a: number, b: number): number {
    const { xy } = this.mesh.points;
    return Math.sqrt((xy[2 * a] - xy[2 * b]) ** 2 + (xy[2 * a + 1] - xy[2 * b + 1]) ** 2);
  }

  /** Leaves out the points that the path passes without a turn. */
  private trace(ax: number, ay: number, bx: number, by: number): Float64Array {
    const { points } = this.mesh;
    const { turns } = this;
    let count = 0;
    for (let after = TARGET, point = this.lastVertex; point !== LIGHT; point = this.parent[point]) {
      if (
        points.orient(this.parent[point], point, after) === 0 &&
        this.distance(this.parent[point], after) > this.distance(point, after)
      ) {
        continue;
      }
      turns[count++] = point;
      after = point;
    }
    const path = new Float64Array(2 * count + 4);
    path[0] = ax;
    path[1] = ay;
    for (let at = 2; count > 0; at += 2) {
      path[at] = points.xy[2 * turns[--count]];
      path[at + 1] = points.xy[2 * turns[count] + 1];
    }
    path[path.length - 2] = bx;
    path[path.length - 1] = by;
    return path;
  }
}
