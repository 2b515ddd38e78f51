import { cursorShow } from 'ansi-escapes';
import type { Readable } from 'node:stream';
import { InputError } from '../core/errors.js';
import { ERASE_AND_HOME, RESET_COLORS } from '../encode/ansi/sequences.js';
import { Sanitizer } from '../encode/sanitize.js';
import { WallClock } from './clock.js';
import { openInput } from './files.js';
import { readRecording, type Cue } from './recording.js';
import { standardOutput, type Sink } from './sink.js';
import { isDumb, terminalCells } from './terminal/device.js';
import { alternateScreen, normalScreen } from './terminal/screens.js';
import { holdTerminal } from './terminal/session.js';

export interface ReplayOptions {
  speed: number;
  loop?: boolean;
}

/** A recording holds changes, so a lost screen is rebuilt from all that came before, up to this many characters. */
const LONGEST_HISTORY = 1 << 24;
/** Keeps a loop of a recording that takes no time from spinning. */
const SHORTEST_LAP = 1 / 30;
const CLEAR = RESET_COLORS + ERASE_AND_HOME;
const REMOVE_IMAGES = `\x1b_Ga=d,d=A,q=2\x1b\\${CLEAR}`;

export async function replay(name: string, { speed, loop = false }: ReplayOptions): Promise<void> {
  const isOnTerminal = process.stdout.isTTY;
  if (isOnTerminal && isDumb()) {
    throw new InputError('TERM is dumb, which cannot show a recording; use another terminal');
  }
  let input!: Readable;
  const open = () => readRecording((input = openInput(name)).setEncoding('utf8'));
  const { columns, cues } = await open();
  const loops = loop && columns !== undefined;

  const clock = new WallClock({ speed });
  const player = new Player(clock, loops && isOnTerminal);
  const play = async (sink: Sink) => {
    // Standard input cannot be read twice.
    const kept: Cue[] | undefined = loops && name === '-' ? [] : undefined;
    await player.lap(cues, sink, kept);
    while (loops && !clock.isStopped) await player.lap(kept ?? (await open()).cues, sink);
  };
  if (!isOnTerminal || columns === undefined) {
    return play(standardOutput).finally(() => standardOutput.write(Buffer.from(player.sanitizer.undo())));
  }
  // A loop has no last screen to keep.
  const wraps = columns <= terminalCells().width;
  const screen = loops
    ? alternateScreen({
        wraps,
        cleanUp: () => player.sanitizer.undo() + (player.sanitizer.hasImages ? REMOVE_IMAGES : ''),
      })
    : normalScreen({ wraps, cleanUp: () => player.sanitizer.undo() + (player.isMidLine ? '\r\n' : '') });
  await holdTerminal((session) => {
    session.start({ screen, clock, mouse: 'none', onRepaint: () => (player.needsRepaint = true) });
    return play(session);
  });
  input.destroy();
}

class Player {
  needsRepaint = false;
  isMidLine = false;
  sanitizer: Sanitizer;
  private lapStart = 0;
  private history: string | undefined;

  constructor(
    private readonly clock: WallClock,
    private readonly isOnAlternateScreen: boolean,
  ) {
    this.sanitizer = new Sanitizer(isOnAlternateScreen);
  }

  /** Writes every cue, late if need be, since each builds on those before. */
  async lap(cues: AsyncIterable<Cue> | Iterable<Cue>, sink: Sink, kept?: Cue[]): Promise<void> {
    const { clock, lapStart } = this;
    this.lapStart += SHORTEST_LAP;
    let isFirst = true;
    for await (const cue of cues) {
      kept?.push(cue);
      do {
        await clock.waitUntil(lapStart + cue.time);
        await clock.idleUntil(0);
        if (this.needsRepaint) await sink.write(Buffer.from(this.repaint()));
      } while (clock.isBefore(lapStart + cue.time));
      if (clock.isStopped) return;
      this.lapStart = lapStart + Math.max(cue.time, SHORTEST_LAP);
      const opening = isFirst ? this.startOver() : '';
      const text = this.sanitizer.clean(cue.text);
      this.note(text);
      // The screen is cleared inside the first frame, so that a loop does not flash.
      await sink.write(Buffer.from(opening && lapStart > 0 ? text.replace(/^(\x1b\[\?2026h)?/, `$1${opening}`) : text));
      isFirst = false;
    }
  }

  private note(text: string): void {
    const end = text.slice(-64).replace(/\x1b\[[\d;?]*[hlmK]|\r/g, '');
    if (end !== '') this.isMidLine = !end.endsWith('\n');
    if (this.history !== undefined) {
      this.history = this.history.length < LONGEST_HISTORY ? this.history + text : undefined;
    }
  }

  /** Returns what leaves the screen as it was before the recording. */
  private startOver(): string {
    const undo = this.sanitizer.undo().replace(cursorShow, '');
    this.sanitizer = new Sanitizer(this.isOnAlternateScreen);
    this.history = '';
    return undo + CLEAR;
  }

  private repaint(): string {
    this.needsRepaint = false;
    if (this.history === undefined) return CLEAR;
    return this.sanitizer.undo().replace(cursorShow, '') + CLEAR + this.sanitizer.replay(this.history);
  }
}
