import { CommanderError } from 'commander';
import { printable, quoted } from '../core/errors.js';
import { OptionError } from '../core/maps/index.js';
import { InputError } from '../index.js';
import { detectColor } from '../runtime/color-support.js';
import { reasonOf } from '../runtime/files.js';

/** chalk for a stream, with fire2d's own rules for when there is colour. */
export async function chalkFor(stream: NodeJS.WriteStream) {
  const { Chalk } = await import('chalk');
  return new Chalk({ level: stream.isTTY && detectColor(process.env, {}) !== 'none' ? 1 : 0 });
}

/** Says what went wrong in one line on standard error. */
export async function complain(error: unknown): Promise<void> {
  const chalk = await chalkFor(process.stderr);
  process.stderr.write(`${chalk.red.bold('fire2d:')} ${printable(explain(error))}\n`);
}

const MAP_FLAGS = { walls: '--walls', layer: '--layer', level: '--level', asIs: '--as-is' };

function explain(error: unknown): string {
  if (error instanceof OptionError) return error.wordedWith(MAP_FLAGS);
  if (error instanceof InputError) return error.message;
  if (!(error instanceof CommanderError)) {
    const { syscall } = error as NodeJS.ErrnoException;
    return syscall ? `cannot ${syscall}: ${reasonOf(error)}` : `unexpected error: ${reasonOf(error)}`;
  }
  const message = error.message.replace(/^error: /, '');
  const invalid = /^option '(?:-\w, )?(\S+)[^']*' argument '([^]*)' is invalid\. ([^]*)$/.exec(message);
  if (invalid) return `${invalid[1]} ${quoted(invalid[2])}: ${invalid[3]}`;
  const inherited = /^option '[^']*' value '([^]*)' from env '(\w+)' is invalid\. ([^]*)$/.exec(message);
  if (inherited) return `${inherited[2]} is ${quoted(inherited[1])}: ${inherited[3]}`;
  const hint = /\n\(Did you mean (.*)\?\)$/.exec(message);
  return hint
    ? `${message.slice(0, hint.index)}; did you mean ${hint[1]}?`
    : `${message.replace(/\.$/, '')}; see --help`;
}

/** Runs `read`, and prefixes the message of any InputError with the file's name. */
export function withFileName<T>(name: string | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError) || name === undefined || name === '-') throw error;
    throw new InputError(`${printable(name)}: ${explain(error)}`);
  }
}
