import { checkPoint } from '../geometry/index.js';
import {
  LEAST_LIGHT,
  ambientColorOf,
  blankLight,
  brightnessAt,
  colorOf,
  copyLight,
  discSamples,
  falloffOf,
  mayReach,
  occludersOf,
  type Light,
} from '../light/index.js';
import { toLinear } from '../raster/index.js';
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

const SAMPLES_FOR_A_POINT = 24;

/** It asks `canSee`, since a polygon is rounded and cannot decide a point on its edge. */
export function lightLevelAt({ visibility: map, lights, ambient, flicker }: Scene, x: number, y: number): LightLevel {
  checkPoint('the place', { x, y });
  const now = lights.flatMap((given) => {
    if (!mayReach(given, [x - 1, y - 1, x + 1, y + 1])) return [];
    const light = copyLight(given, blankLight());
    if (given.torch) flicker.apply(light, map);
    return light;
  });
  const sum = toLinear(ambientColorOf(ambient));
  for (const light of now) {
    const { perGlow, perRange } = falloffOf(light);
    const brightness = brightnessAt((x - light.x) ** 2 + (y - light.y) ** 2, perGlow, perRange, LEAST_LIGHT);
    if (brightness === 0) continue;
    const [samples, occluders] = [discSamples(light, map, SAMPLES_FOR_A_POINT), occludersOf(light, map)];
    const seen = samples.filter((from) => occluders.canSee(from.x, from.y, x, y, light)).length / samples.length;
    toLinear(colorOf(light)).forEach(
      (part, channel) => (sum[channel] += part * seen * brightness * (light.intensity ?? 1)),
    );
  }
  const [red, green, blue] = sum;
  return { red, green, blue, brightness: 0.2126 * red + 0.7152 * green + 0.0722 * blue };
}
