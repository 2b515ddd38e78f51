import type { Size } from '../geometry/index.js';
import type { Illumination } from '../light/index.js';
import type { Frame, Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import type { GreyLight } from './darkvision.js';
import { drawSeenLines } from './fog-lines.js';
import { Fog, type Sight } from './fog.js';
import { LightBuffer } from './light-buffer.js';
import { inOrderOf, lightFaces, toneMap, type LightMap } from './light-map.js';
import { SurfaceTiles } from './surface-tiles.js';
import type { SurfaceStyle } from './surface.js';
import { REMEMBERED_LIGHT } from './theme.js';
import { toneColor } from './tone.js';

/** Draws an `Illumination` into pictures of one size. It keeps its buffers, and the map's surface, between frames. */
export class Renderer {
  private readonly buffer: LightBuffer;
  private surface: { key: string; tiles: SurfaceTiles } | undefined;
  private fog: Fog | undefined;
  private floors: { lit: Int32Array; remembered: Int32Array } | undefined;

  constructor(
    private readonly visibility: Visibility,
    readonly size: Size,
    private readonly style: Omit<SurfaceStyle, 'ambient'>,
  ) {
    this.buffer = new LightBuffer(size, style.theme.leastLight);
  }

  /** Accumulates the lights for the next picture. Yields after each light. */
  *gather({ lights }: Illumination, greys: readonly GreyLight[], viewport: Viewport): Generator<void> {
    this.buffer.clear();
    for (const grey of greys) this.buffer.add(grey, [grey.polygon], viewport);
    for (const light of lights) {
      yield this.buffer.add(
        light,
        [light, ...light.penumbra].map(({ polygon }) => polygon),
        viewport,
      );
    }
  }

  drawMap(frame: Frame, viewport: Viewport, { lights, fog: sight }: Illumination, ambient: number): void {
    const { visibility, buffer, size, style } = this;
    const key = `${viewport.scale} ${ambient} ${!sight}`;
    if (this.surface?.key !== key) {
      this.surface = { key, tiles: new SurfaceTiles(visibility, viewport.scale, size, { ...style, ambient }, !sight) };
    }
    if (!sight) return this.surface.tiles.draw(frame.pixels, viewport, buffer, lights);
    const fog = this.fogFor(sight, viewport);
    if (style.art) fog.uncoverFaces(visibility, sight, viewport);
    const { lit, remembered } = (this.floors ??= { lit: frame.pixels.slice(), remembered: frame.pixels.slice() });
    this.surface.tiles.draw(lit, viewport, buffer, lights, { wanted: fog.seen, remembered });
    fog.compose(frame.pixels, lit, remembered);
    drawSeenLines(frame, viewport, sight, visibility, style);
  }

  drawLight(map: LightMap, viewport: Viewport, level: Illumination, ambient: number): void {
    const { fog: sight } = level;
    toneMap(map, this.buffer, ambient);
    if (sight) this.fogFor(sight, viewport).hideLight(map, inOrderOf(map, toneColor(...REMEMBERED_LIGHT)));
    lightFaces(map, this.visibility, viewport, level);
  }

  drawExplored({ pixels }: Frame, viewport: Viewport, { fog: sight }: Illumination): void {
    if (sight) this.fogFor(sight, viewport).drawMask(pixels);
    else pixels.fill(0);
  }

  private fogFor(sight: Sight, viewport: Viewport): Fog {
    (this.fog ??= new Fog(this.size)).update(sight, viewport);
    return this.fog;
  }
}
