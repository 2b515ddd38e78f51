import type { Point } from '../geometry/index.js';

/** The edges of a polyline or, if `isClosed`, of a polygon. */
export function edgesOf(points: Point[], isClosed: boolean): number[][] {
  const [first, last] = [points[0], points[points.length - 1]];
  const path =
    isClosed && points.length > 1 && (first.x !== last.x || first.y !== last.y) ? [...points, first] : points;
  return path.slice(1).map((to, index) => [path[index].x, path[index].y, to.x, to.y]);
}
