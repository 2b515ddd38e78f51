import type { Point } from '../../geometry/index.js';
import { mix } from '../../math.js';

const CURVE_STEPS = 8;

export const between = (a: Point, b: Point, share: number): Point => ({
  x: mix(a.x, b.x, share),
  y: mix(a.y, b.y, share),
});

/** The points of a Bézier curve of any degree, after its first. */
export function alongCurve(handles: Point[]): Point[] {
  const steps = handles.length > 2 ? CURVE_STEPS : 1;
  const at = (points: Point[], share: number): Point =>
    points.length === 1
      ? points[0]
      : at(
          points.slice(1).map((point, index) => between(points[index], point, share)),
          share,
        );
  return Array.from({ length: steps }, (_, step) => at(handles, (step + 1) / steps));
}
