import FlatQueue from 'flatqueue';
import { boundsOf, type Bounds, type Point } from '../../geometry/index.js';
import { endAt, type BodyGraph, type Line } from './graph.js';
import { Rim, SMOOTH_STEP, type End } from './rim.js';

/** A straight line and the way to it. The start is a leg with no parent. */
interface Leg extends Line {
  parent: Leg | undefined;
  end: End;
  cost: number;
}

export interface SearchOptions {
  /** A lower bound on the way from a turning point to the goal, or Infinity to leave the point out. */
  estimate?: (point: number) => number;
  /** Follows dead ends too, so that `pathTo` can serve other goals. */
  isThorough?: boolean;
}

/** Arcs of a radius below this share of a way's mean leg add nothing that matters, and get as few corners as will do. */
export const NEGLIGIBLE = 1e-4;

/**
 * Weighted A* may return a way that is longer by this share, or by 100 radii if that is less. On open ground, where
 * many ways are nearly as short, that saves most of the search.
 */
const MOST_EXCESS = 0.004;

const pointAt = ({ rim, centre }: End, place: number): Point =>
  rim ? { x: rim.xAt(place), y: rim.yAt(place) } : centre;

/**
 * Shortest ways for a disc: A* on the lines that touch the rims of two turning points (Chew, 1985). Whether the disc
 * fits along a line is only tested once that leaves the queue.
 */
export class BodySearch {
  private readonly queue = new FlatQueue<Leg>();
  /** The ways to each rim that the disc fits along, and that no other is as good as. */
  private readonly arrivals = new Map<Rim, Leg[]>();
  private readonly first: Leg;
  /** The shortest way to the goal, once it is found. */
  private last: Leg | undefined;
  private readonly nearGoal: Set<Rim>;
  private readonly weight: number;

  constructor(
    private readonly graph: BodyGraph,
    start: Point,
    private readonly goal: Point,
    private readonly options: SearchOptions = {},
  ) {
    this.first = { departure: 0, arrival: 0, length: 0, parent: undefined, end: endAt(start), cost: 0 };
    this.weight = 1 + Math.min(MOST_EXCESS, (100 * graph.radius) / Math.hypot(goal.x - start.x, goal.y - start.y));
    this.nearGoal = new Set(graph.rimsAround(goal));
    this.offer(this.legTo(this.first, endAt(goal)));
    for (const { ends } of graph.rimsAround(start)) for (const end of ends) this.offer(this.legTo(this.first, end));
  }

  /** Takes one line from the queue. Returns false once the goal is reached, or nothing is left. */
  step(): boolean {
    const leg = this.last ? undefined : this.queue.pop();
    if (!leg) return false;
    const { rim, side } = leg.end;
    if (this.isOutdone(leg) || !this.fits(leg)) return true;
    if (!rim) return !(this.last = leg);
    this.arrivals.set(rim, [...(this.arrivals.get(rim) ?? []), leg]);
    if (this.nearGoal.has(rim)) this.offer(this.legTo(leg, endAt(this.goal)));
    const { lists } = this.graph;
    lists.open(rim.point, side);
    for (let at = lists.start; at < lists.end && this.offer(this.legTo(leg, this.graph.endOf(lists.edges[at])));) at++;
    return true;
  }

  get isFound(): boolean {
    return this.last !== undefined;
  }

  get path(): Float64Array | undefined {
    return this.last && this.trace(this.last);
  }

  /** For a thorough search that has failed, and so has been everywhere: the shortest way to another goal. */
  pathTo(goal: Point): Float64Array | undefined {
    const parents = [this.first, ...this.graph.rimsAround(goal).flatMap((rim) => this.arrivals.get(rim) ?? [])];
    const legs = parents.flatMap((parent) => this.legTo(parent, endAt(goal)) ?? []).sort((a, b) => a.cost - b.cost);
    const last = legs.find((leg) => this.fits(leg));
    return last && this.trace(last);
  }

  /** For such a search: a box round all that it can reach, which is in a straight line from its start or from a rim. */
  get bounds(): Bounds {
    const { lists, points } = this.graph;
    const { x, y } = this.first.end.centre;
    const boxes = [...this.arrivals].flatMap(([rim, [leg]]) => [...lists.boundsOf(rim.point, leg.end.side)]);
    return boundsOf([...points.sweep.boundsAround(x, y), ...boxes]);
  }

  /** Undefined if no line leads on from a way to that end. */
  private legTo(parent: Leg, end: End): Leg | undefined {
    const line = this.graph.lineBetween(parent.end, end);
    if (!line || !Rim.follows(parent.end.side, parent.arrival, line.departure)) return undefined;
    const { departure, arrival, length } = line;
    const cost = parent.cost + this.graph.radius * Math.abs(departure - parent.arrival) + length;
    return { departure, arrival, length, parent, end, cost };
  }

  /** Returns whether there was a leg. */
  private offer(leg: Leg | undefined): boolean {
    if (!leg) return false;
    const { graph, goal, options } = this;
    const { rim } = leg.end;
    if (!rim) this.queue.push(leg, leg.cost);
    else if (
      !this.isOutdone(leg) &&
      (options.isThorough || this.nearGoal.has(rim) || !graph.isDeadEnd(leg.end, leg.arrival))
    ) {
      const straight = Math.sqrt((rim.xAt(leg.arrival) - goal.x) ** 2 + (rim.yAt(leg.arrival) - goal.y) ** 2);
      const rest = Math.max(straight, (options.estimate?.(rim.point) ?? 0) - graph.radius);
      if (rest < Infinity) this.queue.push(leg, leg.cost + this.weight * rest);
    }
    return true;
  }

  /** Whether another way to its rim, carried on round that, is no longer. */
  private isOutdone({ end: { rim, side }, arrival, cost }: Leg): boolean {
    const { radius, clearance } = this.graph;
    for (const other of (rim && this.arrivals.get(rim)) ?? []) {
      // A way that has to turn back is only a proof that there is a shorter one if it is shorter itself.
      const goesOn = other.end.side === side && Rim.follows(side, other.arrival, arrival);
      const length = other.cost + radius * Math.abs(arrival - other.arrival);
      if (length <= cost + (goesOn ? clearance.slack : -clearance.slack) && rim!.isClear(other.arrival, arrival)) {
        return true;
      }
    }
    return false;
  }

  private fits({ parent, departure, end, arrival }: Leg): boolean {
    const { radius, clearance } = this.graph;
    const [from, to] = [pointAt(parent!.end, departure), pointAt(end, arrival)];
    return (
      clearance.fits(radius, from.x, from.y, to.x, to.y) &&
      parent!.end.rim?.isClear(parent!.arrival, departure) !== false
    );
  }

  private trace(last: Leg): Float64Array {
    const legs: Leg[] = [];
    for (let leg = last; leg.parent; leg = leg.parent) legs.push(leg);
    const step = this.graph.radius * legs.length < NEGLIGIBLE * last.cost ? Math.PI / 2 : SMOOTH_STEP;
    const path = [this.first.end.centre.x, this.first.end.centre.y];
    for (const { parent, departure } of legs.reverse()) parent!.end.rim?.trace(parent!.arrival, departure, step, path);
    path.push(last.end.centre.x, last.end.centre.y);
    return new Float64Array(path);
  }
}
