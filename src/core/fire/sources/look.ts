import { smoothstep, type Size } from '../../math.js';
import type { Contour } from './source.js';

/** Keeps a figure readable in its own flames: it glows near white, and the fire is dimmed, most of all right around it. */
export function legible(cover: Float32Array, { width, height }: Size, rim: number): Contour['look'] {
  const radius = Math.max(1, Math.round(rim));
  const nearness = blur(blur(cover, width, height, 1, width, radius), height, width, width, 1, radius);
  return {
    shade: cover.map((ink, pixel) => 0.2 * ink + (1 - ink) * (0.8 - 0.46 * smoothstep(0, 0.3, nearness[pixel]))),
    glow: cover.map((ink) => 0.8 * ink),
  };
}

/** A running mean along `lines` lines of `length` values each. */
function blur(
  values: Float32Array,
  length: number,
  lines: number,
  step: number,
  lineStep: number,
  radius: number,
): Float32Array {
  const out = new Float32Array(values.length);
  for (let line = 0; line < lines; line++) {
    const start = line * lineStep;
    for (let at = -radius, sum = 0; at < length; at++) {
      if (at + radius < length) sum += values[start + (at + radius) * step];
      if (at > radius) sum -= values[start + (at - radius - 1) * step];
      if (at >= 0) out[start + at * step] = sum / (2 * radius + 1);
    }
  }
  return out;
}
