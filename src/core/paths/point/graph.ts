import type FlatQueue from 'flatqueue';
import type { QueryFilter } from '../filter.js';
import { ANGLE_TOLERANCE, type Sweep } from './sweep.js';
import { EMPTY, NOT_LISTED, TangentLists, edgeTo, targetOf } from './tangent-lists.js';
import { NOT_TANGENT, COLLINEAR, WALLS_LEFT, vectorBetween, type ReflexVertices } from './reflex-vertices.js';

/** Whether turning from a heading to the direction dx, dy bends the path towards the walls, or keeps it straight. */
export const turnsTowards = (tangency: number, headingX: number, headingY: number, dx: number, dy: number): boolean =>
  tangency * (headingX * dy - headingY * dx) >= -ANGLE_TOLERANCE * Math.abs(headingX * dx + headingY * dy);

/** The reduced visibility graph: the lines between reflex vertices that a shortest path for a point can follow. */
export class PointGraph {
  readonly lists: TangentLists;

  constructor(
    private readonly filter: QueryFilter,
    private readonly reflexVertices: ReflexVertices,
    private readonly sweep: Sweep,
  ) {
    this.lists = new TangentLists(filter, sweep, (point, side, byAngle) => this.sweepTangents(point, side, byAngle));
  }

  /** True if the cached lists show that a path arriving from `from` has no edge on which to leave the reflex vertex. */
  isDeadEnd(from: number, point: number, tangency: number): boolean {
    const edge = tangency === COLLINEAR ? NOT_LISTED : this.lists.firstEdge(point, tangency);
    if (edge < 0) return edge === EMPTY;
    const { xy } = this.filter.mesh.points;
    const to = targetOf(edge);
    const x = xy[2 * point];
    const y = xy[2 * point + 1];
    return !turnsTowards(tangency, x - xy[2 * from], y - xy[2 * from + 1], xy[2 * to] - x, xy[2 * to + 1] - y);
  }

  private sweepTangents(point: number, side: number, byAngle: FlatQueue<number>): void {
    const { reflexVertices, sweep } = this;
    const { pointAt, points } = this.filter.mesh;
    const { xy } = points;
    reflexVertices.has(point);
    const [right, left] = [reflexVertices.rightEnd(point), reflexVertices.leftEnd(point)];
    const [behind, ahead] = side === WALLS_LEFT ? [right, left] : [left, right];
    sweep.behind(point, behind, side);

    const [wallX, wallY] = vectorBetween(this.filter.mesh, point, ahead);
    for (let index = 0; index < sweep.count; index++) {
      const target = pointAt[sweep.corners[index]];
      const tangency = reflexVertices.has(target)
        ? reflexVertices.tangency(point, target, sweep.corners[index])
        : NOT_TANGENT;
      if (tangency >= NOT_TANGENT) continue;
      const x = xy[2 * target] - xy[2 * point];
      const y = xy[2 * target + 1] - xy[2 * point + 1];
      byAngle.push(edgeTo(target, tangency), Math.atan2(Math.abs(wallX * y - wallY * x), wallX * x + wallY * y));
    }
  }
}
