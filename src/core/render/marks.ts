import type { Light } from '../light/index.js';
import { blend, emptyCoverage, project, strokeLine, type Frame, type Projection } from '../raster/index.js';

/** Draws lines, given as x1, y1, x2, y2… on the map, `radius` pixels to each side. */
export function drawLines(
  frame: Frame,
  camera: Projection,
  ends: ArrayLike<number>,
  { color, opacity, radius }: { color: number; opacity: number; radius: number },
): void {
  const { pixels } = frame;
  const lines = emptyCoverage(frame);
  const end = (at: number) => project(camera, ends[at], ends[at + 1]);
  for (let at = 0; at < ends.length; at += 4) strokeLine(lines, end(at), end(at + 2), radius);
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
