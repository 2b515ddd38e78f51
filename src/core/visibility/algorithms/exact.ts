/**
 * The exact visibility polygon, by triangular expansion (Bungiu, Hemmer, Hershberger, Huang and Kröller, "Efficient
 * Computation of Visibility Polygons"). A "view" here is the wedge between two rays from the light.
 */
import { doubled } from '../../arrays.js';
import { hitParameter, squaredDistanceToSegment } from '../../geometry/index.js';
import { POINT_SLOT, next, prev } from '../mesh/corners.js';
import { LIGHT } from '../mesh/points.js';
import { OPAQUE } from '../mesh/wall-table.js';
import { removeSpikes } from '../spikes.js';
import type { Viewpoint } from '../viewpoint.js';

/**
 * The stack of views still to expand, four integers each. Queries never overlap, so they share it. The array is held
 * in a field because V8 treats a field as a constant until it is first reassigned.
 *
 *     │ corner beyond the edge │ edge's right end, also the right bound │ edge's left end │ left bound │
 */
const pending = { views: new Int32Array(4 * 2048) };
const STACK_FULL = -1;

/** Whether rounding may have left spikes or repeated vertices in the latest polygon. */
let mayHaveSpikes = false;

/** The views at or above this stack index have passed one terrain wall. -1 if none has. */
let pastTerrain = -1;

export function exact(view: Viewpoint, out: Float64Array): number {
  const length = exactWithSpikes(view, out);
  return mayHaveSpikes && length <= out.length ? removeSpikes(out, length) : length;
}

/** Expands each window around the light in turn, and leaves any spikes in the polygon. */
export function exactWithSpikes(view: Viewpoint, out: Float64Array): number {
  const { mesh, windows, windowsLength } = view;
  view.needsClipping = view.range < Infinity && !view.areWindowsInRange();
  mayHaveSpikes = !mesh.points.areFixedPoint;

  let length = 0;
  for (let from = 0, to: number; from < windowsLength; from = to + 3) {
    to = view.touchesSolid ? from : windowsLength;
    while (to < windowsLength && mesh.isOpen(windows[to])) to += 3;
    if (to === from) continue;
    for (const start = length; ; pending.views = doubled(pending.views)) {
      pastTerrain = -1;
      if ((length = expand(view, from, to, out, start)) !== STACK_FULL) break;
    }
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
 * This loop is nearly all of a query's time. The shifts and `| 0` avoid V8's overflow checks. V8 rechecks each array
 * after every backward jump, so the inner loop has its test at the end.
 */
function expand(view: Viewpoint, from: number, to: number, out: Float64Array, length: number): number {
  const { mesh, windows, x, y } = view;
  const { opposite: table, pointAt, points } = mesh;
  const { xy } = points;
  const rangeSquared = view.range * view.range;
  const hasRange = view.range < Infinity;
  // On a grid, every cross product has the right sign.
  const isExact = points.areFixedPoint && points.isFixedPoint(LIGHT) && !view.isCone;
  const epsilon = mesh.epsilon * Number(!isExact);
  const minusEpsilon = -epsilon;
  // For a crossing this near the light, rounding would noticeably change the direction of the ray through it.
  const tooNear = points.roundedPoints > 0 ? 2 ** -20 * (x + y) : -1;

  const stack = pending.views;
  if (2 * (to - from) > stack.length) return STACK_FULL;
  let top = 0;
  for (let window = to - 3; window > from; window -= 3) {
    stack[top++] = table[windows[window]];
    stack[top++] = windows[window + 1];
    stack[top++] = pointAt[prev(windows[window])];
    stack[top++] = windows[window + 2];
  }

  // The current view: the edge that it has reached, and the points on its two bounding rays.
  let far = table[windows[from]];
  let edgeRight = pointAt[next(windows[from])];
  let edgeLeft = pointAt[prev(windows[from])];
  let right = windows[from + 1];
  let left = windows[from + 2];
  let rightX = xy[right << 1] - x;
  let rightY = xy[(right << 1) | 1] - y;
  let leftX = xy[left << 1] - x;
  let leftY = xy[(left << 1) | 1] - y;

  length |= 0;
  let lastPoint = -1;
  let lastWall = 0;
  const hasSeeThrough = mesh.walls.seeThrough > 0;
  for (;;) {
    if (far >= 0) {
      do {
        const apex = table[(far + POINT_SLOT) | 0];
        const apexX = xy[apex << 1] - x;
        const apexY = xy[(apex << 1) | 1] - y;
        if (hasRange && apexX * apexX + apexY * apexY > rangeSquared) {
          view.needsClipping = true;
          if (isOutOfRange(view, edgeRight, edgeLeft)) {
            far = ~far;
            break;
          }
        }
        // Load both exits before branching, so that a mispredicted branch does not also wait for memory.
        const rightExit = table[(far + 1) | 0];
        const leftExit = table[(far + 2) | 0];
        const pastRight = rightX * apexY - rightY * apexX;
        if (pastRight < minusEpsilon) {
          far = leftExit;
          edgeRight = apex;
          continue;
        }
        const beforeLeft = apexX * leftY - apexY * leftX;
        if (beforeLeft < minusEpsilon) {
          far = rightExit;
          edgeLeft = apex;
          continue;
        }
        if (pastRight <= epsilon || beforeLeft <= epsilon) {
          if (!isExact) mayHaveSpikes = true;
          const rightTurn = isExact ? Number(pastRight > 0) : points.orient(LIGHT, right, apex);
          const leftTurn = isExact ? Number(beforeLeft > 0) : points.orient(LIGHT, apex, left);
          // An apex on a ray takes over as its bound, so the view never narrows to nothing.
          if (rightTurn === 0) right = apex;
          else if (leftTurn === 0) left = apex;
          if (rightTurn <= 0) {
            far = leftExit;
            edgeRight = apex;
            continue;
          }
          if (leftTurn <= 0) {
            far = rightExit;
            edgeLeft = apex;
            continue;
          }
        }
        if (top === stack.length) return STACK_FULL;
        stack[top] = leftExit;
        stack[(top + 1) | 0] = apex;
        stack[(top + 2) | 0] = edgeLeft;
        stack[(top + 3) | 0] = left;
        top = (top + 4) | 0;
        far = rightExit;
        left = edgeLeft = apex;
        leftX = apexX;
        leftY = apexY;
      } while (far >= 0);
    }

    if (hasSeeThrough && !isOutOfRange(view, edgeRight, edgeLeft) && passesWall(view, ~far, top)) {
      far = ~far;
      continue;
    }

    // The view ends on this edge. Append the visible part of the edge, without repeating a vertex.
    const bx = xy[edgeLeft << 1];
    const by = xy[(edgeLeft << 1) | 1];
    if (edgeRight !== lastPoint) {
      const ax = xy[edgeRight << 1];
      const ay = xy[(edgeRight << 1) | 1];
      if (far === lastWall) length = (length - 2) | 0;
      else {
        const t =
          edgeRight === right
            ? 0
            : Math.abs(rightX) + Math.abs(rightY) > tooNear
              ? hitParameter(rightX, rightY, ax - x, ay - y, bx - ax, by - ay)
              : exactHitParameter(view, right, edgeRight, edgeLeft);
        out[length] = ax + t * (bx - ax);
        out[(length + 1) | 0] = ay + t * (by - ay);
        length = (length + 2) | 0;
      }
    }
    if (edgeLeft === left) {
      out[length] = bx;
      out[(length + 1) | 0] = by;
      lastPoint = left;
    } else {
      const ax = xy[edgeRight << 1];
      const ay = xy[(edgeRight << 1) | 1];
      const t =
        Math.abs(leftX) + Math.abs(leftY) > tooNear
          ? hitParameter(leftX, leftY, ax - x, ay - y, bx - ax, by - ay)
          : exactHitParameter(view, left, edgeRight, edgeLeft);
      out[length] = ax + t * (bx - ax);
      out[(length + 1) | 0] = ay + t * (by - ay);
      lastPoint = -1;
    }
    length = (length + 2) | 0;
    lastWall = far;

    // The next view begins on the ray where this one ends.
    if (top === 0) return length;
    top = (top - 4) | 0;
    if (hasSeeThrough && top < pastTerrain) pastTerrain = -1;
    far = stack[top];
    right = edgeRight = stack[(top + 1) | 0];
    edgeLeft = stack[(top + 2) | 0];
    left = stack[(top + 3) | 0];
    rightX = leftX;
    rightY = leftY;
    leftX = xy[left << 1] - x;
    leftY = xy[(left << 1) | 1] - y;
  }
}

/** Like `hitParameter`, with unrounded coordinates: the ray through `point` against the edge from `start` to `end`. */
function exactHitParameter({ mesh: { points } }: Viewpoint, point: number, start: number, end: number): number {
  const vector = (from: number, to: number) => [points.offset(from, to, 'x'), points.offset(from, to, 'y')] as const;
  return hitParameter(...vector(LIGHT, point), ...vector(LIGHT, start), ...vector(start, end));
}

/** Whether a view continues through the wall that it has reached. `top` is the current height of the stack. */
function passesWall({ mesh }: Viewpoint, beyond: number, top: number): boolean {
  const opacity = mesh.opposite[beyond] >= 0 ? OPAQUE : mesh.opacityAt(beyond);
  if (opacity + Number(pastTerrain >= 0) >= OPAQUE) return false;
  if (opacity > 0) pastTerrain = top;
  return true;
}

/** Whether the whole edge between two points lies beyond the light's range. */
function isOutOfRange({ mesh, x, y, range }: Viewpoint, start: number, end: number): boolean {
  const { xy } = mesh.points;
  const a = 2 * start;
  const b = 2 * end;
  const ax = xy[a] - x;
  const ay = xy[a + 1] - y;
  const bx = xy[b] - x;
  const by = xy[b + 1] - y;
  const limit = range * range * (1 + 1e-9);
  return Math.min(ax * ax + ay * ay, bx * bx + by * by) > limit && squaredDistanceToSegment(ax, ay, bx, by) > limit;
}
