import fs from 'node:fs';
import tty from 'node:tty';
import type { Size } from '../../core/geometry/index.js';

/** In cells. A terminal that does not know its size reports 0. */
export const terminalCells = (): Size => ({ width: process.stdout.columns || 80, height: process.stdout.rows || 24 });

/** Whether the terminal would print escape sequences as text. */
export const isDumb = (): boolean => process.env.TERM === 'dumb';

/** `fg` sends no signal to a job that is running, so a background job must poll for the foreground. */
export const FOREGROUND_POLL_MS = 250;

/** Whether a process is in the foreground group. If not, as under `timeout` or `&`, raw mode would raise SIGTTOU. */
export function ownsTerminal(pid = process.pid): boolean {
  if (process.platform === 'win32') return true;
  const [group, foreground] =
    process.platform === 'linux'
      ? /\) \S \d+ (\d+) \d+ \d+ (-?\d+)/
          .exec(fs.readFileSync(`/proc/${pid === process.pid ? 'self' : pid}/stat`, 'latin1'))!
          .slice(1)
      : process
          .getBuiltinModule('node:child_process')
          // FreeBSD takes everything after an `=` as the column's header, so each column needs its own `-o`.
          .execFileSync('ps', ['-o', 'pgid=', '-o', 'tpgid=', '-p', String(pid)], { encoding: 'latin1' })
          .trim()
          .split(/\s+/);
  // With no controlling terminal there is no job control.
  return group === foreground || Number(foreground) <= 0;
}

export const openKeyboardDevice = (): number =>
  process.platform === 'win32' ? fs.openSync('\\\\.\\CONIN$', 'r+') : fs.openSync('/dev/tty', 'r');

/** Standard input, or the terminal itself when a map or a recording comes in that way. */
export function openKeyboard(): tty.ReadStream | undefined {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new tty.ReadStream(openKeyboardDevice());
  } catch {
    return undefined;
  }
}

/** Node blocks on writes to a terminal, so a slow one freezes timers and keys. There is no public API for this. */
export function setBlocking(blocks: boolean): void {
  if (process.platform === 'win32') return;
  (process.stdout as unknown as { _handle?: { setBlocking(blocks: boolean): void } })._handle?.setBlocking(blocks);
}

/** Resolves when these bytes and all earlier ones have been written, or the terminal has closed. */
export const send = (bytes: Uint8Array | string): Promise<void> =>
  new Promise((resolve) => process.stdout.write(bytes, () => resolve()));
