import { inRange } from '../../errors.js';
import { TAU } from '../../math.js';
import type { Algorithm } from './algorithm.js';
import { joinRaysByBruteForce, wallsInRange } from './ray-fan.js';

export const MAX_RAYS = 1_000_000;

/** Casts evenly spaced rays and joins their hits. A corner between two rays is missed. */
export const rays: Algorithm = (view, out, options) => {
  const count = Math.floor(inRange('rays', options?.rays ?? 360, 1, MAX_RAYS));
  const angles = Array.from({ length: count }, (_, ray) => (TAU * ray) / count);
  return joinRaysByBruteForce(view, angles, wallsInRange(view), out, options);
};
