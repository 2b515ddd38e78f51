import { STEPS_PER_SECOND } from '../../core/fire/index.js';
import { finish } from '../../core/generators.js';
import { viewOf, type Light } from '../../core/light/index.js';
import { Camera, Frame } from '../../core/raster/index.js';
import { Painter } from '../../core/render/index.js';
import { litFloorOf } from '../../core/survey/index.js';
import { linesOf, type AlgorithmName } from '../../core/visibility/index.js';
import type { Scene, Stage } from '../scene.js';
import { hasTorch, shownOf, walkTo, type Level } from './level.js';
import { Margins, type Legend, type MarginSettings } from './margins.js';
import { drawExposure, drawRoute, drawUnexplored, drawUnlit } from './overlays.js';
import { drawTokens } from './tokens.js';

export interface LightSettings extends MarginSettings {
  algorithm: AlgorithmName;
  rays?: number;
  showRays?: boolean;
  /** Marks the floor that no light reaches. */
  unlit?: boolean;
  /** Shows only where the viewers have looked, white on black. */
  isMask?: boolean;
  /** False leaves out the routes, and the dots and flames that mark lights. */
  markers?: boolean;
  seed: number;
  /** The maximum number of ray-wall tests for one polygon. */
  mostTests?: number;
}

const PALETTE_SAMPLES = 12;

/** A map and its lights, which may walk and flicker. */
export class LightScene implements Scene {
  /** Shown above the picture, when a watched file cannot be read. */
  notice = '';
  protected camera!: Camera;
  private painter!: Painter;
  protected margins!: Margins;
  /** The map's part of the frame, if there are margins. */
  private picture: Frame | undefined;
  private stage!: Stage;
  private steps = 0;
  private walked = 0;

  constructor(
    protected level: Level,
    protected readonly settings: LightSettings,
  ) {}

  get isMoving(): boolean {
    return this.level.walking !== undefined || hasTorch(this.level.game.lights);
  }

  /** Moves the walkers to the ends of their routes. */
  finishTurn(): void {
    walkTo(this.level, undefined, this.walked);
  }

  enter(stage: Stage): void {
    this.stage = stage;
    const shown = shownOf(this.level);
    this.margins = new Margins(shown, this.settings, stage);
    const inside = this.margins.inside(stage);
    this.picture = this.margins.isEmpty ? undefined : new Frame(inside.width, inside.height);
    this.camera = new Camera(shown, inside);
    this.camera.offsetX -= Math.round(shown.x * this.camera.scale);
    this.camera.offsetY -= Math.round(shown.y * this.camera.scale);
    this.createPainter();
  }

  /** Swaps in a newer version of the map. The view stays, unless the map's size changed. */
  reload(level: Level): void {
    const { width, height } = this.level.map;
    this.level = level;
    this.walked = 0;
    this.notice = '';
    if (!level.crop && level.map.width === width && level.map.height === height) this.createPainter();
    else this.enter(this.stage);
  }

  step(): void {
    this.steps++;
    this.level.game.step();
  }

  *draw(frame: Frame, lag: number): Generator<void> {
    const legend = yield* this.drawMap(this.picture ?? frame, lag);
    if (this.picture) this.margins.draw(frame, this.picture, this.camera, this.level.map.gridded, legend);
    frame.caption = this.notice;
  }

  /** Runs a copy of the scene ahead, to sample the whole walk and the range of the flicker. */
  sampleColors(first: Frame): Iterable<number> {
    const colors = new Set(first.pixels);
    const { walking } = this.level;
    const seconds = walking ? walking.walk.length / walking.speed : 0;
    const copy = new LightScene({ ...this.level, game: this.level.game.fork() }, this.settings);
    const frame = new Frame(first.width, first.height);
    copy.enter(this.stage);
    for (let sample = 1; sample <= PALETTE_SAMPLES && this.isMoving; sample++) {
      for (let step = 0; step < 5; step++) copy.step();
      copy.steps = (sample / PALETTE_SAMPLES) * seconds * STEPS_PER_SECOND;
      finish(copy.draw(frame, 0));
      for (const color of frame.pixels) colors.add(color);
    }
    return colors;
  }

  protected trace(light: Light): Float64Array {
    const {
      map,
      game: { visibility },
    } = this.level;
    const { algorithm, rays, mostTests } = this.settings;
    const { scale, size } = this.camera;
    const resolution = Math.min(scale, Math.sqrt((size.width * size.height) / (map.width * map.height)));
    return visibility.polygon(light.x, light.y, { ...viewOf(light), algorithm, rays, resolution, mostTests });
  }

  private *drawMap(picture: Frame, lag: number): Generator<void, Legend | undefined> {
    const { painter, settings, camera } = this;
    const { game, walking, exposure, overview } = this.level;
    const { visibility } = game;
    if (exposure) {
      const { walls, doors, seeThrough } = linesOf(visibility);
      return drawExposure(picture, camera, exposure, [...walls, ...doors, ...seeThrough]);
    }
    if (walking) {
      const { walk, speed, isOver } = walking;
      const distance = isOver ? walk.length : ((this.steps - lag) / STEPS_PER_SECOND) * speed;
      walkTo(this.level, distance, this.walked);
      this.walked = distance;
    }
    if (settings.isMask) return void painter.drawExplored(picture, camera);
    painter.showRays = settings.showRays === true && settings.algorithm !== 'pixels';
    yield* painter.draw(picture, camera, lag);
    if (overview) drawUnexplored(picture, camera, overview.explored);
    const routes = walking?.isOver && settings.markers !== false ? walking.walk.routes : [];
    for (const route of routes) drawRoute(picture, camera, route);
    if (settings.markers !== false) drawTokens(picture, camera, overview?.viewers ?? game.viewers ?? []);
    return settings.unlit
      ? drawUnlit(picture, camera, litFloorOf(visibility, game.lights, { from: this.level.map.lights }))
      : undefined;
  }

  private createPainter(): void {
    const { game, map, art } = this.level;
    const { seed, markers } = this.settings;
    game.polygonOf = (light) => this.trace(light);
    Object.assign(game.flicker, { seed, period: this.stage.period });
    this.painter = new Painter(game, { art, color: this.stage.color, tiles: map.gridded, markers });
  }
}
