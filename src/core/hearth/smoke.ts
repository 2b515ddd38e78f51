import { NEVER, RisingNoise } from '../fire/index.js';
import type { Point, Size } from '../geometry/index.js';
import { smoothstep } from '../math.js';
import { blend, type Frame } from '../raster/index.js';

const THICKEST = 0.3;

/** A thin plume that widens as it rises. */
export class Smoke {
  private readonly wisps: RisingNoise;
  private readonly left: number;
  private readonly top: number;
  private readonly size: Size;
  /** How thick it can be at each pixel of its box. */
  private readonly plume: Float32Array;

  /** `reaches` says whether no wall is between its foot and a pixel. */
  constructor(
    foot: Point & { top: number },
    reach: number,
    picture: Size,
    reaches: (x: number, y: number) => boolean,
    seed: number,
    period = NEVER,
  ) {
    this.left = Math.max(0, Math.floor(foot.x - 0.4 * reach));
    this.top = Math.max(0, Math.floor(foot.top));
    const [width, height] = [
      Math.min(picture.width - this.left, Math.ceil(0.8 * reach)),
      Math.max(1, Math.floor(foot.y) - this.top),
    ];
    this.size = { width, height };
    const octaves = [0.2, 0.08].map((bump, finer) => ({
      width: bump * reach,
      height: 2.2 * bump * reach,
      weight: 1 - 0.5 * finer,
    }));
    this.wisps = new RisingNoise(width, height, period, { seed: ~seed, speed: 0.012 * reach, octaves });
    this.plume = new Float32Array(width * height).map((_, at) => {
      const [x, y] = [this.left + (at % width) + 0.5, this.top + Math.floor(at / width) + 0.5];
      const risen = (foot.y - y) / (foot.y - foot.top);
      const share =
        smoothstep(0, 0.35, risen) *
        smoothstep(1, 0.55, risen) *
        smoothstep((0.16 + 0.24 * risen) * reach, 0, Math.abs(x - foot.x));
      return share > 0 && reaches(x, y) ? THICKEST * share : 0;
    });
  }

  draw({ pixels, width: stride }: Frame, step: number, color: number): void {
    const { wisps, plume } = this;
    const { width, height } = this.size;
    wisps.advanceTo(step);
    for (let y = 0; y < height; y++) {
      for (let x = 0, row = wisps.rowStart(y, 0), at = (this.top + y) * stride + this.left; x < width; x++, at++) {
        const thickness = plume[y * width + x] * Math.min(1, 0.35 + wisps.values[row + x]);
        if (thickness > 0.01) pixels[at] = blend(pixels[at], color, thickness);
      }
    }
  }
}
