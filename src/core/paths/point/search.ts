/**
 * Exact shortest paths for a point: A* on the reduced visibility graph, whose edges are tangent to the walls at both
 * ends (LaValle, "Planning Algorithms", 2006, chapter 6). The heuristic comes from `Landmarks`. The mesh's scratch
 * points LIGHT and TARGET hold the start and the goal.
 */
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
/** A flood fill covers this many triangles in about half the time of one expansion. */
const TRIANGLES_PER_EXPANSION = 2;
const CLOSED = NOT_TANGENT;

export class PointSearch {
  readonly reflexVertices: ReflexVertices;
  readonly sweep: Sweep;
  readonly components: Components;
  readonly landmarks: Landmarks;
  /** The revision of the mesh for which `components` is valid. */
  private revision = -1;
  private readonly mesh: Mesh;
  private readonly graph: PointGraph;
  private readonly queue = new FlatQueue<number>();
  /** The current search's number. A point's cost, parent and tangency are valid only if its `reachedIn` equals this. */
  private search = 0;
  private reachedIn = new Int32Array(0);
  private cost = new Float64Array(0);
  private parent = new Int32Array(0);
  private tangency = new Int8Array(0);
  /** For each point: the latest search in which a path could go straight from that point to the goal. */
  private seesGoalIn = new Int32Array(0);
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

  /** True if the flood fills so far prove that no path joins the two sets of triangles, each given by its corners. */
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

  /** Advances the flood fills in proportion to the search's work. Later searches resume them until the next edit. */
  private flood(corners: number[], expansions: number, towards: Point): void {
    for (const component of new Set(corners.map((corner) => this.componentAt(corner)))) {
      this.components.flood(component, TRIANGLES_PER_EXPANSION * expansions, towards);
    }
  }

  private componentAt(corner: number): number {
    const first = corner & ~3;
    // A point can move between all open edges of a triangle, so the first open edge represents them all.
    const exits = this.filter.stopsBodies(first) ? this.filter.exitsFrom(first) : 1;
    return this.components.at(first, exits & -exits);
  }

  /** Marks the vertices from which a path can go straight to TARGET. `goals` are corners of TARGET's triangles. */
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
      this.seesGoalIn[point] = this.search;
      if (!this.graph.isDeadEnd(TARGET, point, tangency)) landmarks.addLastVertex(point, this.distance(point, TARGET));
    }
  }

  private begin(): void {
    const { length } = this.mesh.cornerAt;
    if (this.cost.length < length) {
      [this.reachedIn, this.seesGoalIn, this.parent] = [0, 0, 0].map(() => new Int32Array(length));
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

  /** Records and queues a point whose `cost` was just lowered. The cost is not an argument, since V8 would box it. */
  private reach(point: number, parent: number, tangency: number): void {
    const length = this.cost[point];
    this.reachedIn[point] = this.search;
    this.tangency[point] = tangency;
    this.parent[point] = parent;
    if (this.seesGoalIn[point] !== this.search) {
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

  /** Builds the path by following parents from the goal. Collinear vertices are left out. */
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
