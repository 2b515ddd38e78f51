import { InputError, inRange, named } from '../errors.js';
import type { Framing, GameState } from '../game/index.js';
import { finish } from '../generators.js';
import { checkPoint, type Size } from '../geometry/index.js';
import { LightTracer } from '../light/index.js';
import { clamp } from '../math.js';
import {
  Camera,
  Frame,
  boundsOfView,
  checkImage,
  type ColorMode,
  type Image,
  type Projection,
  type Viewport,
} from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import { Darkvision } from './darkvision.js';
import { drawBulb, drawFlame, drawRays, haloRadiusIn } from './marks.js';
import { Renderer } from './renderer.js';
import { SEEN_ON_ART, SEEN_ON_FLOOR, THEME_FOR, type Theme } from './theme.js';
import { TriangleBuilder, type LightTriangles } from './triangles.js';

export interface Look {
  /** A picture that covers the map, in place of the plain floor and walls. It makes the default `ambient` a dim one. */
  art?: Image;
  /** Whether the floor shows its squares. By default a map of cells does. */
  tiles?: boolean;
  /** Whether each light is drawn as a dot or, for a torch, a glow. True by default. */
  markers?: boolean;
  /** Draws a line to each vertex of each polygon. */
  showRays?: boolean;
  /** Suits the picture to a screen with few colours. */
  color?: ColorMode;
}

/** A `Frame`, or the `ImageData` of a canvas. */
export type Picture = Frame | Image;

/** The default `ambient` on art. */
export const ART_AMBIENT = 0x606068;
/** A framing that no light reaches, for when only the fog is needed. */
const NOWHERE: Framing = { bounds: [NaN, NaN, NaN, NaN], scale: 0, lag: 0 };

/** Draws a game, in pixels or as triangles. Its only state is buffers and the cached surface of the map. */
export class Painter {
  showRays: boolean;
  private readonly theme: Theme;
  private readonly darkvision: Darkvision;
  private renderers: Renderer[] = [];
  private gpu: { builder: TriangleBuilder; tracer: LightTracer } | undefined;
  /** The frame that is drawn into when the picture is not a `Frame`. */
  private spare: Frame | undefined;

  constructor(
    private readonly game: GameState,
    private readonly options: Look,
  ) {
    const { art, color = 'truecolor', showRays = false } = options;
    if (art !== undefined) checkImage('art', art);
    this.showRays = showRays;
    this.darkvision = new Darkvision(game);
    this.theme = named('color', THEME_FOR, color);
  }

  /** Yields after each polygon. */
  *draw(picture: Picture, camera: Projection | undefined, lag: number): Generator<void> {
    const frame = this.frameFor(picture);
    const exact = this.viewportOf(frame, camera);
    // The map's surface is kept from frame to frame, so it scrolls by whole pixels.
    const viewport = { ...exact, offsetX: Math.round(exact.offsetX), offsetY: Math.round(exact.offsetY) };
    const renderer = this.rendererFor(frame);
    const level = yield* this.game.illuminateInParts(framingOf(viewport, lag));
    const levels = this.options.art ? SEEN_ON_ART : SEEN_ON_FLOOR;
    yield* renderer.gather(level, this.darkvision.lightsFor(level.fog, boundsOfView(viewport, 0), levels), viewport);
    renderer.drawMap(frame, viewport, level, this.darkvision.ambientFor(levels));
    if (this.showRays) drawRays(frame, viewport, level.fog?.viewers ?? level.lights);
    for (const light of this.options.markers === false ? [] : level.lights) {
      if (light.isInSight && light.flame) drawFlame(frame, viewport, light.flame);
      else if (light.isInSight) drawBulb(frame, viewport, light);
    }
    copyTo(picture, frame);
  }

  drawLightMap(picture: Picture, camera?: Projection): void {
    const { pixels, width, height } = picture instanceof Frame ? picture : pixelsOf(picture);
    const viewport = this.viewportOf(picture, camera);
    const renderer = this.rendererFor(picture);
    const level = finish(this.game.illuminateInParts(framingOf(viewport, 0)));
    const greys = this.darkvision.lightsFor(level.fog, boundsOfView(viewport, 0), SEEN_ON_ART);
    finish(renderer.gather(level, greys, viewport));
    renderer.drawLight(
      { pixels, width, height, isRgba: !(picture instanceof Frame) },
      viewport,
      level,
      this.darkvision.ambientFor(SEEN_ON_ART),
    );
  }

  triangles(size: Size, camera?: Projection): LightTriangles {
    checkSize(size);
    const { builder, tracer } = (this.gpu ??= {
      builder: new TriangleBuilder(this.game.visibility, this.theme.leastLight),
      tracer: new LightTracer(this.game.visibility, true),
    });
    this.setViewport(builder.view, size, camera);
    const framing = builder.frame();
    const fog = this.game.prepare(framing, tracer);
    while (tracer.traceNext());
    const greys = this.darkvision.lightsFor(fog, framing.bounds, SEEN_ON_ART);
    return builder.build(tracer.lights, greys, fog, this.darkvision.ambientFor(SEEN_ON_ART));
  }

  drawExplored(picture: Picture, camera?: Projection): void {
    const frame = this.frameFor(picture);
    const viewport = this.viewportOf(frame, camera);
    this.rendererFor(frame).drawExplored(frame, viewport, finish(this.game.illuminateInParts(NOWHERE)));
    copyTo(picture, frame);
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
    const { scale, offsetX, offsetY } = camera ?? new Camera(shapeOf(this.game.visibility), { width, height });
    inRange("a camera's scale", scale, Number.MIN_VALUE, Number.MAX_VALUE);
    inRange("a camera's offset", Math.abs(offsetX) + Math.abs(offsetY), 0, 2 ** 52);
    checkPoint("a camera's offset", { x: offsetX, y: offsetY });
    viewport.width = width;
    viewport.height = height;
    viewport.scale = scale;
    viewport.offsetX = offsetX;
    viewport.offsetY = offsetY;
  }

  /** Renderers for the last three sizes are cached, since a game may draw a minimap beside its main view. */
  private rendererFor({ width, height }: Size): Renderer {
    const known = this.renderers.find(({ size }) => size.width === width && size.height === height);
    if (known) return known;
    const { art, tiles: hasTiles = this.game.visibility.isGrid } = this.options;
    this.renderers = [
      new Renderer(this.game.visibility, { width, height }, { theme: this.theme, hasTiles, art }),
      ...this.renderers.slice(0, 2),
    ];
    return this.renderers[0];
  }
}

/** A torch just out of view still shows its halo. */
const framingOf = (viewport: Viewport, lag: number): Framing => ({
  bounds: boundsOfView(viewport, haloRadiusIn(viewport)),
  scale: viewport.scale,
  lag: clamp(lag || 0, 0, 1),
});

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
