import { STEPS_PER_SECOND } from '../../core/fire/fire.js';
import { Frame } from '../../core/frame.js';
import { Camera } from '../../core/lighting/camera.js';
import type { Light } from '../../core/lighting/light.js';
import { Lighting } from '../../core/lighting/lighting.js';
import type { Route } from '../../core/lighting/route.js';
import type { WallMap } from '../../core/maps/map.js';
import { wrap } from '../../core/math.js';
import type { AlgorithmName } from '../../core/visibility/algorithms/index.js';
import type { Visibility } from '../../core/visibility/visibility.js';
import type { Scene, Stage } from '../scene.js';

export interface Level {
  map: WallMap;
  visibility: Visibility;
  lights: Light[];
  /** The first light walks the route in this many seconds, and then starts over or stays. */
  walk?: { route: Route; seconds: number; repeats: boolean };
}

export interface LightSettings {
  algorithm: AlgorithmName;
  rays?: number;
  showRays?: boolean;
  seed: number;
  /** The most tests of a ray against a wall that one polygon may take. */
  mostTests?: number;
}

const PALETTE_SAMPLES = 12;

/** A map and its lights, which may walk and flicker. */
export class LightScene implements Scene {
  /** Shown above the picture, when a watched file cannot be read. */
  notice = '';
  protected camera!: Camera;
  private lighting!: Lighting;
  private stage!: Stage;
  private steps = 0;

  constructor(
    protected level: Level,
    protected readonly settings: LightSettings,
  ) {}

  get isMoving(): boolean {
    return this.level.walk !== undefined || this.level.lights.some(({ torch }) => torch);
  }

  enter(stage: Stage): void {
    this.stage = stage;
    this.camera = new Camera(this.level.map, stage);
    this.light();
  }

  /** Swaps in a newer version of the map. The view stays, unless the map's size changed. */
  reload(level: Level): void {
    const { width, height } = this.level.map;
    this.level = level;
    this.notice = '';
    if (level.map.width === width && level.map.height === height) this.light();
    else this.enter(this.stage);
  }

  step(): void {
    this.steps++;
    this.lighting.step();
  }

  *draw(frame: Frame, lag: number): Generator<void> {
    const { lighting, settings } = this;
    lighting.lights = this.lightsAt((this.steps - lag) / STEPS_PER_SECOND);
    lighting.showRays = settings.showRays === true && settings.algorithm !== 'pixels';
    yield* lighting.drawInParts(frame, this.camera, lag);
    frame.caption = this.notice;
  }

  /** Plays a copy of the scene ahead, to see the whole walk and the range of the flicker. */
  sampleColors(first: Frame): Iterable<number> {
    const colors = new Set(first.pixels);
    const copy = new LightScene(this.level, this.settings);
    const frame = new Frame(first.width, first.height);
    copy.enter(this.stage);
    for (let sample = 1; sample <= PALETTE_SAMPLES && this.isMoving; sample++) {
      for (let step = 0; step < 5; step++) copy.step();
      copy.steps = (sample / PALETTE_SAMPLES) * (this.level.walk?.seconds ?? 0) * STEPS_PER_SECOND;
      Array.from(copy.draw(frame, 0));
      for (const color of frame.pixels) colors.add(color);
    }
    return colors;
  }

  protected trace({ x, y, range, direction, fov }: Light): Float64Array {
    const { map, visibility } = this.level;
    const { algorithm, rays, mostTests } = this.settings;
    const { scale, size } = this.camera;
    const resolution = Math.min(scale, Math.sqrt((size.width * size.height) / (map.width * map.height)));
    return visibility.polygon(x, y, { range, direction, fov, algorithm, rays, resolution, mostTests });
  }

  private lightsAt(seconds: number): Light[] {
    const { lights, walk } = this.level;
    if (!walk) return lights;
    const { route } = walk;
    const along = (distance: number) => route.at(walk.repeats ? wrap(distance, route.length || 1) : distance);
    const distance = (seconds / walk.seconds) * route.length;
    // A cone with no direction of its own looks along the way, and starts to turn a little before each corner.
    const glance = Math.min(this.level.map.width / 40, route.length / 8);
    const middle = walk.repeats ? distance : Math.min(distance, route.length);
    const [behind, ahead] = [along(middle - glance), along(middle + glance)];
    const direction = lights[0].direction ?? Math.atan2(ahead.y - behind.y, ahead.x - behind.x);
    return lights.with(0, { ...lights[0], ...along(distance), direction });
  }

  private light(): void {
    const { visibility, map } = this.level;
    const { color, period } = this.stage;
    const polygonOf = (light: Light) => this.trace(light);
    this.lighting = new Lighting(visibility, {
      tiles: map.gridded,
      seed: this.settings.seed,
      color,
      period,
      polygonOf,
    });
  }
}
