import ansiEscapes from 'ansi-escapes';
import fs from 'node:fs';
import type { ReadStream } from 'node:tty';
import { END_FRAME, RESET_COLORS } from '../../encode/ansi/sequences.js';
import type { Input } from '../../scenes/scene.js';
import type { WallClock } from '../clock.js';
import { Listeners } from '../listeners.js';
import { ENDING_SIGNALS, dieOf } from '../signals.js';
import type { Sink } from '../sink.js';
import { openKeyboard, ownsTerminal } from './keyboard.js';
import { KeyReader } from './keys.js';

const MOUSE = { drags: '\x1b[?1002h\x1b[?1006h', moves: '\x1b[?1003h\x1b[?1006h', none: '' };
const MOUSE_OFF = '\x1b[?1003l\x1b[?1002l\x1b[?1006l';
const WRAP_OFF = '\x1b[?7l';
const WRAP_ON = '\x1b[?7h';

/** Input is drained until it has been quiet for this long, but for no longer than the limit. */
const QUIET_MS = 25;
const DRAIN_LIMIT_MS = 150;
/** How long to wait for a stalled terminal to take the sequences that restore it. */
const STALL_LIMIT_MS = 5000;

export interface SessionOptions {
  clock: WallClock;
  mouse: keyof typeof MOUSE;
  /** Whether text may wrap at the right edge. */
  wraps?: boolean;
  quitsOnAnyKey?: boolean;
  onInput?: (input: Input) => void;
  /** The screen has lost what was on it, or has changed size. */
  onRepaint: () => void;
}

/** Runs a show on the terminal. A signal that ends it ends the process too, once the terminal is restored. */
export async function holdTerminal(options: SessionOptions, show: (sink: Sink) => Promise<unknown>): Promise<void> {
  const session = new TerminalSession(options);
  const signal = await Promise.race([session.ended, show(session).then(() => undefined)]).finally(() =>
    session.dispose(),
  );
  // Node aborts if it exits normally after its terminal has gone.
  if (signal ?? isGone) dieOf(signal ?? 'SIGHUP');
}

/** Borrows the terminal until it is disposed of. It handles the keys that quit, pause and suspend. */
export class TerminalSession implements Sink {
  private quit!: (signal?: NodeJS.Signals) => void;
  /** Settles when the user or a signal wants the session to end. */
  readonly ended = new Promise<NodeJS.Signals | undefined>((resolve) => (this.quit = resolve));
  private readonly listeners = new Listeners();
  private readonly signalListeners = new Listeners();
  private keyboard: ReadStream | undefined;
  private isEntered = false;
  private isQuitting = false;
  private lastInput = -Infinity;

  constructor(private readonly options: SessionOptions) {
    this.catchSignals();
    this.listeners
      .add(process, 'exit', () => this.restore())
      .add(process, 'uncaughtExceptionMonitor', () => this.abort())
      .add(process, 'SIGCONT', () => this.isQuitting || this.resume())
      .add(process.stdout, 'resize', () => this.repaint())
      .add(process.stdout, 'error', () => this.quit('SIGHUP'));
    this.enter();
  }

  /** Mouse reports and keys that are still on their way would land in the shell, so they are read and dropped first. */
  async dispose(): Promise<void> {
    this.isQuitting = true;
    this.options.clock.stop();
    if (this.isEntered) writeNow(MOUSE_OFF);
    const deadline = performance.now() + DRAIN_LIMIT_MS;
    do await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    while (performance.now() < Math.min(this.lastInput + QUIET_MS, deadline));
    this.restore();
    this.keyboard?.pause();
    this.listeners.removeAll();
    this.signalListeners.removeAll();
  }

  /** Never settles once the session is over, which is what stops the show. */
  write(bytes: Uint8Array): Promise<void> {
    return new Promise((resolve) => {
      if (!this.isQuitting) process.stdout.write(bytes, (error) => error || resolve());
    });
  }

  private catchSignals(): void {
    for (const signal of ENDING_SIGNALS) this.signalListeners.add(process, signal, () => this.quit(signal));
    this.signalListeners.add(process, 'SIGTSTP', this.suspend);
  }

  private enter(): void {
    this.isEntered = true;
    setBlocking(false);
    if (ownsTerminal()) (this.keyboard ??= this.listen())?.setRawMode(true);
    const { mouse, wraps } = this.options;
    writeNow(
      ansiEscapes.enterAlternativeScreen +
        ansiEscapes.cursorHide +
        (wraps ? '' : WRAP_OFF) +
        (this.keyboard ? MOUSE[mouse] : ''),
    );
  }

  /** Goes ahead of any frame that is still waiting to be written. Safe to call twice. */
  private restore(): void {
    if (!this.isEntered) return;
    this.isEntered = false;
    writeNow(
      END_FRAME + MOUSE_OFF + RESET_COLORS + WRAP_ON + ansiEscapes.exitAlternativeScreen + ansiEscapes.cursorShow,
    );
    this.keyboard?.setRawMode(false);
    setBlocking(true);
  }

  /** Makes way for an error message. */
  private abort(): void {
    this.isQuitting = true;
    this.restore();
  }

  private listen(): ReadStream | undefined {
    const reader = new KeyReader((input) => this.handle(input));
    const keyboard = openKeyboard()?.setEncoding('utf8');
    if (!keyboard) return undefined;
    this.listeners
      .add(keyboard, 'data', (text: string) => {
        this.lastInput = performance.now();
        if (!this.isQuitting) reader.read(text);
      })
      .add(keyboard, 'end', () => this.quit('SIGHUP'))
      .add(keyboard, 'error', () => this.quit('SIGHUP'));
    return keyboard;
  }

  private handle(input: Input): void {
    const { clock, quitsOnAnyKey, onInput } = this.options;
    const key = input.kind === 'key' ? input.key : undefined;
    if (key === 'ctrl-c') this.quit('SIGINT');
    else if (key === 'ctrl-\\') this.quit('SIGQUIT');
    else if (key === 'ctrl-z') this.suspend();
    else if (key === 'q' || key === 'Q' || key === 'escape' || (key && quitsOnAnyKey)) this.quit();
    else if (key === 'space' || key === 'p') clock.togglePause();
    else {
      onInput?.(input);
      clock.wake();
    }
  }

  private readonly suspend = (): void => {
    if (process.platform === 'win32') return;
    this.restore();
    // There is nothing left to restore, and a stopped job must still die of `kill`.
    this.signalListeners.removeAll();
    // The whole job stops, as it would without raw mode, or a parent such as npx would keep the shell waiting.
    // `bg` stops it again, since it would draw over the prompt.
    this.options.clock.without(() => {
      do process.kill(0, 'SIGTSTP');
      while (this.keyboard && !ownsTerminal());
    });
    this.catchSignals();
    this.resume();
  };

  private resume(): void {
    if (!this.isEntered || !this.keyboard) {
      this.restore();
      this.enter();
    }
    this.repaint();
  }

  private repaint(): void {
    this.options.onRepaint();
    this.options.clock.wake();
  }
}

/** Node blocks on writes to a terminal, which freezes timers and keys behind a slow one. There is no public switch. */
function setBlocking(blocks: boolean): void {
  if (process.platform === 'win32') return;
  (process.stdout as unknown as { _handle?: { setBlocking(blocks: boolean): void } })._handle?.setBlocking(blocks);
}

let isGone = false;

function writeNow(text: string): void {
  const deadline = performance.now() + STALL_LIMIT_MS;
  for (let rest = Buffer.from(text); rest.length > 0 && !isGone;) {
    try {
      rest = rest.subarray(fs.writeSync(1, rest));
    } catch (error) {
      isGone = (error as NodeJS.ErrnoException).code !== 'EAGAIN' || performance.now() > deadline;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}
