// Anti-aliased lines. A pixel's coverage is estimated from the distance between its centre and the segment.
import { squaredDistanceToSegment, type Point, type Size } from '../geometry/index.js';
import { project, type Viewport } from './camera.js';

/** How much of each pixel is covered, from 0 to 1, row by row. */
export interface Coverage extends Size {
  values: Float32Array;
}

export const emptyCoverage = ({ width, height }: Size): Coverage => ({
  width,
  height,
  values: new Float32Array(width * height),
});

type Plot = (pixel: number, cover: number) => void;

/** Plots a line with round caps. Visits only the pixels near it, however far it extends outside the picture. */
function plotLine({ width, height }: Size, a: Point, b: Point, radius: number, plot: Plot): void {
  const margin = radius + 0.5;
  const slope = (b.x - a.x) / (b.y - a.y);
  const spread = margin * Math.sqrt(1 + slope * slope);
  const left = Math.max(Math.min(a.x, b.x) - margin, 0);
  const right = Math.min(Math.max(a.x, b.x) + margin, width);
  const bottom = left < right ? Math.min(Math.max(a.y, b.y) + margin, height) : 0;
  for (let y = Math.max(Math.round(Math.min(a.y, b.y) - margin), 0); y + 0.5 < bottom; y++) {
    const middle = a.x + (y + 0.5 - a.y) * slope;
    const isHorizontal = !Number.isFinite(spread);
    const end = isHorizontal ? right : Math.min(right, middle + spread);
    for (let x = Math.round(isHorizontal ? left : Math.max(left, middle - spread)); x + 0.5 < end; x++) {
      const distance = Math.sqrt(squaredDistanceToSegment(a.x - x - 0.5, a.y - y - 0.5, b.x - x - 0.5, b.y - y - 0.5));
      if (distance < margin) plot(y * width + x, Math.min(1, margin - distance));
    }
  }
}

export function strokePath(coverage: Coverage, path: Point[], radius: number): void {
  for (let end = Math.min(1, path.length - 1); end < path.length; end++) {
    plotLine(coverage, path[Math.max(0, end - 1)], path[end], radius, plotMax(coverage.values));
  }
}

/** Plots segments, given as x1, y1, x2, y2… in map units. `radius` is in pixels. */
export function plotSegments(viewport: Viewport, ends: ArrayLike<number>, radius: number, plot: Plot): void {
  const end = (at: number) => project(viewport, ends[at], ends[at + 1]);
  for (let at = 0; at < ends.length; at += 4) plotLine(viewport, end(at), end(at + 2), radius, plot);
}

/** Returns a `Plot` that keeps each pixel's maximum coverage, so that overlapping strokes do not add up. */
export const plotMax =
  (values: Float32Array, opacity = 1): Plot =>
  (pixel, cover) => {
    values[pixel] = Math.max(values[pixel], opacity * cover);
  };
