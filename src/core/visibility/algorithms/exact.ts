import { hitParameter, squaredDistanceToSegment } from '../../geometry/index.js';
import { POINT_SLOT, next, prev } from '../mesh/corners.js';
import { LIGHT } from '../mesh/points.js';
import { OPAQUE } from '../mesh/wall-table.js';
import { removeSpikes } from '../spikes.js';
import type { Viewpoint } from '../viewpoint.js';

/** The stack of views to expand, each an edge and its right and left bound. Queries never overlap, so they share it. */
let viewStack = new Int32Array(0);

/** Only points that rounding can confuse leave spikes or repeats behind. */
let sawCloseCall = false;

/** The views from this place in the stack upwards have passed a terrain wall. */
let pastTerrain = -1;

export function exact(view: Viewpoint, out: Float64Array): number {
  const length = exactWithSpikes(view, out);
  return sawCloseCall && length <= out.length ? removeSpikes(out, length) : length;
}

/** Triangular expansion (Bungiu et al. 2014): looks through each of the windows around the light in turn. */
export function exactWithSpikes(view: Viewpoint, out: Float64Array): number {
  const { mesh, windows, windowsLength } = view;
  if (viewStack.length < 3 * mesh.points.count) viewStack = new Int32Array(4 * mesh.points.count);
  sawCloseCall = !mesh.points.areFixedPoint;

  let length = 0;
  for (let from = 0, to: number; from < windowsLength; from = to + 3) {
    to = view.touchesSolid ? from : windowsLength;
    while (to < windowsLength && mesh.isOpen(windows[to])) to += 3;
    if (to === from) continue;
    length = expand(view, from, to, out, length);
    // The outline returns to the light at the tip of a cone, and wherever the light touches something solid.
    if (view.isCone || to < windowsLength || !mesh.isOpen(windows[0])) {
      out[length++] = view.x;
      out[length++] = view.y;
    }
  }
  if (length > out.length) return length;
  if (length > 2 && out[0] === out[length - 2] && out[1] === out[length - 1]) length -= 2;
  return length;
}

/**
 * A view between two rays passes from triangle to triangle until a wall stops it. An apex between the rays splits
 * the view; the right half goes first, so the walls arrive in order of angle.
 *
 *                     left ●
 *                        ╱ │ ╲
 *                light ●   │   ● apex
 *                        ╲ │ ╱
 *                    right ●
 *
 * This loop is nearly all of a query's time. Its shifts and `| 0` spare it the checks for overflow.
 */
function expand(view: Viewpoint, from: number, to: number, out: Float64Array, length: number): number {
  const { mesh, windows, x, y } = view;
  // A field that is first read late makes V8 compile this again, and it may then settle on far slower code.
  const { opposite: table, points, epsilon: meshEpsilon } = mesh;
  const { xy } = points;
  const rangeSquared = view.range * view.range;
  const hasRange = view.range < Infinity;
  // On a grid, every cross product has the right sign.
  const isExact = points.areFixedPoint && points.isFixedPoint(LIGHT) && !view.isCone;
  const epsilon = isExact ? 0 : meshEpsilon;
  const minusEpsilon = -epsilon;
  // The rounding of a crossing that is this near the light would turn the ray through it.
  const tooNear = points.roundedPoints > 0 ? 2 ** -20 * (x + y) : -1;

  const stack = viewStack;
  let top = 0;
  for (let window = to - 3; window >= from; window -= 3) {
    stack[top++] = table[windows[window]];
    stack[top++] = windows[window + 1];
    stack[top++] = windows[window + 2];
  }

  length |= 0;
  let lastPoint = -1;
  let lastWall = 0;
  const hasSeeThrough = mesh.walls.seeThrough > 0;
  pastTerrain = -1;
  // The first vertex overwrites this. Using each array here lets V8 check it once, and not for every view.
  out[length] = xy[0] + table[0] + stack[0];
  while (top > 0) {
    top = (top - 3) | 0;
    if (hasSeeThrough && top < pastTerrain) pastTerrain = -1;
    let far = stack[top];
    let right = stack[(top + 1) | 0];
    let left = stack[(top + 2) | 0];
    const rightX = xy[right << 1] - x;
    const rightY = xy[(right << 1) | 1] - y;
    let leftX = xy[left << 1] - x;
    let leftY = xy[(left << 1) | 1] - y;

    while (far >= 0) {
      const apex = table[(far + POINT_SLOT) | 0];
      const apexX = xy[apex << 1] - x;
      const apexY = xy[(apex << 1) | 1] - y;
      if (hasRange && apexX * apexX + apexY * apexY > rangeSquared && isOutOfRange(view, far)) {
        far = ~far;
        break;
      }
      // Both are read before the turn is known, so that a wrong guess of it does not wait for memory too.
      const rightExit = table[(far + 1) | 0];
      const leftExit = table[(far + 2) | 0];
      const pastRight = rightX * apexY - rightY * apexX;
      if (pastRight < minusEpsilon) {
        far = leftExit;
        continue;
      }
      const beforeLeft = apexX * leftY - apexY * leftX;
      if (beforeLeft < minusEpsilon) {
        far = rightExit;
        continue;
      }
      if (pastRight <= epsilon || beforeLeft <= epsilon) {
        if (!isExact) sawCloseCall = true;
        const rightTurn = isExact ? Number(pastRight > 0) : points.orient(LIGHT, right, apex);
        const leftTurn = isExact ? Number(beforeLeft > 0) : points.orient(LIGHT, apex, left);
        // An apex on a ray takes over as its bound, so the view never narrows to nothing.
        if (rightTurn === 0) right = apex;
        else if (leftTurn === 0) left = apex;
        if (rightTurn <= 0 || leftTurn <= 0) {
          far = rightTurn <= 0 ? leftExit : rightExit;
          continue;
        }
      }
      stack[top] = leftExit;
      stack[(top + 1) | 0] = apex;
      stack[(top + 2) | 0] = left;
      top = (top + 3) | 0;
      left = apex;
      leftX = apexX;
      leftY = apexY;
      far = rightExit;
    }

    if (hasSeeThrough && passesWall(view, ~far, top, right, left)) {
      top = (top + 3) | 0;
      continue;
    }

    // The view ends on this edge. Its stretch of it joins the polygon, less any vertex that is there already.
    const wallRight = table[(prev(~far) + POINT_SLOT) | 0];
    const wallLeft = table[(next(~far) + POINT_SLOT) | 0];
    const ax = xy[wallRight << 1];
    const ay = xy[(wallRight << 1) | 1];
    const bx = xy[wallLeft << 1];
    const by = xy[(wallLeft << 1) | 1];
    if (far === lastWall) length = (length - 2) | 0;
    else if (wallRight !== right) {
      const share =
        Math.abs(rightX) + Math.abs(rightY) > tooNear
          ? hitParameter(rightX, rightY, ax - x, ay - y, bx - ax, by - ay)
          : exactHitParameter(view, right, ~far);
      out[length] = ax + share * (bx - ax);
      out[(length + 1) | 0] = ay + share * (by - ay);
      length = (length + 2) | 0;
    } else if (right !== lastPoint) {
      out[length] = ax;
      out[(length + 1) | 0] = ay;
      length = (length + 2) | 0;
    }
    if (wallLeft === left) {
      out[length] = bx;
      out[(length + 1) | 0] = by;
      lastPoint = left;
    } else {
      const share =
        Math.abs(leftX) + Math.abs(leftY) > tooNear
          ? hitParameter(leftX, leftY, ax - x, ay - y, bx - ax, by - ay)
          : exactHitParameter(view, left, ~far);
      out[length] = ax + share * (bx - ax);
      out[(length + 1) | 0] = ay + share * (by - ay);
      lastPoint = -1;
    }
    length = (length + 2) | 0;
    lastWall = far;
  }
  return length;
}

/** Like `hitParameter`, for the ray through a point's exact place and the edge that the corner faces. */
function exactHitParameter({ mesh: { points, pointAt } }: Viewpoint, point: number, corner: number): number {
  const way = (from: number, to: number) => [points.offset(from, to, 'x'), points.offset(from, to, 'y')] as const;
  const [start, end] = [pointAt[prev(corner)], pointAt[next(corner)]];
  return hitParameter(...way(LIGHT, point), ...way(LIGHT, start), ...way(start, end));
}

/** If a view goes on through the wall that it has met, puts it back on top of the stack. */
function passesWall(view: Viewpoint, beyond: number, top: number, right: number, left: number): boolean {
  const { mesh } = view;
  const opacity = mesh.opposite[beyond] >= 0 || isOutOfRange(view, beyond) ? OPAQUE : mesh.opacityAt(beyond);
  if (opacity + Number(pastTerrain >= 0) >= OPAQUE) return false;
  if (opacity > 0) pastTerrain = top;
  viewStack[top] = beyond;
  viewStack[top + 1] = right;
  viewStack[top + 2] = left;
  return true;
}

/** Whether the whole edge that the corner faces lies beyond the light's range. */
function isOutOfRange({ mesh, x, y, range }: Viewpoint, corner: number): boolean {
  const { xy } = mesh.points;
  const a = 2 * mesh.pointAt[next(corner)];
  const b = 2 * mesh.pointAt[prev(corner)];
  const ax = xy[a] - x;
  const ay = xy[a + 1] - y;
  const bx = xy[b] - x;
  const by = xy[b + 1] - y;
  const limit = range * range * (1 + 1e-9);
  return Math.min(ax * ax + ay * ay, bx * bx + by * by) > limit && squaredDistanceToSegment(ax, ay, bx, by) > limit;
}
