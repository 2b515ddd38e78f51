import type { Frame } from '../../core/frame.js';
import { TooSlowError } from '../../core/visibility/algorithms/algorithm.js';
import { ALGORITHM_NAMES, type AlgorithmName } from '../../core/visibility/algorithms/index.js';
import { LIGHT_COLORS, MOST_LIGHTS, type Light } from '../../core/lighting/light.js';
import { nextIn, polygonArea, type Point } from '../../core/math.js';
import type { Input } from '../scene.js';
import { LightScene, type Level, type LightSettings } from './scene.js';

const HELP = 'click drop | x undo | a algorithm | r rays | +-0 zoom | hjkl pan | [] turn | g | q';
const ARROWS: Partial<Record<string, [number, number]>> = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const PAN_KEYS: Partial<Record<string, string>> = { h: 'left', l: 'right', k: 'up', j: 'down' };
const ZOOM_STEP = 1.5;

/** The light scene with a light in the user's hand: the first one. */
export class LightExplorer extends LightScene {
  private showsHelp = false;
  private skipped: AlgorithmName[] = [];
  private measured: { area: number; milliseconds: number } | undefined;

  constructor(
    level: Level,
    settings: LightSettings,
    private readonly now: () => number,
  ) {
    super(level, settings);
  }

  override reload(level: Level): void {
    super.reload({ ...level, lights: this.level.lights });
  }

  override *draw(frame: Frame, lag: number): Generator<void> {
    this.measured = undefined;
    yield* super.draw(frame, lag);
    frame.caption ||= this.showsHelp ? HELP : this.status();
  }

  input(input: Input): void {
    this.skipped = [];
    if (input.kind === 'key') return this.press(input.key);
    if (input.kind === 'wheel-up' || input.kind === 'wheel-down') return this.zoom(input.kind === 'wheel-up', input);
    const isPlaced = this.moveTo(this.camera.toMap(input));
    const { lights } = this.level;
    if (input.kind === 'click' && isPlaced && lights.length < MOST_LIGHTS) {
      lights.push({ ...lights[0], color: LIGHT_COLORS[lights.length % LIGHT_COLORS.length] });
    }
  }

  protected override trace(light: Light): Float64Array {
    const start = this.now();
    try {
      const polygon = super.trace(light);
      this.measured ??= { milliseconds: this.now() - start, area: polygonArea(polygon) };
      return polygon;
    } catch (error) {
      if (!(error instanceof TooSlowError)) throw error;
      this.skipped.push(this.settings.algorithm);
      this.nextAlgorithm();
      return this.trace(light);
    }
  }

  private status(): string {
    const { x, y } = this.level.lights[0];
    const { area, milliseconds } = this.measured!;
    const time = milliseconds < 1 ? `${Math.round(1000 * milliseconds)} us` : `${milliseconds.toFixed(1)} ms`;
    const more =
      this.skipped.length > 0
        ? `too slow here: ${this.skipped.join(', ')}`
        : `at ${x.toFixed(1)},${y.toFixed(1)} | ? help`;
    return `${this.settings.algorithm} ${time} | area ${area.toFixed(1)} | ${more}`;
  }

  private press(key: string): void {
    const { camera, settings } = this;
    const { lights } = this.level;
    const step = ARROWS[key];
    const pan = ARROWS[PAN_KEYS[key] ?? key.replace('shift-', '')];
    if (step) this.stride(...step);
    else if (pan) camera.pan((pan[0] * camera.size.width) / 6, (pan[1] * camera.size.height) / 6);
    else if ('+=-'.includes(key)) this.zoom(key !== '-', camera.toPixel(lights[0]));
    else if (key === '0') camera.showAll();
    else if (key === 'a' || key === 'tab') this.nextAlgorithm();
    else if (key === 'r') settings.showRays = !settings.showRays;
    else if (key === 'enter') this.input({ kind: 'click', ...camera.toPixel(lights[0]) });
    else if (key === 'x' && lights.length > 1) lights.pop();
    else if (key === '[' || key === ']') {
      lights[0].direction = (lights[0].direction ?? 0) + (key === '[' ? -1 : 1) * (Math.PI / 12);
    } else if (key === '?') this.showsHelp = !this.showsHelp;
  }

  private zoom(isIn: boolean, pivot: Point): void {
    this.camera.zoom(isIn ? ZOOM_STEP : 1 / ZOOM_STEP, pivot);
  }

  /** Returns whether there is floor to stand on. */
  private moveTo({ x, y }: Point): boolean {
    const isFloor = this.level.visibility.canSee(x, y, x, y);
    if (isFloor) Object.assign(this.level.lights[0], { x, y });
    return isFloor;
  }

  /** One cell, or one pixel if that is more. The light hops over walls, so that it can reach a closed room. */
  private stride(dx: number, dy: number): void {
    const { camera } = this;
    const { map, lights } = this.level;
    const length = map.gridded ? Math.ceil(1 / camera.scale) : 2 / camera.scale;
    const { x, y } = lights[0];
    for (let far = length; far < Math.max(map.width, map.height); far += length) {
      if (this.moveTo({ x: x + far * dx, y: y + far * dy })) break;
    }
    camera.follow(lights[0]);
  }

  private nextAlgorithm(): void {
    this.settings.algorithm = nextIn(ALGORITHM_NAMES, this.settings.algorithm);
  }
}
