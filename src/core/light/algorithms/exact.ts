import { squaredDistanceToSegment } from '../../math.js';
import { next, prev } from '../mesh/corners.js';
import { CROSS_ERROR, LIGHT, isShort } from '../mesh/points.js';
import { removeSpikes } from '../spikes.js';
import { writeHit } from '../sight-line.js';
import type { Viewpoint } from '../viewpoint.js';

/** Views that wait their turn, as triples like `Viewpoint.windows`. No query calls out, so all can share one. */
let waiting = new Int32Array(0);

/**
 * Triangular expansion (Bungiu et al. 2014). A view between two rays passes from triangle to triangle until a wall
 * stops it. An apex between the rays splits it; the right half goes first, so the walls arrive in order of angle.
 *
 *                     left ●─────────╮
 *                        ╱ │         │
 *                light ●   │         ● apex
 *                        ╲ │         │
 *                    right ●─────────╯
 */
export function exact(view: Viewpoint, out: Float64Array): number {
  const { mesh, windows, windowsLength, x, y } = view;
  const { pointAt, opposite, points } = mesh;
  const { xy } = points;
  if (waiting.length < 3 * points.count) waiting = new Int32Array(3 * points.count);
  const stack = waiting;
  const rangeSquared = view.range * view.range;
  const hasRange = view.range < Infinity;
  // A cross product further from 0 than this has the right sign. On a grid, all do.
  const isPlain = mesh.hasShortPoints && isShort(x) && isShort(y) && !view.isCone;
  const doubt = isPlain ? 0 : 4 * CROSS_ERROR * (mesh.width + mesh.height) ** 2;

  let length = 0;
  let lastPoint = -1;
  let lastWall = -1;
  // Only points that rounding can confuse leave spikes or repeats behind.
  let sawCloseCall = points.crossings > 0;
  for (let window = 0; window < windowsLength; window += 3) {
    let corner = windows[window];
    let right = windows[window + 1];
    let left = windows[window + 2];
    const isSolid = view.touchesSolid && !mesh.isOpen(corner);
    if ((isSolid || (window === 0 && view.isCone)) && lastPoint !== LIGHT) {
      out[length++] = x;
      out[length++] = y;
      lastPoint = LIGHT;
      lastWall = -1;
    }
    if (isSolid) continue;

    for (let top = 0; ;) {
      const rightX = xy[2 * right] - x;
      const rightY = xy[2 * right + 1] - y;
      let leftX = xy[2 * left] - x;
      let leftY = xy[2 * left + 1] - y;
      for (let far = opposite[corner]; far >= 0; far = opposite[corner]) {
        const apex = pointAt[far];
        const apexX = xy[2 * apex] - x;
        const apexY = xy[2 * apex + 1] - y;
        if (hasRange && apexX * apexX + apexY * apexY > rangeSquared && isOutOfRange(view, corner)) break;

        let pastRight = rightX * apexY - rightY * apexX;
        if (pastRight <= doubt) {
          if (pastRight >= -doubt) {
            if (!isPlain) pastRight = points.orient(LIGHT, right, apex);
            sawCloseCall = true;
            // An apex on the ray takes over as its bound, so the view never narrows to nothing.
            if (pastRight === 0) right = apex;
          }
          if (pastRight <= 0) {
            corner = prev(far);
            continue;
          }
        }
        let beforeLeft = apexX * leftY - apexY * leftX;
        corner = next(far);
        if (beforeLeft <= doubt) {
          if (beforeLeft >= -doubt) {
            if (!isPlain) beforeLeft = points.orient(LIGHT, apex, left);
            sawCloseCall = true;
            if (beforeLeft === 0) left = apex;
          }
          if (beforeLeft <= 0) continue;
        }
        stack[top++] = prev(far);
        stack[top++] = apex;
        stack[top++] = left;
        left = apex;
        leftX = apexX;
        leftY = apexY;
      }

      const wallRight = pointAt[next(corner)];
      const wallLeft = pointAt[prev(corner)];
      if (corner === lastWall) length -= 2;
      else if (wallRight !== right) {
        writeHit(xy, right, wallRight, wallLeft, out, length);
        length += 2;
      } else if (right !== lastPoint) {
        out[length++] = xy[2 * right];
        out[length++] = xy[2 * right + 1];
      }
      if (wallLeft === left) {
        out[length] = xy[2 * left];
        out[length + 1] = xy[2 * left + 1];
        lastPoint = left;
      } else {
        writeHit(xy, left, wallRight, wallLeft, out, length);
        lastPoint = -1;
      }
      length += 2;
      lastWall = corner;

      if (top === 0) break;
      left = stack[--top];
      right = stack[--top];
      corner = stack[--top];
    }
  }
  if (length > out.length + 2) return length;
  if (length > 2 && out[0] === out[length - 2] && out[1] === out[length - 1]) length -= 2;
  return sawCloseCall && !isPlain && length <= out.length ? removeSpikes(out, length) : length;
}

/** Whether the whole edge that the corner faces lies beyond the light's range. */
function isOutOfRange({ mesh, x, y, range }: Viewpoint, corner: number): boolean {
  const { xy } = mesh.points;
  const a = 2 * mesh.pointAt[next(corner)];
  const b = 2 * mesh.pointAt[prev(corner)];
  return squaredDistanceToSegment(xy[a] - x, xy[a + 1] - y, xy[b] - x, xy[b + 1] - y) > range * range * (1 + 1e-9);
}
