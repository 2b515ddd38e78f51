import type { Contour } from '../core/fire/index.js';
import type { Size } from '../core/geometry/index.js';
import { TRANSPARENT, blend, type Frame } from '../core/raster/index.js';

type Figure = NonNullable<NonNullable<Contour['look']>['figure']>;

/** A dark line round burning letters. Without it their pale colours cannot be read on a light background. */
export class Outline {
  /** The opacity of each pixel of the line, from 0 to 1. */
  private readonly covers = new Map<number, number>();

  constructor(figure: Figure, { width, height }: Size, radius: number) {
    figure.pixels.forEach((at, index) => {
      if (figure.cover[index] < 0.5) return;
      const [x, y] = [at % width, Math.floor(at / width)];
      for (let row = Math.max(0, y - radius); row <= Math.min(height - 1, y + radius); row++) {
        for (let column = Math.max(0, x - radius); column <= Math.min(width - 1, x + radius); column++) {
          const [near, cover] = [row * width + column, Math.min(1, radius + 1.42 - Math.hypot(column - x, row - y))];
          if (cover > (this.covers.get(near) ?? 0)) this.covers.set(near, cover);
        }
      }
    });
  }

  /** Draws the outline behind the frame's contents. */
  draw({ pixels, alpha }: Frame, color: number): void {
    this.covers.forEach((cover, at) => {
      const front = pixels[at] === TRANSPARENT ? 0 : (alpha?.[at] ?? 255) / 255;
      const total = front + cover * (1 - front);
      pixels[at] = blend(color, Math.max(0, pixels[at]), front / total);
      if (alpha) alpha[at] = Math.round(255 * total);
    });
  }
}
