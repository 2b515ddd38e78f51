import { InputError, quoted } from '../../errors.js';
import type { Fields } from '../fields.js';
import type { MapFile } from '../file.js';
import { LIMITS } from '../map.js';
import { readTiledText } from './tmx.js';

/** The external tilesets or templates of a map. Each file is read once, however many paths refer to it. */
export class Siblings<Content> {
  /** The files that are not there. */
  readonly missing: { name: string }[] = [];
  private readonly byPath = new Map<string, Content | undefined>();
  private readonly byText = new Map<string, Content>();
  private length = 0;

  constructor(
    private readonly file: MapFile,
    private readonly kind: 'tileset' | 'template',
    private readonly read: (root: Fields, path: string) => Content,
  ) {}

  get(path: string): Content | undefined {
    const key = normalized(path);
    if (!this.byPath.has(key)) this.byPath.set(key, this.load(path));
    return this.byPath.get(key);
  }

  private load(path: string): Content | undefined {
    const text = this.file.sibling(path);
    if (text === undefined) return void this.missing.push({ name: path });
    if ((this.length += text.length) > LIMITS.fileBytes) {
      throw new InputError(`the map's ${this.kind}s are over ${LIMITS.fileBytes / 2 ** 20} MB together; use fewer`);
    }
    try {
      if (!this.byText.has(text)) this.byText.set(text, this.read(readTiledText(text), path));
      return this.byText.get(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Hide the original error: it may quote the file, and a map can name any file.
      throw new InputError(`the ${this.kind} ${quoted(path)} cannot be read as one; save it again in Tiled`);
    }
  }
}

/** Converts a path that is relative to the file `from` into one relative to the map. */
export const beside = (from: string, path: string): string =>
  /^([a-z]:)?[\\/]/i.test(path) ? path : normalized(`${from}/../${path}`);

function normalized(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && (part !== '' || parts.length === 0)) parts.push(part);
  }
  return parts.join('/');
}
