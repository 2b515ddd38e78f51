import type { Size } from '../../geometry/index.js';
import { mix, smoothstep } from '../../math.js';
import type { Shading } from './source.js';

/** The heat of a figure at its edge and in its core, and that of a line one pixel wide. */
const GLOW = { edge: 0.57, core: 0.69, hairline: 0.8 };
/**
 * The fraction of the flames' heat that shows: on a figure, beside a thin or thick one, far away, and in `clearing`.
 */
const FLAMES = { inside: 0.13, thin: 0.42, thick: 0.58, far: 0.8, cleared: 0.04 };

/**
 * Shades a burning figure so that it stays readable: it is hotter than its flames, and small flames cling to its edges.
 * `stroke` is its line width. `clearing` is how strongly to suppress flames at each pixel, from 0 to 1.
 */
export function burningShading(cover: Float32Array, size: Size, stroke: number, clearing?: Float32Array): Shading {
  const radius = Math.max(1, Math.round(0.25 * stroke));
  const soft = blurred(blurred(cover, size, radius), size, radius);
  const [fringe, roof] = [smeared(soft, -size.width, 1.3 * stroke), smeared(cover, size.width, 1.5 * stroke)];
  // A thin line has no room for a cooler edge, and needs more contrast.
  const [thickness, fineness] = [smoothstep(1, 12, stroke), smoothstep(2.3, 1, stroke)];
  const glowAt = (pixel: number) =>
    mix(mix(GLOW.core, GLOW.edge, thickness * smoothstep(0.9, 0.45, soft[pixel])), GLOW.hairline, fineness);
  const near = mix(FLAMES.thin, FLAMES.thick, thickness);
  const flamesAt = (pixel: number) =>
    mix(mix(FLAMES.far, near, smoothstep(0, 0.25, fringe[pixel])), FLAMES.cleared, clearing?.[pixel] ?? 0) *
    (1 - 0.6 * roof[pixel]);
  const { pixels } = figureOf(fringe.map((value, pixel) => Math.max(cover[pixel], value - 0.08)));
  return {
    shade: cover.map((ink, pixel) => mix(flamesAt(pixel), FLAMES.inside, ink)),
    glow: cover.map((ink, pixel) => ink && ink * glowAt(pixel)),
    figure: figureOf(cover),
    blaze: {
      pixels,
      cover: Float32Array.from(pixels, (pixel) => cover[pixel]),
      fringe: Float32Array.from(
        pixels,
        (pixel) => fringe[pixel] * (1 - 0.8 * roof[pixel]) * (1 - (clearing?.[pixel] ?? 0) ** 3),
      ),
      flameWidth: Math.max(2, 0.8 * stroke ** 0.8),
      strength: mix(0.85, 1, thickness) - 0.2 * fineness,
    },
  };
}

/** Smears values in the direction of the index offset `step`. They decay by a factor of e every `length` steps. */
function smeared(values: Float32Array, step: number, length: number): Float32Array {
  const [out, falloff] = [values.slice(), Math.exp(-1 / length)];
  for (let done = Math.abs(step); done < out.length; done++) {
    const at = step > 0 ? done : out.length - 1 - done;
    out[at] = Math.max(out[at], falloff * out[at - step]);
  }
  return out;
}

export function figureOf(cover: Float32Array): NonNullable<Shading['figure']> {
  const inked: number[] = [];
  for (let pixel = 0; pixel < cover.length; pixel++) if (cover[pixel] > 0) inked.push(pixel);
  return { pixels: Int32Array.from(inked), cover: Float32Array.from(inked, (pixel) => cover[pixel]) };
}

/** A separable box blur. */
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
