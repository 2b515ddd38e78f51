import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { quoted } from '../core/errors.js';
import type { Completions } from './values.js';

/** Options whose values, such as `auto` and `16`, are too ambiguous to suggest the option. */
const VAGUE = ['--color'];

/** The option of a subcommand that a bare word was probably meant for, with the word, as in `--scene fireplace`. */
export function optionFor(word: string, command: Command): string | undefined {
  const name = word.toLowerCase();
  const { options } = command;
  const has = (flag: string) => options.find(({ long }) => long === flag);
  // A name that is both a scene and a shape is taken as the scene, which is defined first.
  const chooser = options.find(
    ({ long, parseArg }) =>
      !VAGUE.includes(long!) && (parseArg as Partial<Completions> | undefined)?.choices?.includes(name),
  );
  if (chooser) return `${chooser.long} ${name}`;
  const named = has(`--${name}`);
  if (named) return named.flags.slice(named.flags.indexOf('--'));
  if (/^\d[\d.]*,\d[\d.]*$/.test(word) && has('--at')) return `--at ${word}`;
  const isNewPicture = /\.(ans|cast|gif|png|mp4|webm)$/.test(name) && !existsSync(word);
  return isNewPicture && has('--output') ? `-o ${argumentOf(word)}` : undefined;
}

/** Suggests a command line for a first word that is not a subcommand. All subcommands must already be defined. */
export function commandFor(word: string, program: Command): string | undefined {
  if (/\.(ans|cast)$/i.test(word)) return `play ${argumentOf(word)}`;
  for (const command of program.commands) {
    const option = optionFor(word, command);
    if (option) return `${command.name()} ${option}`;
  }
  return /\.\w+$/.test(word) && existsSync(word) ? `light --map ${argumentOf(word)}` : undefined;
}

const argumentOf = (word: string): string => (/^[\w./-]+$/.test(word) ? word : quoted(word));
