import type { Command } from 'commander';
import { constants } from 'node:os';
import { STEPS_PER_SECOND, TRANSPARENT } from '../index.js';
import { statusOfSignal, type ExitStatus } from '../runtime/run/child.js';
import { isRunnable, runPlainly } from '../runtime/run/command.js';
import { loadPtySystem } from '../runtime/run/pty-process.js';
import { exitBySignal } from '../runtime/signals.js';
import { isDumb, ownsTerminal } from '../runtime/terminal/device.js';
import type { FireSettings } from '../scenes/fire.js';
import { colorOption, seedOf, type OutputOptions } from './output-options.js';
import { paletteOption } from './palette-option.js';
import { whole } from './values.js';

interface RunCommandOptions extends Pick<OutputOptions, 'color'>, Pick<FireSettings, 'palette'> {
  height: number;
}

const EXAMPLES = `
The command has the keyboard, and its exit status is fire2d's.

Examples:
  fire2d run -- sleep 3
  fire2d run --palette blue -- ls -R
  fire2d run -- sh -c 'ls -R | sort'`;

export function define(command: Command): void {
  command
    .argument('<command...>', 'a program and its arguments')
    .option('-H, --height <rows>', 'height of the fire in text rows', whole(1, 50), 4)
    .addOption(paletteOption())
    .addOption(colorOption())
    .passThroughOptions()
    .addHelpText('after', EXAMPLES)
    .action(async (words: string[], options: RunCommandOptions) => exitWith(await run(words, options)));
}

async function run(command: string[], { height, palette, color }: RunCommandOptions): Promise<ExitStatus> {
  // A pseudo-terminal would take the place of a stream that the user has redirected.
  const hasTerminal = [process.stdout, process.stdin, process.stderr].every(({ isTTY }) => isTTY) && !isDumb();
  const canBurn = hasTerminal && process.platform !== 'win32' && ownsTerminal() && isRunnable(command[0]);
  const pty = canBurn && (await loadPtySystem());
  if (!pty) return runPlainly(command);

  const [{ RunShow }, { FireScene }, { ActivityMeter }] = await Promise.all([
    import('../runtime/run/show.js'),
    import('../scenes/fire.js'),
    import('../scenes/envelope.js'),
  ]);
  const { envelope, feed } = new ActivityMeter();
  return new RunShow({
    scene: new FireScene({ seed: seedOf({}), palette, background: TRANSPARENT, envelope }),
    request: { place: 'printed', color, cells: { height }, fileCells: { width: 80, height } },
    rows: height,
    fps: STEPS_PER_SECOND,
    onOutput: feed,
  }).run(pty, command);
}

function exitWith(ending: ExitStatus): void {
  process.exitCode = typeof ending === 'number' ? ending : statusOfSignal(constants.signals[ending]);
  // Node has its own uses for these two. A shell reports the status above for them all the same.
  if (typeof ending === 'string' && ending !== 'SIGPIPE' && ending !== 'SIGUSR1') exitBySignal(ending);
  // What a stalled terminal has not taken would keep the process alive.
  else if (process.stdout.writableLength > 0) process.exit();
}
