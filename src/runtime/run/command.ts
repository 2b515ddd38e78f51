import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { InputError, quoted } from '../../core/errors.js';
import { Listeners } from '../listeners.js';
import { endingSignals } from '../signals.js';

/** How a command ended: with a status, or of a signal. */
export type ExitStatus = number | NodeJS.Signals;

/** With the status that a shell gives. */
export class CommandError extends InputError {
  readonly status: number;

  constructor(name: string, isThere: boolean) {
    super(
      isThere
        ? `${quoted(name)} cannot be run; check that it is a program and executable`
        : `cannot find the command ${quoted(name)}; check its name and PATH`,
    );
    this.status = isThere ? 126 : 127;
  }
}

/** A pseudo-terminal does not report a failed start, so it only gets commands that pass this. */
export function isRunnable(name: string): boolean {
  const folders = name.includes('/') ? [''] : (process.env.PATH ?? '').split(path.delimiter);
  return folders.some((folder) => {
    try {
      fs.accessSync(path.resolve(folder, name), fs.constants.X_OK);
      return fs.statSync(path.resolve(folder, name)).isFile();
    } catch {
      return false;
    }
  });
}

/** Runs a command on this process's own streams. */
export async function runPlainly([name, ...words]: string[]): Promise<ExitStatus> {
  if (name === '') throw new CommandError(name, false);
  const child = spawn(name, words, { stdio: 'inherit' });
  const listeners = new Listeners();
  // A terminal sends its keys' signals to the command too, and many programs take a second one as "stop at once".
  const fromKeys = process.stdin.isTTY || process.stderr.isTTY ? ['SIGINT', 'SIGQUIT'] : [];
  for (const signal of endingSignals()) {
    listeners.add(process, signal, () => fromKeys.includes(signal) || child.kill(signal));
  }
  try {
    const [status, signal] = (await once(child, 'exit')) as [number, NodeJS.Signals | null];
    return signal ?? status;
  } catch (error) {
    throw new CommandError(name, (error as NodeJS.ErrnoException).code !== 'ENOENT');
  } finally {
    listeners.removeAll();
  }
}
