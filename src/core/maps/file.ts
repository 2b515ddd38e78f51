import { InputError, printable, quoted } from '../errors.js';
import { imageKindOf } from '../raster/index.js';
import { fromUtf8 } from '../text.js';
import type { Fields } from './fields.js';
import { LIMITS, type WallMap } from './map.js';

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

/** Returns undefined for a file that is not in its format. */
export type Reader = (file: MapFile) => WallMap | undefined;

/** A file that is being read, in each form that a reader may want. */
export class MapFile {
  readonly image: ReturnType<typeof imageKindOf>;
  /** Empty for an image. */
  readonly text: string;
  readonly bytes: Uint8Array | undefined;
  /** What was in the file and is not in the map. */
  readonly passedOver: string[] = [];
  private readonly unused: Set<string>;
  private parsed: Fields | undefined;
  private split: string[] | undefined;

  constructor(
    content: string | Uint8Array,
    private readonly options: ParseOptions,
  ) {
    if (content.length > LIMITS.fileBytes) {
      throw new InputError(`the map is over ${LIMITS.fileBytes / 2 ** 20} MB; use a smaller file`);
    }
    this.bytes = typeof content === 'string' ? undefined : content;
    this.image = this.bytes && imageKindOf(this.bytes);
    this.text = this.image ? '' : textOf(content);
    this.unused = new Set(
      (['walls', 'layer', 'level', 'asIs'] as const).filter((name) => (options[name] ?? false) !== false),
    );
  }

  get lines(): string[] {
    return (this.split ??= this.text.split(/\r\n?|[\n\x85\u2028\u2029]/));
  }

  /** The file's fields, if it is a JSON object. */
  get json(): Fields | undefined {
    const start = this.text.slice(0, 2000);
    const isJson = /^\s*\{\s*(["'}/]|\w+\s*:|$)|"(segments|resolution)"\s*:/.test(start);
    return isJson ? (this.parsed ??= parseJson(this.text)) : undefined;
  }

  /** An option that a reader has asked for counts as used. */
  option<Name extends keyof ParseOptions>(name: Name): ParseOptions[Name] {
    this.unused.delete(name);
    return this.options[name];
  }

  get unusedOption(): string | undefined {
    return [...this.unused].at(0);
  }

  /** The text of a file that this one names. */
  sibling(path: string): string | undefined {
    const content = this.options.readFile?.(path.replaceAll('\\', '/'));
    return content === undefined ? undefined : textOf(content);
  }

  /** Takes the level that was asked for, or the only one. `where` says more about a file of several. */
  chooseLevel<Level extends { name?: string }>(levels: Level[], where = ''): Level {
    const wanted = this.option('level');
    if (wanted === undefined && levels.length === 1) return levels[0];
    const chosen = levels.find(({ name }) => isNamed(name, String(wanted))) ?? levels[Number(wanted) - 1];
    if (wanted !== undefined && chosen) return chosen;
    const names = levels.flatMap(({ name }) => (name && !/^\d+$/.test(name) ? name : []));
    const choices = `1 to ${levels.length}${names.length > 0 ? `, or one of ${listed(names)}` : ''}`;
    const cause =
      wanted === undefined ? `the file holds more than one map${where}` : `there is no level ${quoted(String(wanted))}`;
    throw new InputError(levels.length > 0 ? `${cause}; give --level ${choices}` : 'the file has no level; draw one');
  }
}

const textOf = (content: string | Uint8Array): string =>
  (typeof content === 'string' ? content : fromUtf8(content)).replace(/^\ufeff+/, '');

export function parseJson(text: string): Fields {
  try {
    return (JSON.parse(text) as Fields | null) ?? {};
  } catch (error) {
    throw new InputError(
      `the map is not valid JSON (${printable((error as Error).message)}); fix it or export it again`,
    );
  }
}

export const isNamed = (name: unknown, wanted: string): boolean =>
  typeof name === 'string' && name.trim().toLowerCase() === wanted.trim().toLowerCase();

/** As many names as fit in a message. */
export function listed(names: string[]): string {
  let room = 150;
  const shown = names.map(quoted).filter((name, index) => (room -= name.length + 2) > 0 || index === 0);
  return shown.join(', ') + (shown.length < names.length ? ` and ${names.length - shown.length} more` : '');
}
