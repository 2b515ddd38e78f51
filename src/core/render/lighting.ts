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

/**
 * A `GameState` that can draw itself. A camera maps the point p to the pixel p × scale + offset. Without one, the whole
 * map is shown.
 *
 * How things are drawn:
 * - A closed ring from `addWalls`, given end to end and up to about 3×3 cells, is a crate, whose faces are lit like a
 *   solid cell's. A ring that is larger, or that holds a light or (under fog) a viewer, is a room.
 * - Without `art`, walls other than plain solid ones are thin green lines. Under fog, a curtain looks like any wall.
 * - Without fog, a closed secret door is a wall with three violet dots.
 * - Darkvision is a dim grey light around the viewer. Under fog, lights fade into the colour of remembered floor.
 * - Under fog, `art` is revealed up to a wall segment, and 0.6 of the way into a solid cell. Only doors are drawn over
 *   it: a closed one as a brown bar, and an open one as a post at each end.
 */
export class Lighting extends GameState {
  private readonly painter: Painter;

  constructor(visibility: Visibility, options: LightingOptions = {}) {
    super(visibility, gameOptionsOf(visibility, options));
    this.painter = new Painter(this, options);
  }

  /** Whether to draw a line to each vertex of the lights' polygons or, under fog, of the viewers' polygons. */
  get showRays(): boolean {
    return this.painter.showRays;
  }

  set showRays(showRays: boolean) {
    this.painter.showRays = showRays;
  }

  /**
   * Draws the lit map. The camera's offsets are rounded to whole pixels. A `lag` from 0 to 1 blends torches back
   * towards the previous step, for frame rates above 30.
   */
  draw(picture: Picture, camera?: Projection, lag = 0): void {
    finish(this.painter.draw(picture, camera, lag));
  }

  /** Like `draw`, but yields after each polygon, so that a slow frame can be cancelled or spread over time. */
  drawInParts(picture: Picture, camera?: Projection, lag = 0): Generator<void> {
    return this.painter.draw(picture, camera, lag);
  }

  /** Draws only the light, to multiply your own art by. It fades into solid cells and crates, so wall tiles show. */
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
