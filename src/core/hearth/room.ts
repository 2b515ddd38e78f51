import type { Contour } from '../fire/index.js';
import type { Size } from '../geometry/index.js';
import type { Walls } from '../maps/index.js';
import type { Projection } from '../raster/index.js';

/** A place for a fire, seen from the side and laid out for one picture. */
export interface Room {
  map: Walls;
  camera: Projection;
  contour: Contour;
  /** The colour at a pixel, in white light: of what is behind the fire, and of a wall. */
  backAt: (x: number, y: number) => number;
  wallAt: (x: number, y: number) => number;
  /** The light that there is with no fire. */
  ambient: number;
  /** How bright the fire's light is, and after how many pixels it has lost half of that. */
  brightness: number;
  glow: number;
}

export type RoomFor = (size: Size) => Room;
