import { InputError, printable, quoted, shown } from '../errors.js';
import { imageKindOf } from '../raster/index.js';
import { decodeText } from '../text.js';
import type { Fields } from './fields.js';
import { checkJsonSize } from './json.js';
import { LIMITS, type WallMap } from './map.js';
import { OPTION_NAMES, OptionError, type ParseOptions } from './options.js';

/** Returns undefined for a file that is not in its format. */
export type Reader = (file: MapFile) => WallMap | undefined;

/** A file that is being read, in each form that a reader may want. */
export class MapFile {
  readonly image: ReturnType<typeof imageKindOf>;
  /** Empty for an image, and for JSON that came parsed. */
  readonly text: string;
  readonly bytes: Uint8Array | undefined;
  /** What was in the file and is not in the map. */
  readonly passedOver: string[] = [];
  /** The entries of `passedOver` that may be walls. */
  readonly possibleWalls: string[] = [];
  /** The options that were given, and that no reader has asked for. */
  readonly unused: Set<keyof typeof OPTION_NAMES>;
  private parsed: Fields | undefined;
  private split: string[] | undefined;

  constructor(
    content: string | Uint8Array | Fields,
    private readonly options: ParseOptions,
  ) {
    const isFile = typeof content === 'string' || content instanceof Uint8Array;
    if (isFile && content.length > LIMITS.fileBytes) {
      throw new InputError(`the map is over ${LIMITS.fileBytes / 2 ** 20} MB; use a smaller file`);
    }
    this.parsed = isFile ? undefined : content;
    this.bytes = content instanceof Uint8Array ? content : undefined;
    this.image = this.bytes && imageKindOf(this.bytes);
    this.text = isFile && !this.image ? textOf(content) : '';
    const names = Object.keys(OPTION_NAMES) as (keyof typeof OPTION_NAMES)[];
    this.unused = new Set(names.filter((name) => (options[name] ?? false) !== false));
  }

  get lines(): string[] {
    this.split ??= this.text.split(/\r\n?|[\n\x85\u2028\u2029]/, LIMITS.lines + 1);
    if (this.split.length <= LIMITS.lines) return this.split;
    throw new InputError(`the text has over ${LIMITS.lines} lines; take out all but the map's rows`);
  }

  /** The file's fields, if it is a JSON object. */
  get json(): Fields | undefined {
    const start = this.text.slice(0, 2000);
    const isJson = /^\s*\{\s*(["'}/]|\w+\s*:|$)|"(segments|resolution)"\s*:/.test(start);
    return isJson ? (this.parsed ??= parseJson(this.text)) : this.parsed;
  }

  /** An option that a reader has asked for counts as used. */
  option<Name extends keyof ParseOptions>(name: Name): ParseOptions[Name] {
    (this.unused as Set<string>).delete(name);
    return this.options[name];
  }

  /** Records the items, if any, as ignored. `doubtful` lists the ones that may be walls. */
  passOver(kind: string, items: { name: string }[], doubtful = items): void {
    const describe = (some: typeof items) => `${kind} ${listed(some.map(({ name }) => name))}`;
    if (items.length > 0) this.passedOver.push(describe(items));
    if (doubtful.length > 0) this.possibleWalls.push(describe(doubtful));
  }

  /** The text of a file that this one names. */
  sibling(path: string): string | undefined {
    const content = this.options.readFile?.(path.replaceAll('\\', '/'));
    if (typeof content === 'string' || content instanceof Uint8Array) return textOf(content);
    if (content === undefined) return undefined;
    throw new InputError(`readFile must return a string, a Uint8Array or undefined, not ${shown(content)}`);
  }

  /** Returns the requested level, or the only one. `where` is added to the error for a file of several. */
  chooseLevel<Level extends { name?: string }>(levels: Level[], where = ''): Level {
    const wanted = this.option('level');
    if (wanted === undefined && levels.length === 1) return levels[0];
    const chosen = levels.find(({ name }) => isNamed(name, String(wanted))) ?? levels[Number(wanted) - 1];
    if (wanted !== undefined && chosen) return chosen;
    const names = levels.flatMap(({ name }) => (name && !/^\d+$/.test(name) ? name : []));
    const choices = `1 to ${levels.length}${names.length > 0 ? `, or one of ${listed(names)}` : ''}`;
    const cause =
      wanted === undefined ? `the file holds more than one map${where}` : `there is no level ${quoted(String(wanted))}`;
    if (levels.length === 0) throw new InputError('the file has no level; draw one');
    throw new OptionError(({ level }) => `${cause}; give ${level} ${choices}`);
  }
}

const textOf = (content: string | Uint8Array): string =>
  (typeof content === 'string' ? content : decodeText(content)).replace(/^\ufeff+/, '');

export function parseJson(text: string): Fields {
  checkJsonSize(text);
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
export function listed(all: string[]): string {
  const names = [...new Set(all)];
  let room = 150;
  const fitting = names.map(quoted).filter((name, index) => (room -= name.length + 2) > 0 || index === 0);
  return fitting.join(', ') + (fitting.length < names.length ? ` and ${names.length - fitting.length} more` : '');
}
