import { Hearth, SCENES, type RoomFor } from '../core/hearth/index.js';
import { Frame } from '../core/raster/index.js';
import { FireScene, type FireSettings } from './fire.js';
import type { Input, Stage } from './scene.js';
import type { Overlay, Title } from './title.js';

const PALETTE_SAMPLES = 6;

/** A fire in a room. The mouse builds and removes walls too. */
export class HearthScene extends FireScene {
  protected override readonly help = 'arrows heat+wind | n scene | c colours | s style | g graphics | w walls | q quit';
  private hearth!: Hearth;
  private overlay: Overlay | undefined;
  /** The rooms that the `n` key cycles through, with captions: the built-in scenes, and the user's map if any. */
  private readonly rooms = new Map<RoomFor, string>(
    Object.entries(SCENES).map(([name, room]) => [room, `scene ${name}`]),
  );
  private movesWalls = false;
  /** Whether the current stroke builds walls. A stroke that starts on a wall removes them. */
  private builds = false;

  constructor(
    private roomFor: RoomFor,
    settings: FireSettings,
    private readonly title?: Title,
  ) {
    super(settings);
    if (!this.rooms.has(roomFor)) this.rooms.set(roomFor, 'the map');
  }

  override enter(stage: Stage): void {
    this.stage = stage;
    this.hearth = new Hearth(this.roomFor(stage), this.fireOptions(), stage.color);
    this.fire = this.hearth.fire;
    this.overlay = this.title?.overlayFor(stage, this.fire);
  }

  /** Simulates a copy for a while, to sample the range of the flicker. */
  override sampleColors(first: Frame): Iterable<number> {
    const [colors, frame] = [new Set(super.sampleColors(first)), new Frame(first.width, first.height)];
    const copy = new Hearth(this.roomFor(this.stage), { ...this.fireOptions(), period: undefined }, this.stage.color);
    for (let sample = 0; sample < PALETTE_SAMPLES; sample++) {
      for (let step = 0; step < 9; step++) copy.step();
      copy.draw(frame);
      for (const color of frame.pixels) colors.add(color);
    }
    return colors;
  }

  override input(input: Input): void {
    if (input.kind === 'key') {
      if (input.key === 'n') return this.enterNextRoom();
      if (input.key !== 'w') return super.input(input);
      this.movesWalls = !this.movesWalls;
      return this.showCaption(`the mouse ${this.movesWalls ? 'builds and removes walls' : 'paints fire'}`);
    }
    const kind = this.movesWalls ? input.kind.replace(/^(?=click|drag)/, 'right-') : input.kind;
    if (!kind.startsWith('right-')) return super.input(input);
    if (kind === 'right-click') this.builds = !this.hearth.isWall(input);
    for (const dab of this.strokeTo(input, kind === 'right-drag')) {
      this.hearth.setWall(dab, 0.6 * this.brushRadius, this.builds);
    }
  }

  protected override relight(): void {
    this.hearth.relight(this.fireOptions());
    this.fire = this.hearth.fire;
  }

  protected override burn(): void {
    this.hearth.step();
  }

  protected override *drawFire(frame: Frame, lag: number): Iterator<void> {
    yield* this.hearth.drawInParts(frame, lag);
    this.overlay?.(frame, this.fire.colors);
  }

  private enterNextRoom(): void {
    const rooms = [...this.rooms.keys()];
    this.roomFor = rooms[(rooms.indexOf(this.roomFor) + 1) % rooms.length];
    this.enter(this.stage);
    this.showCaption(this.rooms.get(this.roomFor)!);
  }
}
