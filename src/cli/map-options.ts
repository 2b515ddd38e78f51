import type { Command } from 'commander';
import type { ParseOptions } from '../index.js';

export interface MapOptions extends Omit<ParseOptions, 'readFile'> {
  map?: string;
}

/** The options that say how to read the file of `--map`. */
export const addMapOptions = (command: Command): Command =>
  command
    .optionsGroup('Reading a map:')
    .option('--walls <chars>', 'the characters or numbers that are walls')
    .option('--layer <name>', 'the layer of a Tiled or LDtk file that holds the walls')
    .option('--level <name>', 'which level of the file to use, by name or number')
    .option('--as-is', 'read each line as a row and each character as a cell, with no format detection');
