import { InputError, inRange, named } from '../errors.js';
import { checkPoint } from '../geometry/index.js';
import { TAU } from '../math.js';
import { Frame } from '../raster/index.js';
import { Embers, LONGEST_EMBER } from './embers.js';
import { FlowField } from './flow-field.js';
import { toFuel, toGrid, type Fuel } from './fuel.js';
import { HeatGrid } from './heat-grid.js';
import { NEVER } from './noise.js';
import {
  DEFAULT_CONTROLS,
  changesIn,
  checkContour,
  checkFireChanges,
  checkFireOptions,
  type FireChanges,
  type FireOptions,
} from './options.js';
import { Painter, type Colors } from './painter.js';
import { line, type Shading } from './sources/source.js';
import { STYLES } from './styles/index.js';
import { coolingOf, type Burner, type Controls } from './styles/style.js';

/** `step` is meant to run this often. */
export const STEPS_PER_SECOND = 30;

/** How many steps a coal takes to glow up and die down. */
const BREATH = 90;

/** A fire of `width` × `height` pixels, already alight. */
export class Fire {
  readonly width: number;
  readonly height: number;
  /** The height of its flames, in pixels. */
  readonly reach: number;

  private painter!: Painter;
  private flow: FlowField | undefined;
  private readonly fuel: Fuel;
  /** How many times the burner runs in a step, and in a period. */
  private readonly passes: number;
  private readonly period: number;
  private settings: Controls & Colors;
  private readonly zoom: number;
  private readonly grid: HeatGrid;
  private readonly burner: Burner;
  private readonly embers: Embers | undefined;
  private readonly look: Shading | undefined;
  private readonly heat: Float32Array;
  private steps = 0;

  constructor(options: FireOptions) {
    const { width, height } = checkFireOptions(options);
    const { style: name = 'flame', source = line, seed = 0, period = NEVER, speed = 1 } = options;
    const style = named('style', STYLES, name);
    this.width = Math.floor(width);
    this.height = Math.floor(height);
    this.settings = { ...DEFAULT_CONTROLS, reseed: style.reseed, paletteSize: style.paletteSize };
    this.set(changesIn(options));

    const contour = checkContour(
      source({ width: this.width, height: this.height, hasTallPixels: options.hasTallPixels }),
      this,
    );
    const zoom = (this.zoom = style.zoom(Math.max(contour.reach, 2), this.width * this.height));
    const size = { width: Math.ceil(this.width * zoom), height: Math.ceil(this.height * zoom) };
    this.reach = contour.reach;
    const fuel = (this.fuel = toFuel(contour, this, size, zoom));
    this.look = contour.look;
    this.grid = new HeatGrid(size.width, size.height, style.margin(fuel.reach));
    this.heat = new Float32Array(this.width * this.height);
    this.passes = Math.ceil(speed);
    this.period = Math.min(NEVER, this.passes * Math.floor(period));
    const setup = { grid: this.grid, fuel, seed, zoom, period: this.period, pace: speed / this.passes };
    this.burner = style.light(setup);
    this.embers = style.hasEmbers ? new Embers(setup) : undefined;
    if (options.walls) this.setWalls(options.walls);

    // Heat only ever rises, so once the cold start has left the top, the same randomness gives the same picture.
    const lifetime = this.burner.lifetime / Math.min(1, coolingOf(this.settings.decay));
    const warmUp = period === NEVER ? lifetime : 3 * Math.max(lifetime, LONGEST_EMBER / setup.pace);
    while (this.steps < warmUp) this.step();
  }

  /** One colour per shade of heat, from cold to hot. */
  get colors(): Int32Array {
    return this.painter.colors;
  }

  /** Changes the walls: 1 for each pixel of them, row by row. */
  setWalls(walls: ArrayLike<number>): void {
    if (walls?.length !== this.heat.length) throw new InputError(`walls must be ${this.width}x${this.height} numbers`);
    const { grid } = this;
    this.flow = new FlowField(toGrid(walls, 1, this, grid, this.zoom), grid, this.fuel);
    this.burner.setFlowField(this.flow);
    this.flow.solid.forEach((isSolid, pixel) => {
      const at = grid.indexOf(pixel % grid.width, Math.floor(pixel / grid.width));
      if (isSolid) grid.heat[at] = grid.before[at] = 0;
    });
  }

  /** Changes the controls or the colours of a burning fire. */
  set(changes: FireChanges): void {
    checkFireChanges(changes);
    const settings = { ...this.settings, ...changesIn(changes) };
    if (
      !this.painter ||
      (changes.palette ?? changes.paletteSize ?? changes.background ?? changes.behind) !== undefined
    ) {
      this.painter = new Painter(settings, Math.floor(settings.paletteSize!));
    }
    this.settings = settings;
  }

  /** Burns for a thirtieth of a second. */
  step(): void {
    for (let pass = 0; pass < this.passes; pass++, this.steps++) {
      this.burner.step(this.steps, this.settings);
      this.embers?.step(this.steps, this.settings, this.flow);
      this.grid.lowerTop();
      if (!this.fuel.wraps) this.grid.narrow();
    }
  }

  /** Heats a disc, in pixels. The heat rises and fades like any other. */
  ignite(x: number, y: number, radius = 2, heat = 1): void {
    const { grid, zoom } = this;
    checkPoint('the place to ignite', { x, y });
    inRange('heat', heat, 0, 1);
    const span = Math.max(inRange('radius', radius, 0, Number.MAX_VALUE) * zoom, 0.75);
    const lastRow = Math.min(y * zoom + span, grid.height - 1);
    const lastColumn = Math.min(x * zoom + span, grid.width - 1);
    for (let row = Math.max(0, Math.floor(y * zoom - span)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.floor(x * zoom - span)); column <= lastColumn; column++) {
        const share = 1 - ((column + 0.5 - x * zoom) ** 2 + (row + 0.5 - y * zoom) ** 2) / (span * span);
        if (this.flow?.isClear(x * zoom, y * zoom, column + 0.5, row + 0.5) === false) continue;
        const at = grid.indexOf(column, row);
        grid.heat[at] = Math.max(grid.heat[at], heat * Math.min(1, 2 * share));
      }
      grid.include(Math.floor(x * zoom - span), Math.ceil(lastColumn) + 1, row);
    }
  }

  /** Each pixel's heat from 0 to 1, row by row, `lag` of a step ago. The next call reuses the array. */
  heatMap(lag = 0): Float32Array {
    const { heat, width, height, zoom } = this;
    this.grid.resample(heat, this, zoom, inRange('lag', lag, 0, 1));
    // In a small picture an ember is less than a pixel, so it is fainter; in a large one it leaves a streak.
    const faintness = Math.min(1, 0.35 + height / 100);
    const streak = Math.ceil(height / 70);
    this.embers?.forEach(lag, (x, y, glow) => {
      const column = Math.floor(x / zoom);
      if (column < 0 || column >= width) return;
      for (let row = Math.floor(y / zoom), behind = 0; behind < streak && row < height; row++, behind++) {
        if (this.flow?.isClear(x, y, x, (row + 0.5) * zoom) === false) break;
        heat[row * width + column] = Math.max(heat[row * width + column], faintness * glow * (1 - behind / streak));
      }
    });
    if (this.look) {
      const { shade, glow, coals = [] } = this.look;
      for (let at = 0; at < heat.length; at++) heat[at] = heat[at] * shade[at] + glow[at];
      const breaths = Math.max(1, Math.round(this.period / this.passes / BREATH));
      const turns = (breaths * ((this.steps - lag) % this.period)) / this.period;
      for (let index = 0; index < coals.length; index += 2) {
        heat[coals[index]] -= glow[coals[index]] * 0.2 * (1 + Math.sin(TAU * (turns + coals[index + 1] / 256)));
      }
    }
    return heat;
  }

  /** Draws into a frame of the same size. A `lag` from 0 to 1 blends back towards the step before. */
  draw(frame: Frame, lag = 0): void {
    this.painter.draw(this.fitting(frame), this.heatMap(lag), this.look);
  }

  /** @internal Draws the last `heatMap` over what is in the frame. */
  drawOver(frame: Frame, brightness: number): void {
    this.painter.drawOver(this.fitting(frame), this.heat, this.look, brightness);
  }

  private fitting(frame: Frame): Frame {
    if (frame instanceof Frame && frame.width === this.width && frame.height === this.height) return frame;
    throw new InputError(`draw into a Frame of ${this.width}x${this.height} pixels, like the fire`);
  }
}
