import { checkColor, toLinear, type ColorMode } from '../color.js';
import { InputError, inRange, named } from '../errors.js';
import { Frame, type Image } from '../frame.js';
import { clamp, type Point } from '../math.js';
import { Visibility } from '../visibility/visibility.js';
import { Camera, project, type Lens, type Projection } from './camera.js';
import { Explored } from './explored.js';
import { bodyOf, brightnessAt, checkLight, colorOf, glowRadius, type Light, type Viewer } from './light.js';
import { drawBulb, drawLines } from './marks.js';
import { sightingOf, type Sighting } from './sighting.js';
import { THEMES, THEME_FOR, type Theme } from './theme.js';
import { Torch } from './torch.js';
import { Viewport, type Look } from './viewport.js';

export interface LightingOptions {
  lights?: Light[];
  /** With these, a picture shows only what they see and have seen. A light can be a viewer too. */
  viewers?: Viewer[];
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

/** Amounts of linear light. Under about 0.1 is shadow, and 1 is bright. */
export interface LightLevel {
  red: number;
  green: number;
  blue: number;
  brightness: number;
}

/** A `Frame`, or the `ImageData` of a canvas. */
export type Picture = Frame | Image;

const ART_AMBIENT = 0x606068;
const POINTS_IN_BODY = { least: 12, most: 96 };

/** Lights on a map: draws them, measures them, and keeps what has been explored. It follows edits to the map. */
export class Lighting {
  lights: Light[];
  viewers: Viewer[] | undefined;
  ambient: number;
  showRays: boolean;
  private readonly theme: Theme;
  private readonly torches: (Torch | undefined)[] = [];
  private readonly viewports: Partial<Record<Look, Viewport>> = {};
  private memory: Explored | undefined;
  private exploredRevision: number;
  private noWalls: Visibility | undefined;

  constructor(
    readonly visibility: Visibility,
    private readonly options: LightingOptions = {},
  ) {
    if (!(visibility instanceof Visibility)) throw new InputError('Lighting takes a Visibility; make one from the map');
    const { lights = [], viewers, ambient, art, explored, color = 'truecolor', showRays = false } = options;
    if (!Array.isArray(lights) || !Array.isArray(viewers ?? [])) {
      throw new InputError('lights and viewers must be lists');
    }
    if (art && art.data?.length !== 4 * art.width * art.height) {
      throw new InputError('art must have a width, a height and RGBA data, as an ImageData has');
    }
    lights.forEach(checkLight);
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
    for (const torch of this.torches) torch?.step();
  }

  lightAt(x: number, y: number): LightLevel {
    const { visibility } = this;
    const sum = toLinear(this.ambient);
    for (const light of this.lightsNow(1)) {
      const distanceSquared = (x - light.x) ** 2 + (y - light.y) ** 2;
      const perRange = (light.range ?? Infinity) ** -2;
      const brightness = brightnessAt(
        distanceSquared,
        glowRadius(light, visibility) ** -2,
        perRange,
        THEMES.full.leastLight,
      );
      if (brightness === 0) continue;
      const body = this.bodyOf(light, 2 * POINTS_IN_BODY.least);
      const seen = body.filter((from) => this.wallsFor(light).canSee(from.x, from.y, x, y, light)).length / body.length;
      toLinear(colorOf(light)).forEach(
        (part, channel) => (sum[channel] += part * seen * brightness * (light.intensity ?? 1)),
      );
    }
    const [red, green, blue] = sum;
    return { red, green, blue, brightness: 0.2126 * red + 0.7152 * green + 0.0722 * blue };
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
  *drawInParts(picture: Picture, camera?: Projection, lag = 0, look: Look = 'map'): Generator<void> {
    const viewport = this.viewportFor(picture, camera, look);
    const frame = picture instanceof Frame ? picture : viewport.spareFrame;
    const present = this.viewers && this.explore();
    if (look === 'explored') viewport.fogOf(this.exploration).drawMask(frame.pixels, present ?? []);
    else {
      const { lens, renderer } = viewport;
      const flameHeight = clamp(3.2 * lens.scale, Math.max(8, lens.height / 10), Math.max(10, lens.height / 5));
      const lights = this.lightsNow(flameHeight / lens.scale);
      const rays: number[] = [];
      renderer.falling.fill(0);
      for (const light of lights) {
        const count = clamp(
          Math.round(12 * (light.softness ?? 0) * lens.scale),
          POINTS_IN_BODY.least,
          POINTS_IN_BODY.most,
        );
        const polygons: Float64Array[] = [];
        for (const point of this.bodyOf(light, count)) yield void polygons.push(this.polygonOf({ ...light, ...point }));
        renderer.shine(light, polygons);
        for (let at = 0; this.showRays && !present && at < polygons[0].length; at += 2) {
          rays.push(light.x, light.y, polygons[0][at], polygons[0][at + 1]);
        }
      }
      viewport.draw(frame, this.ambient, present && { present, explored: this.exploration });
      if (look === 'map') this.drawMarks(frame, lens, rays, flameHeight, lag);
    }
    if (!(picture instanceof Frame)) frame.toRgba(picture.data as Uint8ClampedArray<ArrayBuffer>);
  }

  private drawMarks(frame: Frame, lens: Lens, rays: number[], flameHeight: number, lag: number): void {
    // The more rays there are, the fainter each.
    if (rays.length > 0) {
      drawLines(frame, lens, rays, { color: 0xffffff, opacity: rays.length > 800 ? 0.45 : 0.75, radius: 0.25 });
    }
    if (this.options.markers === false) return;
    this.lights.forEach((light, index) => {
      if (!this.isInSight(light.x, light.y)) return;
      if (light.torch) this.torches[index]!.draw(frame, project(lens, light.x, light.y), flameHeight, lag);
      else drawBulb(frame, lens, light);
    });
  }

  private get exploration(): Explored {
    return (this.memory ??= new Explored(this.visibility));
  }

  private viewportFor(picture: Picture, camera: Projection | undefined, look: Look): Viewport {
    if (!(picture instanceof Frame) && picture?.data?.length !== 4 * picture?.width * picture?.height) {
      throw new InputError("a picture must be a Frame, or a canvas's ImageData");
    }
    const { world } = this.visibility;
    const { width, height } = picture;
    const { scale, offsetX, offsetY } = camera ?? new Camera({ ...world, cells: world.cells.grid }, picture);
    inRange("a camera's scale", scale, Number.MIN_VALUE, Number.MAX_VALUE);
    inRange("a camera's offset", offsetX + offsetY, -Number.MAX_VALUE, Number.MAX_VALUE);
    const lens = { width, height, scale, offsetX, offsetY };
    const { art, tiles: hasTiles = world.cells.grid !== undefined } = this.options;
    if (this.viewports[look]?.isFor(lens)) return this.viewports[look];
    return (this.viewports[look] = new Viewport(world, lens, look, { theme: this.theme, hasTiles, art }));
  }

  /** The lights as their torches have them just now. `flameHeight` is in map units. */
  private lightsNow(flameHeight: number): Light[] {
    const { visibility, torches } = this;
    const { seed = 0, period } = this.options;
    torches.length = this.lights.length;
    return this.lights.map((light, index) => {
      if (!checkLight(light).torch) return light;
      const color = colorOf(light);
      // Its place, and not its number, picks the flame, since the number would tell of lights that are out of sight.
      if (torches[index]?.color !== color) {
        torches[index] = new Torch(color, seed + Math.round(31 * light.x + 977 * light.y), period);
      }
      const swayed = torches[index].flicker(light, Math.min(flameHeight, visibility.width / 16));
      return visibility.canSee(light.x, light.y, swayed.x, swayed.y) ? swayed : { ...swayed, x: light.x, y: light.y };
    });
  }

  /** No point of a light's body is behind a wall, so no light leaks. */
  private bodyOf(light: Light, count: number): Point[] {
    return bodyOf(light, count).filter(
      ({ x, y }, index) => index === 0 || this.visibility.canSee(light.x, light.y, x, y),
    );
  }

  private polygonOf(light: Light): Float64Array {
    const { x, y, range, direction, fov, shadows = true } = light;
    return (
      (shadows && this.options.polygonOf?.(light)) || this.wallsFor(light).polygon(x, y, { range, direction, fov })
    );
  }

  private wallsFor({ shadows = true }: Light): Visibility {
    const { width, height } = this.visibility;
    return shadows ? this.visibility : (this.noWalls ??= new Visibility({ width, height, segments: [] }));
  }
}
