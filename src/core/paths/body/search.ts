/**
 * Finds a corridor of triangles for a disc: weighted A* over the edges of the mesh, with a node at each fork. A node
 * measures its cost from the last vertex that its path turns at, as in Polyanya (Cui, Harabor and Grastien,
 * "Compromise-free Pathfinding on a Navigation Mesh", 2017).
 */
import FlatQueue from 'flatqueue';
import { doubled, enlarged } from '../../arrays.js';
import type { Point } from '../../geometry/index.js';
import { LIGHT, TARGET, across, next, prev, triangleOf, type Mesh } from '../../visibility/index.js';
import { REACHED, edgeOf, type Components } from '../components.js';
import { bitOf } from '../filter.js';
import type { Corridor } from './corridor.js';
import type { Gates } from './gates.js';
import { Anchor, type TriangleWidth } from './width.js';

/** Overestimating the distance to the goal saves most of the search on open ground, for slightly longer paths. */
const HEURISTIC_WEIGHT = 1.1;
/** A node is queued only where the corridor forks, or after this many triangles. */
const MAX_RUN = 16;
/**
 * A flood fill from the goal detects an unreachable goal. It advances once in this many expansions, and takes much
 * larger steps after LONG_SEARCH expansions.
 */
const FLOOD_INTERVAL = 16;
const LONG_SEARCH = 192;

/**
 * The fields of a node in `nodes`. The node entered CORNER's triangle through the edge that CORNER faces. Its path last
 * turned at the vertex ROOT, from which the edge is visible between the vertices LEFT and RIGHT. KEY identifies a
 * triangle, an edge or a gate, and only the best node with each key is expanded.
 */
const CORNER = 0;
/** The bit set of the edges through which the path can leave the triangle. */
const EXITS = 1;
const KEY = 2;
const PARENT = 3;
const ROOT = 4;
const LEFT = 5;
const RIGHT = 6;
/** The corner that faces the edge through which the path left the parent node's triangle. */
const FIRST_EXIT = 7;
const NODE_SIZE = 8;
/** In `costs`: the path's length up to ROOT, and a lower bound on its full length, or -1 once the node is expanded. */
const COST = 0;
const BOUND = 1;

export interface SearchLimits {
  /** The search prunes paths that are much longer than this. */
  range?: number;
  /** Whether the corridor may cross the edge that a corner faces. */
  mayCross?: (corner: number) => boolean;
}

export class CorridorSearch {
  readonly start = new Anchor();
  private readonly goal = new Anchor();
  private readonly queue = new FlatQueue<number>();
  private nodes = new Int32Array(1024 * NODE_SIZE);
  private costs = new Float64Array(1024 * 2);
  private nodeCount = 0;
  /** The best node for each key. An entry is valid only if its node has that key, so the array is never cleared. */
  private nodeAt = new Int32Array(0);
  /** The corners that face the edges between a node and its child. */
  private readonly run = new Int32Array(MAX_RUN);
  private range = Infinity;
  private mayCross: SearchLimits['mayCross'];

  constructor(
    private readonly mesh: Mesh,
    private readonly width: TriangleWidth,
    private readonly components: Components,
    /** Receives the result. */
    private readonly corridor: Corridor,
  ) {}

  /** Starts a query, which may try several goals. The disc must fit at the start. */
  startAt(point: Point, radius: number): void {
    this.width.setRadius(radius);
    this.width.place(this.start, point);
    this.components.reset();
    if (this.nodeAt.length < 4 * this.mesh.open.length) this.nodeAt = new Int32Array(4 * this.mesh.open.length);
  }

  /**
   * Searches from the query's start to a goal at which the disc fits. Returns true for a corridor, which may still
   * prove too narrow, false if there is none, and undefined if only `searchExactly` can tell.
   */
  search(from: Point, to: Point, limits: SearchLimits): boolean | undefined {
    const { start, goal, components } = this;
    this.width.place(goal, to);
    if (start.isInPocket || goal.isInPocket) return undefined;
    if (start.triangle === goal.triangle && start.part === goal.part) return this.trace(0);
    const component = components.at(goal.triangle, goal.exits);
    if (components.areSeparate(component, REACHED)) return false;
    this.begin(from, to, start.triangle, limits);
    for (let corner = start.triangle; corner < start.triangle + 3; corner++) {
      if (start.exits & bitOf(corner)) this.follow(0, corner, -1);
    }
    for (let expansions = 1, node; (node = this.pop()) > 0; expansions++) {
      const entry = this.nodes[NODE_SIZE * node + CORNER];
      if ((entry & ~3) === goal.triangle && goal.exits & bitOf(entry)) {
        return this.trace(node);
      }
      const exits = this.nodes[NODE_SIZE * node + EXITS];
      if (exits & bitOf(next(entry))) this.follow(node, next(entry), -1);
      if (exits & bitOf(prev(entry))) this.follow(node, prev(entry), -1);
      if (expansions % FLOOD_INTERVAL !== 0) continue;
      components.flood(component, expansions < LONG_SEARCH ? 4 : 1024, from);
      if (components.areSeparate(component, REACHED)) return false;
    }
    components.isReachedComplete = this.range === Infinity && !this.mayCross;
    return false;
  }

  /** The same search from gate to gate, which finds a corridor only if the disc fits through it. */
  searchExactly(from: Point, to: Point, limits: SearchLimits, gates: Gates): boolean {
    const [first, last] = [gates.triangleAt(from), gates.triangleAt(to)];
    if (first === last && gates.connects(first, from, to)) return this.trace(0);
    const goals = gates.from(to, last).map(([gate]) => gate);
    if (!goals.some((gate) => gate.isReached || !gates.isExhausted)) return false;
    this.begin(from, to, first, limits);
    for (let node = 0; node >= 0; node = this.pop()) {
      const gate = gates.all[this.nodes[NODE_SIZE * node + KEY]];
      if (node > 0 && goals.includes(gate)) return this.trace(node);
      for (const [other, corner] of gates.from(node > 0 ? gate : from, this.nodes[NODE_SIZE * node + CORNER] & ~3)) {
        other.isReached = true;
        if (other.id >= this.nodeAt.length) this.nodeAt = enlarged(this.nodeAt, 2 * other.id);
        this.follow(node, corner, other.id);
      }
    }
    gates.isExhausted = true;
    return false;
  }

  private begin(from: Point, to: Point, triangle: number, { range = Infinity, mayCross }: SearchLimits): void {
    // Allow slack: a node's bound can overestimate, since its path also turns at vertices that no wall touches.
    this.range = 2 * range;
    this.mayCross = mayCross;
    this.mesh.points.place(LIGHT, from.x, from.y);
    this.mesh.points.place(TARGET, to.x, to.y);
    this.queue.clear();
    this.nodes.fill(LIGHT, 0, NODE_SIZE);
    this.nodes[CORNER] = triangle;
    this.costs[COST] = 0;
    this.nodeCount = 1;
  }

  /** The next node to expand, or -1. */
  private pop(): number {
    while (this.queue.length > 0) {
      const node = this.queue.pop()!;
      if (this.nodeAt[this.nodes[NODE_SIZE * node + KEY]] !== node) continue;
      this.costs[2 * node + BOUND] = -1;
      return node;
    }
    return -1;
  }

  /** Leaves a node's triangle through an edge, follows the corridor to its next fork, and queues a node there. */
  private follow(parent: number, exit: number, gate: number): void {
    const { mesh, mayCross, run, components } = this;
    let [length, exits] = [0, 0];
    let entry: number;
    for (;;) {
      if (mayCross !== undefined && !mayCross(exit)) return;
      components.markReached((run[length++] = exit));
      entry = across(mesh, exit);
      if (gate >= 0) break;
      exits = this.width.exitsFrom(entry);
      if ((entry & ~3) === this.goal.triangle || (entry & ~3) === this.start.triangle) break;
      if (exits === 0) return;
      if ((exits & (exits - 1)) !== 0 || length === MAX_RUN) break;
      exit = onlyExit(entry, exits);
    }
    const isFork = (exits & (exits - 1)) !== 0;
    const key = gate >= 0 ? gate : isFork ? 4 * triangleOf(entry) + 3 : edgeOf(mesh, entry);
    let existing = this.nodeAt[key];
    if (existing === 0 || existing >= this.nodeCount || this.nodes[NODE_SIZE * existing + KEY] !== key) existing = -1;
    else if (this.costs[2 * existing + BOUND] < 0) return;
    this.enqueue(parent, length, exits, key, existing);
  }

  /**
   * Extends the parent's path through the first `length` edges of `run`. Queues the new node unless `existing`, the
   * best node with the same key or -1, is at least as good.
   */
  private enqueue(parent: number, length: number, exits: number, key: number, existing: number): void {
    const { mesh, run } = this;
    const { pointAt } = mesh;
    const { xy } = mesh.points;
    let root = this.nodes[NODE_SIZE * parent + ROOT];
    let left = this.nodes[NODE_SIZE * parent + LEFT];
    let right = this.nodes[NODE_SIZE * parent + RIGHT];
    let cost = this.costs[2 * parent + COST];
    let leftEnd = pointAt[next(this.nodes[NODE_SIZE * parent + CORNER])];
    let rightEnd = 0;
    for (let at = 0; at < length; at++) {
      // Narrow the funnel to each edge. If one side crosses the other, the crossed side's vertex becomes the root.
      const hasNewLeft = leftEnd !== (leftEnd = pointAt[prev(run[at])]);
      rightEnd = pointAt[next(run[at])];
      if (left === root || right === root) {
        left = leftEnd;
        right = rightEnd;
      } else if (hasNewLeft ? cross(xy, root, left, leftEnd) > 0 : cross(xy, root, right, rightEnd) < 0) continue;
      else if (hasNewLeft) left = leftEnd;
      else right = rightEnd;
      while (cross(xy, root, right, left) < 0) {
        const turn = hasNewLeft ? right : left;
        cost += Math.sqrt((xy[2 * turn] - xy[2 * root]) ** 2 + (xy[2 * turn + 1] - xy[2 * root + 1]) ** 2);
        root = turn;
        left = leftEnd;
        right = rightEnd;
      }
    }

    // The heuristic: the shortest path from the root through the edge to the goal, ignoring all other walls.
    const edgeX = xy[2 * leftEnd] - xy[2 * rightEnd];
    const edgeY = xy[2 * leftEnd + 1] - xy[2 * rightEnd + 1];
    let goalX = xy[2 * TARGET];
    let goalY = xy[2 * TARGET + 1];
    let goalSide = edgeX * (goalY - xy[2 * rightEnd + 1]) - edgeY * (goalX - xy[2 * rightEnd]);
    if (goalSide > 0) {
      // The goal is on the near side of the edge. Reflecting it across the edge keeps the path's length.
      const shift = (2 * goalSide) / (edgeX * edgeX + edgeY * edgeY);
      goalX += shift * edgeY;
      goalY -= shift * edgeX;
      goalSide = -goalSide;
    }
    const x = xy[2 * root];
    const y = xy[2 * root + 1];
    let turn = root;
    if (left !== root && right !== root) {
      if ((xy[2 * left] - x) * (goalY - y) > (xy[2 * left + 1] - y) * (goalX - x)) turn = left;
      else if ((xy[2 * right] - x) * (goalY - y) < (xy[2 * right + 1] - y) * (goalX - x)) turn = right;
    }
    let remaining = Math.sqrt((goalX - xy[2 * turn]) ** 2 + (goalY - xy[2 * turn + 1]) ** 2);
    const bound = cost + Math.sqrt((xy[2 * turn] - x) ** 2 + (xy[2 * turn + 1] - y) ** 2) + remaining;
    if (bound > this.range || (existing >= 0 && bound >= this.costs[2 * existing + BOUND])) return;
    const turnSide = edgeX * (xy[2 * turn + 1] - xy[2 * rightEnd + 1]) - edgeY * (xy[2 * turn] - xy[2 * rightEnd]);
    if (turnSide > 0) remaining *= goalSide / (goalSide - turnSide);

    const node = (this.nodeAt[key] = this.nodeCount++);
    if (2 * node === this.costs.length) [this.nodes, this.costs] = [doubled(this.nodes), doubled(this.costs)];
    const { nodes, costs } = this;
    nodes[NODE_SIZE * node + CORNER] = across(mesh, run[length - 1]);
    nodes[NODE_SIZE * node + EXITS] = exits;
    nodes[NODE_SIZE * node + FIRST_EXIT] = run[0];
    nodes[NODE_SIZE * node + KEY] = key;
    nodes[NODE_SIZE * node + PARENT] = parent;
    nodes[NODE_SIZE * node + ROOT] = root;
    nodes[NODE_SIZE * node + LEFT] = left;
    nodes[NODE_SIZE * node + RIGHT] = right;
    costs[2 * node + COST] = cost;
    costs[2 * node + BOUND] = bound;
    this.queue.push(node, bound + (HEURISTIC_WEIGHT - 1) * remaining);
  }

  /** Fills the corridor by following parents from the goal back to the start, and then reverses it. */
  private trace(last: number): true {
    const { mesh, nodes, corridor, run } = this;
    corridor.length = 0;
    for (let node = last; node > 0; node = nodes[NODE_SIZE * node + PARENT]) {
      let length = 0;
      for (let exit = nodes[NODE_SIZE * node + FIRST_EXIT]; ;) {
        const entry = (run[length++] = across(mesh, exit));
        if (entry === nodes[NODE_SIZE * node + CORNER]) break;
        exit = onlyExit(entry, this.width.exitsFrom(entry));
      }
      while (length > 0) corridor.add(run[--length]);
    }
    corridor.reverse();
    return true;
  }
}

/** Positive if c lies left of the line from a to b. */
const cross = (xy: Float64Array, a: number, b: number, c: number): number =>
  (xy[2 * b] - xy[2 * a]) * (xy[2 * c + 1] - xy[2 * a + 1]) - (xy[2 * b + 1] - xy[2 * a + 1]) * (xy[2 * c] - xy[2 * a]);

const onlyExit = (entry: number, exits: number): number => (entry & ~3) | (exits >> 1);
