import type { spawn } from '@lydell/node-pty';
import { spawnSync } from 'node:child_process';
import type { Frame } from '../../core/raster/index.js';
import type { Abilities } from '../../encode/displays/display.js';
import type { Scene } from '../../scenes/scene.js';
import { WallClock } from '../clock.js';
import { Listeners } from '../listeners.js';
import { runFrames, type Canvas } from '../loop.js';
import { endingSignals } from '../signals.js';
import { FOREGROUND_POLL_MS, ownsTerminal, terminalCells } from '../terminal/device.js';
import { holdTerminal } from '../terminal/session.js';
import { stageOf, viewFor, type ViewRequest } from '../view.js';
import type { Ending } from './command.js';
import { Guest } from './guest.js';
import { SplitScreen } from './split-screen.js';

const CTRL_Z = 0x1a;
const ANSWERS = /\x1b(\[[0-?]*[RcSt]|[\]P_][^\x07\x1b]*(\x07|\x1b\\))/g;

export interface RunOptions {
  scene: Scene;
  request: ViewRequest;
  rows: number;
  fps: number;
  /** Hears how many bytes the command prints. */
  onOutput: (bytes: number) => void;
}

const print = (text: string) => process.stdout.write(text, 'latin1');

/** A command that has the keys and the top of the terminal, over a scene. */
export class RunShow {
  private readonly clock = new WallClock();
  private readonly screen: SplitScreen;
  private guest!: Guest;
  private abilities: Abilities = {};
  private canvas: Canvas | undefined;
  private poll: NodeJS.Timeout | undefined;

  constructor(private readonly options: RunOptions) {
    this.screen = new SplitScreen(terminalCells(), options.rows);
  }

  async run(start: typeof spawn, command: string[]): Promise<Ending> {
    const { screen, clock } = this;
    const typedAhead = await this.askTerminal();
    const listeners = new Listeners();
    try {
      for (const signal of endingSignals()) listeners.add(process, signal, () => this.guest.signal(signal));
      this.takeTerminal();
      const guest = (this.guest = new Guest(start, command, screen.room, (bytes) => this.relay(bytes)));
      listeners
        .add(process, 'SIGTSTP', () => this.suspend())
        .add(process.stdin, 'data', (bytes: Buffer) => this.type(bytes))
        .add(process.stdin, 'error', () => guest.signal('SIGHUP'))
        .add(process.stdout, 'error', () => guest.signal('SIGHUP'))
        .add(process.stdout, 'resize', () => this.resize());
      if (typedAhead.length > 0) guest.type(typedAhead);
      const sink = { write: (bytes: Uint8Array) => this.paint(bytes) };
      const show = { ...this.options, frames: Infinity, loops: false, canvas: () => this.startFrame(), sink, clock };
      return (await Promise.all([guest.ended.finally(() => clock.stop()), runFrames(show)]))[0];
    } finally {
      this.releaseTerminal();
      print(screen.rest());
      listeners.removeAll();
    }
  }

  /** Returns what was typed meanwhile, which is meant for the command. */
  private async askTerminal(): Promise<Buffer> {
    let heard = '';
    const listeners = new Listeners().add(
      process.stdin,
      'data',
      (bytes: Buffer) => (heard += bytes.toString('latin1')),
    );
    await holdTerminal(async (session) => {
      this.abilities = session.abilities;
      await session.ask();
    });
    listeners.removeAll();
    return Buffer.from(heard.replace(ANSWERS, ''), 'latin1');
  }

  /** A job in the background goes on without its fire, until it is brought back. */
  private takeTerminal(): void {
    if (!ownsTerminal()) return void (this.poll = setTimeout(() => this.takeTerminal(), FOREGROUND_POLL_MS));
    process.stdin.setRawMode(true).resume();
    // The command's own terminal has dealt with its line ends. Leaving raw mode undoes this too.
    spawnSync('stty', ['-opost'], { stdio: ['inherit', 'ignore', 'ignore'] });
    print(this.screen.open(terminalCells()));
    this.canvas = undefined;
    this.guest?.resize(this.screen.room);
  }

  private releaseTerminal(): void {
    clearTimeout(this.poll);
    print(this.screen.close());
    if (process.stdin.isRaw) process.stdin.setRawMode(false).pause();
  }

  /** A program that fills the screen has its own use for Ctrl-Z. */
  private type(bytes: Buffer): void {
    if (bytes.length === 1 && bytes[0] === CTRL_Z && !this.screen.isTakenOver) this.suspend();
    else this.guest.type(bytes);
  }

  /** No shell watches the command's own terminal, so the system would ignore a gentler signal. */
  private suspend(): void {
    this.guest.signal('SIGSTOP');
    this.releaseTerminal();
    const handlers = process.listeners('SIGTSTP');
    process.removeAllListeners('SIGTSTP');
    this.clock.without(() => process.kill(0, 'SIGTSTP'));
    for (const handler of handlers) process.on('SIGTSTP', handler);
    this.takeTerminal();
    this.guest.signal('SIGCONT');
  }

  private relay(bytes: Buffer): void {
    const { screen } = this;
    const wasTakenOver = screen.isTakenOver;
    process.stdout.write(screen.relay(bytes));
    if (screen.isTakenOver !== wasTakenOver) this.guest.resize(screen.room);
    this.options.onOutput(bytes.length);
  }

  private resize(): void {
    print(this.screen.resize(terminalCells()));
    this.guest.resize(this.screen.room);
    this.canvas = undefined;
  }

  /** The command may erase any of the picture, so each frame is whole. */
  private startFrame(): Canvas {
    if (this.canvas) return this.canvas;
    const view = viewFor(this.options.request, this.abilities);
    const encoder = view.display.encoder(view.layout, view, view.terminal);
    return (this.canvas = { stage: stageOf(view), encoder: { encode: (frame: Frame) => encoder.lines(frame) } });
  }

  private paint(bytes: Uint8Array): void {
    if (this.canvas) print(this.screen.paint(Buffer.from(bytes).toString('latin1').split('\n').slice(0, -1)));
  }
}
