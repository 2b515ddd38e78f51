import tab from '@bomb.sh/tab/commander';
import type { Command } from 'commander';
import type { Chooser } from './values.js';

interface Completer {
  completions: unknown[];
  complete(word: string): void;
}

/** Adds `completion`, and the hidden `complete` that its scripts call. The other subcommands must be defined. */
export function addCompletion(program: Command): void {
  for (const option of program.commands.flatMap(({ options }) => options)) {
    option.argChoices = (option.parseArg as Chooser<unknown> | undefined)?.choices;
  }
  const root = tab(program, { completionCommandName: 'completion' }) as unknown as Completer;
  // The library never leaves it to the shell to offer files, which is right wherever there is nothing else.
  const offer = root.complete.bind(root);
  root.complete = (word) => (root.completions.length > 0 ? offer(word) : console.log(':0'));
}
