import { blend, encodeChannel, toLinear } from '../color.js';
import type { Frame } from '../frame.js';
import { brightnessAt, glowRadius, type Light } from './light.js';
import type { Theme } from './theme.js';
import type { WallMap } from '../maps/map.js';
import type { Point } from '../math.js';
import { emptyCoverage, strokeLine, type Coverage } from '../stroke.js';
import { Backdrop } from './backdrop.js';
import type { Camera } from './camera.js';
import { PolygonFill } from './polygon-fill.js';

/** From light to an sRGB channel, easing towards white. It is indexed by the root, to have fine steps in the dark. */
const TONE_STEPS = 400;
const TONES = Uint8Array.from({ length: 1024 }, (_, root) => encodeChannel(1 - Math.exp(-((root / TONE_STEPS) ** 2))));
const tone = (light: number): number => TONES[Math.min(Math.sqrt(light) * TONE_STEPS, 1023) | 0];

/** Adds up lights in linear colour over one view of a map. */
export class LightRenderer {
  private readonly backdrop: Backdrop;
  private readonly fill: PolygonFill;
  /** The red, green and blue that fall on each pixel. */
  private readonly falling: Float32Array;
  private lines: Coverage | undefined;

  constructor(
    private readonly map: WallMap,
    private readonly camera: Camera,
    private readonly theme: Theme,
  ) {
    this.backdrop = new Backdrop(map, camera, theme);
    this.fill = new PolygonFill(camera.size);
    this.falling = new Float32Array(this.backdrop.unlit.length);
  }

  /** Adds one light. Several polygons, from points across the light's body, blend into a penumbra. */
  shine(light: Light, polygons: Float64Array[]): void {
    const { camera, fill, falling } = this;
    for (const polygon of polygons) fill.add(polygon, camera, 1 / polygons.length);
    const { changes, stride, starts, ends } = fill;
    const { width, height } = camera.size;
    const { leastLight } = this.theme;
    const { x, y } = camera.toPixel(light);
    const perGlow = (glowRadius(light, this.map) * camera.scale) ** -2;
    const perRange = ((light.range ?? Infinity) * camera.scale) ** -2;
    const [red, green, blue] = toLinear(light.color).map((channel) => channel * light.intensity);
    for (let row = 0; row < height; row++) {
      const down = (row + 0.5 - y) ** 2;
      const end = Math.min(ends[row], width);
      for (let column = starts[row], cover = 0; column < end; column++) {
        cover += changes[row * stride + column];
        if (cover < 1e-3) continue;
        const across = column + 0.5 - x;
        const brightness = cover * (leastLight + brightnessAt(across * across + down, perGlow, perRange));
        const at = 3 * (row * width + column);
        falling[at] += brightness * red;
        falling[at + 1] += brightness * green;
        falling[at + 2] += brightness * blue;
      }
      if (ends[row] > 0) changes.fill(0, row * stride + starts[row], row * stride + ends[row]);
      starts[row] = stride;
      ends[row] = 0;
    }
  }

  /** Draws the lit map, and starts afresh in the dark. */
  develop({ pixels }: Frame): void {
    const { falling } = this;
    const { unlit, litFrom, gloss } = this.backdrop;
    for (let pixel = 0, at = 0; pixel < pixels.length; pixel++, at += 3) {
      const from = 3 * litFrom[pixel];
      const share = gloss[pixel];
      pixels[pixel] =
        (tone(unlit[at] + share * falling[from]) << 16) |
        (tone(unlit[at + 1] + share * falling[from + 1]) << 8) |
        tone(unlit[at + 2] + share * falling[from + 2]);
    }
    falling.fill(0);
  }

  /** Draws a line from the light to each vertex of its polygon. The more there are, the fainter each. */
  drawRays({ pixels }: Frame, light: Light, polygon: Float64Array): void {
    const { camera } = this;
    const lines = (this.lines ??= emptyCoverage(camera.size));
    const from = camera.toPixel(light);
    for (let at = 0; at < polygon.length; at += 2) {
      strokeLine(lines, from, camera.toPixel({ x: polygon[at], y: polygon[at + 1] }), 0.25);
    }
    const opacity = polygon.length > 400 ? 0.45 : 0.75;
    lines.values.forEach(
      (cover, pixel) => cover > 0 && (pixels[pixel] = blend(pixels[pixel], 0xffffff, opacity * cover)),
    );
    lines.values.fill(0);
  }

  /** Marks where a light stands with a white dot. */
  drawBulb({ pixels, width, height }: Frame, at: Point): void {
    const { x, y } = this.camera.toPixel(at);
    const radius = Math.max(0.8, Math.min(0.22 * this.camera.scale, width / 110), width / 320);
    for (let row = Math.max(0, Math.floor(y - radius - 1)); row < Math.min(height, y + radius + 1); row++) {
      for (let column = Math.max(0, Math.floor(x - radius - 1)); column < Math.min(width, x + radius + 1); column++) {
        const cover = Math.min(1, radius + 0.6 - Math.hypot(column + 0.5 - x, row + 0.5 - y));
        if (cover > 0) pixels[row * width + column] = blend(pixels[row * width + column], 0xffffff, cover);
      }
    }
  }
}
