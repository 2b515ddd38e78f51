/**
 * Lists the vertices that a point can reach in a straight line, by triangular expansion (Bungiu, Hemmer, Hershberger,
 * Huang and Kröller, "Efficient Computation of Visibility Polygons", 2014).
 */
import { doubled } from '../../arrays.js';
import { CONE_START, LIGHT, POINT_SLOT, Viewpoint, next, prev, swing, type Mesh } from '../../visibility/index.js';
import type { QueryFilter } from '../filter.js';
import { COLLINEAR, WALLS_LEFT, vectorBetween, type ReflexVertices } from './reflex-vertices.js';

/** In radians. Each wedge is widened by this much, so that rounding in the choice of a parent cannot hide a vertex. */
export const ANGLE_TOLERANCE = 1e-9;

export class Sweep {
  /** The corner at which each vertex was reached by the latest sweep. A vertex may come twice. */
  corners = new Int32Array(256);
  count = 0;
  /** The bounding box of the area that the latest call of `behind` covered. */
  readonly bounds = new Float64Array(4);
  private isBounding = false;
  readonly view: Viewpoint;
  private readonly mesh: Mesh;
  /** A stack of the edges still to be expanded, each as the corner beyond the edge and the view's left bound. */
  private stack = new Int32Array(2 * 64);

  constructor(
    private readonly filter: QueryFilter,
    private readonly reflexVertices: ReflexVertices,
  ) {
    this.mesh = filter.mesh;
    this.view = new Viewpoint(filter.mesh, filter);
  }

  /** A corner of each open triangle that contains a point. Moves the scratch point LIGHT to that point. */
  locate(x: number, y: number): number[] {
    const { mesh, view } = this;
    mesh.points.place(LIGHT, x, y);
    const corners: number[] = [];
    if (!view.openWindows(false)) return corners;
    for (let index = 0; index < view.windowsLength; index += 3) {
      if (view.isOpen(view.windows[index])) corners.push(view.windows[index]);
    }
    return corners;
  }

  /** Sweeps the full circle round a point, given the corners that `locate` returned for it. */
  around(root: number, corners: number[]): void {
    const { pointAt } = this.mesh;
    this.count = 0;
    for (const corner of corners) this.expand(root, corner, pointAt[next(corner)], pointAt[prev(corner)]);
  }

  /** Sweeps from a reflex vertex into the wedge that its walls hide from the parent. COLLINEAR sweeps the sector. */
  behind(root: number, parent: number, tangency: number): void {
    const { mesh } = this;
    const { pointAt, points } = mesh;
    this.count = 0;
    this.isBounding = true;
    for (let side = 0; side < 4; side++) this.bounds[side] = points.xy[2 * root + (side & 1)];
    if (tangency !== COLLINEAR) this.extendLine(parent, root, -tangency * ANGLE_TOLERANCE);
    let isInWedge = tangency !== WALLS_LEFT;
    for (let corner = this.reflexVertices.firstCorner(root); ; corner = swing(mesh, corner)) {
      const right = pointAt[next(corner)];
      const left = pointAt[prev(corner)];
      if (
        tangency === COLLINEAR ||
        points.orient(root, right, CONE_START) < 0 ||
        points.orient(root, left, CONE_START) >= 0
      ) {
        if (isInWedge) this.expand(root, corner, right, left);
      } else if (isInWedge) {
        this.expand(root, corner, right, CONE_START);
        break;
      } else {
        this.expand(root, corner, CONE_START, left);
        isInWedge = true;
      }
      if (this.filter.stopsBodies(next(corner))) break;
    }
    this.isBounding = false;
  }

  /** Places CONE_START far along the ray from `from` past `through`, turned at `through` by the small angle `bend`. */
  private extendLine(from: number, through: number, bend: number): void {
    const { points, width, height } = this.mesh;
    const { xy } = points;
    const [dx, dy] = vectorBetween(this.mesh, from, through);
    const scale = (width + height) / (Math.abs(dx) + Math.abs(dy));
    xy[2 * CONE_START] = xy[2 * through] + (dx - bend * dy) * scale;
    xy[2 * CONE_START + 1] = xy[2 * through + 1] + (dy + bend * dx) * scale;
  }

  /** Expands the view through the edge that the corner faces, between two bounds. A vertex on a bound is visible. */
  private expand(root: number, corner: number, right: number, left: number): void {
    const { mesh, filter, isBounding } = this;
    const { passesWalls } = filter;
    const { opposite: table, points, epsilon } = mesh;
    const { xy } = points;
    const x = xy[2 * root];
    const y = xy[2 * root + 1];
    if (right !== CONE_START) this.addVisible(next(corner));
    if (left !== CONE_START) this.addVisible(prev(corner));
    let rightX = xy[right << 1] - x;
    let rightY = xy[(right << 1) | 1] - y;
    let leftX = xy[left << 1] - x;
    let leftY = xy[(left << 1) | 1] - y;
    for (let top = 0, far = table[corner]; ;) {
      if (far < 0 && (!passesWalls || filter.stopsBodies(~far))) {
        if (isBounding) this.addToBounds(~far);
        if (top === 0) return;
        const { stack } = this;
        top = (top - 2) | 0;
        far = stack[top];
        right = left;
        rightX = leftX;
        rightY = leftY;
        left = stack[(top + 1) | 0];
        leftX = xy[left << 1] - x;
        leftY = xy[(left << 1) | 1] - y;
        continue;
      }
      far ^= far >> 31;
      const apex = table[(far + POINT_SLOT) | 0];
      const apexX = xy[apex << 1] - x;
      const apexY = xy[(apex << 1) | 1] - y;
      let pastRight = rightX * apexY - rightY * apexX;
      let beforeLeft = apexX * leftY - apexY * leftX;
      if (pastRight < -epsilon) far = table[(far + 2) | 0];
      else if (beforeLeft < -epsilon) far = table[(far + 1) | 0];
      else {
        if (pastRight <= epsilon) pastRight = points.orient(root, right, apex);
        if (beforeLeft <= epsilon) beforeLeft = points.orient(root, apex, left);
        if (pastRight >= 0 && beforeLeft >= 0) this.addVisible(far);
        if (pastRight > 0 && beforeLeft > 0) {
          if (top === this.stack.length) this.stack = doubled(this.stack);
          this.stack[top] = table[(far + 2) | 0];
          this.stack[(top + 1) | 0] = left;
          top = (top + 2) | 0;
          left = apex;
          leftX = apexX;
          leftY = apexY;
        }
        far = table[(far + (pastRight > 0 ? 1 : 2)) | 0];
      }
    }
  }

  private addToBounds(wall: number): void {
    const { bounds, mesh } = this;
    const { xy } = mesh.points;
    const a = 2 * mesh.pointAt[next(wall)];
    const b = 2 * mesh.pointAt[prev(wall)];
    for (let axis = 0; axis < 2; axis++) {
      bounds[axis] = Math.min(bounds[axis], xy[a + axis], xy[b + axis]);
      bounds[axis + 2] = Math.max(bounds[axis + 2], xy[a + axis], xy[b + axis]);
    }
  }

  private addVisible(corner: number): void {
    if (this.count === this.corners.length) this.corners = doubled(this.corners);
    this.corners[this.count++] = corner;
  }
}
