import type { IPty, spawn } from '@lydell/node-pty';
import fs from 'node:fs';
import { constants } from 'node:os';
import type { Size } from '../../core/geometry/index.js';
import type { ExitStatus } from './command.js';

/** More than a pseudo-terminal holds. */
const MOST_UNREAD = 1 << 18;
const REAPING_MS = 3;

/** A command in a pseudo-terminal of its own. */
export class PtyProcess {
  readonly ended: Promise<ExitStatus>;
  private readonly terminal: IPty & { fd: number; ptsName: string };
  /** Held open, since unread output can be lost when the last descriptor of the slave side is closed. */
  private slaveFd: number | undefined;

  constructor(
    start: typeof spawn,
    [name, ...words]: string[],
    { width, height }: Size,
    private readonly onOutput: (bytes: Buffer) => void,
  ) {
    const options = { name: process.env.TERM, cols: width, rows: height, env: { ...process.env }, encoding: null };
    const drainAfterExit = () => this.drainAfterExit();
    process.on('SIGCHLD', drainAfterExit);
    this.terminal = start(name, words, options) as typeof this.terminal;
    this.slaveFd = fs.openSync(this.terminal.ptsName, fs.constants.O_RDWR | fs.constants.O_NOCTTY);
    this.terminal.onData((bytes) => onOutput(bytes as unknown as Buffer));
    this.ended = new Promise((resolve) =>
      this.terminal.onExit(({ exitCode, signal }) => {
        process.off('SIGCHLD', drainAfterExit);
        this.closeSlave();
        const signalName = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
        resolve((signalName as NodeJS.Signals | undefined) ?? exitCode);
      }),
    );
  }

  type(bytes: Buffer): void {
    this.terminal.write(bytes as unknown as string);
  }

  resize({ width, height }: Size): void {
    if (this.slaveFd !== undefined) this.terminal.resize(width, height);
  }

  /** Signals its whole process group, as a terminal does. Returns whether the group still has a process. */
  signal(signal: NodeJS.Signals | 0): boolean {
    try {
      return process.kill(-this.terminal.pid, signal);
    } catch {
      return false;
    }
  }

  /** node-pty discards unread output soon after an exit, however slow the real terminal is, so this drains it. */
  private drainAfterExit(): void {
    const unread = Buffer.alloc(MOST_UNREAD);
    let size = 0;
    try {
      for (let more = 1; more > 0; size += more) more = fs.readSync(this.terminal.fd, unread.subarray(size));
    } catch {
      // EAGAIN or EIO: there is no more.
    }
    if (size > 0) this.onOutput(unread.subarray(0, size));
    setTimeout(() => this.signal(0) || this.closeSlave(), REAPING_MS);
  }

  private closeSlave(): void {
    if (this.slaveFd !== undefined) fs.closeSync(this.slaveFd);
    this.slaveFd = undefined;
  }
}
