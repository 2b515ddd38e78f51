import { setTimeout as sleep } from 'node:timers/promises';
import { EscapeSequenceParser } from '../../encode/ansi/parser.js';
import type { Capabilities } from '../../encode/displays/display.js';
import type { Scene } from '../../scenes/scene.js';
import { WallClock } from '../clock.js';
import { Listeners } from '../listeners.js';
import { runFrames, type Canvas } from '../loop.js';
import { endingSignals } from '../signals.js';
import { FOREGROUND_POLL_MS, ownsTerminal, send, setBlocking, terminalCells } from '../terminal/device.js';
import { isAnswer } from '../terminal/keys.js';
import { holdTerminal } from '../terminal/session.js';
import type { ViewRequest } from '../view.js';
import type { ExitStatus } from './child.js';
import { PtyProcess, stty, type PtySystem } from './pty-process.js';
import { SplitScreen } from './split-screen.js';
import { stripFor } from './strip.js';

const CTRL_Z = 0x1a;
/** In milliseconds. */
const WAIT = {
  /** Before the first frame: starting the fire would delay the command, and a quick command needs no fire. */
  firstFrame: 100,
  /** For a stalled terminal, after a signal. */
  stalled: 1000,
  /** Before redrawing after a resize. While a window is being dragged, the picture would overwrite the text. */
  resizing: 100,
};

export interface RunOptions {
  scene: Scene;
  request: ViewRequest;
  rows: number;
  fps: number;
  /** Called with the size of each chunk that the command prints. */
  onOutput: (bytes: number) => void;
}

const print = (text: string) => send(Buffer.from(text, 'latin1'));

/** Runs a command in the top rows of the terminal, with the keyboard, and draws a scene below it. */
export class RunShow {
  private readonly clock = new WallClock();
  private screen!: SplitScreen;
  private child!: PtyProcess;
  private canvas: Canvas | undefined;
  private poll: NodeJS.Timeout | undefined;
  private resizedAt = -Infinity;
  private isSuspending = false;

  constructor(private readonly options: RunOptions) {}

  /** If a signal ends the wait for a stalled terminal, output is still queued on return. */
  async run(system: PtySystem, command: string[]): Promise<ExitStatus> {
    const { clock, options } = this;
    const modes = stty(0, '-g');
    const { capabilities, typedAhead } = await this.askTerminal();
    const strip = stripFor(options.request, capabilities);
    const screen = (this.screen = new SplitScreen(terminalCells(), options.rows, strip.cleanUp));
    const listeners = new Listeners();
    const signalled = new Promise<NodeJS.Signals>((resolve) => {
      const passOn = (signal: NodeJS.Signals) => (resolve(signal), this.child.signal(signal));
      for (const signal of endingSignals()) listeners.add(process, signal, () => passOn(signal));
      for (const stream of [process.stdin, process.stdout]) listeners.add(stream, 'error', () => passOn('SIGHUP'));
    });
    let status: ExitStatus;
    try {
      this.takeTerminal();
      const onOutput = (bytes: Buffer) => this.relay(bytes);
      const child = (this.child = new PtyProcess(system, command, { size: screen.childSize, modes, onOutput }));
      child.input.write(typedAhead);
      listeners
        .add(process, 'SIGTSTP', () => this.suspend())
        .add(process.stdin, 'data', (bytes: Buffer) => this.type(bytes))
        .add(child.input, 'drain', () => this.applyBackpressure())
        .add(process.stdout, 'drain', () => this.applyBackpressure())
        .add(process.stdout, 'resize', () => this.resize());
      // Hold input until the command has started, or Ctrl-C in its terminal would signal no process.
      process.stdin.pause();
      void child.started.then(() => this.applyBackpressure());
      const sink = { write: (bytes: Uint8Array) => this.paint(bytes) };
      const canvas = () => (this.canvas ??= strip.canvas());
      const show = { ...options, frames: Infinity, loops: false, canvas, sink, clock };
      const frames = sleep(WAIT.firstFrame, undefined, { ref: false }).then(() =>
        clock.isStopped ? 0 : runFrames(show),
      );
      status = await Promise.race([child.ended, frames.then(() => child.ended)]);
    } finally {
      clock.stop();
      await this.releaseTerminal(signalled, screen.close() + screen.flush());
      listeners.removeAll();
    }
    // A command whose output is cut short has not succeeded.
    return status === 0 && process.stdout.writableLength > 0 ? signalled : status;
  }

  /** Queries the terminal, and keeps the keys that are typed meanwhile for the command. */
  private async askTerminal(): Promise<{ capabilities: Capabilities; typedAhead: Buffer }> {
    let capabilities: Capabilities = {};
    let typed = '';
    const keep = (text: string) => (typed += text);
    const parser = new EscapeSequenceParser('input');
    const listeners = new Listeners().add(process.stdin, 'data', (bytes: Buffer) =>
      parser.parse(bytes.toString('latin1'), keep, (sequence) => isAnswer(sequence) || keep(sequence)),
    );
    await holdTerminal(async (session) => {
      capabilities = session.capabilities;
      await session.ask();
    });
    listeners.removeAll();
    return { capabilities, typedAhead: Buffer.from(typed + parser.flush(), 'latin1') };
  }

  /** A background job runs without the fire, and polls until it is in the foreground. */
  private takeTerminal(): void {
    if (!ownsTerminal()) return void (this.poll = setTimeout(() => this.takeTerminal(), FOREGROUND_POLL_MS));
    process.stdin.setRawMode(true).resume();
    // The pseudo-terminal has already turned LF into CR LF. Leaving raw mode restores `opost`.
    stty(0, '-opost');
    setBlocking(false);
    void print(this.screen.open(terminalCells()));
    this.canvas = undefined;
    this.child?.resize(this.screen.childSize);
  }

  /** Waits for queued output to be written, but for at most `WAIT.stalled` after `giveUp` settles. */
  private async releaseTerminal(giveUp: Promise<unknown>, lastText: string): Promise<void> {
    clearTimeout(this.poll);
    await Promise.race([print(lastText), giveUp.then(() => sleep(WAIT.stalled, undefined, { ref: false }))]);
    if (process.stdin.isRaw) process.stdin.setRawMode(false).pause();
    if (process.stdout.writableLength === 0) setBlocking(true);
  }

  /** Backpressure: each direction is read only while its destination keeps up, so nothing blocks or piles up. */
  private applyBackpressure(): void {
    const { stdin, stdout } = process;
    this.child.holdOutput(stdout.writableNeedDrain || this.isSuspending);
    if (this.child.input.writableNeedDrain || !stdin.isRaw) stdin.pause();
    else stdin.resume();
  }

  /** A program on the alternate screen handles Ctrl-Z itself, and so does a shell that has a job in the foreground. */
  private type(bytes: Buffer): void {
    const { child, screen } = this;
    const isCtrlZ = bytes.length === 1 && bytes[0] === CTRL_Z;
    if (isCtrlZ && !screen.isOnAlternateScreen && !child.hasForegroundJob) void this.suspend();
    else if (!child.input.write(bytes)) this.applyBackpressure();
  }

  /** The command gets SIGSTOP, since its process group is orphaned, and an orphaned group ignores SIGTSTP. */
  private async suspend(): Promise<void> {
    if (this.isSuspending || this.clock.isStopped) return;
    this.isSuspending = true;
    await this.child.signal('SIGSTOP');
    this.applyBackpressure();
    await this.releaseTerminal(Promise.resolve(), this.screen.close());
    const handlers = process.listeners('SIGTSTP');
    process.removeAllListeners('SIGTSTP');
    this.clock.without(() => process.kill(0, 'SIGTSTP'));
    for (const handler of handlers) process.on('SIGTSTP', handler);
    this.isSuspending = false;
    if (!this.clock.isStopped) this.takeTerminal();
    this.applyBackpressure();
    await this.child.signal('SIGCONT');
  }

  private relay(bytes: Buffer): void {
    const { screen } = this;
    const wasOnAlternateScreen = screen.isOnAlternateScreen;
    if (!process.stdout.write(screen.relay(bytes))) this.applyBackpressure();
    if (screen.isOnAlternateScreen !== wasOnAlternateScreen) this.child.resize(screen.childSize);
    this.options.onOutput(bytes.length);
  }

  private resize(): void {
    void print(this.screen.resize(terminalCells()));
    this.child.resize(this.screen.childSize);
    this.canvas = undefined;
    this.resizedAt = performance.now();
  }

  private async paint(bytes: Uint8Array): Promise<void> {
    if (!this.canvas || performance.now() < this.resizedAt + WAIT.resizing) return;
    const lines = Buffer.from(bytes).toString('latin1').split('\n').slice(0, -1);
    await print(this.screen.paint(lines));
  }
}
