import { InputError, inRange } from '../errors.js';
import type { Point, Size } from '../geometry/index.js';
import { checkColor } from '../raster/index.js';
import type { View } from '../visibility/index.js';

/** Someone who looks. */
export type Viewer = Point & View;

/** A light: where it is, what it reaches, and how it looks. */
export interface Light extends Viewer {
  /** 0xRRGGBB. Warm by default. */
  color?: number;
  /** 1 by default. */
  intensity?: number;
  /** The radius of its body, which gives shadows a penumbra. */
  softness?: number;
  /** The distance at which it has lost half of its brightness. By default that suits its range and the map. */
  glow?: number;
  /** Says that only its colour and intensity will change. Where it falls is then kept, which makes a frame fast. */
  steady?: boolean;
  /** The colour of the dot that marks it. White by default. */
  marker?: number;
  /** Makes it a small fire that flickers. */
  torch?: boolean;
  /** False lets it shine through walls. */
  shadows?: boolean;
}

export const MOST_LIGHTS = 1000;

/** The first is the default, and a command's lights take them in turn. */
export const LIGHT_COLORS = [0xffb868, 0x68aeff, 0xff7088, 0x80e898, 0xc490ff, 0x60e8e0];

export const colorOf = ({ color = LIGHT_COLORS[0] }: Light): number => color;

export function checkLight(light: Light): Light {
  if (typeof light?.x !== 'number' || typeof light.y !== 'number') throw new InputError('a light needs an x and a y');
  checkColor("a light's color", colorOf(light));
  inRange("a light's intensity", light.intensity ?? 1, 0, Infinity);
  inRange("a light's softness", light.softness ?? 0, 0, Infinity);
  return light;
}

export function glowRadius({ range, glow }: Light, { width, height }: Size): number {
  const side = Math.sqrt(width * height);
  return glow ?? Math.min(0.2 * (range ?? Infinity), 0.085 * side);
}

/**
 * Falls with the square of the distance, but not below `least`, so that all of a polygon shows. Both ease to nothing at
 * the range. `perGlow` and `perRange` are 1 / radius² and 1 / range².
 */
export function brightnessAt(distanceSquared: number, perGlow: number, perRange: number, least: number): number {
  const share = distanceSquared * perRange;
  const left = share < 1 ? 1 - share : 0;
  return left * left * (1 + share) * (least + 4.2 / (1 + distanceSquared * perGlow));
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Points spread evenly over a light's disc, the centre first. */
export function bodyOf({ x, y, softness = 0 }: Light, count: number): Point[] {
  return Array.from({ length: softness > 0 ? count : 1 }, (_, index) => {
    const radius = softness * Math.sqrt(index / count);
    return { x: x + radius * Math.cos(index * GOLDEN_ANGLE), y: y + radius * Math.sin(index * GOLDEN_ANGLE) };
  });
}
