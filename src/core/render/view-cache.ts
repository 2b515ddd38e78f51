import type { Explored, Light, Sighting } from '../light/index.js';
import { Frame, type Image, type Viewport } from '../raster/index.js';
import type { World } from '../visibility/index.js';
import { sampleArt } from './art.js';
import { Fog } from './fog.js';
import { LightRenderer } from './renderer.js';
import { Surface } from './surface.js';
import type { Theme } from './theme.js';

/** What a picture shows: the lit map, the light alone, or where viewers have looked. */
export type RenderMode = 'map' | 'light' | 'explored';

/** Memory is this much brighter on art, which gives back less light than the plain floor. */
const DIM_ON_ART = 3.5;

/** All that is kept from frame to frame for one view of a map. */
export class ViewCache {
  readonly renderer: LightRenderer;
  private readonly art: Float32Array | undefined;
  private surface: Surface | undefined;
  /** What the surface was made for. */
  private surfaceKey = '';
  private measured: { revision: number; measures: WeakMap<Light, Float32Array> } | undefined;
  private fog: Fog | undefined;
  private spare: Frame | undefined;
  private lit: Int32Array | undefined;

  constructor(
    private readonly world: World,
    readonly viewport: Viewport,
    private readonly mode: RenderMode,
    private readonly style: { theme: Theme; hasTiles: boolean; art: Image | undefined },
  ) {
    this.renderer = new LightRenderer(world, viewport, style.theme.leastLight);
    // The light alone is the light on white art.
    if (mode === 'light') this.art = new Float32Array(3 * viewport.width * viewport.height).fill(1);
    else if (mode === 'map' && style.art) this.art = sampleArt(style.art, world, viewport);
  }

  /** Where each steady light falls, on the map as it is now. */
  get measures(): WeakMap<Light, Float32Array> {
    const { revision } = this.world;
    if (this.measured?.revision !== revision) this.measured = { revision, measures: new WeakMap() };
    return this.measured.measures;
  }

  /** For a picture that is not a `Frame`. */
  get spareFrame(): Frame {
    return (this.spare ??= new Frame(this.viewport.width, this.viewport.height));
  }

  isFor(viewport: Viewport): boolean {
    return Object.entries(viewport).every(([name, value]) => this.viewport[name as keyof Viewport] === value);
  }

  fogOf(explored: Explored): Fog {
    return (this.fog ??= new Fog(this.world, this.viewport, explored));
  }

  /** Draws the map in the light that the renderer has gathered. */
  draw({ pixels }: Frame, ambient: number, sight: { present: Sighting[]; explored: Explored } | undefined): void {
    const { art, world, mode } = this;
    const { theme, hasTiles } = this.style;
    const key = `${ambient} ${sight ? 'bare' : world.revision}`;
    if (key !== this.surfaceKey) {
      this.surface = new Surface(world, this.viewport, { theme, hasTiles, ambient, art });
      if (!sight) this.surface.addWalls(mode === 'map');
      this.surfaceKey = key;
    }
    if (!sight) return this.renderer.drawLit(this.surface!, pixels);
    this.renderer.drawLit(this.surface!, (this.lit ??= new Int32Array(pixels.length)));
    const lines = mode === 'map' ? theme : undefined;
    this.fogOf(sight.explored).draw(pixels, this.lit, this.surface!, sight.present, lines, art ? DIM_ON_ART : 1);
  }
}
