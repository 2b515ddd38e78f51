import type { Size } from '../geometry/index.js';
import { brightnessAt, colorOf, falloffOf, type Light, type TracedLight } from '../light/index.js';
import { PolygonFill, WHOLE, project, toLinear, type Viewport } from '../raster/index.js';
import type { Surface } from './surface.js';
import { toneColor } from './tone.js';

/** Adds up lights in linear colour over one view of a map. */
export class LightBuffer {
  private readonly fill: PolygonFill;
  /** The red, green and blue that fall on each pixel. */
  private readonly falling: Float32Array;
  /** Clearing is deferred, as is adding `sum`: baked light of one colour, which a fire's room draws directly. */
  private isDark = true;
  private sumColor: number | undefined;
  private sum: Float32Array | undefined;

  constructor(
    private readonly map: Size,
    private readonly viewport: Viewport,
    private readonly leastLight: number,
  ) {
    this.fill = new PolygonFill(viewport);
    this.falling = new Float32Array(3 * viewport.width * viewport.height);
  }

  /** Adds one light. Several polygons, from points across the light's body, blend into a penumbra. */
  add(light: Light, polygons: ArrayLike<number>[]): void {
    const { viewport, fill, falling, leastLight } = this;
    this.flush();
    for (const polygon of polygons) fill.add(polygon, viewport);
    const { changes, stride, starts, ends } = fill;
    const { width, height, scale } = viewport;
    const { x, y } = project(viewport, light.x, light.y);
    const { perGlow, perRange } = falloffOf(light, this.map, scale);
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

  /** How much of a white light of intensity 1 falls on each pixel. It clears what has fallen so far. */
  bake(light: Light, polygons: ArrayLike<number>[]): Float32Array {
    const { falling } = this;
    this.clear();
    this.add({ ...light, color: 0xffffff, intensity: 1 }, polygons);
    return new Float32Array(falling.length / 3).map((_, pixel) => falling[3 * pixel]);
  }

  /** Starts afresh with lights that have been baked. Those of one colour are summed first, four at a time. */
  reset(lights: TracedLight[], bakedOf: (light: TracedLight) => Float32Array): void {
    this.clear();
    for (const color of new Set(lights.map(colorOf))) {
      if (this.sumColor !== undefined) this.flush();
      const sum = (this.sum ??= new Float32Array(this.falling.length / 3)).fill(0);
      const group = lights.filter((light) => colorOf(light) === color);
      for (let first = 0; first < group.length; first += 4) {
        const four = [0, 1, 2, 3].map((at) => group.at(first + at));
        const [a, b, c, d] = four.map((light) => bakedOf(light ?? group[0]));
        addWeighted(
          sum,
          a,
          b,
          c,
          d,
          Float64Array.from(four, (light) => (light ? (light.intensity ?? 1) : 0)),
        );
      }
      this.sumColor = color;
    }
  }

  /** Draws a surface in the light so far. */
  drawLit({ unlit, gloss, litFrom }: Surface, pixels: Int32Array): void {
    // Light of one colour, as a fire's is, is read from its sum.
    const isOneColor = this.isDark && this.sumColor !== undefined;
    if (!isOneColor) this.flush();
    const light = isOneColor ? this.sum! : this.falling;
    const [red, green, blue] = toLinear(isOneColor ? this.sumColor! : 0xffffff);
    const next = isOneColor ? 0 : 1;
    for (let pixel = 0, at = 0; pixel < pixels.length; pixel++, at = (at + 3) | 0) {
      const from = Math.imul(litFrom ? litFrom[pixel] : pixel, 1 + 2 * next);
      pixels[pixel] = toneColor(
        unlit[at] + gloss[at] * red * light[from],
        unlit[(at + 1) | 0] + gloss[(at + 1) | 0] * green * light[(from + next) | 0],
        unlit[(at + 2) | 0] + gloss[(at + 2) | 0] * blue * light[(from + next + next) | 0],
      );
    }
  }

  private clear(): void {
    this.isDark = true;
    this.sumColor = undefined;
  }

  /** Brings `falling` up to date. */
  private flush(): void {
    const { falling, sum, sumColor } = this;
    if (this.isDark) falling.fill(0);
    this.isDark = false;
    this.sumColor = undefined;
    if (sumColor === undefined) return;
    toLinear(sumColor).forEach((part, channel) => {
      for (let pixel = 0; pixel < sum!.length; pixel++) falling[3 * pixel + channel] += part * sum![pixel];
    });
  }
}

function addWeighted(
  sum: Float32Array,
  a: Float32Array,
  b: Float32Array,
  c: Float32Array,
  d: Float32Array,
  weights: Float64Array,
): void {
  const [first, second, third, fourth] = [weights[0], weights[1], weights[2], weights[3]];
  for (let at = 0; at < sum.length; at++) sum[at] += first * a[at] + second * b[at] + third * c[at] + fourth * d[at];
}
