import type { Point } from '../geometry/index.js';
import type { ExploredArea } from './explored-area.js';
import type { Light } from './light.js';
import type { Sighting } from './sighting.js';

/** A snapshot of what is lit and seen, as plain data in map units. Every output format is made from it. */
export interface Illumination {
  /** The lights to draw, with their polygons. */
  lights: TracedLight[];
  /**
   * Present under fog. A viewer's `polygon` is what it sees nearby, and its `lit` is what each other light shows it.
   * `explored` is everything seen so far.
   */
  fog?: { viewers: (Light & Sighting & { name?: string })[]; explored: ExploredArea };
}

/** The visibility polygon of one point. */
export interface Fan extends Point {
  polygon: Float64Array;
}

/** A light with its visibility polygon. */
export interface TracedLight extends Light, Fan {
  /** Its index in the game's `lights`. */
  index: number;
  /** Whether a viewer sees the light's position. */
  isInSight: boolean;
  /** For a soft light in a picture, the polygons from sample points on its disc. Their number depends on the scale. */
  penumbra: Fan[];
  /** Present for a torch, whose position, colour and intensity in this object include the flicker. */
  flame?: Flame;
}

/** A torch's flame. Its position is the torch's own, without flicker. */
export interface Flame extends Point {
  color: number;
  /** Varies around 1. */
  heat: number;
  /** How far it leans towards +x, from about -1 to 1. */
  lean: number;
}
