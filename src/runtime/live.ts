import { eraseScreen } from 'ansi-escapes';
import { nextIn } from '../core/math.js';
import type { Frame, Letter } from '../core/raster/index.js';
import { pixelAt, type Display } from '../encode/displays/display.js';
import { DISPLAYS, DISPLAY_NAMES } from '../encode/displays/index.js';
import { inline, letterLines } from '../encode/inline.js';
import type { Input, Scene } from '../scenes/scene.js';
import { WallClock } from './clock.js';
import { FrameTimer } from './frame-timer.js';
import { runFrames, type Canvas, type Timing } from './loop.js';
import { terminalCells } from './terminal/device.js';
import { alternateScreen, inlineScreen } from './terminal/screens.js';
import type { ShowOptions, TerminalSession } from './terminal/session.js';
import { stageOf, viewFor, type View, type ViewRequest } from './view.js';

/** The inputs that control a live picture. */
export interface Controls extends Pick<ShowOptions, 'mouse' | 'quitsOnAnyKey' | 'leavesKeys'> {
  /** Subscribes to changes that do not come from the keyboard, and returns a function that unsubscribes. */
  follow?: (change: (apply: () => void) => void) => () => void;
}

const NOTE_MS = 2000;
/** A display that is too slow has its pixel count multiplied by this, down to `MIN_PIXELS`. */
const SHRINK_FACTOR = 0.62;
const MIN_PIXELS = 60_000;
/** At or below this pixel count, CPU use alone does not lower the resolution. */
const CPU_LIMIT_MIN_PIXELS = 100_000;

/** Shows a scene on the terminal, and updates the view when the terminal changes. */
export class LiveShow {
  private readonly clock: WallClock;
  private readonly frameTimer: FrameTimer;
  private readonly changes: (() => void)[] = [];
  private readonly firstGraphics: View['graphics'];
  private view: View;
  private canvas: Canvas | undefined;
  /** The sequence that cleans up after the previous display, to be sent before the next frame. */
  private leftover = '';
  private letters: Letter[][] = [];
  private note = '';
  private noteTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly session: TerminalSession,
    private readonly request: ViewRequest,
    private readonly timing: Timing,
  ) {
    this.clock = new WallClock({ endsAfter: timing.frames / timing.fps });
    this.frameTimer = new FrameTimer(1000 / Math.min(30, timing.fps));
    this.view = viewFor(request, session.capabilities);
    this.firstGraphics = this.view.graphics;
  }

  /** Runs until the time is up or the user quits. */
  async run(controls: Controls): Promise<void> {
    const { scene, session, clock, changes } = this;
    const unfollow = controls.follow?.((apply) => this.change(apply));
    session.start({
      ...controls,
      clock,
      screen: (this.request.place === 'inline' ? inlineScreen : alternateScreen)({
        cleanUp: () => this.cleanUpAfter(this.view.display),
        // A suspended show will resume, so only one that has ended leaves its banner text behind.
        remains: () => (clock.isStopped && this.request.hasLetters ? letterLines(this.letters, this.view.color) : ''),
      }),
      onRepaint: () => (this.canvas = undefined),
      onInput: (input) => this.handle(input),
    });
    const sink = { write: (bytes: Uint8Array) => this.write(bytes) };
    await runFrames({ ...this.timing, scene, canvas: () => this.startFrame(), sink, clock, changes }).finally(unfollow);
  }

  private cleanUpAfter({ cleanUp = '' }: Display): string {
    return this.request.place === 'inline' ? cleanUp.replace(eraseScreen, '') : cleanUp;
  }

  private change(apply: () => void): void {
    this.changes.push(apply);
    this.clock.wake();
  }

  private handle(input: Input): void {
    if (input.kind === 'key' && input.key === 'g') {
      return void this.session.askAboutDisplays().then(() => this.nextDisplay());
    }
    const onFrame = input.kind === 'key' ? input : { ...input, ...pixelAt(this.view.layout, input) };
    this.change(() => this.scene.input?.(onFrame));
  }

  private nextDisplay(): void {
    const { request, view } = this;
    if (view.color === 'none') return;
    const works = (display: Display) => display.worksOn(view.terminal) && !(request.hasLetters && display.hasPixels);
    const names = DISPLAY_NAMES.filter((name) => name === this.firstGraphics || works(DISPLAYS[name]));
    request.graphics = nextIn(names, this.canvas ? view.graphics : (request.graphics ?? view.graphics));
    request.maxPixels = this.canvas = undefined;
    this.change(() => (this.note = `graphics ${request.graphics}`));
    clearTimeout(this.noteTimer);
    this.noteTimer = setTimeout(() => this.change(() => (this.note = '')), NOTE_MS).unref();
  }

  private startFrame(): Canvas {
    this.frameTimer.start();
    if (this.canvas) return this.canvas;
    const before = this.view.display;
    const view = (this.view = viewFor(this.request, this.session.capabilities));
    if (view.display !== before) this.leftover = this.cleanUpAfter(before);
    this.frameTimer.reset();
    const { display, layout, terminal } = view;
    const whole = display.encoder(layout, view, terminal);
    // A display that cannot use the screen's last row also needs a spare row when inline.
    const rows = layout.cells.height + (display.roomIn ? 1 : 0);
    const screen = this.request.place === 'inline' ? inline(whole, { ...terminalCells(), height: rows }) : whole;
    const encode = (frame: Frame) => {
      frame.caption = this.note || frame.caption;
      this.letters = frame.letters;
      return screen.encode(frame);
    };
    return (this.canvas = { stage: stageOf(view), encoder: { encode } });
  }

  private async write(bytes: Uint8Array): Promise<void> {
    const { leftover, view } = this;
    this.leftover = '';
    await this.session.write(leftover ? Buffer.concat([Buffer.from(leftover), bytes]) : bytes);
    const { pixels, isExact } = view.layout;
    const fewer = SHRINK_FACTOR * pixels.width * pixels.height;
    if (
      this.frameTimer.finish(this.scene.isMoving && pixels.width * pixels.height > CPU_LIMIT_MIN_PIXELS) === 'slow' &&
      view.display.hasPixels &&
      !isExact &&
      fewer >= MIN_PIXELS
    ) {
      this.request.maxPixels = fewer;
      this.canvas = undefined;
    }
  }
}
