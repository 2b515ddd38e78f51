import { InputError, checkOptions, shown } from '../errors.js';

export interface ParseOptions {
  /** The characters that are walls, such as `#+`. For a map of numbers, the values, such as `1,2,17`. */
  walls?: string;
  /** The layer of an editor's file that holds the walls, or several with commas between them. */
  layer?: string;
  /** The name or the number, from 1, of one level in a file of several. */
  level?: string | number;
  /** Takes the lines of a text as rows, and each character as a cell, with nothing passed over. */
  asIs?: boolean;
  /** Gives a file that the map names, such as a tileset, or undefined if there is none. The path is from the map. */
  readFile?: (path: string) => string | Uint8Array | undefined;
}

const TYPES = { walls: 'string', layer: 'string', level: 'string or number', asIs: 'boolean', readFile: 'function' };

export function checkParseOptions(options: ParseOptions): void {
  checkOptions('parseMap', options, Object.keys(TYPES));
  for (const [name, type] of Object.entries(TYPES)) {
    const value = options[name as keyof ParseOptions];
    if (value === undefined || type.includes(typeof value)) continue;
    throw new InputError(`${name} must be a ${type}, not ${shown(value)}`);
  }
}

/** What a message calls each option that says how to read a file. */
export const OPTION_NAMES = { walls: '`walls`', layer: '`layer`', level: '`level`', asIs: '`asIs`' };

/** An error that names options. A caller that has its own names for them, such as flags, can word it with those. */
export class OptionError extends InputError {
  constructor(readonly wordedWith: (names: typeof OPTION_NAMES) => string) {
    super(wordedWith(OPTION_NAMES));
  }
}
