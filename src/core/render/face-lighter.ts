import { clamp } from '../math.js';
import { lighten, type Viewport } from '../raster/index.js';
import type { Lines, Visibility } from '../visibility/index.js';
import { FaceScanner, type Face } from './faces.js';
import type { LightMap } from './light-map.js';

/** Carries the light in front of the faces of solid cells into them, so that a game's wall tiles show. */
export class FaceLighter {
  /** For each pixel of depth, the share of a colour that is left, in 256ths. It falls evenly in linear light. */
  private fades = new Int32Array(0);

  constructor(private readonly visibility: Visibility) {}

  light(map: LightMap, viewport: Viewport, seen: Lines | undefined): void {
    new FaceScanner(this.visibility, (face) => this.lightFace(map, face)).scan(viewport, seen);
  }

  private lightFace({ pixels, width, height }: LightMap, face: Readonly<Face>): void {
    const { isLevel, inward, depth, front, first, last } = face;
    if (this.fades.length !== depth) {
      this.fades = new Int32Array(depth).map((_, deep) => 256 * (1 - deep / depth) ** 0.4);
    }
    const { fades } = this;
    const [length, breadth, alongStep, acrossStep] = isLevel ? [width, height, 1, width] : [height, width, width, 1];
    const [black, inwardStep] = [pixels[0] & 0xff000000, inward * acrossStep];
    const deepest = Math.min(depth, inward > 0 ? breadth - 1 - front : front);
    const end = Math.min(length, face.far + (face.goesOnAfter ? depth : 0));
    for (let along = Math.max(0, face.near - (face.goesOnBefore ? depth : 0)); along < end; along++) {
      const source = clamp(along, first, last);
      const color = pixels[front * acrossStep + source * alongStep];
      if (color === black) continue;
      const beyond = Math.max(0, Math.abs(along - source) - 1);
      for (let deep = 0, pixel = front * acrossStep + along * alongStep; deep < deepest; deep++) {
        pixel = (pixel + inwardStep) | 0;
        const fade = fades[Math.max(deep, beyond)];
        const faded =
          ((Math.imul(color & 0xff00ff, fade) & 0xff00ff00) | (Math.imul(color & 0xff00, fade) & 0xff0000)) >>> 8;
        pixels[pixel] = pixels[pixel] === black ? black | faded : lighten(pixels[pixel], faded);
      }
    }
  }
}
