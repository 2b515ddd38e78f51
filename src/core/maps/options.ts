import { InputError, checkOptions, shown } from '../errors.js';

export interface ParseOptions {
  /** The characters that are walls, such as `#+`. For a map of numbers, the values, such as `1,2,17`. */
  walls?: string;
  /** The layer of an editor's file that holds the walls. Separate several with commas. */
  layer?: string;
  /** The name or the number, from 1, of one level in a file of several. */
  level?: string | number;
  /** Reads every line of a text as a row and every character as a cell, and skips nothing. */
  asIs?: boolean;
  /** Returns a file that the map refers to, such as a tileset, or undefined. The path is relative to the map. */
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

/** How error messages name the parse options. */
export const OPTION_NAMES = { walls: '`walls`', layer: '`layer`', level: '`level`', asIs: '`asIs`' };

/** An error that mentions parse options. `wordedWith` rebuilds its message with other names, such as CLI flags. */
export class OptionError extends InputError {
  constructor(readonly wordedWith: (names: typeof OPTION_NAMES) => string) {
    super(wordedWith(OPTION_NAMES));
  }
}
