import type { Size } from '../../geometry/index.js';
import { mix, smoothstep } from '../../math.js';
import type { Shading } from './source.js';

/**
 * Keeps a figure readable in its own flames: it glows near white, and the fire is dimmed, most of all right around it.
 * `clearing` says how far each pixel is to be kept free of flames, as within a letter.
 */
export function legibleShading(cover: Float32Array, size: Size, rim: number, clearing?: Float32Array): Shading {
  const nearness = blurred(cover, size, Math.max(1, Math.round(rim)));
  const flamesAt = (pixel: number) =>
    mix(0.8 - 0.46 * smoothstep(0, 0.3, nearness[pixel]), 0.04, clearing?.[pixel] ?? 0);
  return {
    shade: cover.map((ink, pixel) => 0.2 * ink + (1 - ink) * flamesAt(pixel)),
    glow: cover.map((ink) => 0.8 * ink),
    figure: figureOf(cover),
  };
}

export function figureOf(cover: Float32Array): NonNullable<Shading['figure']> {
  const inked: number[] = [];
  for (let pixel = 0; pixel < cover.length; pixel++) if (cover[pixel] > 0) inked.push(pixel);
  return { pixels: Int32Array.from(inked), cover: Float32Array.from(inked, (pixel) => cover[pixel]) };
}

/** The mean of the square around each pixel. */
export const blurred = (values: Float32Array, { width, height }: Size, radius: number): Float32Array =>
  blur(blur(values, width, height, 1, width, radius), height, width, width, 1, radius);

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
