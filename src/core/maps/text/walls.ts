import { InputError, quoted } from '../../errors.js';
import { listed } from '../file.js';
import type { Dialect } from '../map.js';
import { OptionError } from '../options.js';
import { ALWAYS_FLOOR, ALWAYS_WALL, LINE_ART, countGlyphs, type Glyphs } from './glyphs.js';
import { hasRun, layoutOf } from './layout.js';
import { namedInLegend } from './legend.js';
import type { Line } from './rows.js';

const NUMBER = /^-?\d/;
/** People choose these for walls, and seldom for anything else. */
const LOOKS_SOLID = /[X%*=]/i;

/** What the rows are made of. */
function statsOf(rows: string[], { nameOf }: Glyphs) {
  const counts = countGlyphs(rows);
  const present = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  const sides = rows.slice(1, -1).map((row) => row.trim().slice(0, 1) + row.trim().slice(-1));
  const outline = [rows[0], rows.at(-1)!, ...sides].join('').replaceAll(' ', '');
  const border = countGlyphs([outline]);
  const matching = (pattern: RegExp) => present.filter((glyph) => pattern.test(nameOf(glyph)));
  const cellsOf = (glyphs: string[], of = counts) => glyphs.reduce((sum, glyph) => sum + (of.get(glyph) ?? 0), 0);
  const borderShare = (glyphs: string[]) => cellsOf(glyphs, border) / outline.length;
  const named = (glyphs: string[]) => listed(glyphs.slice(0, 10).map(nameOf));
  // The message suggests no value, since that would be a guess.
  const unsure = (glyphs: string[], why: string) =>
    new OptionError(
      ({ walls }) => `cannot tell the walls: ${named(glyphs)} ${why}; give all that are walls to ${walls}`,
    );
  return { rows, counts, present, matching, cellsOf, borderShare, named, unsure };
}
type GlyphStats = ReturnType<typeof statsOf>;

/** Decides which glyphs are walls: as the user says, else as a legend says, else from what encloses the map. */
export function chooseWalls(rows: string[], glyphs: Glyphs, lines: Line[], given: string | undefined) {
  const stats = statsOf(rows, glyphs);
  const { present, matching, cellsOf, named } = stats;
  const hasWords = matching(/^\p{L}./u).length > 0;
  const isMostlyNumbers = cellsOf(matching(NUMBER)) > (stats.counts.has('0') ? 0.5 : 0.8) * cellsOf(matching(/\S/));
  const isNumeric = !hasWords && isMostlyNumbers && stats.borderShare(matching(ALWAYS_WALL)) < 0.5;
  const dialect: Dialect = !isNumeric ? 'plain' : matching(/^-1$/).length > 0 ? 'tiled' : 'digits';
  const withValue = (wanted: string[]) => present.filter((glyph) => wanted.includes(glyphs.nameOf(glyph)));

  if (given !== undefined) {
    const isList = hasWords || matching(/^-?\d./).length > 0 || (isNumeric && /[, ]/.test(given));
    const walls = withValue(isList ? given.split(/[,; ]+/) : [...given, ...given.normalize('NFKC')]);
    if (walls.length > 0) return { dialect, walls };
    const kinds = named(present);
    throw new OptionError(({ walls }) => `${walls} ${quoted(given)} matches no cell; the map is made of ${kinds}`);
  }
  if (stats.counts.has('\ufffd')) throw new InputError('the map has characters that are not UTF-8; save it as UTF-8');
  if (hasWords) {
    const [walls, open] = [matching(/^wall$/i), matching(/^(floor|empty|door|start|player|exit|goal|[ .])$/i)];
    if (walls.length > 0 && walls.length + open.length === present.length) return { dialect, walls };
    throw stats.unsure(present, 'could each be a wall or open ground');
  }
  const declared = withValue(namedInLegend(lines, 'wall'));
  if (declared.length > 0) return { dialect, walls: isNumeric ? declared : drawnWalls(declared, stats) };
  const walls = isNumeric ? numericWalls(stats) : drawnWalls([], stats);
  const endsInWords = lines.filter(({ kind }) => kind !== 'blank').at(-1)?.kind === 'note';
  if ((isNumeric || walls.length > 0 || !endsInWords) && isMapLike(walls, stats)) return { dialect, walls };
  throw stats.unsure(present, 'could be a log or a table as well as a map');
}

/** A map's rows are not all writing. They are of one length, or else have walls that a log would not. */
function isMapLike(walls: string[], { rows, matching, borderShare }: GlyphStats): boolean {
  const written = rows.filter((row) => /(^|[\s|│║[(])((\p{L})(?!\3)\p{L}{2}|(\d)(?!\4)[.:]?\d)/u.test(row)).length;
  const open = rows.filter((row) => /[\s.\p{L}\d]/u.test(row)).length;
  const isLettered = matching(/[\p{L}\d]/u).length > 2 && !walls.some((glyph) => /[\p{L}\d]/u.test(glyph));
  // Tables are ruled with lines, so writing within solid walls is the names of rooms.
  if (isLettered && written > 1 && written > 0.7 * open) return borderShare(['#', '█']) > 0.9;
  if (rows.every(({ length }) => length === rows[0].length)) return true;
  // Test runners scatter F, E and S among their dots, and programs have brackets.
  if (walls.some((glyph) => !/[FES()[\]{}]/i.test(glyph))) return true;
  const { cells, patches } = layoutOf(rows, walls);
  return cells > 2 * patches;
}

function numericWalls(stats: GlyphStats): string[] {
  const { counts, rows, matching, cellsOf, borderShare, unsure } = stats;
  const [emptyTile] = matching(/^-1$/);
  const empty = emptyTile ?? ['0', ' ', '.'].find((glyph) => counts.has(glyph));
  const filled = matching(NUMBER).filter((glyph) => glyph !== empty);
  if (empty === undefined) {
    const enclosing = filled.filter((glyph) => borderShare([glyph]) === 1);
    if (filled.length <= 2 && enclosing.length === 1) return enclosing;
    throw unsure(filled, 'could each be floor, since no cell is 0 or -1');
  }
  if (liesAsWalls(empty, filled, stats)) throw unsure([empty], 'lies as walls would, though it usually means floor');
  // A Tiled layer holds one kind of thing. Elsewhere a 2 may be another texture of wall, a coin or a score.
  const isClosed = borderShare([empty]) < 0.1 && cellsOf(filled) > 3 * filled.length;
  const isTexture = (glyph: string) => borderShare([glyph]) >= 0.03 && (isClosed || hasRun(rows, glyph, 3));
  const doubtful = emptyTile || filled.length === 1 ? [] : filled.filter((glyph) => glyph !== '1' && !isTexture(glyph));
  const marks = matching(/^\D$/).filter(
    (glyph) => !ALWAYS_FLOOR.test(glyph) && (ALWAYS_WALL.test(glyph) || borderShare([glyph]) > 0.1),
  );
  if (doubtful.length + marks.length === 0) return filled;
  throw unsure([...doubtful, ...marks], 'could be walls or things on the floor');
}

/** Whether the 0s or -1s surround the other cells, as round a floor layer, or are scattered like obstacles. */
function liesAsWalls(empty: string, filled: string[], { rows, present, matching, cellsOf, borderShare }: GlyphStats) {
  const [area, leak, isTiled] = [cellsOf(present), borderShare([empty]), matching(/^-1$/).length > 0];
  const inner = Math.max(1, (rows.length - 2) * (rows[0].length - 2));
  const isCrowded = filled.length === 0 ? rows.some((row) => /\S +\S/.test(row)) : cellsOf(filled) > 0.45 * inner;
  if (leak === 1 && isCrowded) return true;
  const tiles = isTiled && leak > 0.8 ? layoutOf(rows, filled) : undefined;
  if (tiles?.isThick && tiles.cells > Math.max(tiles.between, area / 5)) return true;
  if (cellsOf([empty]) >= Math.min(area / 3, leak > 0 ? area : 0.6 * inner)) return false;
  // Scarce floor must be rooms and passages: in few pieces, and larger than a stretch of wall.
  const { cells, patches } = layoutOf(rows, [empty, ...matching(/^\D$/)]);
  const stretch = leak > 0 ? Math.max(rows.length, rows[0].length) : Math.min(12, inner / 12);
  return patches > 1 + cells / 25 || (!isTiled && cells <= stretch);
}

function drawnWalls(declared: string[], stats: GlyphStats): string[] {
  const { counts, present, rows, matching, borderShare, unsure } = stats;
  const walls = new Set([...declared, ...matching(ALWAYS_WALL)]);
  // Shades are walls or floor by contrast with each other.
  const isAllWall = walls.size === counts.size;
  for (const shade of matching(/[▒▓]/)) if (isAllWall && borderShare([shade]) === 0) walls.delete(shade);
  if (walls.size === 0 && counts.has('░') && (counts.has(' ') || counts.has('.'))) walls.add('░');
  const isPlayer = (glyph: string) => glyph === '@' && counts.get('@') === 1;
  const others = present.filter((glyph) => !walls.has(glyph) && !ALWAYS_FLOOR.test(glyph) && !isPlayer(glyph));
  const isSure = declared.length > 0 || borderShare([...walls]) >= 0.5;

  const lineArt = matching(LINE_ART);
  const hasLines = counts.has('|') && (counts.has('-') || counts.has('_'));
  const isLineArt = hasLines && borderShare([...lineArt, '_']) > 0.5 && present[0] !== '|';
  if (isLineArt && (present[0] !== '-' || rows[1]?.trim()[0] === '|')) {
    if (!counts.has('-')) throw unsure(['_'], 'draws walls between the cells, not in them');
    if (borderShare(['#']) > 0 && counts.has('.')) throw unsure(['#'], 'could be walls, or corridors as in Rogue');
    // The character at the map's corner joins lines everywhere, as + does.
    const posts = [rows[0].trim()[0], rows.at(-1)!.trim()[0], ...(borderShare(['=']) > 0 ? '=' : '')];
    for (const glyph of [...lineArt, ...posts]) walls.add(glyph);
  } else if (!isSure) {
    const isMovingAi = walls.size === 0 && others.includes('@') && others.every((glyph) => '@OTGSW'.includes(glyph));
    if (isMovingAi) return [...'@OT'];
    for (const glyph of inferredWalls(others, walls.size > 0, stats)) walls.add(glyph);
  }

  // Beside a wall that encloses the map, or outnumbers them, letters are monsters and trees.
  const sure = isSure || isLineArt ? Infinity : stats.cellsOf(matching(ALWAYS_WALL));
  const isSuspect = (glyph: string) => /[X|=-]/.test(glyph) || (/[\p{L}\d+]/u.test(glyph) && counts.get(glyph)! > sure);
  const floor = present.find((glyph) => !walls.has(glyph));
  const standsInLines = (glyph: string) => isSuspect(glyph) && hasRun(rows, glyph, /[|=-]/.test(glyph) ? 3 : 4);
  const doubtful = others.filter((glyph) => !walls.has(glyph) && glyph !== floor && standsInLines(glyph));
  if (declared.length > 0 || doubtful.length === 0) return [...walls];
  throw stats.unsure(doubtful, `stands in lines, as a second kind of wall beside ${stats.named([...walls])} would`);
}

/** Where no known wall character surrounds the map, the wall is the character that does, or the only one. */
function inferredWalls(others: string[], hasSureWalls: boolean, stats: GlyphStats): string[] {
  const { rows, counts, present, cellsOf, borderShare } = stats;
  const inBothCases = (glyph: string) => [...new Set([glyph, glyph.toLowerCase(), glyph.toUpperCase()])];
  const kinds = others.map((glyph) => inBothCases(glyph).filter((form) => counts.has(form)));
  const outer = kinds.find((kind) => borderShare(kind) > 0.6);
  if (hasSureWalls ? !outer || outer[0] === '-' : others.length === 0) return [];
  const kind = outer ?? kinds[0];
  const floor = present.find((glyph) => !kind.includes(glyph)) ?? '';
  if (outer && LOOKS_SOLID.test(kind[0]) && floor !== '') return kind;
  // The commonest character may be the floor, unless it rings a small room or is a W round plain floor.
  const isRing = borderShare(kind) === 1 && rows.length < 7 && floor !== '';
  const mayBeFloor = kind.includes(present[0]) && !LOOKS_SOLID.test(kind[0]) && !isRing;
  const isW = /w/i.test(kind[0]) && (ALWAYS_FLOOR.test(floor) || /f/i.test(floor));
  const standsOut = kind.length === others.length || (borderShare(kind) > 0.9 && !/w/i.test(floor));
  if (!hasSureWalls && standsOut && !mayBeFloor) return kind;
  if (!hasSureWalls && isW && layoutOf(rows, kind).between > cellsOf([floor]) / 2) return kind;
  throw stats.unsure(others, 'could each be a wall or open ground');
}
