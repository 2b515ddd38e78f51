import { squaredDistanceBetween } from '../../geometry/index.js';
import { LIGHT, across, next, prev, triangleOf, type Mesh } from '../../visibility/index.js';

/** A wall as x1, y1, x2, y2, with the floor on its left. */
export type Edge = [number, number, number, number];

/** Finds the walls near a line, by a flood fill that stays near it and crosses none of them. */
export class Clearance {
  /** A body may come this much closer to a wall than its radius, so that it fits a gap of just its width. */
  readonly slack: number;
  /** The radius that stands in for 0 where a body must stay on one side of each wall. */
  readonly leastRadius: number;
  private visitedIn = new Int32Array(0);
  private flood = 0;
  private readonly pending: number[] = [];

  constructor(readonly mesh: Mesh) {
    this.slack = 2 ** -42 * (mesh.width + mesh.height);
    this.leastRadius = 2 ** 10 * this.slack;
  }

  /** The edge that the corner faces. */
  edgeAt(corner: number): Edge {
    const { pointAt, points } = this.mesh;
    const [from, to] = [2 * pointAt[next(corner)], 2 * pointAt[prev(corner)]];
    return [points.xy[from], points.xy[from + 1], points.xy[to], points.xy[to + 1]];
  }

  /** Whether a disc can move straight from a to b. */
  fits(radius: number, ax: number, ay: number, bx = ax, by = ay): boolean {
    const { mesh } = this;
    mesh.points.place(LIGHT, ax, ay);
    if (!mesh.contains(LIGHT)) return false;
    const found = mesh.locator.locate(LIGHT);
    const seed = found ^ (found >> 31);
    return mesh.isOpen(seed) && !this.search(seed, radius - this.slack, ax, ay, bx - ax, by - ay);
  }

  /** The walls within reach of a line that starts in the seed's triangle. */
  wallsNear(seed: number, reach: number, [ax, ay, bx, by]: Edge): Edge[] {
    const corners: number[] = [];
    this.search(seed, reach, ax, ay, bx - ax, by - ay, corners);
    return corners.map((corner) => this.edgeAt(corner));
  }

  /** Lists the corners that face a wall within reach. With no list, returns whether there is one. */
  private search(seed: number, reach: number, x: number, y: number, dx: number, dy: number, found?: number[]): boolean {
    const { mesh, pending } = this;
    const { pointAt } = mesh;
    const { xy } = mesh.points;
    if (this.visitedIn.length < mesh.open.length) this.visitedIn = new Int32Array(mesh.open.length);
    const { visitedIn } = this;
    const flood = (visitedIn[triangleOf(seed)] = ++this.flood);
    pending[0] = seed;
    for (let top = 1; top > 0;) {
      for (let edge = 0, corner = pending[--top]; edge < 3; edge++, corner = next(corner)) {
        const far = across(mesh, corner);
        const isWall = mesh.stopsBodies(corner);
        if (!isWall && visitedIn[triangleOf(far)] === flood) continue;
        const a = 2 * pointAt[next(corner)];
        const b = 2 * pointAt[prev(corner)];
        if (squaredDistanceBetween(dx, dy, xy[a] - x, xy[a + 1] - y, xy[b] - x, xy[b + 1] - y) >= reach * reach) {
          continue;
        }
        if (!isWall) visitedIn[triangleOf((pending[top++] = far))] = flood;
        else if (found) found.push(corner);
        else return true;
      }
    }
    return false;
  }
}
