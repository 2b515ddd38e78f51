import fs from 'node:fs';
import tty from 'node:tty';
import { openKeyboard, openKeyboardDevice, ownsTerminal } from './device.js';

// Keys typed ahead wait in the terminal driver for the shell. A key that has been read cannot be put back.

const POLL_MS = 3;

/** Turns the driver's echo off and on. Node's raw mode would also change what is queued, and turn off Ctrl-C. */
export class Echo {
  private savedModes: string | undefined;
  isMuted = false;

  /** Turns echo off if this process is in the foreground, and returns whether it is. */
  mute(): boolean {
    if (!ownsTerminal()) return false;
    this.savedModes ??= stty('-g');
    // Without `noflsh`, Ctrl-C and Ctrl-Z would drop queued output, and so cut a frame short.
    if (this.savedModes) this.isMuted = stty('-echo', '-echonl', 'noflsh') !== undefined;
    return true;
  }

  /** A shell that has already taken the terminal back has set its own modes. */
  restore(): void {
    if (this.isMuted && ownsTerminal()) stty(this.savedModes!);
    this.isMuted = false;
  }
}

/** A Windows console needs none of this, since it echoes only what is being read. */
function stty(...settings: string[]): string | undefined {
  if (process.platform === 'win32') return undefined;
  const { status, stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync('stty', settings, { stdio: [1, 'pipe', 'ignore'], encoding: 'latin1' });
  return status === 0 ? stdout.trim() : undefined;
}

/** Checks for typed keys without reading them. Always true in the background, and false on Windows (no peeking). */
export async function areKeysWaiting(): Promise<boolean> {
  if (process.platform === 'win32') return false;
  if (!ownsTerminal()) return true;
  const keyboard = openKeyboard();
  if (!keyboard) return true;
  try {
    // A partial line is readable only in raw mode, but switching would merge complete lines, so check those first.
    if (await isReadable()) return true;
    keyboard.setRawMode(true);
    return await isReadable();
  } finally {
    keyboard.setRawMode(false);
    if (keyboard !== process.stdin) keyboard.destroy();
  }
}

/** Node has no `select`. Given an empty buffer, libuv reports ENOBUFS as soon as there is input, and reads none. */
function isReadable(): Promise<boolean> {
  const options = { readable: true, onread: { buffer: Buffer.alloc(0), callback: () => true } };
  const probe = new tty.ReadStream(process.stdin.isTTY ? 0 : openKeyboardDevice(), options);
  return new Promise<boolean>((resolve) => {
    probe.on('error', () => resolve(true)).resume();
    setTimeout(() => setImmediate(resolve, false), POLL_MS);
  }).finally(() => probe.destroy());
}

/** Discards typed keys, as the driver does on Ctrl-C without `noflsh`, so a command typed ahead is cancelled. */
export function discardWaitingKeys(): void {
  if (!ownsTerminal()) return;
  stty('-icanon', 'min', '0', 'time', '0');
  try {
    fs.readFileSync('/dev/tty');
  } catch {
    // With no controlling terminal, the signal did not come from a key.
  }
}
