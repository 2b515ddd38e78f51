import type { World } from '../../visibility/index.js';
import { WIDENING, type Sweep } from './sweep.js';
import { EMPTY, NOT_LISTED, TangentLists, targetOf, type Tangent } from './tangent-lists.js';
import { BLUNT, END_ON, WALLS_LEFT, vectorBetween, type TurningPoints } from './turning-points.js';

/** Whether a way with a heading that goes on by dx and dy turns towards the walls that it passes, or hardly at all. */
export const turnsTowards = (passing: number, headingX: number, headingY: number, dx: number, dy: number): boolean =>
  passing * (headingX * dy - headingY * dx) >= -WIDENING * Math.abs(headingX * dx + headingY * dy);

/** The lines between turning points that a shortest way for a point can follow. */
export class PointGraph {
  readonly lists: TangentLists;

  constructor(
    private readonly world: World,
    private readonly turningPoints: TurningPoints,
    private readonly sweep: Sweep,
  ) {
    this.lists = new TangentLists(world, sweep, (point, side) => this.sweepTangents(point, side));
  }

  /** Whether it is known that no tangent leads on from a line that passes a turning point. */
  isDeadEnd(from: number, point: number, passing: number): boolean {
    const edge = passing === END_ON ? NOT_LISTED : this.lists.firstEdge(point, passing);
    if (edge < 0) return edge === EMPTY;
    const { xy } = this.world.mesh.points;
    const to = targetOf(edge);
    const x = xy[2 * point];
    const y = xy[2 * point + 1];
    return !turnsTowards(passing, x - xy[2 * from], y - xy[2 * from + 1], xy[2 * to] - x, xy[2 * to + 1] - y);
  }

  private sweepTangents(point: number, side: number): Tangent[] {
    const { turningPoints, sweep } = this;
    const { pointAt, points } = this.world.mesh;
    const { xy } = points;
    turningPoints.has(point);
    const [right, left] = [turningPoints.rightEnd(point), turningPoints.leftEnd(point)];
    const [behind, ahead] = side === WALLS_LEFT ? [right, left] : [left, right];
    sweep.behind(point, behind, side);

    const [wallX, wallY] = vectorBetween(this.world.mesh, point, ahead);
    const tangents: Tangent[] = [];
    for (let index = 0; index < sweep.count; index++) {
      const target = pointAt[sweep.corners[index]];
      const passing = turningPoints.has(target) ? turningPoints.passing(point, target, sweep.corners[index]) : BLUNT;
      if (passing >= BLUNT) continue;
      const x = xy[2 * target] - xy[2 * point];
      const y = xy[2 * target + 1] - xy[2 * point + 1];
      tangents.push({ target, passing, angle: Math.atan2(Math.abs(wallX * y - wallY * x), wallX * x + wallY * y) });
    }
    return tangents;
  }
}
