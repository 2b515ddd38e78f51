import { checkPoint } from '../geometry/index.js';
import {
  GOLDEN_ANGLE,
  MIN_LIGHT,
  ambientColorOf,
  brightnessAt,
  colorOf,
  falloffOf,
  glowOf,
  occludersOf,
  type Light,
} from '../light/index.js';
import { TAU } from '../math.js';
import { LINEAR } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import type { Flicker } from './torch.js';

/** Amounts of linear light. Under about 0.1 is shadow, and 1 is bright. */
export interface LightLevel {
  red: number;
  green: number;
  blue: number;
  brightness: number;
}

interface Scene {
  visibility: Visibility;
  lights: Light[];
  ambient: number;
  flicker: Flicker;
}

const SOFT_LIGHT_SAMPLES = 24;

/** The current point and light. No field is ever undefined, since V8 would then allocate each float stored in it. */
const target = { x: 0.5, y: 0.5 };
// prettier-ignore
const light = {
  x: 0.5, y: 0.5, range: 0.5, direction: 0.5, fov: 0.5, color: 0, intensity: 0.5, softness: 0.5, glow: 0.5, shadows: true,
};

export function lightLevelAt(scene: Scene, x: number, y: number): LightLevel {
  if (!Number.isFinite(x) || !Number.isFinite(y)) checkPoint('the place', { x, y });
  target.x = x;
  target.y = y;
  return levelAtTarget(scene);
}

function levelAtTarget({ visibility, lights, ambient, flicker }: Scene): LightLevel {
  const color = ambientColorOf(ambient);
  const level = {
    red: LINEAR[color >> 16],
    green: LINEAR[(color >> 8) & 255],
    blue: LINEAR[color & 255],
    brightness: 0.5,
  };
  for (let index = 0; index < lights.length; index++) {
    const given = lights[index];
    const { range } = given;
    if (range !== undefined) {
      // A torch sways by less than a pace.
      const reach = range + flicker.pace;
      if (Math.abs(given.x - target.x) > reach || Math.abs(given.y - target.y) > reach) continue;
    }
    setCurrentLight(given);
    if (given.torch) flicker.modulate(light, visibility);
    addLight(level, visibility);
  }
  level.brightness = 0.2126 * level.red + 0.7152 * level.green + 0.0722 * level.blue;
  return level;
}

function setCurrentLight(given: Light): void {
  light.x = given.x;
  light.y = given.y;
  light.range = given.range ?? Infinity;
  light.direction = given.direction ?? 0;
  light.fov = given.fov ?? TAU;
  light.color = colorOf(given);
  light.intensity = given.intensity ?? 1;
  light.softness = given.softness ?? 0;
  light.glow = glowOf(given);
  light.shadows = given.shadows === undefined || Boolean(given.shadows);
}

/**
 * Adds the current light to `level`. It uses `canSee`, since a rounded polygon cannot classify a point on its edge. A
 * soft light is sampled in the same pattern as `discSamples`.
 */
function addLight(level: LightLevel, map: Visibility): void {
  const { perGlow, perRange } = falloffOf(light);
  const brightness = brightnessAt((target.x - light.x) ** 2 + (target.y - light.y) ** 2, perGlow, perRange, MIN_LIGHT);
  if (brightness === 0) return;
  const occluders = occludersOf(light, map);
  let samples = 0;
  let seen = 0;
  for (let index = 0; index < (light.softness > 0 ? SOFT_LIGHT_SAMPLES : 1); index++) {
    const radius = light.softness * Math.sqrt(index / SOFT_LIGHT_SAMPLES);
    const x = light.x + radius * Math.cos(index * GOLDEN_ANGLE);
    const y = light.y + radius * Math.sin(index * GOLDEN_ANGLE);
    if (index > 0 && !map.canSee(light.x, light.y, x, y)) continue;
    samples++;
    if (occluders.canSee(x, y, target.x, target.y, light)) seen++;
  }
  const amount = (seen / samples) * brightness * light.intensity;
  level.red += amount * LINEAR[light.color >> 16];
  level.green += amount * LINEAR[(light.color >> 8) & 255];
  level.blue += amount * LINEAR[light.color & 255];
}
