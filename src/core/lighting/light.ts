import { type Point, type Size } from '../math.js';
import type { View } from '../visibility/viewpoint.js';

/** A light as it is shown: where it is, what it reaches, and how it looks. */
export interface Light extends Point, View {
  color: number;
  intensity: number;
}

export const MOST_LIGHTS = 1000;

/** Lights that have no colour of their own take these in turn. */
export const LIGHT_COLORS = [0xffb868, 0x68aeff, 0xff7088, 0x80e898, 0xc490ff, 0x60e8e0];

/** The distance at which a light has lost half of its brightness. */
export function glowRadius({ range }: View, { width, height }: Size): number {
  const side = Math.sqrt(width * height);
  return Math.min(0.2 * (range ?? Infinity), 0.085 * side);
}

/**
 * Falls with the square of the distance, and faster near the end of the range.
 * The last two arguments are 1 / radius² and 1 / range².
 */
export function brightnessAt(distanceSquared: number, perGlow: number, perRange: number): number {
  return (4.2 * Math.max(0, 1 - distanceSquared * perRange)) / (1 + distanceSquared * perGlow);
}
