import type { spawn } from '@lydell/node-pty';
import { spawnSync } from 'node:child_process';
import type { Frame } from '../../core/raster/index.js';
import { EscapeSequenceParser } from '../../encode/ansi/parser.js';
import type { Capabilities } from '../../encode/displays/display.js';
import type { Scene } from '../../scenes/scene.js';
import { WallClock } from '../clock.js';
import { Listeners } from '../listeners.js';
import { runFrames, type Canvas } from '../loop.js';
import { endingSignals } from '../signals.js';
import { FOREGROUND_POLL_MS, ownsTerminal, terminalCells } from '../terminal/device.js';
import { isAnswer } from '../terminal/keys.js';
import { holdTerminal } from '../terminal/session.js';
import { stageOf, viewFor, type ViewRequest } from '../view.js';
import type { ExitStatus } from './command.js';
import { PtyProcess } from './pty-process.js';
import { SplitScreen } from './split-screen.js';

const CTRL_Z = 0x1a;

export interface RunOptions {
  scene: Scene;
  request: ViewRequest;
  rows: number;
  fps: number;
  /** Is told how many bytes the command prints. */
  onOutput: (bytes: number) => void;
}

const print = (text: string) => process.stdout.write(text, 'latin1');

/** Runs a command in the top rows of the terminal, with the keyboard, and draws a scene below it. */
export class RunShow {
  private readonly clock = new WallClock();
  private readonly screen: SplitScreen;
  private child!: PtyProcess;
  private capabilities: Capabilities = {};
  private canvas: Canvas | undefined;
  private poll: NodeJS.Timeout | undefined;

  constructor(private readonly options: RunOptions) {
    this.screen = new SplitScreen(terminalCells(), options.rows);
  }

  async run(start: typeof spawn, command: string[]): Promise<ExitStatus> {
    const { screen, clock } = this;
    const typedAhead = await this.askTerminal();
    const listeners = new Listeners();
    try {
      for (const signal of endingSignals()) listeners.add(process, signal, () => this.child.signal(signal));
      this.takeTerminal();
      const child = (this.child = new PtyProcess(start, command, screen.childSize, (bytes) => this.relay(bytes)));
      listeners
        .add(process, 'SIGTSTP', () => this.suspend())
        .add(process.stdin, 'data', (bytes: Buffer) => this.type(bytes))
        .add(process.stdin, 'error', () => child.signal('SIGHUP'))
        .add(process.stdout, 'error', () => child.signal('SIGHUP'))
        .add(process.stdout, 'resize', () => this.resize());
      if (typedAhead.length > 0) child.type(typedAhead);
      const sink = { write: (bytes: Uint8Array) => this.paint(bytes) };
      const show = { ...this.options, frames: Infinity, loops: false, canvas: () => this.startFrame(), sink, clock };
      return (await Promise.all([child.ended.finally(() => clock.stop()), runFrames(show)]))[0];
    } finally {
      this.releaseTerminal();
      print(screen.flush());
      listeners.removeAll();
    }
  }

  /** Returns what was typed meanwhile, which is meant for the command. */
  private async askTerminal(): Promise<Buffer> {
    let typed = '';
    const keep = (text: string) => (typed += text);
    const parser = new EscapeSequenceParser('input');
    const listeners = new Listeners().add(process.stdin, 'data', (bytes: Buffer) =>
      parser.parse(bytes.toString('latin1'), keep, (sequence) => isAnswer(sequence) || keep(sequence)),
    );
    await holdTerminal(async (session) => {
      this.capabilities = session.capabilities;
      await session.ask();
    });
    listeners.removeAll();
    return Buffer.from(typed + parser.flush(), 'latin1');
  }

  /** A job in the background goes on without its fire, until it is brought back. */
  private takeTerminal(): void {
    if (!ownsTerminal()) return void (this.poll = setTimeout(() => this.takeTerminal(), FOREGROUND_POLL_MS));
    process.stdin.setRawMode(true).resume();
    // The pseudo-terminal has already turned LF into CR LF. Leaving raw mode restores `opost`.
    spawnSync('stty', ['-opost'], { stdio: ['inherit', 'ignore', 'ignore'] });
    print(this.screen.open(terminalCells()));
    this.canvas = undefined;
    this.child?.resize(this.screen.childSize);
  }

  private releaseTerminal(): void {
    clearTimeout(this.poll);
    print(this.screen.close());
    if (process.stdin.isRaw) process.stdin.setRawMode(false).pause();
  }

  /** A program on the alternate screen handles Ctrl-Z itself. */
  private type(bytes: Buffer): void {
    if (bytes.length === 1 && bytes[0] === CTRL_Z && !this.screen.isOnAlternateScreen) this.suspend();
    else this.child.type(bytes);
  }

  /** The command gets SIGSTOP, since its process group is orphaned, and an orphaned group ignores SIGTSTP. */
  private suspend(): void {
    this.child.signal('SIGSTOP');
    this.releaseTerminal();
    const handlers = process.listeners('SIGTSTP');
    process.removeAllListeners('SIGTSTP');
    this.clock.without(() => process.kill(0, 'SIGTSTP'));
    for (const handler of handlers) process.on('SIGTSTP', handler);
    this.takeTerminal();
    this.child.signal('SIGCONT');
  }

  private relay(bytes: Buffer): void {
    const { screen } = this;
    const wasOnAlternateScreen = screen.isOnAlternateScreen;
    process.stdout.write(screen.relay(bytes));
    if (screen.isOnAlternateScreen !== wasOnAlternateScreen) this.child.resize(screen.childSize);
    this.options.onOutput(bytes.length);
  }

  private resize(): void {
    print(this.screen.resize(terminalCells()));
    this.child.resize(this.screen.childSize);
    this.canvas = undefined;
  }

  /** The command may erase any of the picture, so each frame is whole. */
  private startFrame(): Canvas {
    if (this.canvas) return this.canvas;
    const view = viewFor(this.options.request, this.capabilities);
    const encoder = view.display.encoder(view.layout, view, view.terminal);
    return (this.canvas = { stage: stageOf(view), encoder: { encode: (frame: Frame) => encoder.lines(frame) } });
  }

  private paint(bytes: Uint8Array): void {
    if (this.canvas) print(this.screen.paint(Buffer.from(bytes).toString('latin1').split('\n').slice(0, -1)));
  }
}
