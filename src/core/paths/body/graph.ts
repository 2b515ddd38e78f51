import type { Point } from '../../geometry/index.js';
import { LIGHT, type World } from '../../visibility/index.js';
import type { PointSearch } from '../point/search.js';
import { EMPTY, TangentLists, passingOf, targetOf, type Tangent } from '../point/tangent-lists.js';
import { END_ON } from '../point/turning-points.js';
import type { Clearance } from './clearance.js';
import { Rim, type End } from './rim.js';

/** A line that touches both of its ends, at these places on their rims. */
export interface Line {
  departure: number;
  arrival: number;
  length: number;
}

export const endAt = (centre: Point): End => ({ centre, rim: undefined, side: 0 });

/** The lines between rims that a shortest way for a disc of one radius can follow, if it fits along them. */
export class BodyGraph {
  readonly lists: TangentLists;
  private readonly rims = new Map<number, Rim>();
  private revision = -1;

  constructor(
    private readonly world: World,
    readonly points: PointSearch,
    readonly clearance: Clearance,
    readonly radius: number,
  ) {
    this.lists = new TangentLists(world, points.sweep, (point, side) => this.sweepTangents(point, side));
  }

  /** The end that an edge of the lists leads to. */
  endOf(edge: number): End {
    return this.rimOf(targetOf(edge))!.ends[(passingOf(edge) + 1) >> 1];
  }

  /** The rims whose turning points have a straight line to a point. */
  rimsAround({ x, y }: Point): Rim[] {
    const { sweep } = this.points;
    sweep.around(LIGHT, sweep.standAt(x, y));
    return this.sweptRims();
  }

  /** Whether it is known that no line leads on from a place on a rim. */
  isDeadEnd(end: End, arrival: number): boolean {
    const edge = this.lists.firstEdge(end.rim!.point, end.side);
    if (edge < 0) return edge === EMPTY;
    const line = this.lineBetween(end, this.endOf(edge));
    return line !== undefined && !Rim.follows(end.side, arrival, line.departure);
  }

  /** Undefined if no line touches both. */
  lineBetween(from: End, to: End): Line | undefined {
    const dx = to.centre.x - from.centre.x;
    const dy = to.centre.y - from.centre.y;
    // How far the second centre lies to the left of the first, as seen along the line.
    const offset = (to.side - from.side) * this.radius;
    const squared = dx * dx + dy * dy;
    if (offset !== 0 && squared < (Math.abs(offset) - 2 * this.clearance.slack) ** 2) return undefined;
    const length = Math.sqrt(Math.max(squared - offset * offset, 0));
    const x = (dx * length + dy * offset) / squared;
    const y = (dy * length - dx * offset) / squared;
    if (to.rim?.isTangent(to.side, x, y) === false || from.rim?.isTangent(from.side, x, y) === false) return undefined;
    return { departure: from.rim?.placeOf(from.side, x, y) ?? 0, arrival: to.rim?.placeOf(to.side, x, y) ?? 0, length };
  }

  private rimOf(point: number): Rim | undefined {
    const { rims, world } = this;
    const { turningPoints } = this.points;
    if (!turningPoints.has(point)) return undefined;
    if (this.revision !== world.revision) rims.clear();
    this.revision = world.revision;
    let rim = rims.get(point);
    if (!rim) rims.set(point, (rim = new Rim(point, this.radius, turningPoints, this.clearance)));
    return rim;
  }

  private sweptRims(): Rim[] {
    const { corners, count } = this.points.sweep;
    const rims: Rim[] = [];
    for (let index = 0; index < count; index++) {
      const rim = this.rimOf(this.world.mesh.pointAt[corners[index]]);
      if (rim) rims.push(rim);
    }
    return rims;
  }

  /** If a disc fits between two rims, the line between their turning points is clear, so a sweep finds them all. */
  private sweepTangents(point: number, side: number): Tangent[] {
    const from = this.rimOf(point)!.ends[(side + 1) >> 1];
    this.points.sweep.behind(point, point, END_ON);
    const tangents: Tangent[] = [];
    for (const { ends, point: target } of this.sweptRims()) {
      for (const to of ends) {
        const line = this.lineBetween(from, to);
        if (line) tangents.push({ target, passing: to.side, angle: -side * line.departure });
      }
    }
    return tangents;
  }
}
