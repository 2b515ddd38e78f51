import fs from 'node:fs';
import path from 'node:path';
import { isatty } from 'node:tty';
import { InputError, quoted } from '../../core/errors.js';
import { Listeners } from '../listeners.js';
import { endingSignals } from '../signals.js';
import { Child, type ExitStatus } from './child.js';

/** A failure to start a command, with the exit code that a shell would give (126 or 127). */
class CommandError extends InputError {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** `code` is the system's error code, such as ENOENT. */
function startError(words: string[], code: string | undefined): CommandError {
  if (code === 'ENOENT') return new CommandError(whatIsMissing(words[0]), 127);
  // cross-spawn refuses a line break, which cmd.exe would read as the start of another command.
  const advice =
    code === undefined && words.some((word) => /[\r\n]/.test(word))
      ? 'a batch file cannot take an argument with a line break'
      : 'check that it is a program and executable';
  return new CommandError(`${quoted(words[0])} cannot be run; ${advice}`, 126);
}

function whatIsMissing(name: string): string {
  const file = findProgram(name);
  if (file) {
    const interpreter = interpreterOf(file);
    return interpreter
      ? `cannot find ${quoted(interpreter)}, which ${quoted(name)} needs; check the script's first line`
      : `cannot find the loader that ${quoted(name)} needs; check that it was built for this system`;
  }
  const advice = /[\s|&;<>$*`=]/.test(name)
    ? `to run a shell line, use: fire2d run -- ${process.platform === 'win32' ? 'cmd /c "LINE"' : "sh -c 'LINE'"}`
    : 'check its name and PATH';
  return `cannot find the command ${quoted(name)}; ${advice}`;
}

function findProgram(name: string): string | undefined {
  const folders = name.includes('/') ? [''] : (process.env.PATH ?? '').split(path.delimiter);
  return folders
    .map((folder) => path.resolve(folder, name))
    .find((file) => {
      try {
        fs.accessSync(file, fs.constants.X_OK);
        return fs.statSync(file).isFile();
      } catch {
        return false;
      }
    });
}

/** The interpreter on a script's `#!` line. */
function interpreterOf(file: string): string | undefined {
  const start = Buffer.alloc(256);
  try {
    const fd = fs.openSync(file, 'r');
    fs.readSync(fd, start);
    fs.closeSync(fd);
  } catch {
    // A program need not be readable.
  }
  return /^#![ \t]*([^ \t\n\0]+)/.exec(start.toString())?.[1];
}

/** Whether the program and its interpreter exist. If not, the caller uses `runPlainly`, which reports the error. */
export function isRunnable(name: string): boolean {
  const file = findProgram(name);
  const interpreter = file && interpreterOf(file);
  return Boolean(interpreter ? findProgram(path.resolve(interpreter)) : file);
}

/** Runs a command on this process's own streams. */
export async function runPlainly(words: string[]): Promise<ExitStatus> {
  if (words[0] === '') throw startError(words, 'ENOENT');
  const listeners = new Listeners();
  // The terminal also sends these to the command, and many programs treat a second one as "stop at once".
  const fromKeys = isatty(0) || isatty(2) ? ['SIGINT', 'SIGQUIT'] : [];
  let hasStarted = false;
  for (const signal of endingSignals()) {
    listeners.add(process, signal, () => (hasStarted && fromKeys.includes(signal)) || child.signal(signal));
  }
  const child = new Child(words, { stdio: [0, 1, 2] });
  void child.started.then(() => (hasStarted = true));
  try {
    return await child.ended;
  } catch (error) {
    throw startError(words, (error as NodeJS.ErrnoException).code);
  } finally {
    listeners.removeAll();
  }
}
