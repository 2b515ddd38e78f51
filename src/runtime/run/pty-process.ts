import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Writable } from 'node:stream';
import type { ReadStream } from 'node:tty';
import type { Size } from '../../core/geometry/index.js';
import { ownsTerminal } from '../terminal/device.js';
import { Child, type ExitStatus } from './child.js';
import { isRunnable } from './command.js';

/** In bytes: more than a pseudo-terminal can buffer. */
const MAX_UNREAD = 1 << 18;
/** The longest delay between attempts to write to a full pseudo-terminal. */
const MAX_RETRY_MS = 32;

/** What node-pty's `open` returns. Its typings lack it. */
interface Pty {
  fd: number;
  ptsName: string;
  master: ReadStream;
  slave: ReadStream;
  resize(columns: number, rows: number): void;
}

export interface PtySystem {
  open: (options: { cols: number; rows: number; encoding: null }) => Pty;
  /** A program that makes its standard input its controlling terminal, and then execs its remaining arguments. */
  launcher: string[];
}

/** node-pty's own `spawn` is of no use: it starts the command before the terminal's modes can be set. */
export async function loadPtySystem(): Promise<PtySystem | undefined> {
  try {
    const { open } = (await import('@lydell/node-pty')) as unknown as PtySystem;
    if (process.platform === 'linux') {
      return isRunnable('setsid') ? { open, launcher: ['setsid', '-c', '--'] } : undefined;
    }
    const fromPackage = createRequire(createRequire(import.meta.url).resolve('@lydell/node-pty'));
    return { open, launcher: [fromPackage.resolve(`@lydell/node-pty-darwin-${process.arch}/spawn-helper`), '.'] };
  } catch {
    return undefined;
  }
}

/** Sets the modes of a terminal, or with `-g` returns them. */
export const stty = (fd: number, argument: string): string | undefined =>
  (spawnSync('stty', [argument], { stdio: [fd, 'pipe', 'ignore'] }).stdout as Buffer | null)?.toString().trim();

interface PtyOptions {
  size: Size;
  /** From `stty -g`. */
  modes: string | undefined;
  onOutput: (bytes: Buffer) => void;
}

/** A command in a pseudo-terminal of its own. */
export class PtyProcess {
  /** Settles after the command's last output has been delivered. */
  readonly ended: Promise<ExitStatus>;
  readonly started: Promise<unknown>;
  /** The command's keyboard input. */
  readonly input = new Writable({ write: (bytes: Buffer, _, done) => this.type(bytes, done) });
  private readonly pty: Pty;
  private readonly child: Child;
  private pid: number | undefined;

  constructor({ open, launcher }: PtySystem, words: string[], { size, modes, onOutput }: PtyOptions) {
    const { fd, ptsName, master, slave } = (this.pty = open({ cols: size.width, rows: size.height, encoding: null }));
    // Held open to the end, since unread output can be lost when the last descriptor of the slave side is closed.
    const slaveFd = fs.openSync(ptsName, fs.constants.O_RDWR | fs.constants.O_NOCTTY);
    slave.destroy();
    if (modes) stty(slaveFd, modes);
    // A command that inherits the master side never gets SIGHUP, so it gets /dev/null at that descriptor instead.
    const devNull = fs.openSync('/dev/null', 'r');
    const stdio = Array.from({ length: fd }, (_, at) => (at < 3 ? slaveFd : ('ignore' as const)));
    this.child = new Child([...launcher, ...words], {
      stdio: [...stdio, devNull],
      detached: process.platform !== 'linux',
    });
    master.on('data', onOutput).on('error', () => undefined);
    this.started = this.child.started.then((pid) => (this.pid = pid));
    this.ended = this.child.ended.finally(() => {
      this.input.destroy();
      // Flush the stream's buffer to its `data` listener.
      while (master.read() !== null);
      const unread = this.readRest();
      if (unread.length > 0) onOutput(unread);
      master.destroy();
      for (const held of [slaveFd, devNull]) fs.closeSync(held);
    });
  }

  /** Whether the command has given its terminal to another process group, as a shell with job control does. */
  get hasForegroundJob(): boolean {
    try {
      return this.pid !== undefined && !ownsTerminal(this.pid);
    } catch {
      // The command has exited.
      return false;
    }
  }

  /** Pauses reading, so that the command blocks on output as it would on a slow terminal. */
  holdOutput(isHeld: boolean): void {
    if (isHeld) this.pty.master.pause();
    else this.pty.master.resume();
  }

  resize({ width, height }: Size): void {
    if (!this.pty.master.destroyed) this.pty.resize(width, height);
  }

  /** Signals the command's whole process group, as a terminal does. */
  signal(signal: NodeJS.Signals): Promise<void> {
    return this.child.signal(signal, { toGroup: true });
  }

  /** Retries with exponential backoff. Node's stream busy-waits on a full master side, and cannot poll for space. */
  private type(bytes: Buffer, done: () => void, retryMs = 1): void {
    if (this.input.destroyed) return;
    let written = 0;
    try {
      written = fs.writeSync(this.pty.fd, bytes);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return done();
    }
    if (written === bytes.length) return done();
    const delay = written > 0 ? 1 : retryMs;
    setTimeout(() => this.type(bytes.subarray(written), done, Math.min(2 * delay, MAX_RETRY_MS)), delay);
  }

  private readRest(): Buffer {
    const unread = Buffer.alloc(this.pty.master.destroyed ? 0 : MAX_UNREAD);
    let size = 0;
    try {
      for (let more = 1; more > 0; size += more) more = fs.readSync(this.pty.fd, unread.subarray(size));
    } catch {
      // EAGAIN or EIO: there is no more.
    }
    return unread.subarray(0, size);
  }
}
