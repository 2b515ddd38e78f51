/**
 * Finds the shortest path for a disc through a corridor, as tangents between circles centred on vertices (pivots).
 *
 * It starts from the funnel algorithm's path for a point. It then adds each vertex that a tangent comes too close to,
 * and removes each pivot that the path no longer bends round, until nothing changes. An added vertex need not belong to
 * the corridor (see Kallmann, "Shortest Paths with Arbitrary Clearance from Navigation Meshes", 2010).
 */
import { doubled } from '../../arrays.js';
import { areSegmentsNear, type Point } from '../../geometry/index.js';
import { TAU } from '../../math.js';
import { LIGHT, TARGET, next, prev } from '../../visibility/index.js';
import type { Clearance } from './clearance.js';
import { LEFT, RIGHT, type Corridor } from './corridor.js';
import { Funnel } from './funnel.js';

/** An arc is approximated by a circumscribed polyline that turns by at most this angle, and is up to 1.3% longer. */
const MAX_TURN = Math.PI / 8;
/** Arcs get the fewest possible segments if radius × pivots is below this fraction of the start-to-goal distance. */
const NEGLIGIBLE = 1e-5;
const MAX_SPLITS = 40;

/** A vertex that the path bends round, or one of the path's ends, whose side is 0. */
class Pivot {
  x = 0.5;
  y = 0.5;
  vertex = 0;
  side = 0;
  /** Indexes into the legs (straight segments) of the point's path: the legs that arrive here and leave. */
  legBefore = 0;
  legAfter = 0;
  /** For a pivot of the point's path: its portal, and the angle of the leg that leaves. */
  portal = 0;
  legAngle = 0.5;
  /** The tangent that arrives here. Angles are not wrapped, so that the difference between two is the turn. */
  angle = 0.5;
  length = 0.5;
  isBlocked = false;
}

export class TautPath {
  private readonly funnel: Funnel;
  /** Reused from path to path. The first `pointPivots` are those of the point's path. */
  private readonly pool: Pivot[] = [];
  private used = 0;
  private pointPivots = 0;
  /** A pivot of the point's path that no wall touches. The corridor should pass on its other side. */
  private freePivot: Pivot | undefined;
  /** Two stacks: the pivots whose tangents have been checked, and the remaining pivots, with the next one on top. */
  private readonly settled: Pivot[] = [];
  private readonly waiting: Pivot[] = [];
  /** The ends of the current tangent or segment. */
  private readonly from = { x: 0.5, y: 0.5 };
  private readonly to = { x: 0.5, y: 0.5 };
  private radius = 0.5;
  private output = new Float64Array(256);
  private outputLength = 0;

  constructor(
    private readonly clearance: Clearance,
    private readonly corridor: Corridor,
  ) {
    this.funnel = new Funnel(clearance.mesh, (portal, side) => this.addTurn(portal, side));
  }

  /** The path through the current corridor, or undefined if any part of it comes too close to a wall. */
  between(start: Point, goal: Point, radius: number): Float64Array | undefined {
    this.radius = radius;
    this.findPointPath(start, goal);
    const count = this.tighten();
    const { settled } = this;
    const isTiny = radius * count < NEGLIGIBLE * Math.hypot(goal.x - start.x, goal.y - start.y);
    this.outputLength = 0;
    this.write(start);
    for (let at = 1; at < count; at++) {
      if (settled[at].isBlocked) return undefined;
      if (at + 1 < count && !this.writeArc(settled[at], settled[at + 1], isTiny)) return undefined;
    }
    this.write(goal);
    return count > 0 ? this.output.slice(0, this.outputLength) : undefined;
  }

  private newPivot(vertex: number, side: number, legBefore: number, legAfter: number): Pivot {
    const pivot = (this.pool[this.used++] ??= new Pivot());
    const { xy } = this.clearance.mesh.points;
    pivot.x = xy[2 * vertex];
    pivot.y = xy[2 * vertex + 1];
    pivot.vertex = vertex;
    pivot.side = side;
    pivot.legBefore = legBefore;
    pivot.legAfter = legAfter;
    return pivot;
  }

  private findPointPath(start: Point, goal: Point): void {
    const { corridor, pool } = this;
    const { points } = this.clearance.mesh;
    points.place(LIGHT, start.x, start.y);
    points.place(TARGET, goal.x, goal.y);
    for (;;) {
      this.used = 0;
      this.newPivot(LIGHT, 0, 0, 0).portal = 0;
      this.freePivot = undefined as Pivot | undefined;
      this.funnel.run(corridor);
      if (!this.freePivot) break;
      corridor.passOtherSide(this.freePivot.portal, this.freePivot.side);
    }
    this.newPivot(TARGET, 0, this.used - 1, this.used - 1).portal = corridor.length - 1;
    this.pointPivots = this.used;
    for (let leg = 0; leg + 1 < this.used; leg++) {
      const angle = Math.atan2(pool[leg + 1].y - pool[leg].y, pool[leg + 1].x - pool[leg].x);
      pool[leg].legAngle = leg === 0 ? angle : unwrap(angle, pool[leg - 1].legAngle + (pool[leg].side * Math.PI) / 2);
    }
  }

  private addTurn(portal: number, side: number): void {
    const { clearance } = this;
    const corner = this.corridor.endOf(portal, side);
    const last = this.pool[this.used - 1];
    const pivot = this.newPivot(clearance.mesh.pointAt[corner], side, this.used - 1, this.used);
    pivot.portal = portal;
    if (!clearance.isObstacle(corner)) this.freePivot = pivot;
    // Rounding can put two vertices at one position where walls cross. Drop the second, as the leg has no direction.
    else if (Math.abs(pivot.x - last.x) + Math.abs(pivot.y - last.y) < clearance.tolerance / 8) this.used--;
  }

  /** Adds and removes pivots until the path is taut. Returns the number of pivots, or 0 if it does not converge. */
  private tighten(): number {
    const { pool, settled, waiting, radius } = this;
    let settledCount = 1;
    let waitingCount = 0;
    settled[0] = pool[0];
    for (let at = this.pointPivots - 1; at > 0; at--) waiting[waitingCount++] = pool[at];
    while (waitingCount > 0) {
      if (this.used > 4 * this.clearance.mesh.points.count + 64) return 0;
      const last = settled[settledCount - 1];
      const pivot = waiting[waitingCount - 1];
      this.findTangent(last, pivot);
      if (settledCount > 1) {
        const turn = last.side * (pivot.angle - last.angle);
        const depth = turn * (Math.min(last.length, pivot.length) + radius * Math.abs(turn));
        if (depth < this.clearance.tolerance / 4) {
          settledCount--;
          continue;
        }
      }
      pivot.isBlocked = !this.clearance.fits(radius, this.from, this.to);
      const intruder = pivot.isBlocked && this.findIntruder(last, pivot);
      if (intruder) waiting[waitingCount++] = intruder;
      else settled[settledCount++] = waiting[--waitingCount];
    }
    return settledCount;
  }

  /** Finds the tangent between two pivots. Sets `from` and `to`, and the second pivot's `angle` and `length`. */
  private findTangent(first: Pivot, second: Pivot): void {
    const { radius, pool, from, to } = this;
    const dx = second.x - first.x;
    const dy = second.y - first.y;
    // How far the second centre lies to the left of the first, as seen along the tangent.
    const offset = (second.side - first.side) * radius;
    const length = (second.length = Math.sqrt(Math.max(dx * dx + dy * dy - offset * offset, 0)));
    const x = dx * length + dy * offset;
    const y = dy * length - dx * offset;
    const scale = radius / (Math.sqrt(x * x + y * y) || 1);
    second.angle = unwrap(Math.atan2(y, x), (pool[first.legAfter].legAngle + pool[second.legBefore].legAngle) / 2);
    from.x = first.x + first.side * scale * y;
    from.y = first.y - first.side * scale * x;
    to.x = second.x + second.side * scale * y;
    to.y = second.y - second.side * scale * x;
  }

  /**
   * The vertex that intrudes furthest on the tangent. The disc's path stays within a radius of the point's path, so
   * only vertices within a diameter of the point's path matter, and each lies on the same side of both paths.
   */
  private findIntruder(first: Pivot, second: Pivot): Pivot | undefined {
    const { clearance, pool, radius, from, corridor } = this;
    const { pointAt, points } = clearance.mesh;
    const { xy } = points;
    const alongX = Math.cos(second.angle);
    const alongY = Math.sin(second.angle);
    const diameter = 2 * radius;
    let best = -1;
    let bestSide = 0;
    let bestLeg = 0;
    let bestClearance = Infinity;
    const lastLeg = Math.max(first.legAfter, second.legBefore);
    for (let leg = Math.min(first.legAfter, second.legBefore); leg <= lastLeg; leg++) {
      const [a, b] = [pool[leg], pool[leg + 1]];
      clearance.findWalls(leg === 0 ? clearance.locate(a) : corridor.portals[a.portal], a, b, diameter);
      for (let end = 0; end < 2 * clearance.wallCount; end++) {
        const wall = clearance.walls[end >> 1];
        const vertex = pointAt[end & 1 ? prev(wall) : next(wall)];
        const x = xy[2 * vertex];
        const y = xy[2 * vertex + 1];
        if (vertex === first.vertex || vertex === second.vertex) continue;
        const along = alongX * (x - from.x) + alongY * (y - from.y);
        const aside = alongX * (y - from.y) - alongY * (x - from.x);
        const beyond = Math.max(-along, along - second.length, 0);
        const distance = Math.sqrt(beyond * beyond + aside * aside);
        if (distance > radius + clearance.tolerance || !areSegmentsNear(xy, 2 * vertex, 2 * vertex, a, b, diameter)) {
          continue;
        }
        const side = this.sideOf(vertex, a, b);
        const sideways = side * aside;
        // A vertex on the point's path can be a whole radius to the wrong side of the tangent.
        const intrudes = (sideways < 0 && beyond === 0) || distance < radius - clearance.tolerance / 2;
        if (side === 0 || !intrudes || sideways >= bestClearance) continue;
        if (this.squeezes(first, vertex, side) || this.squeezes(second, vertex, side)) continue;
        best = vertex;
        bestSide = side;
        bestLeg = leg;
        bestClearance = sideways;
      }
    }
    return best < 0 ? undefined : this.newPivot(best, bestSide, bestLeg, bestLeg);
  }

  /** Which side of the leg from a to b a vertex is on. For a collinear vertex the corridor decides. 0 if unknown. */
  private sideOf(vertex: number, a: Pivot, b: Pivot): number {
    const { pointAt, points } = this.clearance.mesh;
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const cross = dx * (points.xy[2 * vertex + 1] - a.y) - dy * (points.xy[2 * vertex] - a.x);
    if (Math.abs(cross) > (this.clearance.tolerance / 16) * (Math.abs(dx) + Math.abs(dy))) return Math.sign(cross);
    for (let portal = a.portal; portal <= b.portal; portal++) {
      if (pointAt[this.corridor.endOf(portal, LEFT)] === vertex) return LEFT;
      if (pointAt[this.corridor.endOf(portal, RIGHT)] === vertex) return RIGHT;
    }
    return 0;
  }

  /** Whether the disc would have to pass between a pivot and a vertex that is too close to it. */
  private squeezes({ x, y, side }: Pivot, vertex: number, vertexSide: number): boolean {
    const { xy } = this.clearance.mesh.points;
    const diameter = 2 * (this.radius - this.clearance.tolerance);
    return side === -vertexSide && (xy[2 * vertex] - x) ** 2 + (xy[2 * vertex + 1] - y) ** 2 < diameter * diameter;
  }

  private writeArc(pivot: Pivot, following: Pivot, isTiny: boolean): boolean {
    const { clearance, radius, from } = this;
    const { pointAt } = clearance.mesh;
    const turn = following.angle - pivot.angle;
    const count = Math.ceil(Math.abs(turn) / (isTiny ? Math.PI / 2 : MAX_TURN) - 1e-9) || 1;
    this.placeOn(pivot, pivot.angle, 1, from);
    clearance.findWalls(clearance.locate(from), pivot, pivot, radius + radius / Math.cos(turn / count / 2));
    // Skip the walls that end at the pivot, since they cannot block its arc. Usually no other walls remain.
    let others = 0;
    for (let at = 0; at < clearance.wallCount; at++) {
      const wall = clearance.walls[at];
      if (pointAt[next(wall)] !== pivot.vertex && pointAt[prev(wall)] !== pivot.vertex) {
        clearance.walls[others++] = wall;
      }
    }
    clearance.wallCount = others;
    for (let at = 0; at < count; at++) {
      if (others === 0) {
        this.placeOn(pivot, pivot.angle + ((at + 0.5) * turn) / count, 1 / Math.cos(turn / count / 2), from);
        this.write(from);
      } else if (!this.writeCorner(pivot, pivot.angle + (at * turn) / count, turn / count, 0)) return false;
    }
    return true;
  }

  /** Writes the point where two tangents meet, or splits the arc between them if that point is too near a wall. */
  private writeCorner(pivot: Pivot, angle: number, turn: number, splits: number): boolean {
    const { from, to } = this;
    this.placeOn(pivot, angle + turn / 2, 1 / Math.cos(turn / 2), to);
    let isClear = true;
    for (let end = 0; end < 2 && isClear; end++) {
      this.placeOn(pivot, angle + end * turn, 1, from);
      isClear = this.isClearOfListedWalls();
    }
    if (isClear) this.write(to);
    if (isClear || splits === MAX_SPLITS) return isClear;
    return (
      this.writeCorner(pivot, angle, turn / 2, splits + 1) &&
      this.writeCorner(pivot, angle + turn / 2, turn / 2, splits + 1)
    );
  }

  private isClearOfListedWalls(): boolean {
    const { clearance, from, to, radius } = this;
    for (let at = 0; at < clearance.wallCount; at++) {
      if (clearance.isNear(clearance.walls[at], from, to, radius - clearance.tolerance)) return false;
    }
    return true;
  }

  /** Sets `point` to where a path with this heading passes the pivot, at a distance of `scale` radii. */
  private placeOn({ x, y, side }: Pivot, angle: number, scale: number, point: Point): void {
    point.x = x + side * scale * this.radius * Math.sin(angle);
    point.y = y - side * scale * this.radius * Math.cos(angle);
  }

  private write({ x, y }: Point): void {
    if (this.outputLength === this.output.length) this.output = doubled(this.output);
    this.output[this.outputLength++] = x;
    this.output[this.outputLength++] = y;
  }
}

/** Adds the multiple of 2π that brings an angle closest to `near`. */
const unwrap = (angle: number, near: number): number => angle + TAU * Math.round((near - angle) / TAU);
