import type { Point } from '../geometry/index.js';
import { flameColors } from '../game/index.js';
import type { Flame, Light } from '../light/index.js';
import { clamp, smoothstep } from '../math.js';
import {
  blend,
  emptyCoverage,
  lighten,
  plotSegments,
  project,
  plotMax,
  type Frame,
  type Projection,
  type Viewport,
} from '../raster/index.js';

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
    plotMax(lines.values),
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

/** The radius of the glow that marks a torch, in pixels. */
export const haloRadiusIn = ({ scale, height }: Viewport): number =>
  clamp(0.7 * scale, Math.max(clamp(height / 18, 3, 6), height / 60), Math.max(4, height / 16));

/** Draws a torch from above: a halo, and a white-hot core that swells and leans with the flame. */
export function drawFlame({ pixels, width, height }: Frame, viewport: Viewport, flame: Flame): void {
  const [at, radius, colors] = [project(viewport, flame.x, flame.y), haloRadiusIn(viewport), flameColors(flame.color)];
  const core = Math.max(1.3, 0.36 * radius) * clamp(0.35 + 0.65 * flame.heat, 0.75, 1.25);
  const coreX = at.x + core * clamp(0.15 * flame.lean, -0.3, 0.3);
  const halo = blend(flame.color, 0xffffff, 0.15);
  for (let y = Math.max(0, Math.floor(at.y - radius)); y < Math.min(height, at.y + radius); y++) {
    for (let x = Math.max(0, Math.floor(at.x - radius)); x < Math.min(width, at.x + radius); x++) {
      const glow = Math.max(0, 1 - Math.hypot(x + 0.5 - at.x, y + 0.5 - at.y) / radius);
      const hot = Math.max(0, 1 - (Math.hypot(x + 0.5 - coreX, y + 0.5 - at.y) / core) ** 2);
      const color = colors[Math.round((0.5 + 0.5 * hot) * (colors.length - 1))];
      const under = pixels[y * width + x];
      pixels[y * width + x] = blend(blend(under, lighten(under, halo), glow * glow), color, smoothstep(0, 0.5, hot));
    }
  }
}

/** Draws a line from each light to each vertex of its polygon. The lines are fainter when there are many. */
export function drawRays(frame: Frame, camera: Projection, lights: (Point & { polygon: ArrayLike<number> })[]): void {
  const ends: number[] = [];
  for (const { x, y, polygon } of lights) {
    for (let at = 0; at < polygon.length; at += 2) ends.push(x, y, polygon[at], polygon[at + 1]);
  }
  drawLines(frame, camera, ends, { color: 0xffffff, opacity: ends.length > 800 ? 0.45 : 0.75, radius: 0.25 });
}
