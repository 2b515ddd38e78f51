import { endSynchronizedOutput } from 'ansi-escapes';
import type { Capabilities } from '../../encode/displays/display.js';
import type { Input } from '../../scenes/scene.js';
import type { WallClock } from '../clock.js';
import { Listeners } from '../listeners.js';
import { dieOf, endingSignals } from '../signals.js';
import type { Sink } from '../sink.js';
import { FOREGROUND_POLL_MS, send, setBlocking } from './device.js';
import { Keyboard } from './keyboard.js';
import { SIZE_QUESTIONS, questionsFor } from './questions.js';
import type { Screen } from './screens.js';

const MOUSE = { drags: '\x1b[?1002h\x1b[?1006h', moves: '\x1b[?1003h\x1b[?1006h', none: '' };
const MOUSE_OFF = '\x1b[?1003l\x1b[?1002l\x1b[?1006l';
/** After this long a wait for a stalled terminal, another signal ends the process as it is. */
const FORCE_EXIT_MS = 1000;

export interface ShowOptions {
  screen: Screen;
  clock: WallClock;
  mouse: keyof typeof MOUSE;
  quitsOnAnyKey?: boolean;
  onInput?: (input: Input) => void;
  /** The screen has lost what was on it, or has changed in size or in what is known of it. */
  onRepaint: () => void;
}

/** Runs `use` in a session. A signal that ends the session is raised again once the terminal is restored. */
export async function holdTerminal(use: (session: TerminalSession) => Promise<unknown>): Promise<void> {
  const session = new TerminalSession();
  await Promise.race([session.ended, use(session)]).finally(() => session.dispose());
  if (session.signal) dieOf(session.signal);
}

/** Owns every change to the terminal until it is disposed of. It handles the keys that quit, pause and suspend. */
export class TerminalSession implements Sink {
  /** The signal that ended it, if one did. */
  signal: NodeJS.Signals | undefined;
  private end!: () => void;
  /** Settles when the user, a signal or an uncaught error wants it to end. */
  readonly ended = new Promise<void>((resolve, reject) => {
    this.end = resolve;
    process.setUncaughtExceptionCaptureCallback(reject);
  });
  private readonly listeners = new Listeners();
  private readonly signalListeners = new Listeners();
  private readonly keyboard = new Keyboard({
    onInput: (input) => this.handle(input),
    onAnswered: () => this.noteAnswers(),
    onHangUp: () => this.hangUp(),
  });
  private show: ShowOptions | undefined;
  private readonly typedAhead: Input[] = [];
  private isOnScreen = false;
  /** Whether the questions wait for this process to come to the foreground. */
  private hasDeferredQuestions = false;
  private known = '{}';
  private quitAt: number | undefined;
  private poll: NodeJS.Timeout | undefined;
  private leaving: Promise<void> | undefined;
  private disposal: Promise<void> | undefined;

  constructor() {
    this.catchSignals();
    this.listeners
      .add(process, 'SIGCONT', () => this.resume())
      .add(process.stdout, 'resize', () => this.measureAgain())
      .add(process.stdout, 'error', () => this.hangUp());
  }

  /** Grows as answers come in. */
  get capabilities(): Capabilities {
    return this.keyboard.answers.capabilities;
  }

  get isAwaitingAnswers(): boolean {
    return this.keyboard.isAwaitingAnswers;
  }

  /** Asks the terminal what it can do, now or when this process comes to the foreground. */
  async ask(): Promise<void> {
    this.hasDeferredQuestions = !this.keyboard.hold();
    if (!this.hasDeferredQuestions) await this.keyboard.ask(questionsFor(process.env));
  }

  start(show: ShowOptions): void {
    if (this.disposal) return show.clock.stop();
    this.show = show;
    this.enter();
    for (const input of this.typedAhead.splice(0)) this.handle(input);
  }

  /** Drops what comes while the show is off the screen. It is repainted if it returns. */
  async write(bytes: Uint8Array): Promise<void> {
    await (this.isOnScreen ? send(bytes) : this.leaving);
  }

  /** Safe to call twice. */
  dispose(): Promise<void> {
    this.show?.clock.stop();
    return (this.disposal ??= this.leave().then(() => {
      this.keyboard.dispose();
      this.listeners.removeAll();
      this.signalListeners.removeAll();
      process.setUncaughtExceptionCaptureCallback(null);
    }));
  }

  private quit(signal?: NodeJS.Signals): void {
    this.quitAt ??= performance.now();
    this.signal ??= signal;
    this.show?.clock.stop();
    this.end();
    if (!signal || performance.now() < this.quitAt + FORCE_EXIT_MS) return;
    this.keyboard.release();
    dieOf(signal);
  }

  /** Node aborts if it exits normally after its terminal has gone. */
  private hangUp(): void {
    this.quit('SIGHUP');
  }

  private catchSignals(): void {
    for (const signal of endingSignals()) this.signalListeners.add(process, signal, () => this.quit(signal));
    this.signalListeners.add(process, 'SIGTSTP', () => void this.suspend());
  }

  private enter(): void {
    this.isOnScreen = true;
    setBlocking(false);
    void send(this.show!.screen.enter());
    this.takeKeys();
  }

  /** Returns whether the keyboard is now in raw mode. In the background it polls until it can be. */
  private takeKeys(): boolean {
    clearTimeout(this.poll);
    if (!this.keyboard.hold()) {
      this.poll = setTimeout(() => this.takeKeys() && this.repaint(), FOREGROUND_POLL_MS);
      return false;
    }
    if (this.hasDeferredQuestions) void this.ask();
    void send(MOUSE[this.show!.mouse]);
    return true;
  }

  private resume(): void {
    if (!this.isOnScreen) return;
    this.takeKeys();
    this.repaint();
  }

  /** Waits its turn behind the frame in flight, however long the terminal stalls: half a sequence would break it. */
  private leave(): Promise<void> {
    const { isOnScreen, keyboard } = this;
    this.isOnScreen = false;
    clearTimeout(this.poll);
    const restore = async () => {
      if (isOnScreen) await send(endSynchronizedOutput + MOUSE_OFF + this.show!.screen.leave());
      if (isOnScreen || keyboard.isAwaitingAnswers) await keyboard.drain(this.quitAt !== undefined);
      keyboard.release();
      setBlocking(true);
    };
    return (this.leaving = this.leaving?.then(restore) ?? restore());
  }

  private handle(input: Input): void {
    const key = input.kind === 'key' ? input.key : undefined;
    if (key === 'ctrl-c') return this.quit('SIGINT');
    if (key === 'ctrl-\\') return this.quit('SIGQUIT');
    if (!this.show) return void this.typedAhead.push(input);
    if (!this.isOnScreen) return;
    const { clock, quitsOnAnyKey, onInput } = this.show;
    if (key === 'ctrl-z') void this.suspend();
    else if (key === 'q' || key === 'Q' || key === 'escape' || (key && quitsOnAnyKey)) this.quit();
    else if (key === 'space' || key === 'p') clock.togglePause();
    else {
      onInput?.(input);
      clock.wake();
    }
  }

  private async suspend(): Promise<void> {
    if (process.platform === 'win32' || !this.isOnScreen) return;
    const hadKeys = this.keyboard.isHeld;
    await this.leave();
    if (this.quitAt !== undefined || this.disposal) return;
    // There is nothing left to restore, and a stopped job must still die of `kill`.
    this.signalListeners.removeAll();
    // The whole job stops, as it would without raw mode, or a parent such as npx would keep the shell waiting.
    // `bg` stops it again, since it would draw over the prompt.
    this.show!.clock.without(() => {
      do process.kill(0, 'SIGTSTP');
      while (hadKeys && !this.keyboard.hold());
    });
    this.catchSignals();
    this.enter();
    this.repaint();
  }

  /** A new size may come with a new font. */
  private measureAgain(): void {
    const { hasKitty, hasSixel } = this.capabilities;
    if (this.isOnScreen && this.keyboard.isHeld && (hasKitty || hasSixel)) void this.keyboard.ask(SIZE_QUESTIONS);
    this.repaint();
  }

  private noteAnswers(): void {
    const known = JSON.stringify(this.capabilities);
    if (known !== this.known) this.repaint();
    this.known = known;
  }

  private repaint(): void {
    this.show?.onRepaint();
    this.show?.clock.wake();
  }
}
