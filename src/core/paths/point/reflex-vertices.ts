import { enlarged } from '../../arrays.js';
import { next, prev, swing, type Mesh } from '../../visibility/index.js';
import type { QueryFilter } from '../filter.js';

/** How a line passes a reflex vertex: with the walls on its right or its left, or collinear with a lone wall. */
export const [WALLS_RIGHT, COLLINEAR, WALLS_LEFT] = [-1, 0, 1];
/** The line points into the walls, so no shortest path continues from this vertex. */
export const NOT_TANGENT = 2;
/** The line reaches the vertex from the other side of its walls, outside the reflex sector. */
export const OUTSIDE_SECTOR = 3;

const [REVISION, FIRST_CORNER, RIGHT_END, LEFT_END, STRIDE] = [0, 1, 2, 3, 4];

/** If an edge is shorter than this fraction of its coordinates, rounding can turn it by more than a sweep tolerates. */
const SHORT_EDGE = 2 ** -16;

/**
 * The vector between two vertices. A short one is computed from their unrounded positions, since a wall that ends just
 * past another can leave an edge whose rounded length is 0.
 */
export function vectorBetween({ points }: Mesh, from: number, to: number): [number, number] {
  const { xy } = points;
  const [dx, dy] = [xy[2 * to] - xy[2 * from], xy[2 * to + 1] - xy[2 * from + 1]];
  const isShort = Math.abs(dx) + Math.abs(dy) <= SHORT_EDGE * (Math.abs(xy[2 * to]) + Math.abs(xy[2 * to + 1]));
  return isShort ? [points.offset(from, to, 'x'), points.offset(from, to, 'y')] : [dx, dy];
}

/**
 * The reflex vertices: those with a sector of more than 180° between two walls. A shortest path turns nowhere else.
 * Each vertex is classified when a search first meets it after an edit.
 */
export class ReflexVertices {
  private table = new Int32Array(0);
  private readonly mesh: Mesh;

  constructor(private readonly filter: QueryFilter) {
    this.mesh = filter.mesh;
  }

  /** Whether a vertex is reflex. The other methods are valid only after this has returned true since the last edit. */
  has(point: number): boolean {
    if (this.table[STRIDE * point + REVISION] !== this.filter.edits.revision + 1) this.findSector(point);
    return this.table[STRIDE * point + FIRST_CORNER] >= 0;
  }

  /** The sector's rightmost corner. */
  firstCorner(point: number): number {
    return this.table[STRIDE * point + FIRST_CORNER];
  }

  /** The next vertex along the wall on the sector's right. */
  rightEnd(point: number): number {
    return this.table[STRIDE * point + RIGHT_END];
  }

  leftEnd(point: number): number {
    return this.table[STRIDE * point + LEFT_END];
  }

  /** Classifies how the line from `from` passes the reflex vertex `point`, which it reaches in the given corner. */
  tangency(from: number, point: number, corner: number): number {
    const { points, epsilon } = this.mesh;
    const { xy } = points;
    const rightEnd = this.rightEnd(point);
    const leftEnd = this.leftEnd(point);
    const x = xy[2 * point];
    const y = xy[2 * point + 1];
    const dx = x - xy[2 * from];
    const dy = y - xy[2 * from + 1];
    const toRight = dx * (xy[2 * rightEnd + 1] - y) - dy * (xy[2 * rightEnd] - x);
    const toLeft = dx * (xy[2 * leftEnd + 1] - y) - dy * (xy[2 * leftEnd] - x);
    const right = Math.abs(toRight) > epsilon ? 2 * Number(toRight > 0) - 1 : points.orient(from, point, rightEnd);
    const left = Math.abs(toLeft) > epsilon ? 2 * Number(toLeft > 0) - 1 : points.orient(from, point, leftEnd);
    if (left === right) return left;
    if (left > right && !this.isInSector(point, corner)) return OUTSIDE_SECTOR;
    return left + right || NOT_TANGENT;
  }

  /** Whether the corner lies in the point's sector. */
  isInSector(point: number, corner: number): boolean {
    const { mesh, filter } = this;
    let current = this.firstCorner(point);
    while (current !== corner && !filter.stopsBodies(next(current))) current = swing(mesh, current);
    return current === corner;
  }

  private findSector(point: number): void {
    const { mesh, filter } = this;
    const at = STRIDE * point;
    if (at >= this.table.length) this.table = enlarged(this.table, STRIDE * mesh.cornerAt.length);
    const { table } = this;
    table[at + REVISION] = this.filter.edits.revision + 1;
    table[at + FIRST_CORNER] = -1;
    let first = mesh.cornerAt[point];
    do {
      if (!filter.isOpen(first) || !filter.stopsBodies(prev(first))) continue;
      let last = first;
      while (!filter.stopsBodies(next(last))) last = swing(mesh, last);
      const right = (table[at + RIGHT_END] = mesh.pointAt[next(first)]);
      const left = (table[at + LEFT_END] = mesh.pointAt[prev(last)]);
      if (right !== left && mesh.points.orient(point, right, left) >= 0) continue;
      table[at + FIRST_CORNER] = first;
      return;
    } while ((first = swing(mesh, first)) !== mesh.cornerAt[point]);
  }
}
