import type { Command } from 'commander';
import type { ParseOptions } from '../index.js';

export interface MapOptions extends Omit<ParseOptions, 'readFile'> {
  map?: string;
}

/** The options that say how to read the file of `--map`. */
export const addMapOptions = (command: Command): Command =>
  command
    .option('--walls <chars>', 'the characters or numbers that are walls')
    .option('--layer <name>', 'the layer of a Tiled or LDtk file that holds the walls')
    .option('--level <name>', 'one level of several in the file, by name or number')
    .option('--as-is', 'take each line as a row, and pass over nothing');
