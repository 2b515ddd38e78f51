import { STEPS_PER_SECOND } from '../../core/fire/fire.js';
import { Frame } from '../../core/frame.js';
import type { AlgorithmName } from '../../core/visibility/algorithms/index.js';
import type { Light } from '../../core/lighting/light.js';
import type { Route } from '../../core/lighting/route.js';
import { THEMES } from '../../core/lighting/theme.js';
import type { Visibility } from '../../core/visibility/visibility.js';
import type { WallMap } from '../../core/maps/map.js';
import { clamp, wrap, type Point } from '../../core/math.js';
import type { Scene, Stage } from '../scene.js';
import { Camera } from '../../core/lighting/camera.js';
import { LightRenderer } from '../../core/lighting/renderer.js';
import { Torch } from '../../core/lighting/torch.js';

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
  /** The radius of each light, in map units. */
  softness?: number;
  torch?: boolean;
  seed: number;
  /** The most tests of a ray against a wall that one polygon may take. */
  mostTests?: number;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const PALETTE_SAMPLES = 12;
const THEME_FOR = { truecolor: THEMES.full, 256: THEMES.fewColors, 16: THEMES.fewColors, none: THEMES.noColor };

/** A map and its lights, which may walk and flicker. */
export class LightScene implements Scene {
  /** Shown above the picture, when a watched file cannot be read. */
  notice = '';
  protected camera!: Camera;
  private renderer: LightRenderer | undefined;
  private readonly torches: Torch[] = [];
  private stage!: Stage;
  private steps = 0;

  constructor(
    protected level: Level,
    protected readonly settings: LightSettings,
  ) {}

  get isMoving(): boolean {
    return this.settings.torch === true || this.level.walk !== undefined;
  }

  enter(stage: Stage): void {
    this.stage = stage;
    this.camera = new Camera(this.level.map, stage);
    this.viewChanged();
  }

  /** Swaps in a newer version of the map. The view stays, unless the map's size changed. */
  reload(level: Level): void {
    const { width, height } = this.level.map;
    this.level = level;
    this.notice = '';
    if (level.map.width === width && level.map.height === height) this.viewChanged();
    else this.enter(this.stage);
  }

  step(): void {
    this.steps++;
    for (const torch of this.torches) torch.step();
  }

  *draw(frame: Frame, lag: number): Generator<void> {
    const { camera, settings } = this;
    const renderer = (this.renderer ??= new LightRenderer(this.level.map, camera, THEME_FOR[this.stage.color]));
    const lights = this.lightsAt((this.steps - lag) / STEPS_PER_SECOND);
    const flameHeight = clamp(3.2 * camera.scale, Math.max(8, frame.height / 10), Math.max(10, frame.height / 5));
    const outlines = [];
    for (const [index, steady] of lights.entries()) {
      const light = settings.torch ? this.flicker(steady, index, flameHeight / camera.scale) : steady;
      const polygons = [];
      for (const { x, y } of this.body(light)) {
        polygons.push(this.trace({ ...light, x, y }));
        yield;
      }
      renderer.shine(light, polygons);
      outlines.push({ light, polygon: polygons[0] });
    }
    renderer.develop(frame);
    if (settings.showRays && settings.algorithm !== 'pixels') {
      for (const { light, polygon } of outlines) yield renderer.drawRays(frame, light, polygon);
    }
    lights.forEach((light, index) => {
      if (settings.torch) this.torches[index].draw(frame, camera.toPixel(light), flameHeight, lag);
      else renderer.drawBulb(frame, light);
    });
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

  protected viewChanged(): void {
    this.renderer = undefined;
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

  private flicker(light: Light, index: number, flameHeight: number): Light {
    this.torches[index] ??= new Torch(light.color, this.settings.seed + index, this.stage.period);
    const swayed = this.torches[index].flicker(light, Math.min(flameHeight, this.level.map.width / 16));
    return this.level.visibility.canSee(light.x, light.y, swayed.x, swayed.y)
      ? swayed
      : { ...swayed, x: light.x, y: light.y };
  }

  /** Points spread evenly over the light's disc, the centre first. None is behind a wall, so no light leaks. */
  private body(light: Light): Point[] {
    const { softness = 0 } = this.settings;
    const count = softness > 0 ? clamp(Math.round(12 * softness * this.camera.scale), 12, 96) : 1;
    return Array.from({ length: count }, (_, index) => {
      const radius = softness * Math.sqrt(index / count);
      return {
        x: light.x + radius * Math.cos(index * GOLDEN_ANGLE),
        y: light.y + radius * Math.sin(index * GOLDEN_ANGLE),
      };
    }).filter(({ x, y }, index) => index === 0 || this.level.visibility.canSee(light.x, light.y, x, y));
  }
}
