import { Sketch, type Placement } from '../../fire/index.js';
import type { Size } from '../../geometry/index.js';
import type { Room } from '../room.js';

/** Lays a scene out in its own units: 1 is its height, x runs right from the middle, and y up from `floor`. */
export class SceneLayout implements Placement {
  readonly width: number;
  readonly height: number;
  readonly unit: number;
  readonly origin;
  readonly sketch: Sketch;

  /** The picture is at least `minWidth` units wide, and extends at least `floor` units below y = 0. */
  constructor({ width, height }: Size, minWidth: number, floor: number) {
    this.width = width;
    this.height = height;
    this.unit = Math.min(height, width / minWidth);
    // In a tall window some of the spare room goes below.
    this.origin = { x: width / 2, y: Math.round(height - floor * this.unit - 0.22 * (height - this.unit)) };
    this.sketch = new Sketch(this);
  }

  /** Turns a function of the scene's units into one of pixels. */
  inPixels<Result>(at: (x: number, y: number, pixelX: number, pixelY: number) => Result) {
    return (x: number, y: number): Result => at((x - this.origin.x) / this.unit, (this.origin.y - y) / this.unit, x, y);
  }

  pixelOf(x: number, y: number) {
    return { x: this.origin.x + x * this.unit, y: this.origin.y - y * this.unit };
  }

  /** A map that fills the picture, in cells of a few pixels. */
  walls(isSolid: (x: number, y: number) => boolean): Pick<Room, 'map' | 'camera'> {
    const scale = Math.max(1, Math.round(this.unit / 300));
    const [width, height] = [this.width / scale, this.height / scale];
    const [columns, solidAt] = [Math.ceil(width), this.inPixels(isSolid)];
    const cellAt = (_: number, cell: number) =>
      Number(solidAt(((cell % columns) + 0.5) * scale, (Math.floor(cell / columns) + 0.5) * scale));
    const cells = new Uint8Array(columns * Math.ceil(height)).map(cellAt);
    return { map: { width, height, cells }, camera: { scale, offsetX: 0, offsetY: 0 } };
  }
}
