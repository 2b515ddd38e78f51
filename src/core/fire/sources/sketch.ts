import type { Point, Size } from '../../geometry/index.js';
import { clamp, mix } from '../../math.js';
import { blend, emptyCoverage, hashAt, strokePath, valueNoise, type Coverage } from '../../raster/index.js';
import { figureOf } from './shading.js';
import type { Contour } from './source.js';

/** A drawing's position in a picture: its origin in pixels, and pixels per unit. In the drawing, y runs up. */
export interface Placement extends Size {
  origin: Point;
  unit: number;
}

/** An object's appearance at one pixel. */
export interface Fragment {
  cover: number;
  color: number;
  /** The fraction of the flames that show in front of the object. */
  flames?: number;
  /** The object's own heat, which pulses. */
  glow?: number;
}

/** A drawing of the objects in a fire, painted back to front. Bounds are [left, bottom, right, top], in units. */
export class Sketch {
  /** The size of a pixel, in units. */
  readonly pixel: number;
  private readonly fuel: Coverage;
  private foreground: Contour['foreground'];
  private readonly cover: Float32Array;
  private readonly colors: Int32Array;
  private shade: Float32Array;
  private readonly glow: Float32Array;

  constructor(private readonly placement: Placement) {
    this.pixel = 1 / placement.unit;
    this.fuel = emptyCoverage(placement);
    const { length } = this.fuel.values;
    [this.cover, this.glow, this.shade] = [
      new Float32Array(length),
      new Float32Array(length),
      new Float32Array(length).fill(1),
    ];
    this.colors = new Int32Array(length);
  }

  /** Adds fuel along a path, given as x0, y0, x1, y1… */
  burn(path: number[], radius: number): void {
    const { origin, unit } = this.placement;
    const points = path.flatMap((x, at) =>
      at % 2 ? [] : { x: origin.x + x * unit, y: origin.y - path[at + 1] * unit },
    );
    strokePath(this.fuel, points, Math.max(0.6, radius * unit));
  }

  /** Adds a separate low fire along `paths`, within the bounds and in front of the objects. */
  burnInFront([left, bottom, right, top]: number[], paths: number[][], radius: number, reach: number): void {
    const { origin, unit, width, height } = this.placement;
    const [x, y] = [
      clamp(Math.floor(origin.x + left * unit), 0, width - 1),
      clamp(Math.floor(origin.y - top * unit), 0, height - 1),
    ];
    const size = {
      width: clamp(Math.ceil(origin.x + right * unit), x + 1, width) - x,
      height: clamp(Math.ceil(origin.y - bottom * unit), y + 1, height) - y,
    };
    // At a low resolution these flames would only hide the objects.
    if (unit < 64) return;
    const front = new Sketch({ ...size, unit, origin: { x: origin.x - x, y: origin.y - y } });
    for (const path of paths) front.burn(path, radius);
    this.foreground = { x, y, ...size, contour: { cover: front.fuel.values, reach: reach * unit } };
  }

  /** Paints an object over the earlier ones, within the bounds. */
  paint(bounds: number[], fragmentAt: (x: number, y: number) => Fragment | undefined): void {
    this.forEachIn(bounds, (at, x, y) => {
      const fragment = fragmentAt(x, y);
      if (!fragment || fragment.cover <= 0) return;
      this.cover[at] += fragment.cover * (1 - this.cover[at]);
      this.colors[at] = blend(this.colors[at], fragment.color, Math.min(1, fragment.cover / this.cover[at]));
      this.shade[at] = mix(this.shade[at], fragment.flames ?? 0, fragment.cover);
      this.glow[at] = mix(this.glow[at], fragment.glow ?? 0, fragment.cover);
    });
  }

  /**
   * Masks the flames, as if seen through an opening: scales them by `shareAt` within the bounds, and hides the rest.
   */
  frame(bounds: number[], shareAt: (x: number, y: number) => number): void {
    const framed = new Float32Array(this.shade.length);
    this.forEachIn(bounds, (at, x, y) => (framed[at] = this.shade[at] * shareAt(x, y)));
    this.shade = framed;
  }

  /** `reach` is in units. */
  toContour(reach: number, unrest?: number): Contour {
    const { shade, glow, pixel } = this;
    const { width, unit } = this.placement;
    const figure = figureOf(this.cover);
    const phaseAt = (at: number) =>
      500 * valueNoise(30 * pixel * (at % width), 30 * pixel * (at / width)) + 30 * hashAt(at, 0);
    const coals: number[] = [];
    for (const at of figure.pixels) {
      if (glow[at] > 0) coals.push(at, phaseAt(at));
      shade[at] = Math.min(shade[at], 1 - glow[at]);
    }
    const look = {
      shade,
      glow,
      figure,
      coals: Int32Array.from(coals),
      picture: figure.pixels.map((at) => this.colors[at]),
    };
    return { cover: this.fuel.values, reach: reach * unit, unrest, look, foreground: this.foreground };
  }

  private forEachIn([left, bottom, right, top]: number[], visit: (at: number, x: number, y: number) => void): void {
    const { width, height, origin, unit } = this.placement;
    const first = Math.max(0, Math.floor(origin.x + left * unit - 1));
    const end = Math.min(width, origin.x + right * unit + 1);
    const endRow = Math.min(height, origin.y - bottom * unit + 1);
    for (let row = Math.max(0, Math.floor(origin.y - top * unit - 1)); row < endRow; row++) {
      for (let column = first; column < end; column++) {
        visit(row * width + column, (column + 0.5 - origin.x) / unit, (origin.y - row - 0.5) / unit);
      }
    }
  }
}
