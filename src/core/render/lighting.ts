import { checkCallback, checkOptions, inRange, named } from '../errors.js';
import { finish } from '../generators.js';
import { checkPoint, type Size } from '../geometry/index.js';
import {
  Illuminator,
  anyoneSees,
  checkLights,
  lightLevelAt,
  type Illumination,
  type IlluminatorOptions,
  type Light,
  type LightLevel,
  type Sighting,
  type Viewer,
} from '../light/index.js';
import {
  Camera,
  Frame,
  checkColor,
  checkImage,
  project,
  type ColorMode,
  type Image,
  type Projection,
} from '../raster/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { drawBulb, drawRays } from './marks.js';
import { Renderer, type RenderMode } from './renderer.js';
import { THEME_FOR, type Theme } from './theme.js';
import { Torches, flameHeightIn } from './torches.js';

export interface LightingOptions extends IlluminatorOptions {
  lights?: Light[];
  /** With these, a picture shows only what they see and have seen. A light can be a viewer too. */
  viewers?: Viewer[];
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
}

/** A `Frame`, or the `ImageData` of a canvas. */
export type Picture = Frame | Image;

// prettier-ignore
const OPTIONS: (keyof LightingOptions)[] = [
  'lights', 'viewers', 'unseenLights', 'explored', 'ambient', 'art', 'tiles', 'markers', 'showRays', 'color', 'seed',
  'period', 'polygonOf',
];

const ART_AMBIENT = 0x606068;

/** Lights on a map: draws them, measures them, and keeps what has been explored. It follows edits to the map. */
export class Lighting {
  lights: Light[];
  viewers: Viewer[] | undefined;
  ambient: number;
  showRays: boolean;
  private readonly theme: Theme;
  private readonly illuminator: Illuminator;
  private readonly torches: Torches;
  private readonly renderers: Partial<Record<RenderMode, Renderer>> = {};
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
  get explored(): readonly Sighting[] {
    return this.illuminator.explored.sightings;
  }

  /** Lets the torches burn for a thirtieth of a second. */
  step(): void {
    this.torches.step();
  }

  /** What each light reaches and each viewer sees, and what is explored. It is what a picture is drawn from. */
  illuminate(): Illumination {
    this.checkFields();
    return finish(this.illuminator.illuminate(this.lights, this.viewers, this.torches.animator(this.lights, 1)));
  }

  /** The light that falls on a point, whether or not anyone sees it. */
  lightAt(x: number, y: number): LightLevel {
    const { visibility, lights } = this;
    this.checkFields();
    const animate = this.torches.animator(lights, 1);
    const now = lights.map((light, index) => animate(light, index, visibility));
    return lightLevelAt(checkPoint('the place', { x, y }), visibility, now, this.ambient);
  }

  /** Whether a viewer sees the point now. With no viewers, all is in sight. */
  isInSight(x: number, y: number): boolean {
    return anyoneSees(this.visibility, this.viewers, { x, y });
  }

  /** Whether the point has been seen or, in a solid cell, the middle of one of its faces. */
  isExplored(x: number, y: number): boolean {
    const { explored } = this.illuminator;
    if (!this.visibility.isSolid(x, y)) return explored.has(x, y);
    const [middleX, middleY] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    return [-0.5, 0.5].some((off) => explored.has(middleX + off, middleY) || explored.has(middleX, middleY + off));
  }

  /** Remembers what the viewers see now, and returns that. Drawing does so too. */
  explore(): Sighting[] {
    checkLights('viewers', this.viewers ?? []);
    return this.illuminator.explored.lookFrom(this.viewers ?? []);
  }

  /** Draws the lit map, by default all of it. A `lag` is as for `Fire`. */
  draw(picture: Picture, camera?: Projection, lag = 0): void {
    finish(this.drawInParts(picture, camera, lag));
  }

  /** Like `draw`, but it yields after each polygon, so that a long picture can be given up or spread over time. */
  drawInParts(picture: Picture, camera?: Projection, lag = 0): Generator<void> {
    return this.render('map', picture, camera, lag);
  }

  /** Draws only the light, to multiply a program's own art with. */
  drawLightMap(picture: Picture, camera?: Projection): void {
    finish(this.render('light', picture, camera));
  }

  /** Draws what the viewers see and have seen, white on black. */
  drawExplored(picture: Picture, camera?: Projection): void {
    finish(this.render('explored', picture, camera));
  }

  private *render(mode: RenderMode, picture: Picture, camera: Projection | undefined, lag = 0): Generator<void> {
    this.checkFields();
    const { illuminator, torches, lights } = this;
    const frame = this.frameFor(picture);
    const renderer = this.rendererFor(mode, frame, camera);
    const { viewport } = renderer;
    const flameHeight = flameHeightIn(viewport);
    const animate = torches.animator(lights, flameHeight / viewport.scale);
    const level = yield* illuminator.illuminate(mode === 'explored' ? [] : lights, this.viewers, animate);
    yield* renderer.draw(frame, level, this.ambient, illuminator);
    if (mode === 'map' && this.showRays && !level.fog) drawRays(frame, viewport, level.lights);
    for (const { index, isInSight } of mode === 'map' && this.options.markers !== false ? level.lights : []) {
      const light = lights[index];
      if (isInSight && light.torch) torches.draw(index, frame, project(viewport, light.x, light.y), flameHeight, lag);
      else if (isInSight) drawBulb(frame, viewport, light);
    }
    if (frame !== picture) frame.toRgba((picture as Image).data as Uint8ClampedArray<ArrayBuffer>);
  }

  /** A program may have changed these since the last call. */
  private checkFields(): void {
    checkLights('lights', this.lights);
    checkLights('viewers', this.viewers ?? []);
    checkColor('ambient', this.ambient);
  }

  private frameFor(picture: Picture): Frame {
    if (picture instanceof Frame) return picture;
    const { width, height } = checkImage('a picture that is not a Frame', picture);
    return this.spare?.width === width && this.spare.height === height
      ? this.spare
      : (this.spare = new Frame(width, height));
  }

  private rendererFor(mode: RenderMode, { width, height }: Size, camera: Projection | undefined): Renderer {
    const { world } = this.visibility;
    const { scale, offsetX, offsetY } = camera ?? new Camera({ ...world, cells: world.cells.grid }, { width, height });
    inRange("a camera's scale", scale, Number.MIN_VALUE, Number.MAX_VALUE);
    checkPoint("a camera's offset", { x: offsetX, y: offsetY });
    const viewport = { width, height, scale, offsetX, offsetY };
    if (this.renderers[mode]?.shows(viewport)) return this.renderers[mode];
    const { art, tiles: hasTiles = world.cells.grid !== undefined } = this.options;
    return (this.renderers[mode] = new Renderer(world, viewport, mode, { theme: this.theme, hasTiles, art }));
  }
}
