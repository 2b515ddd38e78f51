import { InputError } from '../../errors.js';

/** Characters that mean a wall wherever they stand: #, full and dark blocks, black squares, box drawing. */
export const ALWAYS_WALL = /[#\u2500-\u257f\u2580-\u2590\u2592\u2593■◼⬛]|🧱/u;
/** Characters that never mean a wall unless the user says so. */
export const ALWAYS_FLOOR = /[ .·∙•⋅,'"`_~^░□◻⬜]/;
export const LINE_ART = /[+|-]/;

/** Tiled stores a tile's flip flags in the top four bits of its id. */
const unflipped = (id: number): number => (Math.abs(id) >= 2 ** 28 && Number.isInteger(id) ? id & 0x0fffffff : id);

const FIRST_PLACEHOLDER = 0xe000;
const PLACEHOLDERS = 6400;

/** Gives each cell value that is longer than one code unit, such as `17` or an emoji, a one-unit placeholder. */
export class Glyphs {
  private readonly placeholders = new Map<string, string>();
  private readonly values = new Map<string, string>();

  of(value: string): string {
    if (value.length === 1) return value;
    const known = this.placeholders.get(value);
    if (known) return known;
    const plain = value.trim().replace(/^(["'])(.*)\1$/, '$2') || ' ';
    const spelling = plain !== ' ' && Number.isFinite(Number(plain)) ? String(unflipped(Number(plain))) : plain;
    const glyph = spelling === value ? this.placeholder(value) : this.of(spelling);
    this.placeholders.set(value, glyph);
    return glyph;
  }

  /** Replaces each emoji in a line with its placeholder. */
  readonly inText = (text: string): string =>
    /[\ud800-\udbff]/.test(text) ? text.replace(/[\u{10000}-\u{10ffff}]/gu, (emoji) => this.of(emoji)) : text;

  readonly nameOf = (glyph: string): string => this.values.get(glyph) ?? glyph;

  private placeholder(value: string): string {
    if (this.values.size === PLACEHOLDERS) {
      throw new InputError(`the map has over ${PLACEHOLDERS} kinds of cell; export its wall layer alone`);
    }
    const glyph = String.fromCharCode(FIRST_PLACEHOLDER + this.values.size);
    this.values.set(glyph, value);
    return glyph;
  }
}

/** How often each character occurs. */
export function countGlyphs(rows: string[]): Map<string, number> {
  const counts = new Uint32Array(0x10000);
  const seen: number[] = [];
  for (const row of rows) {
    for (let x = 0; x < row.length; x++) if (counts[row.charCodeAt(x)]++ === 0) seen.push(row.charCodeAt(x));
  }
  return new Map(seen.map((code) => [String.fromCharCode(code), counts[code]]));
}

export function mostCommon<T>(items: Iterable<T>): T | undefined {
  const counts = new Map<T, number>();
  let best: T | undefined;
  for (const item of items) {
    counts.set(item, (counts.get(item) ?? 0) + 1);
    if (best === undefined || counts.get(item)! > counts.get(best)!) best = item;
  }
  return best;
}
