// Helpers for procedural textures: lattice value noise, and fractal Brownian motion (fBm) built from it.
import { clamp, mix } from '../math.js';
import { hash32 } from '../random.js';
import { pack } from './color.js';

/** Hashes two integers to a number from 0 to 1. */
export const hashAt = (x: number, y: number): number => (hash32((Math.imul(x, 0x9e3779b1) + y) | 0) >>> 8) / 0x1000000;

const ease = (share: number): number => share * share * (3 - 2 * share);

/** Replaces `Math.hypot`, which is many times slower. */
export const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** Smooth noise from 0 to 1, interpolated between random values at integer coordinates. */
export function valueNoise(x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = ease(x - column);
  const down = ease(y - row);
  const upper = mix(hashAt(column, row), hashAt(column + 1, row), across);
  return mix(upper, mix(hashAt(column, row + 1), hashAt(column + 1, row + 1), across), down);
}

/** Sums octaves of value noise, stopping at detail finer than a pixel. `pixel` is a pixel's size in noise units. */
export function fractalNoise(x: number, y: number, pixel: number): number {
  let sum = 0.5;
  for (let scale = 1, weight = 0.55; scale * pixel < 0.7 && scale < 20; scale *= 2.3, weight *= 0.62) {
    sum += weight * (valueNoise(x * scale + 7 * scale, y * scale) - 0.5);
  }
  return sum;
}

export const shaded = (color: number, by: number): number =>
  pack(clamp((color >> 16) * by, 0, 255), clamp(((color >> 8) & 255) * by, 0, 255), clamp((color & 255) * by, 0, 255));

/** The coverage of a pixel of size `pixel` whose centre lies `depth` inside an edge. */
export const edgeCoverage = (depth: number, pixel: number): number => clamp(0.5 + depth / pixel, 0, 1);
