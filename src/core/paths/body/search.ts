import FlatQueue from 'flatqueue';
import type { Point } from '../../geometry/index.js';
import { LIGHT } from '../../visibility/index.js';
import type { PointSearch } from '../point/search.js';
import type { Clearance } from './clearance.js';
import { Rim, SMOOTH_STEP, type Rims } from './rim.js';

/** A straight line and the way to it. It leaves its parent's rim, or the start, and ends on a rim or at a goal. */
interface Leg {
  parent: Leg | undefined;
  /** The place on the parent's rim. */
  departure: number;
  rim: Rim | undefined;
  arrival: number;
  /** 1 if the way goes on round the rim to the left, -1 to the right, and 0 at a goal. */
  side: number;
  x: number;
  y: number;
  cost: number;
}

/** Arcs of a radius below this share of a way's mean leg add nothing that matters, and get as few corners as will do. */
const NEGLIGIBLE = 1e-4;

/**
 * Shortest ways for a disc: A* on the lines that touch the rims of two turning points (Chew, 1985). Whether the disc
 * fits along a line is only tested once that leaves the queue.
 */
export class BodySearch {
  private readonly queue = new FlatQueue<Leg>();
  /** The ways to each rim that the disc fits along, and that no other is as good as. */
  private readonly arrivals = new Map<Rim, Leg[]>();
  /** The shortest way to the goal, once it is found. */
  private last: Leg | undefined;
  /** The turning points that have a straight line to the goal. */
  private readonly nearGoal: Set<Rim>;

  /** `estimate` is a lower bound on the way from a turning point to the goal. */
  constructor(
    private readonly points: PointSearch,
    private readonly clearance: Clearance,
    private readonly rims: Rims,
    private readonly radius: number,
    private readonly start: Point,
    private readonly goal: Point,
    private readonly estimate: (point: number) => number,
  ) {
    this.nearGoal = new Set(this.rimsAround(goal));
    this.offer(this.legTo(undefined, goal));
    this.offerLegs(undefined, this.rimsAround(start));
  }

  /** Takes one line from the queue. Returns false once the goal is reached, or nothing is left. */
  step(): boolean {
    const leg = this.last ? undefined : this.queue.pop();
    if (!leg) return false;
    const { rim } = leg;
    if (this.isOutdone(leg) || !this.fits(leg)) return true;
    if (!rim) return !(this.last = leg);
    this.arrivals.set(rim, [...(this.arrivals.get(rim) ?? []), leg]);
    if (this.nearGoal.has(rim)) this.offer(this.legTo(leg, this.goal));
    // The next turning point may stand in the disc's way, and so up to a right angle to the outside.
    const { mesh } = this.clearance;
    const far = -(mesh.width + mesh.height) / this.radius;
    mesh.points.place(LIGHT, rim.xAt(leg.arrival, far), rim.yAt(leg.arrival, far));
    this.points.sweep.behind(rim.point, LIGHT, leg.side);
    this.offerLegs(leg, this.sweptRims());
    return true;
  }

  get isFound(): boolean {
    return this.last !== undefined;
  }

  get path(): Float64Array | undefined {
    return this.last && this.trace(this.last, this.goal);
  }

  /** For a search that has failed, and so has been everywhere: the shortest way to another goal. */
  pathTo(goal: Point): Float64Array | undefined {
    const parents = [undefined, ...this.rimsAround(goal).flatMap((rim) => this.arrivals.get(rim) ?? [])];
    const legs = parents.flatMap((parent) => this.legTo(parent, goal) ?? []).sort((a, b) => a.cost - b.cost);
    const last = legs.find((leg) => this.fits(leg));
    return last && this.trace(last, goal);
  }

  private rimsAround({ x, y }: Point): Rim[] {
    const { sweep } = this.points;
    sweep.around(LIGHT, sweep.standAt(x, y));
    return this.sweptRims();
  }

  private sweptRims(): Rim[] {
    const { corners, count } = this.points.sweep;
    const rims: Rim[] = [];
    for (let index = 0; index < count; index++) {
      const rim = this.rims.at(this.clearance.mesh.pointAt[corners[index]], this.radius);
      if (rim) rims.push(rim);
    }
    return rims;
  }

  private offerLegs(parent: Leg | undefined, rims: Rim[]): void {
    for (const rim of rims) for (let side = -1; side <= 1; side += 2) this.offer(this.legTo(parent, rim, rim, side));
  }

  private offer(leg: Leg | undefined): void {
    if (!leg || this.isOutdone(leg)) return;
    const straight = Math.sqrt((leg.x - this.goal.x) ** 2 + (leg.y - this.goal.y) ** 2);
    this.queue.push(leg, leg.cost + Math.max(straight, leg.rim ? this.estimate(leg.rim.point) - this.radius : 0));
  }

  /** The line that leads on from a way to a point, or to one side of its rim. Undefined if none touches both. */
  private legTo(parent: Leg | undefined, to: Point, rim?: Rim, side = 0): Leg | undefined {
    const { radius } = this;
    const from = parent?.rim ?? this.start;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    // How far the second centre lies to the left of the first, as seen along the line.
    const offset = (side - (parent?.side ?? 0)) * radius;
    const squared = dx * dx + dy * dy;
    if (offset !== 0 && squared < (Math.abs(offset) - 2 * this.clearance.slack) ** 2) return undefined;
    const length = Math.sqrt(Math.max(squared - offset * offset, 0));
    const [x, y] = [(dx * length + dy * offset) / squared, (dy * length - dx * offset) / squared];
    if (rim?.isTangent(side, x, y) === false || parent?.rim!.isTangent(parent.side, x, y) === false) return undefined;
    const heading = Math.atan2(y, x);
    const departure = parent ? parent.rim!.placeAt(heading - (parent.side * Math.PI) / 2) : 0;
    if (parent && !Rim.follows(parent.side, parent.arrival, departure)) return undefined;
    const arrival = rim ? rim.placeAt(heading - (side * Math.PI) / 2) : 0;
    if (Number.isNaN(arrival)) return undefined;
    const cost = length + (parent ? parent.cost + radius * Math.abs(departure - parent.arrival) : 0);
    return { parent, departure, rim, arrival, side, x: rim?.xAt(arrival) ?? to.x, y: rim?.yAt(arrival) ?? to.y, cost };
  }

  /** Whether another way to its rim, carried on round that, is no longer. */
  private isOutdone({ rim, arrival, cost, side }: Leg): boolean {
    const { slack } = this.clearance;
    const others = rim && this.arrivals.get(rim);
    return (
      others !== undefined &&
      others.some((other) => {
        // A way that has to turn back is only a proof that there is a shorter one if it is shorter itself.
        const margin = other.side === side && Rim.follows(side, other.arrival, arrival) ? slack : -slack;
        const length = other.cost + this.radius * Math.abs(arrival - other.arrival);
        return length <= cost + margin && rim!.isClear(other.arrival, arrival);
      })
    );
  }

  private fits({ parent, departure, x, y }: Leg): boolean {
    const { clearance, radius, start } = this;
    if (!parent) return clearance.fits(radius, start.x, start.y, x, y);
    const rim = parent.rim!;
    return (
      clearance.fits(radius, rim.xAt(departure), rim.yAt(departure), x, y) && rim.isClear(parent.arrival, departure)
    );
  }

  private trace(last: Leg, goal: Point): Float64Array {
    const legs: Leg[] = [];
    for (let leg = last; leg.parent; leg = leg.parent) legs.push(leg);
    const step = this.radius * legs.length < NEGLIGIBLE * last.cost ? Math.PI / 2 : SMOOTH_STEP;
    const path = [this.start.x, this.start.y];
    for (const { parent, departure } of legs.reverse()) parent!.rim!.trace(parent!.arrival, departure, step, path);
    path.push(goal.x, goal.y);
    return new Float64Array(path);
  }
}
