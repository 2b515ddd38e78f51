import type { Size } from '../geometry/index.js';
import { linesInSight, litFloorInSight, type Illumination } from '../light/index.js';
import { PolygonFill, blend, lighten, type Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import { forEachCratePixel } from './crate-faces.js';
import { FaceScanner, forEachRun } from './faces.js';
import type { LightMap } from './light-map.js';

export type Sight = NonNullable<Illumination['fog']>;

const FULL = 255;

/** Fog of war for one picture: each pixel's coverage by what is in sight and by what is known, used as masks. */
export class Fog {
  /** Coverage by what is in sight now, from 0 to 255. `known` also includes what has been explored. */
  readonly seen: Uint8Array;
  private readonly known: Uint8Array;
  private readonly fill: PolygonFill;

  constructor(private readonly size: Size) {
    this.fill = new PolygonFill(size);
    this.seen = new Uint8Array(size.width * size.height);
    this.known = new Uint8Array(this.seen.length);
  }

  update({ viewers, explored }: Sight, viewport: Viewport): void {
    const { fill, seen, known } = this;
    seen.fill(0);
    for (const { polygon } of viewers) {
      fill.add(polygon, viewport);
      fill.raise(seen);
    }
    for (const region of litFloorInSight(viewers)) {
      fill.addRegion(region, viewport);
      fill.raise(seen);
    }
    known.set(seen);
    for (const region of explored.regions) {
      fill.addRegion(region, viewport);
      fill.raise(known);
    }
  }

  /** Art paints the face of a solid cell inside the cell, so a face is revealed along with the floor in front of it. */
  uncoverFaces(visibility: Visibility, sight: Sight, viewport: Viewport): void {
    const { viewers, explored } = sight;
    this.uncovering(this.known).scan(visibility, viewport, explored.lines);
    for (const lines of linesInSight(viewers)) this.uncovering(this.seen).scan(visibility, viewport, lines);
    forEachCratePixel(visibility, viewport, { lights: [], fog: sight }, (pixel) => {
      this.seen[pixel] = this.known[pixel] = FULL;
    });
  }

  /** A scanner that reveals faces in `cover`. It skips concave corners, where the cell behind is out of sight. */
  private uncovering(cover: Uint8Array): FaceScanner {
    const { known, size } = this;
    return new FaceScanner((face) =>
      forEachRun(face, size, (_, pixel, step, count, aside) => {
        if (aside === 0) for (; count > 0; count--, pixel += step) cover[pixel] = known[pixel] = FULL;
      }),
    );
  }

  /** White for what has been seen, on black. */
  drawMask(pixels: Int32Array): void {
    for (let pixel = 0; pixel < pixels.length; pixel++) pixels[pixel] = 0x010101 * this.known[pixel];
  }

  /** Keeps the light that is in sight, paints remembered pixels with `dim`, and makes the rest black. */
  hideLight({ pixels }: LightMap, dim: number): void {
    const { seen, known } = this;
    const alpha = dim & 0xff000000;
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      if (seen[pixel] === FULL) pixels[pixel] = lighten(pixels[pixel], dim);
      else if (known[pixel] === 0) pixels[pixel] = alpha;
      else if (seen[pixel] === 0 && known[pixel] === FULL) pixels[pixel] = dim;
      else pixels[pixel] = alpha | mixed(dim, known[pixel], pixels[pixel], seen[pixel]);
    }
  }

  /**
   * Combines the lit and the remembered pictures of the floor. A pixel that is only partly seen takes its colour from a
   * fully seen neighbour, so that hidden art does not show through.
   */
  compose(pixels: Int32Array, lit: Int32Array, remembered: Int32Array): void {
    const { seen, known } = this;
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      if (seen[pixel] === FULL) pixels[pixel] = lighten(lit[pixel], remembered[pixel]);
      else if (known[pixel] === 0) pixels[pixel] = 0;
      else if (seen[pixel] === 0 && known[pixel] === FULL) pixels[pixel] = remembered[pixel];
      else {
        const [recalled, shown] = [
          this.fullyCoveredNear(pixel, known),
          seen[pixel] > 0 ? this.fullyCoveredNear(pixel, seen) : -1,
        ];
        pixels[pixel] = mixed(remembered[recalled] ?? 0x14161c, known[pixel], lit[shown] ?? 0, seen[pixel]);
      }
    }
  }

  /** Returns the pixel if it is fully covered, or else a fully covered neighbour, or else -1. */
  private fullyCoveredNear(pixel: number, cover: Uint8Array): number {
    if (cover[pixel] === FULL) return pixel;
    const { width } = this.size;
    const x = pixel % width;
    for (const [dx, dy] of NEIGHBOURS) {
      if (x + dx >= 0 && x + dx < width && cover[pixel + dx + dy * width] === FULL) return pixel + dx + dy * width;
    }
    return -1;
  }
}

// prettier-ignore
const NEIGHBOURS = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];

function mixed(remembered: number, known: number, lit: number, seen: number): number {
  const dim = blend(0, remembered, known / FULL);
  return blend(dim, lighten(dim, lit), seen / FULL);
}
