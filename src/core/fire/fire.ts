import { InputError, inRange, named } from '../errors.js';
import { checkPoint, type Point } from '../geometry/index.js';
import { Frame } from '../raster/index.js';
import { CandleFlame } from './candle.js';
import { Embers } from './embers.js';
import type { Box } from './fluid/lattice.js';
import { toFuel, toGrid } from './fuel.js';
import { NO_LOOP_PERIOD } from './noise.js';
import { Obstacles } from './obstacles.js';
import {
  DEFAULT_CONTROLS,
  changesIn,
  checkContour,
  checkFireChanges,
  checkFireOptions,
  type FireChanges,
  type FireOptions,
} from './options.js';
import { HeatPainter, type Colors } from './painter.js';
import { Smoke } from './smoke.js';
import { SourceShader } from './source-shader.js';
import { line, type Shading } from './sources/source.js';
import { STYLES } from './styles/index.js';
import type { StyleName } from './styles/names.js';
import type { Burner, BurnerSetup, Controls } from './styles/style.js';

/** How many times a second to call `step`. */
export const STEPS_PER_SECOND = 30;

/** The length, in steps, of one cycle of the coals' glow. */
const GLOW_CYCLE_STEPS = 90;

/** For flames shorter than this many pixels, the fluid simulation gives too few and too thin flames. */
const MIN_FLUID_REACH = 20;

/** An animated fire of `width` × `height` pixels. It is already burning when it is constructed. */
export class Fire {
  readonly width: number;
  readonly height: number;
  /** The height of its flames, in pixels. */
  readonly reach: number;
  /** The style in use. By default it is `fluid`, or `flame` for letters under 12 pixels and other flames under 20. */
  readonly style: StyleName;

  private painter!: HeatPainter;
  private settings: Controls & Colors;
  private readonly setup: BurnerSetup;
  /** How many times the burner runs in a step. */
  private readonly passes: number;
  private readonly burner: Burner;
  private readonly embers: Embers | undefined;
  private readonly smoke: Smoke | undefined;
  private readonly candles: CandleFlame[];
  private readonly foreground: (Point & { fire: Fire }) | undefined;
  private readonly shading: Shading | undefined;
  private readonly shader: SourceShader | undefined;
  private readonly heat: Float32Array;
  private obstacles: Obstacles | undefined;
  private steps = 0;

  constructor(options: FireOptions) {
    const { source = line, seed = 0, period = NO_LOOP_PERIOD, speed = 1, hasTallPixels } = checkFireOptions(options);
    const [width, height] = ([this.width, this.height] = [Math.floor(options.width), Math.floor(options.height)]);
    const contour = checkContour(source({ width, height, hasTallPixels }), this);
    this.reach = contour.reach;
    this.style = options.style ?? contour.style ?? (contour.reach < MIN_FLUID_REACH ? 'flame' : 'fluid');
    const style = named('style', STYLES, this.style);
    this.settings = { ...DEFAULT_CONTROLS, reseed: style.reseed, paletteSize: style.paletteSize };
    this.set(changesIn(options));

    // The simulation runs on its own grid, with `zoom` cells per pixel.
    const zoom = style.zoom(Math.max(contour.reach, 2), width * height);
    const grid = { width: Math.ceil(width * zoom), height: Math.ceil(height * zoom) };
    const wicks = (this.style === 'fluid' && contour.wicks) || [];
    const fuel = toFuel(wicks.length > 0 ? { ...contour, cover: new Float32Array(0) } : contour, this, grid, zoom);
    const passes = (this.passes = Math.ceil(speed));
    const timing = { period: Math.min(NO_LOOP_PERIOD, passes * Math.floor(period)), pace: speed / passes };
    const setup = (this.setup = { ...grid, ...timing, fuel, seed, zoom });
    this.burner = style.light(setup);
    this.embers = style.hasEmbers ? new Embers(setup, this.burner.air) : undefined;
    this.smoke = contour.smoke && new Smoke(contour.smoke, setup);
    this.candles = wicks.map((wick) => new CandleFlame(wick, setup));
    this.shading = contour.look;
    this.shader = contour.look && new SourceShader(contour.look, this);
    this.heat = new Float32Array(width * height);
    if (options.walls) this.setWalls(options.walls);
    for (const warmUp = this.burner.warmUp(this.settings); this.steps < warmUp;) this.step();

    if (!contour.foreground) return;
    const { x, y, contour: front, ...size } = contour.foreground;
    const fire = new Fire({
      ...options,
      ...size,
      style: this.style,
      seed: seed + 1,
      source: () => front,
      walls: undefined,
    });
    this.foreground = { x, y, fire };
  }

  /** One colour per shade of heat, from cold to hot. */
  get colors(): Int32Array {
    return this.painter.colors;
  }

  /**
   * Sets the obstacles: 1 for each pixel of wall, row by row. `fluid` flows around them, and other styles stop there.
   */
  setWalls(walls: ArrayLike<number>): void {
    if (walls?.length !== this.heat.length) throw new InputError(`walls must be ${this.width}x${this.height} numbers`);
    const { setup } = this;
    this.obstacles = new Obstacles(toGrid(walls, 1, this, setup, setup.zoom), setup);
    this.burner.setObstacles(this.obstacles);
  }

  /** Changes the controls or the colours of a burning fire. */
  set(changes: FireChanges): void {
    checkFireChanges(changes);
    const settings = { ...this.settings, ...changesIn(changes) };
    const { palette = 'fire', paletteSize } = settings;
    if (
      !this.painter ||
      (changes.palette ?? changes.paletteSize ?? changes.background ?? changes.behind) !== undefined
    ) {
      const own = palette === 'fire' ? STYLES[this.style].fireColors : undefined;
      this.painter = new HeatPainter({ ...settings, palette: own ?? palette }, Math.floor(paletteSize!));
    }
    this.settings = settings;
    this.foreground?.fire.set(changes);
  }

  /** Advances the fire by 1/30 second. */
  step(): void {
    const { burner, settings } = this;
    for (let pass = 0; pass < this.passes; pass++, this.steps++) {
      burner.step(this.steps, settings);
      this.embers?.step(this.steps, settings, this.obstacles);
      this.smoke?.step(this.steps, settings, burner.air, this.obstacles);
    }
    this.foreground?.fire.step();
  }

  /** Heats a disc, in pixels. The heat rises and fades like any other. */
  ignite(x: number, y: number, radius = 2, heat = 1): void {
    const { width, height, zoom } = this.setup;
    checkPoint('the place to ignite', { x, y });
    inRange('heat', heat, 0, 1);
    const span = Math.max(inRange('radius', radius, 0, Number.MAX_VALUE) * zoom, 0.75);
    const lastRow = Math.min(y * zoom + span, height - 1);
    const lastColumn = Math.min(x * zoom + span, width - 1);
    for (let row = Math.max(0, Math.floor(y * zoom - span)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.floor(x * zoom - span)); column <= lastColumn; column++) {
        const share = 1 - ((column + 0.5 - x * zoom) ** 2 + (row + 0.5 - y * zoom) ** 2) / (span * span);
        if (this.obstacles?.isClear(x * zoom, y * zoom, column + 0.5, row + 0.5) === false) continue;
        this.burner.heat(column, row, heat * Math.min(1, 2 * share));
      }
    }
  }

  /** Pushes the air around a pixel by (dx, dy) pixels per step. This affects only the `fluid` style. */
  stir(x: number, y: number, dx: number, dy: number): void {
    const { zoom, fuel } = this.setup;
    const at = checkPoint('the place to stir', { x: x * zoom, y: y * zoom });
    this.burner.air?.stir(at, checkPoint('the motion', { x: dx * zoom, y: dy * zoom }), 0.2 * fuel.reach);
  }

  /** Each pixel's heat from 0 to 1, row by row, `lag` of a step ago. The next call reuses the array. */
  heatMap(lag = 0): Float32Array {
    const { heat } = this;
    this.burner.render(heat, this, inRange('lag', lag, 0, 1));
    this.embers?.addHeat(heat, this, lag, this.obstacles);
    for (const candle of this.candles) candle.addHeat(heat, this, this.steps - lag, this.settings);
    this.shader?.apply(heat, this.glowCyclesAt(lag));
    if (this.foreground) this.addForeground(this.foreground, lag);
    return heat;
  }

  /** Draws into a frame of the same size. A `lag` from 0 to 1 blends back towards the previous step. */
  draw(frame: Frame, lag = 0): void {
    this.painter.draw(this.fitting(frame), this.heatMap(lag), this.shading);
  }

  /** @internal */
  drawSmoke(frame: Frame, color: number): void {
    this.smoke?.draw(this.fitting(frame), color);
  }

  /** @internal Draws the last `heatMap` over what is in the frame. */
  drawOver(frame: Frame, brightness: number): void {
    this.painter.drawOver(this.fitting(frame), this.heat, this.shown(), this.shading, brightness);
    for (const candle of this.candles) candle.drawFoot(frame);
  }

  /** The bounding box of all the heat. */
  private shown(): Box {
    const box = this.shader?.shown ?? { left: 0, top: 0, right: this.width, bottom: this.height };
    if (!this.foreground) return box;
    const { x, y, fire } = this.foreground;
    return {
      left: Math.min(box.left, x),
      top: Math.min(box.top, y),
      right: Math.max(box.right, x + fire.width),
      bottom: Math.max(box.bottom, y + fire.height),
    };
  }

  /** The number of glow cycles so far in this period. A period holds a whole number of them, so that it loops. */
  private glowCyclesAt(lag: number): number {
    const { period } = this.setup;
    const cycles = Math.max(1, Math.round(period / this.passes / GLOW_CYCLE_STEPS));
    return (cycles * ((this.steps - lag) % period)) / period;
  }

  /** Adds the foreground fire's heat. Light is roughly heat squared, so the squares are summed. */
  private addForeground({ x: left, y: top, fire }: Point & { fire: Fire }, lag: number): void {
    const [{ heat, width }, front] = [this, fire.heatMap(lag)];
    for (let y = 0, from = 0; y < fire.height; y++) {
      for (let x = 0, at = (top + y) * width + left; x < fire.width; x++, at++, from++) {
        if (front[from] > 0) heat[at] = Math.min(1, Math.sqrt(heat[at] * heat[at] + 0.8 * front[from] * front[from]));
      }
    }
  }

  /** @internal Returns the frame, or throws if its size differs from the fire's. */
  fitting(frame: Frame): Frame {
    if (frame instanceof Frame && frame.width === this.width && frame.height === this.height) return frame;
    throw new InputError(`draw into a Frame of ${this.width}x${this.height} pixels, like the fire`);
  }
}
