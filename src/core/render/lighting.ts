import { checkOptions } from '../errors.js';
import { GAME_OPTIONS, GameState, type GameOptions } from '../game/index.js';
import { finish } from '../generators.js';
import type { Size } from '../geometry/index.js';
import type { Projection } from '../raster/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { ART_AMBIENT, Painter, type Look, type Picture } from './painter.js';
import type { LightTriangles } from './triangles.js';

export interface LightingOptions extends GameOptions, Look {}

const OPTIONS = [...GAME_OPTIONS, 'art', 'tiles', 'markers', 'showRays', 'color'];

function gameOptionsOf(visibility: Visibility, options: LightingOptions): GameOptions {
  checkVisibility('Lighting', visibility);
  checkOptions('Lighting', options, OPTIONS);
  const own = Object.fromEntries(GAME_OPTIONS.map((name) => [name, options[name]]));
  return { ...own, ambient: options.ambient ?? (options.art ? ART_AMBIENT : 0) };
}

/** A `GameState` that can draw itself. */
export class Lighting extends GameState {
  private readonly painter: Painter;

  constructor(visibility: Visibility, options: LightingOptions = {}) {
    super(visibility, gameOptionsOf(visibility, options));
    this.painter = new Painter(this, options);
  }

  get showRays(): boolean {
    return this.painter.showRays;
  }

  set showRays(showRays: boolean) {
    this.painter.showRays = showRays;
  }

  /** Draws the lit map, by default all of it. A `lag` is as for `Fire`. */
  draw(picture: Picture, camera?: Projection, lag = 0): void {
    finish(this.painter.draw(picture, camera, lag));
  }

  /** Like `draw`, but it yields after each polygon, so that a long picture can be given up or spread over time. */
  drawInParts(picture: Picture, camera?: Projection, lag = 0): Generator<void> {
    return this.painter.draw(picture, camera, lag);
  }

  /** Draws only the light, to multiply a program's own art with. */
  drawLightMap(picture: Picture, camera?: Projection): void {
    this.painter.drawLightMap(picture, camera);
  }

  /** The picture of `drawLightMap`, for a GPU to draw. Each call overwrites and returns the same object. */
  triangles(size: Size, camera?: Projection): LightTriangles {
    return this.painter.triangles(size, camera);
  }

  /** Draws what the viewers see and have seen, white on black. */
  drawExplored(picture: Picture, camera?: Projection): void {
    this.painter.drawExplored(picture, camera);
  }
}
