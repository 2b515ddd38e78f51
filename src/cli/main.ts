import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { quoted } from '../core/errors.js';
import { InputError } from '../index.js';
import { define as defineFire } from './fire/command.js';
import { chalkFor, complain } from './messages.js';

const SUBCOMMANDS = {
  fire: {
    summary: 'show a fire in the terminal, or save it to a file',
    strayWords: 'to burn words, use --text "IN QUOTES"',
    // The usual subcommand is part of the first file that is loaded, which starts it sooner.
    load: () => Promise.resolve({ define: defineFire }),
  },
  light: {
    summary: 'show what a light reaches on a map',
    strayWords: 'name the map with --map, and give each light its own --at',
    load: () => import('./light/command.js'),
  },
  run: { summary: 'run a command with a fire under its output', strayWords: '', load: () => import('./run.js') },
  play: { summary: 'replay an .ans or .cast recording', strayWords: 'give one file', load: () => import('./play.js') },
};

const EXAMPLES = `
Examples:
  fire2d fire --height 40
  fire2d light --at 10,5 --range 12
  fire2d run -- sleep 3
  fire2d fire --text HELLO -o hello.gif
  fire2d fire > fire.ans && fire2d play fire.ans`;

async function main(args: string[]): Promise<void> {
  // An empty variable is one that is not set.
  if (process.env.FIRE2D_GRAPHICS === '') delete process.env.FIRE2D_GRAPHICS;
  const program = new Command('fire2d')
    .description('Fire and exact 2D light for the terminal.')
    .version(manifest.version)
    .addHelpText('after', EXAMPLES)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => undefined });
  const words = wordsOf(args);
  const isForHelp = words.some((word) => ['help', '--help', '-h'].includes(word));
  if (isForHelp) {
    const chalk = await chalkFor(process.stdout);
    program.configureHelp({ styleTitle: chalk.bold, styleOptionText: chalk.yellow, styleSubcommandText: chalk.yellow });
  }
  const isUnknown = !/^(-|(help|complete|completion)$)/.test(words[0]) && !Object.hasOwn(SUBCOMMANDS, words[0]);
  for (const [name, { summary, strayWords, load }] of Object.entries(SUBCOMMANDS)) {
    const command = program.command(name).description(summary).allowExcessArguments();
    command.hook('preAction', async () => {
      const stray = command.args.at(command.registeredArguments.length);
      if (stray === undefined || !strayWords) return;
      const meant = (await import('./bare-words.js')).optionFor(stray, command);
      throw new InputError(`unexpected ${quoted(stray)}; ${meant ? `did you mean ${meant}?` : strayWords}`);
    });
    // A subcommand is loaded and defined only when it is named, which saves much of the start-up time.
    if (words[0] === 'complete' || isUnknown || words[words[0] === 'help' ? 1 : 0] === name) {
      (await load()).define(command);
    }
  }
  if (isForHelp || !(words[0] in SUBCOMMANDS)) (await import('./completion.js')).addCompletion(program);
  const meant = isUnknown && (await import('./bare-words.js')).commandFor(words[0], program);
  if (meant) throw new InputError(`unknown command ${quoted(words[0])}; did you mean fire2d ${meant}?`);
  await program.parseAsync(words, { from: 'user' });
}

/** The default subcommand is `fire`. */
function wordsOf(args: string[]): string[] {
  if (args.length === 0) return [process.stdout.isTTY ? 'fire' : '--help'];
  return /^-(?!(h|V|-help|-version)$)/.test(args[0]) ? ['fire', ...args] : args;
}

let hasFailed = false;

async function fail(error: unknown): Promise<void> {
  // A failed write is reported both to its writer and to its stream.
  if (hasFailed) return;
  hasFailed = true;
  // The reader has seen enough, as `head` does.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') process.exit(0);
  if (error instanceof CommanderError && error.exitCode === 0) return;
  await complain(error);
  const isBadInput = error instanceof InputError || error instanceof CommanderError;
  process.exit(isBadInput ? ((error as { status?: number }).status ?? 2) : 1);
}

process.on('uncaughtException', (error) => void fail(error));
main(process.argv.slice(2)).catch(fail);
