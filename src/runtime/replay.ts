import type { Readable } from 'node:stream';
import { BEGIN_FRAME, END_FRAME, ERASE_SCREEN, RESET_COLORS, moveTo } from '../encode/ansi/sequences.js';
import { Sanitizer } from '../encode/sanitize.js';
import { WallClock } from './clock.js';
import { openInput } from './files.js';
import { readRecording, type Cue } from './recording.js';
import { standardOutput, type Sink } from './sink.js';
import { holdTerminal } from './terminal/session.js';
import { terminalCells } from './terminal/size.js';

export interface ReplayOptions {
  speed: number;
  loop?: boolean;
}

/** A recording holds changes, so a lost screen is rebuilt from all that came before, up to this many characters. */
const LONGEST_HISTORY = 1 << 24;
/** Keeps a loop of a recording that takes no time from spinning. */
const SHORTEST_LAP = 1 / 30;
const CLEAR = RESET_COLORS + ERASE_SCREEN + moveTo(0, 0);

export async function replay(name: string, { speed, loop = false }: ReplayOptions): Promise<void> {
  let input!: Readable;
  const open = () => readRecording((input = openInput(name)).setEncoding('utf8'));
  const { columns, cues } = await open();
  if (columns === undefined) return showPlain(cues);

  const clock = new WallClock(speed);
  const player = new Player(clock);
  const play = async (sink: Sink) => {
    // Standard input cannot be read twice.
    const kept: Cue[] | undefined = loop && name === '-' ? [] : undefined;
    await player.lap(cues, sink, kept);
    while (loop) await player.lap(kept ?? (await open()).cues, sink);
  };
  if (!process.stdout.isTTY) {
    await play(standardOutput);
    return player.tidy(standardOutput);
  }
  const wraps = columns <= terminalCells().width;
  await holdTerminal({ clock, mouse: 'none', wraps, onRepaint: () => (player.needsRepaint = true) }, play);
  input.destroy();
}

async function showPlain(cues: AsyncIterable<Cue>): Promise<void> {
  const player = new Player(new WallClock());
  await player.lap(cues, standardOutput);
  await player.tidy(standardOutput);
}

class Player {
  needsRepaint = false;
  private lapStart = 0;
  private history: string | undefined;
  /** Whether the text so far has left a colour on, or a frame open. */
  private isColored = false;
  private isInFrame = false;

  constructor(private readonly clock: WallClock) {}

  /** Writes every cue, late if need be, since each builds on those before. */
  async lap(cues: AsyncIterable<Cue> | Iterable<Cue>, sink: Sink, kept?: Cue[]): Promise<void> {
    const { clock, lapStart } = this;
    const sanitizer = new Sanitizer();
    this.history = '';
    this.lapStart += SHORTEST_LAP;
    let opening = lapStart > 0 ? CLEAR : '';
    for await (const cue of cues) {
      kept?.push(cue);
      const text = sanitizer.clean(cue.text);
      do {
        await clock.waitUntil(lapStart + cue.time);
        await clock.idleUntil(0);
        if (this.needsRepaint) await this.repaint(sink);
      } while (clock.isBefore(lapStart + cue.time));
      this.lapStart = lapStart + Math.max(cue.time, SHORTEST_LAP);
      this.note(text);
      // The screen is cleared inside the first frame, so that a loop does not flash.
      await sink.write(Buffer.from(opening ? text.replace(/^(\x1b\[\?2026h)?/, `$1${opening}`) : text));
      opening = '';
    }
  }

  /** Undoes what a file that stops short has left on. */
  async tidy(sink: Sink): Promise<void> {
    await sink.write(Buffer.from((this.isInFrame ? END_FRAME : '') + (this.isColored ? RESET_COLORS : '')));
  }

  private note(text: string): void {
    const color = text
      .slice(-4096)
      .match(/\x1b\[[\d;:]*m/g)
      ?.at(-1);
    this.isColored = color ? !/^\x1b\[0*m$/.test(color) : this.isColored || text.slice(0, -4000).includes('\x1b');
    const [begin, end] = [text.lastIndexOf(BEGIN_FRAME), text.lastIndexOf(END_FRAME)];
    if (begin !== end) this.isInFrame = begin > end;
    if (this.history !== undefined) {
      this.history = this.history.length < LONGEST_HISTORY ? this.history + text : undefined;
    }
  }

  private async repaint(sink: Sink): Promise<void> {
    this.needsRepaint = false;
    await sink.write(Buffer.from(CLEAR + (this.history ?? '')));
  }
}
