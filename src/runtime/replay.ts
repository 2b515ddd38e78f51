import { cursorShow } from 'ansi-escapes';
import type { Readable } from 'node:stream';
import { InputError } from '../core/errors.js';
import type { Size } from '../core/geometry/index.js';
import { ERASE_AND_HOME, RESET_COLORS } from '../encode/ansi/sequences.js';
import { cellOf } from '../encode/displays/display.js';
import type { Fitter } from '../encode/fitter.js';
import { Sanitizer } from '../encode/sanitize.js';
import { WallClock } from './clock.js';
import { openInput } from './files.js';
import { readRecording, type Cue } from './recording.js';
import { standardOutput, type Sink } from './sink.js';
import { isDumb, terminalCells } from './terminal/device.js';
import { alternateScreen, normalScreen } from './terminal/screens.js';
import { holdTerminal, type TerminalSession } from './terminal/session.js';

export interface ReplayOptions {
  speed: number;
  loop?: boolean;
  /** Called after the terminal is restored, if the window was too small for a recording that cannot be scaled. */
  onTooSmall: (window: Size, recorded: Size) => void;
}

/** A recording holds deltas, so a repaint replays all earlier output. At most this many characters are kept. */
const MAX_HISTORY_LENGTH = 1 << 24;
/** The minimum length of a lap in seconds, so that looping a zero-length recording does not spin. */
const MIN_LAP_SECONDS = 1 / 30;
/** The cell count of the largest recording that fire2d writes. */
const MAX_FITTED_CELLS = 4096 * 2048;
const CLEAR = RESET_COLORS + ERASE_AND_HOME;
const REMOVE_IMAGES = `\x1b_Ga=d,d=A,q=2\x1b\\${CLEAR}`;

export async function replay(name: string, { speed, loop = false, onTooSmall }: ReplayOptions): Promise<void> {
  const isOnTerminal = process.stdout.isTTY;
  if (isOnTerminal && isDumb()) {
    throw new InputError('TERM is dumb, which cannot show a recording; use another terminal');
  }
  let input!: Readable;
  const open = () => readRecording((input = openInput(name)).setEncoding('utf8'));
  const { size, isOwn, cues } = await open();
  const loops = loop && size !== undefined;

  const clock = new WallClock({ speed });
  const player = new Player(clock, loops && isOnTerminal);
  const play = async (sink: Sink) => {
    // Standard input cannot be read twice.
    const kept: Cue[] | undefined = loops && name === '-' ? [] : undefined;
    await player.lap(cues, sink, kept);
    while (loops && !clock.isStopped) await player.lap(kept ?? (await open()).cues, sink);
  };
  if (!isOnTerminal || size === undefined) {
    return play(standardOutput).finally(() => standardOutput.write(Buffer.from(player.sanitizer.undo())));
  }
  if (
    isOwn &&
    Number.isInteger(size.width) &&
    Number.isInteger(size.height) &&
    size.width * size.height <= MAX_FITTED_CELLS
  ) {
    player.fitter = new (await import('../encode/fitter.js')).Fitter(size, terminalCells(), cellOf({}));
  }
  let smallWindow: Size | undefined;
  const checkWindow = () => {
    const window = terminalCells();
    if (window.width < size.width || window.height < size.height) smallWindow = window;
  };
  checkWindow();
  const wraps = !isOwn && size.width <= terminalCells().width;
  // A loop has no last screen to keep.
  const screen = loops
    ? alternateScreen({
        wraps,
        cleanUp: () => player.sanitizer.undo() + (player.sanitizer.hasImages ? REMOVE_IMAGES : ''),
      })
    : normalScreen({ wraps, cleanUp: () => player.sanitizer.undo() + (player.isMidLine ? '\r\n' : '') });
  await holdTerminal(async (session) => {
    const onRepaint = () => {
      player.needsRepaint = true;
      checkWindow();
    };
    player.session = session;
    session.start({ screen, clock, mouse: 'none', onRepaint });
    // The warning is given inside the callback, since a signal ends the process before `holdTerminal` returns.
    await Promise.race([session.ended, play(session)]);
    await session.dispose();
    if (smallWindow && !player.fitter) onTooSmall(smallWindow, size);
  });
  input.destroy();
}

class Player {
  needsRepaint = false;
  isMidLine = false;
  sanitizer: Sanitizer;
  /** Scales frames to the window. If set, it also repaints the screen, and `history` is not used. */
  fitter: Fitter | undefined;
  session: TerminalSession | undefined;
  private hasAskedForCell = false;
  private lapStart = 0;
  private history: string | undefined;

  constructor(
    private readonly clock: WallClock,
    private readonly isOnAlternateScreen: boolean,
  ) {
    this.sanitizer = new Sanitizer(isOnAlternateScreen);
  }

  /** Plays the recording once. Late cues are never skipped, since each depends on those before it. */
  async lap(cues: AsyncIterable<Cue> | Iterable<Cue>, sink: Sink, kept?: Cue[]): Promise<void> {
    const { clock, lapStart } = this;
    this.lapStart += MIN_LAP_SECONDS;
    let isFirst = true;
    for await (const cue of cues) {
      kept?.push(cue);
      if (this.fitter && !this.hasAskedForCell && cue.text.includes('\x1bP')) {
        // Only sixel images need the cell's size in pixels.
        this.hasAskedForCell = true;
        await this.session!.ask({ displays: true });
      }
      do {
        await clock.waitUntil(lapStart + cue.time);
        await clock.idleUntil(0);
        if (this.needsRepaint) await sink.write(Buffer.from(this.repaint()));
      } while (clock.isBefore(lapStart + cue.time));
      if (clock.isStopped) return;
      this.lapStart = lapStart + Math.max(cue.time, MIN_LAP_SECONDS);
      const opening = isFirst ? this.startOver() : '';
      const cleaned = this.sanitizer.clean(cue.text);
      const text = this.fitter?.fit(cleaned) ?? cleaned;
      this.note(text);
      // The screen is cleared inside the first frame, so that a loop does not flash.
      await sink.write(Buffer.from(opening && lapStart > 0 ? text.replace(/^(\x1b\[\?2026h)?/, `$1${opening}`) : text));
      isFirst = false;
    }
  }

  private note(text: string): void {
    const end = text.slice(-64).replace(/\x1b\[[\d;?]*[hlmK]|\r/g, '');
    if (end !== '') this.isMidLine = !end.endsWith('\n');
    if (this.history !== undefined && !this.fitter) {
      this.history = this.history.length < MAX_HISTORY_LENGTH ? this.history + text : undefined;
    }
  }

  /** Resets the player for a new lap, and returns the sequence that restores modes and clears the screen. */
  private startOver(): string {
    const undo = this.sanitizer.undo().replace(cursorShow, '');
    this.sanitizer = new Sanitizer(this.isOnAlternateScreen);
    this.history = '';
    this.fitter?.restart();
    return undo + CLEAR;
  }

  private repaint(): string {
    this.needsRepaint = false;
    if (this.fitter) return this.fitter.resize(terminalCells(), cellOf(this.session!.capabilities));
    if (this.history === undefined) return CLEAR;
    return this.sanitizer.undo().replace(cursorShow, '') + CLEAR + this.sanitizer.replay(this.history);
  }
}
