import type { Size } from '../geometry/index.js';
import { TAU } from '../math.js';
import { SurfaceFire } from './sources/surface-fire.js';
import type { Box } from './fluid/lattice.js';
import type { Shading } from './sources/source.js';

/** Applies a source's `Shading` to the heat of its fire. */
export class SourceShader {
  /** Outside this box no heat shows. */
  readonly shown: Box;
  /** The fraction of its glow that a coal loses, indexed by its phase. */
  private readonly dimming = new Float32Array(256);
  private readonly surface: SurfaceFire | undefined;

  constructor(
    private readonly shading: Shading,
    private readonly size: Size,
  ) {
    const { shade, glow } = shading;
    const { width, height } = size;
    this.surface = shading.blaze && new SurfaceFire(shading.blaze, width);
    const box = (this.shown = { left: width, top: height, right: 0, bottom: 0 });
    for (let y = 0; y < height; y++) {
      let [left, right] = [y * width, (y + 1) * width];
      while (left < right && shade[left] === 0 && glow[left] === 0) left++;
      if (left === right) continue;
      while (shade[right - 1] === 0 && glow[right - 1] === 0) right--;
      [box.left, box.right] = [Math.min(box.left, left - y * width), Math.max(box.right, right - y * width)];
      [box.top, box.bottom] = [Math.min(box.top, y), y + 1];
    }
  }

  /** `cycles` is the time, in cycles of the coals' pulsing glow. */
  apply(heat: Float32Array, cycles: number): void {
    const { shading, dimming } = this;
    const { shade, glow, coals } = shading;
    const { left, top, right, bottom } = this.shown;
    let done = 0;
    for (let y = top; y < bottom; y++) {
      const start = y * this.size.width;
      heat.fill(0, done, start + left);
      done = start + right;
      for (let at = start + left; at < done; at++) heat[at] = heat[at] * shade[at] + glow[at];
    }
    heat.fill(0, done);
    this.surface?.addHeat(heat, cycles);
    if (!coals) return;
    for (let phase = 0; phase < 256; phase++) dimming[phase] = 0.2 * (1 + Math.sin(TAU * (cycles + phase / 256)));
    for (let index = 0; index < coals.length; index += 2) {
      heat[coals[index]] -= glow[coals[index]] * dimming[coals[index + 1] & 255];
    }
  }
}
