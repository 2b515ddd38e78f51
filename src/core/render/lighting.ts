import { InputError, checkCallback, checkOptions, inRange, named } from '../errors.js';
import { finish } from '../generators.js';
import { checkPoint, type Size } from '../geometry/index.js';
import {
  Illuminator,
  anyoneSees,
  checkLights,
  isWithin,
  lightLevelAt,
  mayReach,
  saveExplored,
  type Illumination,
  type IlluminatorOptions,
  type Light,
  type LightLevel,
  type SavedExplored,
  type Sighting,
  type Viewer,
} from '../light/index.js';
import {
  Camera,
  Frame,
  boundsOfView,
  checkImage,
  lighten,
  project,
  type ColorMode,
  type Image,
  type Projection,
  type Viewport,
} from '../raster/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { ambientColorOf } from './ambient.js';
import { drawBulb, drawRays } from './marks.js';
import { Renderer } from './renderer.js';
import { SEEN_ON_ART, SEEN_ON_FLOOR, THEME_FOR, type Theme } from './theme.js';
import { Torches, haloRadiusIn } from './torches.js';
import { TriangleBuilder, type LightTriangles } from './triangles.js';

export interface LightingOptions extends IlluminatorOptions {
  lights?: Light[];
  /** With these, a picture shows only what they see and have seen. A light can be a viewer too. */
  viewers?: Viewer[];
  /** The light everywhere, from 0 to 1, or as a colour, 0xRRGGBB. None by default, or a dim one on art. */
  ambient?: number;
  /** A picture that covers the map, in place of the plain floor and walls. */
  art?: Image;
  /** Whether the floor shows its squares. By default a map of cells does. */
  tiles?: boolean;
  /** Whether each light is drawn as a dot or, for a torch, a glow. True by default. */
  markers?: boolean;
  /** Draws a line to each vertex of each polygon. */
  showRays?: boolean;
  /** Suits the picture to a screen with few colours. */
  color?: ColorMode;
  /** For the torches, as for a `Fire`. */
  seed?: number;
  period?: number;
}

/** A `Frame`, or the `ImageData` of a canvas. */
export type Picture = Frame | Image;

// prettier-ignore
const OPTIONS: (keyof LightingOptions)[] = [
  'lights', 'viewers', 'unseenLights', 'explored', 'ambient', 'art', 'tiles', 'markers', 'showRays', 'color', 'seed',
  'period', 'polygonOf',
];

const ART_AMBIENT = 0x606068;
/** In map units, for a torch's sway where there is no picture to give a scale. */
const HALO_RADIUS = 0.35;
const SKIP_ALL = () => true;
const NO_VIEWERS: readonly Viewer[] = [];

/** Lights on a map: draws them, measures them, and keeps what has been explored. It follows edits to the map. */
export class Lighting {
  lights: Light[];
  viewers: Viewer[] | undefined;
  ambient: number;
  showRays: boolean;
  private readonly theme: Theme;
  private readonly illuminator: Illuminator;
  private readonly torches: Torches;
  private renderers: Renderer[] = [];
  private builder: TriangleBuilder | undefined;
  /** Stands in for a picture that is not a `Frame`. */
  private spare: Frame | undefined;

  constructor(
    readonly visibility: Visibility,
    private readonly options: LightingOptions = {},
  ) {
    checkVisibility('Lighting', visibility);
    checkOptions('Lighting', options, OPTIONS);
    const { lights = [], viewers, ambient, art, color = 'truecolor', showRays = false, seed = 0, period } = options;
    if (art !== undefined) checkImage('art', art);
    checkCallback('polygonOf', options.polygonOf);
    this.lights = lights;
    this.viewers = viewers;
    this.ambient = ambient ?? (art ? ART_AMBIENT : 0);
    this.showRays = showRays;
    this.theme = named('color', THEME_FOR, color);
    this.illuminator = new Illuminator(visibility, options);
    this.torches = new Torches(seed, period);
    this.checkFields();
  }

  /** All that the viewers have seen, as plain data. */
  get explored(): SavedExplored {
    return saveExplored(this.illuminator.explored.area, this.visibility);
  }

  /** Lets the torches burn for a thirtieth of a second. */
  step(): void {
    this.torches.step();
  }

  /** What each light reaches and each viewer sees, and what is explored. It is what a picture is drawn from. */
  illuminate(): Illumination {
    this.checkFields();
    return finish(
      this.illuminator.illuminate(this.lights, this.viewers, this.torches.animator(this.lights, HALO_RADIUS)),
    );
  }

  /** The light that falls on a point, whether or not anyone sees it. */
  lightAt(x: number, y: number): LightLevel {
    const { visibility, lights } = this;
    this.checkFields();
    const animate = this.torches.animator(lights, HALO_RADIUS);
    const now = lights.flatMap((light, index) =>
      mayReach(light, [x - 1, y - 1, x + 1, y + 1]) ? animate(light, index, visibility) : [],
    );
    return lightLevelAt(checkPoint('the place', { x, y }), visibility, now, this.ambientColor);
  }

  /** Whether a viewer sees the point now. With no viewers, all is in sight. */
  isInSight(x: number, y: number): boolean {
    return anyoneSees(this.visibility, this.viewers, this.lights, { x, y });
  }

  /** Whether the point has been seen or, in a solid cell, the middle of one of its faces. */
  isExplored(x: number, y: number): boolean {
    const { area } = this.illuminator.explored;
    if (!this.visibility.isSolid(x, y)) return isWithin(area, x, y);
    const [middleX, middleY] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    return [-0.5, 0.5].some((off) => isWithin(area, middleX + off, middleY) || isWithin(area, middleX, middleY + off));
  }

  /** Remembers what the viewers see now, and returns that. Drawing does so too. */
  explore(): Sighting[] {
    this.checkFields();
    return this.illuminator.explored.lookFrom(this.viewers ?? [], this.lights);
  }

  /** Draws the lit map, by default all of it. A `lag` is as for `Fire`. */
  draw(picture: Picture, camera?: Projection, lag = 0): void {
    finish(this.drawInParts(picture, camera, lag));
  }

  /** Like `draw`, but it yields after each polygon, so that a long picture can be given up or spread over time. */
  *drawInParts(picture: Picture, camera?: Projection, lag = 0): Generator<void> {
    const frame = this.frameFor(picture);
    const exact = this.viewportOf(frame, camera);
    // The map's surface is kept from frame to frame, so it scrolls by whole pixels.
    const viewport = { ...exact, offsetX: Math.round(exact.offsetX), offsetY: Math.round(exact.offsetY) };
    const [renderer, { lights }] = [this.rendererFor(frame), this];
    const level = yield* this.illuminateView(viewport);
    yield* renderer.gather(level, viewport, this.illuminator);
    renderer.drawMap(frame, viewport, level, this.ambientInSight(this.options.art ? SEEN_ON_ART : SEEN_ON_FLOOR));
    if (this.showRays) drawRays(frame, viewport, level.fog?.viewers ?? level.lights);
    for (const { index, isInSight } of this.options.markers === false ? [] : level.lights) {
      const light = lights[index];
      if (isInSight && light.torch) {
        this.torches.draw(index, frame, project(viewport, light.x, light.y), haloRadiusIn(viewport), lag);
      } else if (isInSight) drawBulb(frame, viewport, light);
    }
    copyTo(picture, frame);
  }

  /** Draws only the light, to multiply a program's own art with. */
  drawLightMap(picture: Picture, camera?: Projection): void {
    const { pixels, width, height } = picture instanceof Frame ? picture : pixelsOf(picture);
    const viewport = this.viewportOf(picture, camera);
    const renderer = this.rendererFor(picture);
    const level = finish(this.illuminateView(viewport));
    finish(renderer.gather(level, viewport, this.illuminator));
    renderer.drawLight(
      { pixels, width, height, isRgba: !(picture instanceof Frame) },
      viewport,
      level,
      this.ambientInSight(SEEN_ON_ART),
    );
  }

  /** The picture of `drawLightMap`, for a GPU to draw. Each call overwrites and returns the same object. */
  triangles(size: Size, camera?: Projection): LightTriangles {
    const { illuminator, lights } = this;
    const builder = (this.builder ??= new TriangleBuilder(this.visibility, illuminator, this.theme.leastLight));
    checkSize(size);
    this.setViewport(builder.view, size, camera);
    this.checkFields();
    const level = this.viewers || !lights.every(this.isPlain) ? this.illuminateAllButPlain(builder.view) : undefined;
    builder.begin(this.ambientInSight(SEEN_ON_ART), level?.fog);
    for (let index = 0; index < lights.length; index++) {
      if (this.isPlain(lights[index])) builder.addPlain(lights[index]);
    }
    if (level) for (const light of level.lights) builder.addTraced(light);
    return builder.triangles;
  }

  /** Draws what the viewers see and have seen, white on black. */
  drawExplored(picture: Picture, camera?: Projection): void {
    const frame = this.frameFor(picture);
    const viewport = this.viewportOf(frame, camera);
    this.rendererFor(frame).drawExplored(frame, viewport, finish(this.illuminateView(viewport, SKIP_ALL)));
    copyTo(picture, frame);
  }

  private readonly isPlain = (light: Light): boolean => !this.viewers && this.illuminator.isPlain(light);

  private illuminateAllButPlain(viewport: Viewport): Illumination {
    return finish(this.illuminateView(viewport, this.isPlain));
  }

  private illuminateView(viewport: Viewport, skips?: (light: Light) => boolean): Generator<void, Illumination> {
    const haloRadius = haloRadiusIn(viewport);
    this.checkFields();
    if (skips !== SKIP_ALL) this.torches.awake.clear();
    const animate = this.torches.animator(this.lights, haloRadius / viewport.scale);
    return this.illuminator.illuminate(this.lights, this.viewers, animate, boundsOfView(viewport, haloRadius), skips);
  }

  private get ambientColor(): number {
    return ambientColorOf(this.ambient);
  }

  /** Darkvision shows places on which no light is drawn, and those must not look as if they were only remembered. */
  private ambientInSight(least: number): number {
    const hasDarkvision = this.viewers?.some(({ darkvision }) => darkvision !== undefined);
    return hasDarkvision ? lighten(this.ambientColor, least) : this.ambientColor;
  }

  /** A program may have changed these since the last call. */
  private checkFields(): void {
    checkLights('lights', this.lights);
    checkLights('viewers', this.viewers ?? NO_VIEWERS);
    void this.ambientColor;
  }

  private frameFor(picture: Picture): Frame {
    if (picture instanceof Frame) return picture;
    const { width, height } = pixelsOf(picture);
    return this.spare?.width === width && this.spare.height === height
      ? this.spare
      : (this.spare = new Frame(width, height));
  }

  private viewportOf({ width, height }: Size, camera: Projection | undefined): Viewport {
    const viewport = { width, height, scale: 1, offsetX: 0, offsetY: 0 };
    this.setViewport(viewport, viewport, camera);
    return viewport;
  }

  private setViewport(viewport: Viewport, { width, height }: Size, camera: Projection | undefined): void {
    const { scale, offsetX, offsetY } = camera ?? new Camera(shapeOf(this.visibility), { width, height });
    inRange("a camera's scale", scale, Number.MIN_VALUE, Number.MAX_VALUE);
    inRange("a camera's offset", Math.abs(offsetX) + Math.abs(offsetY), 0, 2 ** 52);
    checkPoint("a camera's offset", { x: offsetX, y: offsetY });
    viewport.width = width;
    viewport.height = height;
    viewport.scale = scale;
    viewport.offsetX = offsetX;
    viewport.offsetY = offsetY;
  }

  /** A game may draw a minimap beside its view, so the last few sizes are kept. */
  private rendererFor({ width, height }: Size): Renderer {
    const known = this.renderers.find(({ size }) => size.width === width && size.height === height);
    if (known) return known;
    const { art, tiles: hasTiles = this.visibility.isGrid } = this.options;
    this.renderers = [
      new Renderer(this.visibility, { width, height }, { theme: this.theme, hasTiles, art }),
      ...this.renderers.slice(0, 2),
    ];
    return this.renderers[0];
  }
}

const shapeOf = ({ width, height, isGrid, cells }: Visibility) => ({
  width,
  height,
  cells: isGrid ? cells.grid : undefined,
});

function checkSize(size: Size): void {
  inRange("a view's width", size?.width, 1, 2 ** 24);
  inRange("a view's height", size.height, 1, 2 ** 24);
}

function pixelsOf(image: Image): Size & { pixels: Int32Array } {
  const { width, height, data } = checkImage('a picture that is not a Frame', image);
  if (!ArrayBuffer.isView(data) || data.byteOffset % 4 !== 0) {
    throw new InputError("a picture's data must be a Uint8ClampedArray of its own");
  }
  return { width, height, pixels: new Int32Array(data.buffer, data.byteOffset, width * height) };
}

function copyTo(picture: Picture, frame: Frame): void {
  if (!(picture instanceof Frame)) frame.toRgba(picture.data as Uint8ClampedArray<ArrayBuffer>);
}
