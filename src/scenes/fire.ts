import {
  DEFAULT_CONTROLS,
  FIRE_RANGES,
  Fire,
  PALETTE_NAMES,
  STEPS_PER_SECOND,
  STYLE_NAMES,
  changesIn,
  type FireOptions,
} from '../core/fire/index.js';
import type { Point, Size } from '../core/geometry/index.js';
import { clamp, mix, nextIn } from '../core/math.js';
import { shaded, type Frame } from '../core/raster/index.js';
import type { Envelope } from './envelope.js';
import { Outline } from './outline.js';
import type { Input, Scene, Stage } from './scene.js';

export interface FireSettings extends Omit<FireOptions, keyof Size | 'period'> {
  envelope?: Envelope;
}

const CAPTION_STEPS = 2 * STEPS_PER_SECOND;
const PAINT_STEPS = 2 * STEPS_PER_SECOND;

export class FireScene implements Scene {
  readonly isMoving = true;
  protected readonly help: string = 'arrows heat+wind | c colours | s style | g graphics | space pause | q quit';
  protected fire!: Fire;
  protected stage!: Stage;
  private paint: (Point & { stepsLeft: number })[] = [];
  private brush: Point = { x: 0, y: 0 };
  private outline: Outline | undefined;
  private steps = 0;
  private caption = { text: '', stepsLeft: 0 };

  constructor(protected readonly settings: FireSettings) {}

  enter(stage: Stage): void {
    this.stage = stage;
    this.relight();
  }

  step(): void {
    this.steps++;
    if (this.settings.envelope) this.fire.set(this.controls());
    this.burn();
    this.caption.stepsLeft--;
    if (this.paint.length === 0) return;
    for (const dab of this.paint) {
      this.fire.ignite(dab.x, dab.y, this.brushRadius, Math.min(0.95, (2 * dab.stepsLeft--) / PAINT_STEPS));
    }
    this.paint = this.paint.filter(({ stepsLeft }) => stepsLeft > 0);
  }

  draw(frame: Frame, lag: number): Iterator<void> | void {
    frame.caption = this.caption.stepsLeft > 0 ? this.caption.text : '';
    return this.drawFire(frame, lag);
  }

  sampleColors(first: Frame): Iterable<number> {
    return [...this.fire.colors, ...new Set(first.pixels)];
  }

  input(input: Input): void {
    if (input.kind === 'key') this.press(input.key);
    else if (input.kind === 'click' || input.kind === 'drag') {
      const from = input.kind === 'drag' ? this.brush : input;
      if (from !== input) this.fire.stir(input.x, input.y, input.x - from.x, input.y - from.y);
      for (const dab of this.strokeTo(input, input.kind === 'drag')) {
        this.paint.push({ ...dab, stepsLeft: PAINT_STEPS });
      }
    }
  }

  protected relight(): void {
    const { stage } = this;
    const options = this.fireOptions();
    const contour = options.source?.(stage);
    this.fire = new Fire({ ...options, source: contour && (() => contour) });
    const figure = stage.hasUnknownBackground && !contour?.look?.picture && contour?.look?.figure;
    this.outline = figure ? new Outline(figure, stage, Math.ceil(stage.cell.height / 12)) : undefined;
  }

  protected fireOptions(): FireOptions {
    const { style, source, seed, speed } = this.settings;
    const { width, height, period, behind, hasTallPixels } = this.stage;
    return {
      ...changesIn(this.settings),
      ...this.controls(),
      style,
      source,
      seed,
      speed,
      width,
      height,
      period,
      behind,
      hasTallPixels,
    };
  }

  protected burn(): void {
    this.fire.step();
  }

  protected drawFire(frame: Frame, lag: number): Iterator<void> | void {
    this.fire.draw(frame, lag);
    this.outline?.draw(frame, this.outlineColor);
  }

  private get outlineColor(): number {
    const { colors } = this.fire;
    return shaded(colors[Math.ceil(0.37 * (colors.length - 1))], 0.42);
  }

  protected get brushRadius(): number {
    return Math.max(1.5, this.fire.height / 30);
  }

  /** The brush positions from the last mouse event to this one. Events are sparse, so these are interpolated. */
  protected strokeTo(to: Point, isDrag: boolean): Point[] {
    const from = isDrag ? this.brush : to;
    const length = Math.max(1, Math.ceil((2 * Math.hypot(to.x - from.x, to.y - from.y)) / this.brushRadius));
    this.brush = to;
    return Array.from({ length }, (_, dab) => ({
      x: mix(from.x, to.x, (dab + 1) / length),
      y: mix(from.y, to.y, (dab + 1) / length),
    }));
  }

  /** Applies the envelope. As it falls the flames get lower, and below a third they also get sparser. */
  private controls(): { intensity: number; decay: number } {
    const { intensity = DEFAULT_CONTROLS.intensity, decay = DEFAULT_CONTROLS.decay } = this.settings;
    const envelope = this.settings.envelope?.(this.steps) ?? 1;
    const weakened = Math.min(FIRE_RANGES.decay[1], decay + 2 * (1 / envelope - 1));
    return { intensity: intensity * Math.min(1, 3 * envelope), decay: weakened };
  }

  private press(key: string): void {
    const { settings } = this;
    switch (key) {
      case 'up':
      case '+':
      case '=':
        return this.adjust('intensity', 0.1);
      case 'down':
      case '-':
        return this.adjust('intensity', -0.1);
      case 'left':
        return this.adjust('wind', -0.2);
      case 'right':
        return this.adjust('wind', 0.2);
      case 'c':
        settings.palette = nextIn(PALETTE_NAMES, settings.palette ?? 'fire');
        this.fire.set({ palette: settings.palette });
        return this.showCaption(`palette ${settings.palette}`);
      case 's':
        settings.style = nextIn(STYLE_NAMES, this.fire.style);
        this.relight();
        return this.showCaption(`style ${settings.style}`);
      case 'h':
      case '?':
        return this.showCaption(this.help, this.caption.stepsLeft === Infinity ? 0 : Infinity);
    }
  }

  private adjust(control: 'intensity' | 'wind', by: number): void {
    const [min, max] = FIRE_RANGES[control];
    const value = clamp(Number(((this.settings[control] ?? DEFAULT_CONTROLS[control]) + by).toFixed(2)), min, max);
    this.settings[control] = value;
    this.fire.set({ [control]: value });
    this.showCaption(`${control} ${value}`);
  }

  protected showCaption(text: string, stepsLeft = CAPTION_STEPS): void {
    this.caption = { text, stepsLeft };
  }
}
