import { InputError, quoted } from '../../errors.js';
import { listed } from '../file.js';
import type { Dialect } from '../map.js';
import { OptionError } from '../options.js';
import { ALWAYS_FLOOR, ALWAYS_WALL, LINE_ART, countGlyphs, hasRun, type Glyphs } from './glyphs.js';
import { namedInLegend } from './legend.js';
import type { Line } from './rows.js';

/** What the rows are made of. */
class GlyphStats {
  readonly counts: Map<string, number>;
  /** From the commonest. */
  readonly present: string[];
  private readonly border: Map<string, number>;

  constructor(
    readonly rows: string[],
    private readonly glyphs: Glyphs,
  ) {
    this.counts = countGlyphs(rows);
    this.present = [...this.counts.keys()].sort((a, b) => this.counts.get(b)! - this.counts.get(a)!);
    const sides = rows.slice(1, -1).map((row) => row.trim().slice(0, 1) + row.trim().slice(-1));
    this.border = countGlyphs([rows[0], rows.at(-1)!, ...sides].map((part) => part.replaceAll(' ', '')));
  }

  readonly nameOf = (glyph: string): string => this.glyphs.nameOf(glyph);
  readonly matching = (pattern: RegExp): string[] => this.present.filter((glyph) => pattern.test(this.nameOf(glyph)));
  readonly cellsOf = (glyphs: string[], counts = this.counts): number =>
    glyphs.reduce((sum, glyph) => sum + (counts.get(glyph) ?? 0), 0);
  /** The share of the map's outline that these make up. */
  readonly borderShare = (glyphs: string[]): number =>
    this.cellsOf(glyphs, this.border) / this.cellsOf(this.present, this.border);

  /** The message suggests no value, since that would be a guess. */
  unsure(glyphs: string[], why: string): InputError {
    return new OptionError(
      (names) =>
        `cannot tell the walls: ${listed(glyphs.slice(0, 10).map(this.nameOf))} ${why}; give all that are walls to ${names.walls}`,
    );
  }
}

/** Decides which glyphs are walls: as the user says, else as a legend says, else from what encloses the map. */
export function chooseWalls(
  rows: string[],
  glyphs: Glyphs,
  lines: Line[],
  given: string | undefined,
): { dialect: Dialect; walls: string[] } {
  const stats = new GlyphStats(rows, glyphs);
  const { present, nameOf, matching, cellsOf } = stats;
  const numbers = matching(/^-?\d/);
  const isNumeric =
    cellsOf(numbers) > (stats.counts.has('0') ? 0.5 : 0.8) * cellsOf(matching(/\S/)) &&
    stats.borderShare(matching(ALWAYS_WALL)) < 0.5;
  const dialect = !isNumeric ? 'plain' : matching(/^-1$/).length > 0 ? 'tiled' : 'digits';
  const withValue = (wanted: string[]) => present.filter((glyph) => wanted.includes(nameOf(glyph)));

  if (given !== undefined) {
    const isList = matching(/^-?\d./).length > 0 || (isNumeric && /[, ]/.test(given));
    const walls = withValue(isList ? given.split(/[,; ]+/) : [...given, ...given.normalize('NFKC')]);
    if (walls.length > 0) return { dialect, walls };
    throw new OptionError(
      (names) =>
        `${names.walls} ${quoted(given)} matches no cell; the map is made of ${listed(present.slice(0, 10).map(nameOf))}`,
    );
  }
  if (stats.counts.has('\ufffd')) throw new InputError('the map has characters that are not UTF-8; save it as UTF-8');
  const declared = withValue(namedInLegend(lines, 'wall'));
  if (isNumeric) return { dialect, walls: declared.length > 0 ? declared : numericWalls(numbers, stats) };
  return { dialect, walls: drawnWalls(declared, stats) };
}

function numericWalls(numbers: string[], stats: GlyphStats): string[] {
  const { counts, rows, matching, cellsOf, borderShare } = stats;
  const [emptyTile] = matching(/^-1$/);
  const empty = emptyTile ?? ['0', ' ', '.'].find((glyph) => counts.has(glyph));
  const filled = numbers.filter((glyph) => glyph !== empty);
  if (empty === undefined) {
    const enclosing = filled.filter((glyph) => borderShare([glyph]) === 1);
    if (filled.length <= 2 && enclosing.length === 1) return enclosing;
    throw stats.unsure(filled, 'could each be floor, since no cell is 0 or -1');
  }
  const inner = Math.max(1, (rows.length - 2) * (rows[0].length - 2));
  const isInverted = filled.length === 0 ? rows.some((row) => /\S +\S/.test(row)) : cellsOf(filled) > 0.45 * inner;
  if (borderShare([empty]) === 1 && isInverted) {
    throw stats.unsure([empty], 'surrounds the map as a wall would, though it usually means floor');
  }
  // A Tiled layer holds one kind of thing. Elsewhere a 2 may be another texture of wall, or a coin.
  const doubtful =
    emptyTile || filled.length === 1 ? [] : filled.filter((glyph) => glyph !== '1' && borderShare([glyph]) < 0.03);
  const marks = matching(/^\D$/).filter(
    (glyph) => !ALWAYS_FLOOR.test(glyph) && (ALWAYS_WALL.test(glyph) || borderShare([glyph]) > 0.1),
  );
  if (doubtful.length + marks.length === 0) return filled;
  throw stats.unsure([...doubtful, ...marks], 'could be walls or things on the floor');
}

function drawnWalls(declared: string[], stats: GlyphStats): string[] {
  const { counts, present, rows, matching, borderShare } = stats;
  const walls = new Set([...declared, ...matching(ALWAYS_WALL)]);
  // Shades are walls or floor by contrast with each other.
  const isAllWall = walls.size === counts.size;
  for (const shade of matching(/[▒▓]/)) if (isAllWall && borderShare([shade]) === 0) walls.delete(shade);
  if (walls.size === 0 && counts.has('░') && (counts.has(' ') || counts.has('.'))) walls.add('░');
  const others = present.filter(
    (glyph) => !walls.has(glyph) && !ALWAYS_FLOOR.test(glyph) && (glyph !== '@' || counts.get('@')! > 1),
  );
  const isSure = declared.length > 0 || borderShare([...walls]) >= 0.5;

  const lineArt = matching(LINE_ART);
  const isLineArt =
    counts.has('|') &&
    (counts.has('-') || counts.has('_')) &&
    borderShare([...lineArt, '_']) > 0.5 &&
    present[0] !== '|';
  if (isLineArt && (present[0] !== '-' || rows[1]?.trim()[0] === '|')) {
    if (!counts.has('-')) throw stats.unsure(['_'], 'draws walls between the cells, not in them');
    if (borderShare(['#']) > 0 && counts.has('.')) {
      throw stats.unsure(['#'], 'could be walls, or corridors as in Rogue');
    }
    // The character at the map's corner joins lines everywhere, as + does.
    const posts = [
      rows[0].trim()[0],
      rows.at(-1)!.trim()[0],
      ...matching(/=/).filter((glyph) => borderShare([glyph]) > 0),
    ];
    for (const glyph of [...lineArt, ...posts]) walls.add(glyph);
  } else if (!isSure) {
    if (walls.size === 0 && others.includes('@') && others.every((glyph) => '@OTGSW'.includes(glyph))) {
      return [...'@OT'];
    }
    for (const glyph of inferredWalls(others, walls.size > 0, stats)) walls.add(glyph);
  }

  // Beside a wall that encloses the map, or outnumbers them, letters are monsters and trees.
  const sure = isSure || isLineArt ? Infinity : stats.cellsOf(matching(ALWAYS_WALL));
  const isSuspect = (glyph: string) => /[X|=-]/.test(glyph) || (/[\p{L}\d+]/u.test(glyph) && counts.get(glyph)! > sure);
  const floor = present.find((glyph) => !walls.has(glyph));
  const doubtful =
    declared.length > 0
      ? []
      : others.filter(
          (glyph) =>
            !walls.has(glyph) &&
            glyph !== floor &&
            isSuspect(glyph) &&
            hasRun(rows, glyph, /[|=-]/.test(glyph) ? 3 : 4),
        );
  if (doubtful.length === 0) return [...walls];
  throw stats.unsure(
    doubtful,
    `stands in lines, as a second kind of wall beside ${listed([...walls].slice(0, 5).map(stats.nameOf))} would`,
  );
}

/** Where no known wall character surrounds the map, the wall is the character that does, or the only one. */
function inferredWalls(others: string[], hasSureWalls: boolean, stats: GlyphStats): string[] {
  const sameLetter = (glyph: string) => others.filter((other) => other.toLowerCase() === glyph.toLowerCase());
  const looksSolid = (kind: string[]) => /[X%*=]/i.test(kind[0]);
  const enclosing = others.map(sameLetter).find((kind) => stats.borderShare(kind) > 0.6);
  if (enclosing && looksSolid(enclosing) && enclosing.length < stats.present.length) return enclosing;
  const isFloorLike = (kind: string[]) =>
    kind.includes(stats.present[0]) &&
    stats.present.length > 1 &&
    !(stats.borderShare(kind) === 1 && stats.rows.length < 7);
  if (enclosing && !hasSureWalls && stats.borderShare(enclosing) > 0.9 && !isFloorLike(enclosing)) return enclosing;
  if (hasSureWalls && (!enclosing || enclosing[0] === '-')) return [];
  if (
    !hasSureWalls &&
    (others.length === 0 ||
      (sameLetter(others[0]).length === others.length && (looksSolid(others) || !isFloorLike(others))))
  ) {
    return others;
  }
  throw stats.unsure(others, 'could each be a wall or open ground');
}
