import type { Illumination, Illuminator, TracedLight } from '../light/index.js';
import { clamp } from '../math.js';
import type { Frame, Image, Viewport } from '../raster/index.js';
import type { World } from '../visibility/index.js';
import { sampleArt } from './art.js';
import { Fog } from './fog.js';
import { LightBuffer } from './light-buffer.js';
import { Surface } from './surface.js';
import type { Theme } from './theme.js';

/** What a picture shows: the lit map, the light alone, or where viewers have looked. */
export type RenderMode = 'map' | 'light' | 'explored';

export interface RenderStyle {
  theme: Theme;
  hasTiles: boolean;
  art: Image | undefined;
}

/** Remembered floor is this much brighter on art, which gives back less light than the plain floor. */
const DIM_ON_ART = 3.5;
/** Points across a soft light's disc. */
const SAMPLES = { least: 12, perPixel: 12, most: 96 };

/** Draws an `Illumination` through one viewport, and caches what stays the same from frame to frame. */
export class Renderer {
  private readonly buffer: LightBuffer;
  private readonly art: Float32Array | undefined;
  /** Where a steady light falls, by its polygon. */
  private readonly baked = new WeakMap<Float64Array, Float32Array>();
  private surface: { key: string; value: Surface } | undefined;
  private fog: Fog | undefined;

  constructor(
    private readonly world: World,
    readonly viewport: Viewport,
    private readonly mode: RenderMode,
    private readonly style: RenderStyle,
  ) {
    this.buffer = new LightBuffer(world, viewport, style.theme.leastLight);
    // The light alone is the light on white art.
    if (mode === 'light') this.art = new Float32Array(3 * viewport.width * viewport.height).fill(1);
    else if (mode === 'map' && style.art) this.art = sampleArt(style.art, world, viewport);
  }

  shows(viewport: Viewport): boolean {
    return Object.entries(viewport).every(([name, value]) => this.viewport[name as keyof Viewport] === value);
  }

  /** Yields after each polygon. */
  *draw({ pixels }: Frame, { lights, fog }: Illumination, ambient: number, illuminator: Illuminator): Generator<void> {
    const { mode, buffer } = this;
    if (fog) this.fog ??= new Fog(this.world, this.viewport);
    if (mode === 'explored') return fog ? this.fog!.drawMask(pixels, fog) : void pixels.fill(0);
    yield* this.gather(lights, illuminator);
    const surface = this.surfaceFor(ambient, fog === undefined);
    buffer.drawLit(surface, fog ? this.fog!.lit : pixels);
    if (!fog) return;
    this.fog!.draw(pixels, fog, surface, mode === 'map' ? this.style.theme : undefined, this.art ? DIM_ON_ART : 1);
  }

  private *gather(lights: TracedLight[], illuminator: Illuminator): Generator<void> {
    const { buffer, baked, viewport } = this;
    function* polygonsOf(light: TracedLight) {
      const count = clamp(
        Math.round(SAMPLES.perPixel * (light.softness ?? 0) * viewport.scale),
        SAMPLES.least,
        SAMPLES.most,
      );
      const polygons: Float64Array[] = [];
      for (const polygon of illuminator.penumbraOf(light, count)) yield void polygons.push(polygon);
      return polygons;
    }
    const steady = lights.filter((light) => light.steady);
    for (const light of steady) {
      if (!baked.has(light.polygon)) baked.set(light.polygon, buffer.bake(light, yield* polygonsOf(light)));
    }
    buffer.reset(steady, ({ polygon }) => baked.get(polygon)!);
    for (const light of lights) if (!light.steady) buffer.add(light, yield* polygonsOf(light));
  }

  /** Under fog it is bare floor, since the walls are drawn from what was seen. */
  private surfaceFor(ambient: number, hasWalls: boolean): Surface {
    const key = `${ambient} ${hasWalls && this.world.revision}`;
    if (key !== this.surface?.key) {
      const value = new Surface(this.world, this.viewport, { ...this.style, ambient, art: this.art });
      if (hasWalls) value.addWalls(this.mode === 'map');
      this.surface = { key, value };
    }
    return this.surface.value;
  }
}
