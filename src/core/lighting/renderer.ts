import { toLinear } from '../color.js';
import type { Size } from '../math.js';
import { project, type Lens } from './camera.js';
import { brightnessAt, colorOf, glowRadius, type Light } from './light.js';
import { PolygonFill, WHOLE } from './polygon-fill.js';
import type { Surface } from './surface.js';
import { toneColor } from './tone.js';

/** Adds up lights in linear colour over one view of a map. */
export class LightRenderer {
  readonly fill: PolygonFill;
  /** The red, green and blue that fall on each pixel. */
  readonly falling: Float32Array;

  constructor(
    private readonly map: Size,
    private readonly lens: Lens,
    private readonly leastLight: number,
  ) {
    this.fill = new PolygonFill(lens);
    this.falling = new Float32Array(3 * lens.width * lens.height);
  }

  /** Adds one light. Several polygons, from points across the light's body, blend into a penumbra. */
  shine(light: Light, polygons: ArrayLike<number>[]): void {
    const { lens, fill, falling, leastLight } = this;
    for (const polygon of polygons) fill.add(polygon, lens);
    const { changes, stride, starts, ends } = fill;
    const { width, height, scale } = lens;
    const { x, y } = project(lens, light.x, light.y);
    const perGlow = (glowRadius(light, this.map) * scale) ** -2;
    const perRange = ((light.range ?? Infinity) * scale) ** -2;
    const strength = (light.intensity ?? 1) / (WHOLE * polygons.length);
    const [red, green, blue] = toLinear(colorOf(light)).map((channel) => channel * strength);
    for (let row = 0; row < height; fill.clearRow(row++)) {
      const down = (row + 0.5 - y) ** 2;
      const end = Math.min(ends[row], width);
      for (let column = starts[row], cover = 0; column < end; column++) {
        cover += changes[row * stride + column];
        if (cover < WHOLE >> 10) continue;
        const across = column + 0.5 - x;
        const brightness = cover * brightnessAt(across * across + down, perGlow, perRange, leastLight);
        const at = 3 * (row * width + column);
        falling[at] += brightness * red;
        falling[at + 1] += brightness * green;
        falling[at + 2] += brightness * blue;
      }
    }
  }

  /** Draws a surface in the light so far. */
  drawLit({ unlit, gloss, litFrom }: Surface, pixels: Int32Array): void {
    const { falling } = this;
    for (let pixel = 0, at = 0; pixel < pixels.length; pixel++, at += 3) {
      const from = litFrom ? 3 * litFrom[pixel] : at;
      pixels[pixel] = toneColor(
        unlit[at] + gloss[at] * falling[from],
        unlit[at + 1] + gloss[at + 1] * falling[from + 1],
        unlit[at + 2] + gloss[at + 2] * falling[from + 2],
      );
    }
  }
}
