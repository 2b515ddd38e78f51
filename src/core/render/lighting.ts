import { InputError, inRange, named } from '../errors.js';
import { Explored, SeenWalls, checkLight, sightingOf, type Light, type Sighting, type Viewer } from '../light/index.js';
import { clamp } from '../math.js';
import {
  Camera,
  Frame,
  checkColor,
  project,
  type ColorMode,
  type Image,
  type Projection,
  type Viewport,
} from '../raster/index.js';
import { Visibility } from '../visibility/index.js';
import { drawBulb, drawLines } from './marks.js';
import { LightSources, type LightLevel } from './sources.js';
import { THEME_FOR, type Theme } from './theme.js';
import { ViewCache, type RenderMode } from './view-cache.js';

export interface LightingOptions {
  lights?: Light[];
  /** With these, a picture shows only what they see and have seen. A light can be a viewer too. */
  viewers?: Viewer[];
  /** Lets lights that no viewer sees shine into sight, as a lantern does round a corner. That gives them away. */
  unseenLights?: boolean;
  /** What `explored` gave in an earlier game. */
  explored?: readonly Sighting[];
  /** The light everywhere, as 0xRRGGBB. None by default, or a dim one on art. */
  ambient?: number;
  /** A picture that covers the map, in place of the plain floor and walls. */
  art?: Image;
  /** Whether the floor shows its squares. By default a map of cells does. */
  tiles?: boolean;
  /** Whether each light is drawn as a dot or a flame. True by default. */
  markers?: boolean;
  /** Draws a line to each vertex of each polygon. */
  showRays?: boolean;
  /** Suits the picture to a screen with few colours. */
  color?: ColorMode;
  /** For the torches, as for a `Fire`. */
  seed?: number;
  period?: number;
  /** Finds what a light reaches, in place of the exact polygon. */
  polygonOf?: (light: Light) => Float64Array;
}

/** A `Frame`, or the `ImageData` of a canvas. */
export type Picture = Frame | Image;

// prettier-ignore
const OPTIONS: Record<keyof LightingOptions, true> = {
  lights: true, viewers: true, unseenLights: true, explored: true, ambient: true, art: true, tiles: true,
  markers: true, showRays: true, color: true, seed: true, period: true, polygonOf: true,
};

const ART_AMBIENT = 0x606068;

/** Lights on a map: draws them, measures them, and keeps what has been explored. It follows edits to the map. */
export class Lighting {
  lights: Light[];
  viewers: Viewer[] | undefined;
  ambient: number;
  showRays: boolean;
  private readonly theme: Theme;
  private readonly sources: LightSources;
  private readonly seenWalls: SeenWalls;
  private readonly caches: Partial<Record<RenderMode, ViewCache>> = {};
  private memory: Explored | undefined;
  private exploredRevision: number;

  constructor(
    readonly visibility: Visibility,
    private readonly options: LightingOptions = {},
  ) {
    if (!(visibility instanceof Visibility)) throw new InputError('Lighting takes a Visibility; make one from the map');
    for (const name of Object.keys(options)) named('an option', OPTIONS, name);
    const { lights = [], viewers, ambient, art, explored, color = 'truecolor', showRays = false } = options;
    if (!Array.isArray(lights) || !Array.isArray(viewers ?? [])) {
      throw new InputError('lights and viewers must be lists');
    }
    if (art && art.data?.length !== 4 * art.width * art.height) {
      throw new InputError('art must have a width, a height and RGBA data, as an ImageData has');
    }
    lights.forEach(checkLight);
    this.sources = new LightSources(visibility, options);
    this.seenWalls = new SeenWalls(visibility);
    this.lights = lights;
    this.viewers = viewers;
    this.ambient = checkColor('ambient', ambient ?? (art ? ART_AMBIENT : 0));
    this.showRays = showRays;
    this.theme = named('color', THEME_FOR, color);
    this.exploredRevision = visibility.world.revision;
    if (explored) this.exploration.restore(explored);
  }

  /** All that the viewers have seen, as plain data. */
  get explored(): readonly Sighting[] {
    return this.exploration.sightings;
  }

  /** Lets the torches burn for a thirtieth of a second. */
  step(): void {
    this.sources.step();
  }

  lightAt(x: number, y: number): LightLevel {
    return this.sources.levelAt(x, y, this.lights, this.ambient);
  }

  /** Whether a viewer sees the point now. With no viewers, all is in sight. */
  isInSight(x: number, y: number): boolean {
    return this.viewers?.some((viewer) => this.visibility.canSee(viewer.x, viewer.y, x, y, viewer)) ?? true;
  }

  /** Whether the point has been seen or, in a solid cell, the middle of one of its faces. */
  isExplored(x: number, y: number): boolean {
    const { exploration } = this;
    if (!this.visibility.isSolid(x, y)) return exploration.has(x, y);
    const [middleX, middleY] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    return [-0.5, 0.5].some(
      (off) => exploration.has(middleX + off, middleY) || exploration.has(middleX, middleY + off),
    );
  }

  /** Remembers what the viewers see now, and returns that. Drawing does so too. */
  explore(): Sighting[] {
    const { revision } = this.visibility.world;
    const hasChanged = revision !== this.exploredRevision;
    this.exploredRevision = revision;
    return (this.viewers ?? []).map((viewer) => {
      const sighting = sightingOf(this.visibility, viewer);
      this.exploration.add(sighting, hasChanged ? `${Math.floor(viewer.x)},${Math.floor(viewer.y)}` : undefined);
      return sighting;
    });
  }

  /** Draws the lit map, by default all of it. A `lag` is as for `Fire`. */
  draw(picture: Picture, camera?: Projection, lag = 0): void {
    Array.from(this.drawInParts(picture, camera, lag));
  }

  /** Draws only the light, to multiply a program's own art with. */
  drawLightMap(picture: Picture, camera?: Projection): void {
    Array.from(this.drawInParts(picture, camera, 0, 'light'));
  }

  /** Draws what the viewers see and have seen, white on black. */
  drawExplored(picture: Picture, camera?: Projection): void {
    Array.from(this.drawInParts(picture, camera, 0, 'explored'));
  }

  /** Like `draw`, but it yields after each polygon, so that a long picture can be given up or spread over time. */
  *drawInParts(picture: Picture, camera?: Projection, lag = 0, mode: RenderMode = 'map'): Generator<void> {
    const cache = this.cacheFor(picture, camera, mode);
    const frame = picture instanceof Frame ? picture : cache.spareFrame;
    const present = this.viewers && this.explore();
    if (mode === 'explored') cache.fogOf(this.exploration).drawMask(frame.pixels, present ?? []);
    else {
      const { viewport, renderer } = cache;
      const flameHeight = clamp(
        3.2 * viewport.scale,
        Math.max(8, viewport.height / 10),
        Math.max(10, viewport.height / 5),
      );
      const { sources } = this;
      const { lights, wallsOf } = this.shining(present, flameHeight / viewport.scale);
      const rays: number[] = [];
      const { measures } = cache;
      const steady = lights.filter((light) => light.steady && !light.torch);
      for (const light of steady) {
        if (!measures.has(light)) {
          measures.set(
            light,
            renderer.measure(light, yield* sources.polygonsOf(light, viewport.scale, wallsOf(light))),
          );
        }
      }
      renderer.startWith(steady, measures);
      for (const light of lights.filter((light) => !light.steady || light.torch)) {
        const polygons = yield* sources.polygonsOf(light, viewport.scale, wallsOf(light));
        renderer.shine(light, polygons);
        for (let at = 0; this.showRays && !present && at < polygons[0].length; at += 2) {
          rays.push(light.x, light.y, polygons[0][at], polygons[0][at + 1]);
        }
      }
      cache.draw(frame, this.ambient, present && { present, explored: this.exploration });
      if (mode === 'map') this.drawMarks(frame, viewport, rays, flameHeight, lag);
    }
    if (!(picture instanceof Frame)) frame.toRgba(picture.data as Uint8ClampedArray<ArrayBuffer>);
  }

  /** The lights of a picture, and the walls that shade each. Under fog, all of both are in sight. */
  private shining(present: Sighting[] | undefined, flameHeight: number) {
    const { visibility, seenWalls, viewers = [] } = this;
    const hides = present !== undefined && !this.options.unseenLights;
    if (hides) seenWalls.update(present);
    // A still point at a viewer's own eye reaches just what that viewer sees.
    const isSafe = (light: Light) => !hides || (viewers.includes(light) && !light.softness && !light.torch);
    const wallsOf = (light: Light) => (isSafe(light) ? visibility : seenWalls.visibility);
    const placed = this.lights.map((light) => (isSafe(light) ? light : seenWalls.place(checkLight(light))));
    const lights = this.sources
      .flickering(placed, flameHeight, wallsOf)
      .filter((_, index) => !hides || this.isInSight(this.lights[index].x, this.lights[index].y));
    return { lights, wallsOf };
  }

  private drawMarks(frame: Frame, viewport: Viewport, rays: number[], flameHeight: number, lag: number): void {
    // The more rays there are, the fainter each.
    if (rays.length > 0) {
      drawLines(frame, viewport, rays, { color: 0xffffff, opacity: rays.length > 800 ? 0.45 : 0.75, radius: 0.25 });
    }
    if (this.options.markers === false) return;
    this.lights.forEach((light, index) => {
      if (!this.isInSight(light.x, light.y)) return;
      if (light.torch) this.sources.torches[index]!.draw(frame, project(viewport, light.x, light.y), flameHeight, lag);
      else drawBulb(frame, viewport, light);
    });
  }

  private get exploration(): Explored {
    return (this.memory ??= new Explored(this.visibility));
  }

  private cacheFor(picture: Picture, camera: Projection | undefined, mode: RenderMode): ViewCache {
    if (!(picture instanceof Frame) && picture?.data?.length !== 4 * picture?.width * picture?.height) {
      throw new InputError("a picture must be a Frame, or a canvas's ImageData");
    }
    const { world } = this.visibility;
    const { width, height } = picture;
    const { scale, offsetX, offsetY } = camera ?? new Camera({ ...world, cells: world.cells.grid }, picture);
    inRange("a camera's scale", scale, Number.MIN_VALUE, Number.MAX_VALUE);
    inRange("a camera's offset", offsetX + offsetY, -Number.MAX_VALUE, Number.MAX_VALUE);
    const viewport = { width, height, scale, offsetX, offsetY };
    const { art, tiles: hasTiles = world.cells.grid !== undefined } = this.options;
    if (this.caches[mode]?.isFor(viewport)) return this.caches[mode];
    return (this.caches[mode] = new ViewCache(world, viewport, mode, { theme: this.theme, hasTiles, art }));
  }
}
