import ansiEscapes from 'ansi-escapes';
import fs from 'node:fs';
import type { ReadStream } from 'node:tty';
import { END_FRAME, RESET_COLORS } from '../../encode/ansi/sequences.js';
import type { Input } from '../../scenes/scene.js';
import type { WallClock } from '../clock.js';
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

/** Borrows the terminal, and gives it back on every way out. It handles the keys that quit, pause and suspend. */
export class TerminalSession implements Sink {
  private keyboard: ReadStream | undefined;
  private isEntered = false;
  private isQuitting = false;
  private lastInput = -Infinity;

  constructor(private readonly options: SessionOptions) {
    this.catchSignals('on');
    process.on('exit', () => this.restore());
    process.on('uncaughtExceptionMonitor', () => this.abort());
    process.on('SIGCONT', () => this.isQuitting || this.resume());
    process.stdout.on('resize', () => this.repaint());
    process.stdout.on('error', () => this.quit('SIGHUP'));
    this.enter();
  }

  /** Runs the show, and then ends the process. */
  async run(show: () => Promise<unknown>): Promise<void> {
    try {
      await show();
    } catch (error) {
      this.abort();
      throw error;
    }
    this.quit();
  }

  /** Never settles once the session is over, which is what stops the show. */
  write(bytes: Uint8Array): Promise<void> {
    return new Promise((resolve) => {
      if (!this.isQuitting) process.stdout.write(bytes, (error) => error || resolve());
    });
  }

  private catchSignals(action: 'on' | 'off'): void {
    for (const signal of ENDING_SIGNALS) process[action](signal, this.quit);
    process[action]('SIGTSTP', this.suspend);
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
    return openKeyboard()
      ?.setEncoding('utf8')
      .on('data', (text: string) => {
        this.lastInput = performance.now();
        if (!this.isQuitting) reader.read(text);
      })
      .on('end', () => this.quit('SIGHUP'))
      .on('error', () => this.quit('SIGHUP'));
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
    this.catchSignals('off');
    // The whole job stops, as it would without raw mode, or a parent such as npx would keep the shell waiting.
    // `bg` stops it again, since it would draw over the prompt.
    this.options.clock.without(() => {
      do process.kill(0, 'SIGTSTP');
      while (this.keyboard && !ownsTerminal());
    });
    this.catchSignals('on');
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

  /** Mouse reports and keys that are still on their way would land in the shell, so they are read and dropped first. */
  private readonly quit = (signal?: NodeJS.Signals): void => {
    if (this.isQuitting) return;
    this.isQuitting = true;
    if (this.isEntered) writeNow(MOUSE_OFF);
    const deadline = performance.now() + DRAIN_LIMIT_MS;
    setInterval(() => {
      if (performance.now() < Math.min(this.lastInput + QUIET_MS, deadline)) return;
      this.restore();
      // Node aborts if it exits normally after its terminal has gone.
      if (signal ?? isGone) dieOf(signal ?? 'SIGHUP');
      else process.exit(0);
    }, QUIET_MS);
  };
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
