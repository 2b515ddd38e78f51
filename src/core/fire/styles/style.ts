import type { Point, Size } from '../../geometry/index.js';
import type { Fuel } from '../fuel.js';
import type { Obstacles } from '../obstacles.js';

/** What can change while a fire burns. */
export interface Controls {
  /** The chance that a source pixel is lit, from 0 to 1. */
  intensity: number;
  /** How fast heat fades, from 0 to 10. */
  decay: number;
  /** The number of steps between two reseedings of the source. More stretches the flames. */
  reseed: number;
  /** From -1, to the left, to 1. */
  wind: number;
}

/** A burner works on a grid of its own size, and all of its lengths are in that grid's pixels. */
export interface BurnerSetup extends Size {
  fuel: Fuel;
  /** Grid pixels per pixel of the picture. */
  zoom: number;
  seed: number;
  /** The duration of a step, as a fraction of 1/30 s. At most 1. */
  pace: number;
  /** All random sequences repeat after this many steps. */
  period: number;
}

export interface Burner {
  /** How many steps it takes to be fully alight or, with a period, to repeat exactly. */
  warmUp(controls: Controls): number;
  step(step: number, controls: Controls): void;
  setObstacles(obstacles: Obstacles): void;
  /** Raises the heat of one pixel. */
  heat(x: number, y: number, heat: number): void;
  /** Writes the heat of each pixel of a picture, `lag` of a step ago. */
  render(out: Float32Array, picture: Size, lag: number): void;
  /** Only a style that simulates the air has this. */
  readonly air?: MovingAir;
}

/** Velocities are in pixels per thirtieth of a second. */
export interface MovingAir {
  /** The result is overwritten by the next call. */
  velocityAt(x: number, y: number): Point;
  stir(at: Point, velocity: Point, radius: number): void;
}

export interface Style {
  paletteSize: number;
  reseed: number;
  hasEmbers: boolean;
  /** Colours that replace the palette `fire` in this style. */
  fireColors?: readonly number[];
  /** Grid pixels per picture pixel, given the flame height and the picture's area. A zoom above 1 is a whole number. */
  zoom(reach: number, pixels: number): number;
  light(setup: BurnerSetup): Burner;
}

/** The cooling factor, 1 at the default decay. It is never 0, so no setting lets heat fill the picture. */
export const coolingOf = (decay: number): number => (1 + decay) / 2;
