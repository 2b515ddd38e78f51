import type { Contour } from '../fire/index.js';
import type { Size } from '../geometry/index.js';
import type { Walls } from '../maps/index.js';
import type { Projection } from '../raster/index.js';

/** A place for a fire, seen from the side and laid out for one picture. */
export interface Room {
  map: Walls;
  camera: Projection;
  contour: Contour;
  /** The colours at a pixel, in white light, of the background and of a wall. */
  backAt: (x: number, y: number) => number;
  wallAt: (x: number, y: number) => number;
  /** The colour of the ambient light. */
  ambient: number;
  /** The brightness of the firelight, and the distance in pixels at which it halves. */
  brightness: number;
  glow: number;
}

export type RoomFor = (size: Size) => Room;
