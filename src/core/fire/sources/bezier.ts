import type { Point } from '../../geometry/index.js';
import { mix } from '../../math.js';

const CURVE_STEPS = 8;

export const between = (a: Point, b: Point, t: number): Point => ({
  x: mix(a.x, b.x, t),
  y: mix(a.y, b.y, t),
});

/** Flattens a Bézier curve of any degree by de Casteljau's algorithm. The start point is left out. */
export function alongCurve(controlPoints: Point[]): Point[] {
  const steps = controlPoints.length > 2 ? CURVE_STEPS : 1;
  const at = (points: Point[], t: number): Point =>
    points.length === 1
      ? points[0]
      : at(
          points.slice(1).map((point, index) => between(points[index], point, t)),
          t,
        );
  return Array.from({ length: steps }, (_, step) => at(controlPoints, (step + 1) / steps));
}
