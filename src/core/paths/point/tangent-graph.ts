import { doubled, enlarged } from '../../arrays.js';
import type { World } from '../../visibility/index.js';
import { WIDENING, type Sweep } from './sweep.js';
import { BLUNT, END_ON, WALLS_LEFT, type TurningPoints } from './turning-points.js';

/** The lists start afresh once they hold this many edges for each point of the mesh. */
const MOST_EDGES_PER_POINT = 128;
const [REVISION, START, END, FIRST_TARGET, STRIDE] = [0, 1, 2, 3, 4];

const listOf = (point: number, side: number): number => STRIDE * (2 * point + ((side + 1) >> 1));
export const targetOf = (edge: number): number => edge >> 2;
export const passingOf = (edge: number): number => (edge & 3) - 1;

/** Whether a way with a heading that goes on by dx and dy turns towards the walls that it passes, or hardly at all. */
export const turnsTowards = (passing: number, headingX: number, headingY: number, dx: number, dy: number): boolean =>
  passing * (headingX * dy - headingY * dx) >= -WIDENING * Math.abs(headingX * dx + headingY * dy);

/**
 * The reduced visibility graph: the lines that are tangent to the walls at both ends. A turning point has a list of them
 * for each side that its walls can be on, in order of angle from the wall. A list is made by a sweep when it is first
 * needed, and lasts until an edit touches the box that the sweep covered.
 */
export class TangentGraph {
  edges = new Int32Array(1024);
  /** Where the list that was last opened lies in `edges`. */
  start = 0;
  end = 0;
  private used = 0;
  private lists = new Int32Array(0);
  private bounds = new Float64Array(0);

  constructor(
    private readonly world: World,
    private readonly turningPoints: TurningPoints,
    private readonly sweep: Sweep,
  ) {}

  open(point: number, side: number): void {
    const at = listOf(point, side);
    if (this.lists[at + REVISION] !== this.world.revision + 1) this.update(at, point, side);
    this.start = this.lists[at + START];
    this.end = this.lists[at + END];
  }

  /** Whether it is known that no tangent leads on from a line that passes a turning point. Most lines end so. */
  isDeadEnd(from: number, point: number, passing: number): boolean {
    const { lists, world } = this;
    const at = listOf(point, passing);
    if (passing === END_ON || lists[at + REVISION] !== world.revision + 1) return false;
    const first = lists[at + FIRST_TARGET];
    if (first < 0) return true;
    const { xy } = world.mesh.points;
    const x = xy[2 * point];
    const y = xy[2 * point + 1];
    return !turnsTowards(passing, x - xy[2 * from], y - xy[2 * from + 1], xy[2 * first] - x, xy[2 * first + 1] - y);
  }

  private update(at: number, point: number, side: number): void {
    const { world } = this;
    if (at >= this.lists.length) {
      this.lists = enlarged(this.lists, 2 * STRIDE * world.mesh.cornerAt.length);
      this.bounds = enlarged(this.bounds, this.lists.length);
    }
    const revision = this.lists[at + REVISION] - 1;
    if (revision < 0 || world.wasEdited(this.bounds.subarray(at, at + 4), revision)) this.list(at, point, side);
    this.lists[at + REVISION] = world.revision + 1;
  }

  private list(at: number, point: number, side: number): void {
    const { turningPoints, sweep, lists } = this;
    const { pointAt, points } = this.world.mesh;
    const { xy } = points;
    if (this.used > MOST_EDGES_PER_POINT * points.count) lists.fill((this.used = 0));
    turningPoints.has(point);
    const [right, left] = [turningPoints.rightEnd(point), turningPoints.leftEnd(point)];
    const [behind, ahead] = side === WALLS_LEFT ? [right, left] : [left, right];
    sweep.behind(point, behind, side);
    this.bounds.set(sweep.bounds, at);

    const [wallX, wallY] = [xy[2 * ahead] - xy[2 * point], xy[2 * ahead + 1] - xy[2 * point + 1]];
    const found: { edge: number; angle: number }[] = [];
    for (let index = 0; index < sweep.count; index++) {
      const target = pointAt[sweep.corners[index]];
      const passing = turningPoints.has(target) ? turningPoints.passing(point, target, sweep.corners[index]) : BLUNT;
      if (passing >= BLUNT) continue;
      const x = xy[2 * target] - xy[2 * point];
      const y = xy[2 * target + 1] - xy[2 * point + 1];
      found.push({
        edge: 4 * target + passing + 1,
        angle: Math.atan2(Math.abs(wallX * y - wallY * x), wallX * x + wallY * y),
      });
    }
    while (this.used + found.length > this.edges.length) this.edges = doubled(this.edges);
    lists[at + START] = this.used;
    for (const { edge } of found.sort((a, b) => a.angle - b.angle)) this.edges[this.used++] = edge;
    lists[at + END] = this.used;
    lists[at + FIRST_TARGET] = found.length > 0 ? targetOf(found[0].edge) : -1;
  }
}
