import type { Command } from 'commander';
import type { Size } from '../index.js';
import { replay, type ReplayOptions } from '../runtime/replay.js';
import { decimal } from './values.js';

const EXAMPLES = `
Keys: space pause, q quit.

Examples:
  fire2d fire -o fire.ans && fire2d play fire.ans
  fire2d fire -o demo.cast && fire2d play demo.cast --speed 2 --loop
  fire2d fire --duration 3 | fire2d play -`;

export function define(command: Command): void {
  command
    .argument('<file>', 'an .ans or .cast file, or - for standard input')
    .option('--speed <factor>', 'playback speed; 2 is twice as fast', decimal(0.01, 1000), 1)
    .option('--loop', 'start over at the end')
    .addHelpText('after', EXAMPLES)
    .action((file: string, options: ReplayOptions) => replay(file, { ...options, onTooSmall }));
}

function onTooSmall(window: Size, recorded: Size): void {
  const [has, needs] = [window, recorded].map(({ width, height }) => `${width}x${height}`);
  process.stderr.write(`fire2d: the window is too small: it is ${has}, and the recording is ${needs}; enlarge it\n`);
}
