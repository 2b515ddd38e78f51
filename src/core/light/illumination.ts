import type { Point } from '../geometry/index.js';
import type { ExploredArea } from './explored-area.js';
import type { Light } from './light.js';
import type { Sighting } from './sighting.js';

/** What is lit and seen at one moment, as plain data in map units. Every picture and document is made from it. */
export interface Illumination {
  /** The lights that shine, as they are at that moment. */
  lights: TracedLight[];
  /** Under fog: what each viewer sees, and all that has been seen. */
  fog?: { viewers: (Light & Sighting & { name?: string })[]; explored: ExploredArea };
}

/** What light from one point reaches. */
export interface Fan extends Point {
  polygon: Float64Array;
}

export interface TracedLight extends Light, Fan {
  /** Its index among the lights that were given. */
  index: number;
  isInSight: boolean;
  /** For a soft light in a picture, the fans from other points of its disc. Their number depends on the scale. */
  penumbra: Fan[];
  /** For a torch. Its own place, colour and intensity have flickered. */
  flame?: Flame;
}

/** A torch's flame, which stays at the point where the torch was put. */
export interface Flame extends Point {
  color: number;
  /** About 1. */
  heat: number;
  /** Towards +x, from about -1 to 1. */
  lean: number;
}
