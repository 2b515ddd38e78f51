import { endSynchronizedOutput } from 'ansi-escapes';
import type { Capabilities } from '../../encode/displays/display.js';
import type { Input } from '../../scenes/scene.js';
import type { WallClock } from '../clock.js';
import { Listeners } from '../listeners.js';
import { exitBySignal, endingSignals } from '../signals.js';
import type { Sink } from '../sink.js';
import { FOREGROUND_POLL_MS, ownsTerminal, send, setBlocking } from './device.js';
import { Keyboard } from './keyboard.js';
import { displayQuestions, firstQuestions, sizeQuestions, hideQuestions, type Topics } from './questions.js';
import { freshLine, type Screen } from './screens.js';
import { Echo, areKeysWaiting, discardWaitingKeys } from './type-ahead.js';

const MOUSE = { drags: '\x1b[?1002h\x1b[?1006h', moves: '\x1b[?1003h\x1b[?1006h', none: '' };
const MOUSE_OFF = '\x1b[?1003l\x1b[?1002l\x1b[?1006l';
/** If quitting has waited this long for a stalled terminal, another signal ends the process at once. */
const FORCE_EXIT_MS = 1000;

export interface ShowOptions {
  screen: Screen;
  clock: WallClock;
  mouse: keyof typeof MOUSE;
  quitsOnAnyKey?: boolean;
  /** Reads no key, so that all of them reach the shell. Ctrl-C and Ctrl-Z come as signals. */
  leavesKeys?: boolean;
  onInput?: (input: Input) => void;
  /** Called when the screen's content is lost, or the terminal's size or known capabilities change. */
  onRepaint: () => void;
}

/** Runs `use` in a session. Once the terminal is restored, calls `onRestored` and raises any ending signal again. */
export async function holdTerminal(
  use: (session: TerminalSession) => Promise<unknown>,
  onRestored?: () => void,
): Promise<void> {
  const session = new TerminalSession();
  await Promise.race([session.ended, use(session)]).finally(() => session.dispose());
  if (session.signal !== 'SIGHUP') onRestored?.();
  if (session.signal) exitBySignal(session.signal);
}

/** Owns all changes to the terminal's state until disposed of, and handles the keys that quit, pause and suspend. */
export class TerminalSession implements Sink {
  /** The signal that ended the session, if any. */
  signal: NodeJS.Signals | undefined;
  private end!: () => void;
  /** Resolves when the user or a signal ends the session, and rejects on an uncaught error. */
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
  private readonly echo = new Echo();
  private show: ShowOptions | undefined;
  private readonly typedAhead: Input[] = [];
  private isOnScreen = false;
  /** Questions that wait for this process to come to the foreground. */
  private deferredTopics: Topics | undefined;
  private displayRound: 'unwanted' | 'wanted' | 'asked' = 'unwanted';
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

  /** Filled in as the terminal's answers arrive. */
  get capabilities(): Capabilities {
    return this.keyboard.answers.capabilities;
  }

  /** Queries the terminal, now or when this process reaches the foreground. This consumes keys typed ahead. */
  async ask(topics: Topics = { color: true, background: true }): Promise<void> {
    this.deferredTopics = this.keyboard.hold() ? undefined : topics;
    if (this.deferredTopics) return;
    if (topics.displays) this.displayRound = 'wanted';
    this.startRound(firstQuestions(topics, process.env));
    await this.keyboard.awaitAnswers();
  }

  /** Queries the terminal only if no typed keys are waiting, and then releases the keyboard. */
  async askUnlessKeysWait(topics: Topics): Promise<void> {
    if (await areKeysWaiting()) return;
    await this.ask(topics);
    await this.leave();
  }

  /** Queries display support, for a show that did not need it at the start. */
  async askAboutDisplays(): Promise<void> {
    if (this.displayRound === 'unwanted') this.displayRound = 'wanted';
    this.followUp();
    await this.keyboard.awaitAnswers();
  }

  /** Prints a still picture from the start of a line, with echo off so that typed keys cannot corrupt it. */
  async print(bytes: Uint8Array): Promise<void> {
    this.echo.mute();
    setBlocking(false);
    await send(Buffer.concat([Buffer.from(freshLine()), bytes]));
  }

  start(show: ShowOptions): void {
    if (this.disposal) return show.clock.stop();
    this.show = show;
    this.enter();
    for (const input of this.typedAhead.splice(0)) this.handle(input);
  }

  /** Drops output while the show is off the screen. The show is repainted when it returns. */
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

  private startRound(questions: string): void {
    this.keyboard.startRound(hideQuestions(questions, !this.isOnScreen));
    if (this.isOnScreen) this.repaint();
  }

  private followUp(): void {
    const { answers } = this.keyboard;
    const isLeaving = this.disposal !== undefined || (this.show !== undefined && !this.isOnScreen);
    if (this.displayRound === 'unwanted' || answers.isVt102 === undefined || isLeaving) return;
    const questions =
      this.displayRound === 'wanted' ? displayQuestions(answers, process.env) : answers.takeCellQuestions();
    this.displayRound = 'asked';
    if (questions) this.startRound(questions);
  }

  private quit(signal?: NodeJS.Signals): void {
    if (this.echo.isMuted && (signal === 'SIGINT' || signal === 'SIGQUIT')) discardWaitingKeys();
    this.quitAt ??= performance.now();
    this.signal ??= signal;
    this.show?.clock.stop();
    this.end();
    if (!signal || performance.now() < this.quitAt + FORCE_EXIT_MS) return;
    this.keyboard.release();
    this.echo.restore();
    exitBySignal(signal);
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
    // Turn off echo first, or a typed key could move the cursor after the screen is set up.
    const isInForeground = this.takeTerminal();
    void send(this.show!.screen.enter());
    if (isInForeground) this.takeInput();
  }

  /** Returns whether this process is in the foreground. If not, it polls until it is. */
  private takeTerminal(): boolean {
    clearTimeout(this.poll);
    const isInForeground = this.show!.leavesKeys ? this.echo.mute() : this.keyboard.hold();
    // This comes last, since a child process that inherits the terminal, such as stty, makes it blocking again.
    setBlocking(false);
    if (!isInForeground) this.poll = setTimeout(() => this.resume({ isPoll: true }), FOREGROUND_POLL_MS);
    return isInForeground;
  }

  private takeInput(): void {
    if (this.deferredTopics) void this.ask(this.deferredTopics);
    void send(MOUSE[this.show!.mouse]);
  }

  private resume({ isPoll = false } = {}): void {
    if (!this.isOnScreen) return;
    if (this.takeTerminal()) this.takeInput();
    else if (isPoll) return;
    this.repaint();
  }

  /** Restores the terminal after the frame in flight, however long that takes: a cut sequence would garble it. */
  private leave(): Promise<void> {
    const { isOnScreen, keyboard } = this;
    this.isOnScreen = false;
    clearTimeout(this.poll);
    const restore = async () => {
      if (isOnScreen) await send(endSynchronizedOutput + MOUSE_OFF + this.show!.screen.leave());
      if (isOnScreen || keyboard.isAwaitingAnswers) await keyboard.drain();
      keyboard.release();
      this.echo.restore();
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
    const wasInForeground = this.keyboard.isHeld || this.echo.isMuted;
    await this.leave();
    if (this.quitAt !== undefined || this.disposal) return;
    // The terminal is restored, so the handlers can go. Without them, `kill` ends the stopped job.
    this.signalListeners.removeAll();
    // The whole job stops, as it would without raw mode, or a parent such as npx would keep the shell waiting.
    // After `bg` the job stops again, since it would draw over the prompt.
    this.show!.clock.without(() => {
      do process.kill(0, 'SIGTSTP');
      while (wasInForeground && !ownsTerminal());
    });
    this.catchSignals();
    this.enter();
    this.repaint();
  }

  /** A resize may come from a change of font, so the sizes in pixels are queried again. */
  private measureAgain(): void {
    const { hasKitty, hasSixel } = this.capabilities;
    const needsSizes = this.displayRound === 'asked' && (hasKitty === true || hasSixel === true);
    if (this.isOnScreen && this.keyboard.isHeld && needsSizes) {
      this.keyboard.startRound(sizeQuestions(this.capabilities));
    }
    this.repaint();
  }

  private noteAnswers(): void {
    const known = JSON.stringify(this.capabilities);
    if (known !== this.known) this.repaint();
    this.known = known;
    this.followUp();
  }

  private repaint(): void {
    this.show?.onRepaint();
    this.show?.clock.wake();
  }
}
