import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import tty from 'node:tty';

/** Whether the terminal's keys go to this process. If not, as under `timeout` or `&`, touching them would stop it. */
export function ownsTerminal(): boolean {
  if (process.platform === 'win32') return true;
  const [group, foreground] =
    process.platform === 'linux'
      ? /\) \S \d+ (\d+) \d+ \d+ (-?\d+)/.exec(fs.readFileSync('/proc/self/stat', 'latin1'))!.slice(1)
      : execFileSync('ps', ['-o', 'pgid=,tpgid=', '-p', String(process.pid)], { encoding: 'latin1' })
          .trim()
          .split(/\s+/);
  // With no controlling terminal there is no job control to fall foul of.
  return group === foreground || Number(foreground) <= 0;
}

/** Standard input, or the terminal itself when a map or a recording comes in that way. */
export function openKeyboard(): tty.ReadStream | undefined {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new tty.ReadStream(fs.openSync('/dev/tty', 'r'));
  } catch {
    return undefined;
  }
}
