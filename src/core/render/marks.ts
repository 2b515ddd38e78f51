import type { Point } from '../geometry/index.js';
import type { Light } from '../light/index.js';
import { blend, emptyCoverage, plotSegments, project, raising, type Frame, type Projection } from '../raster/index.js';

/** Draws lines, given as x1, y1, x2, y2… on the map, `radius` pixels to each side. */
export function drawLines(
  frame: Frame,
  camera: Projection,
  ends: ArrayLike<number>,
  { color, opacity, radius }: { color: number; opacity: number; radius: number },
): void {
  const { pixels } = frame;
  const lines = emptyCoverage(frame);
  const { scale, offsetX, offsetY } = camera;
  plotSegments(
    { width: frame.width, height: frame.height, scale, offsetX, offsetY },
    ends,
    radius,
    raising(lines.values),
  );
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    if (lines.values[pixel] > 0) pixels[pixel] = blend(pixels[pixel], color, opacity * lines.values[pixel]);
  }
}

/** Marks where a light stands with a dot. */
export function drawBulb({ pixels, width, height }: Frame, camera: Projection, at: Light): void {
  const { x, y } = project(camera, at.x, at.y);
  const radius = Math.max(0.8, Math.min(0.22 * camera.scale, width / 110), width / 320);
  for (let row = Math.max(0, Math.floor(y - radius - 1)); row < Math.min(height, y + radius + 1); row++) {
    for (let column = Math.max(0, Math.floor(x - radius - 1)); column < Math.min(width, x + radius + 1); column++) {
      const cover = Math.min(1, radius + 0.6 - Math.hypot(column + 0.5 - x, row + 0.5 - y));
      if (cover > 0) pixels[row * width + column] = blend(pixels[row * width + column], at.marker ?? 0xffffff, cover);
    }
  }
}

/** A line to each vertex of each polygon. The more there are, the fainter each. */
export function drawRays(frame: Frame, camera: Projection, lights: (Point & { polygon: ArrayLike<number> })[]): void {
  const ends: number[] = [];
  for (const { x, y, polygon } of lights) {
    for (let at = 0; at < polygon.length; at += 2) ends.push(x, y, polygon[at], polygon[at + 1]);
  }
  drawLines(frame, camera, ends, { color: 0xffffff, opacity: ends.length > 800 ? 0.45 : 0.75, radius: 0.25 });
}
