import cssColors from 'color-name';
import { Argument, type Command, type Option } from 'commander';
import { COMPLETION_SCRIPTS } from './completion-scripts.js';
import { installedFamilies } from './fire/find-font.js';
import type { Completions } from './values.js';

type Candidate = [word: string, description?: string];
/** Candidate words, or a request that the shell complete file names, or the command that starts at a word index. */
type Offer = Candidate[] | 'files' | { commandAt: number };

/** Adds `completion`, and the hidden `complete` that its scripts call. The other subcommands must be defined. */
export function addCompletion(program: Command): void {
  const shells = Object.keys(COMPLETION_SCRIPTS);
  program
    .command('completion')
    .description('print a script that completes fire2d in a shell')
    .addArgument(new Argument('<shell>').choices(shells))
    .action((shell: string) => void process.stdout.write(COMPLETION_SCRIPTS[shell]));
  program
    .command('complete', { hidden: true })
    .argument('[words...]')
    .action((words: string[]) => void process.stdout.write(linesOf(offerFor(program, words))));
}

/** Cobra's completion protocol: one line per word, then `:0` to offer files or `:4` not to. `:command` is added. */
function linesOf(offer: Offer): string {
  if (offer === 'files') return ':0\n';
  if (!Array.isArray(offer)) return `:command ${offer.commandAt}\n`;
  return `${offer.map((parts) => `${parts.join('\t')}\n`).join('')}:4\n`;
}

/** The last word is the one being typed. */
function offerFor(program: Command, words: string[]): Offer {
  const typed = words.at(-1)?.replace(/^['"]/, '') ?? '';
  const matching = (all: Candidate[]) => all.filter(([word]) => word.startsWith(typed));
  const help = program.createHelp();
  const subcommands = help.visibleCommands(program);
  const hasSubcommand = !words[0]?.startsWith('-');
  if (hasSubcommand && words.length <= (words[0] === 'help' ? 2 : 1)) {
    return matching(subcommands.map((command) => [command.name(), command.description()]));
  }
  const command = subcommands.find((known) => known.name() === (hasSubcommand ? words[0] : 'fire'));
  if (!command) return [];
  const options = help.visibleOptions(command);
  if (words.length === 1) options.push(...program.options);
  const takingValue = (flag: string) =>
    options.find(({ long, short, required }) => required && [long, short].includes(flag));

  /** In a cluster such as `-ip`, only the last letter can take the next word. */
  const takingNextWord = (word: string) => {
    const flags = /^-\w+$/.test(word) ? [...word.slice(1)].map((letter) => `-${letter}`) : [word];
    return flags.slice(0, -1).some(takingValue) ? undefined : takingValue(flags.at(-1)!);
  };

  let pending: Option | undefined;
  for (let at = Number(hasSubcommand); at < words.length; at++) {
    const [word, isLast] = [words[at], at === words.length - 1];
    // Bash makes the = of `--scene=ca` a word of its own.
    if (pending && word === '=' && !isLast) continue;
    if (pending && isLast) return valuesOf(pending, word === '=' ? '' : typed);
    if (!pending && command.name() === 'run' && (word === '--' ? !isLast : !word.startsWith('-'))) {
      return { commandAt: word === '--' ? at + 1 : at };
    }
    pending = pending ? undefined : takingNextWord(word);
  }
  const [, flag, value] = /^(--[^=]+)=(.*)/.exec(typed) ?? [];
  if (takingValue(flag ?? '')) return valuesOf(takingValue(flag)!, value, `${flag}=`);
  const argument = command.registeredArguments.at(0);
  if (argument && !typed.startsWith('-')) {
    return argument.argChoices ? matching(argument.argChoices.map((word) => [word])) : 'files';
  }
  return matching(options.map(({ long, description }) => [long!, description]));
}

function valuesOf(option: Option, typed: string, prefix = ''): Offer {
  const startingWith = (start: string, words: string[]) => words.filter((word) => word.startsWith(start));
  const offer = (words: string[]): Offer => words.map((word) => [prefix + word]);
  if (option.long === '--font') {
    const families = installedFamilies(typed);
    if (families.length > 0) return offer(families);
  }
  if (option.flags.includes('<file')) return 'files';
  const { choices = [], colors } = (option.parseArg ?? {}) as Partial<Completions>;
  const named = startingWith(typed, choices);
  // If a palette's name matches, offer no colours, since they would bury the few palettes.
  if (!colors || (colors === 'list' && named.length > 0)) return offer(named);
  const earlier = colors === 'list' ? typed.slice(0, typed.lastIndexOf(',') + 1) : '';
  return offer([
    ...named,
    ...startingWith(
      typed,
      Object.keys(cssColors).map((name) => earlier + name),
    ),
  ]);
}
