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
  const border = countGlyphs([rows[0], rows.at(-1)!, ...sides].map((part) => part.replaceAll(' ', '')));
  const matching = (pattern: RegExp) => present.filter((glyph) => pattern.test(nameOf(glyph)));
  const cellsOf = (glyphs: string[], of = counts) => glyphs.reduce((sum, glyph) => sum + (of.get(glyph) ?? 0), 0);
  const borderShare = (glyphs: string[]) => cellsOf(glyphs, border) / cellsOf(present, border);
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
function isMapLike(walls: string[], { rows, counts, present, matching, borderShare }: GlyphStats): boolean {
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

/** Why the cells that are 0 or -1 may not be the floor, if there is a reason. */
function doubtAbout(empty: string, filled: string[], isTiled: boolean, stats: GlyphStats): string | undefined {
  const { rows, present, cellsOf, borderShare } = stats;
  const [area, leak, width] = [cellsOf(present), borderShare([empty]), rows[0].length];
  const inner = Math.max(1, (rows.length - 2) * (width - 2));
  if (isTiled && leak > 0.8 && cellsOf(filled) > area / 5) {
    const tiles = layoutOf(rows, filled);
    if (tiles.isThick && tiles.between < tiles.cells)
      return 'surrounds tiles that enclose nothing, as in a floor layer';
  }
  const surrounds = filled.length === 0 ? rows.some((row) => /\S +\S/.test(row)) : cellsOf(filled) > 0.45 * inner;
  if (leak === 1 && surrounds) return 'surrounds the map as a wall would, though it usually means floor';
  if (cellsOf([empty]) >= (leak > 0 ? area / 3 : Math.min(area / 3, 0.6 * inner))) return undefined;
  // Scarce floor must be rooms and passages: in few pieces, and too large to be a stretch of wall.
  const open = present.filter((glyph) => !filled.includes(glyph));
  const { cells, patches } = layoutOf(rows, open);
  const isLong = isTiled || cells > Math.max(width, rows.length) || (leak === 0 && cells > Math.min(12, inner / 12));
  return isLong && patches <= 1 + cells / 25 ? undefined : 'is scattered like obstacles, though it usually means floor';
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
  const doubt = doubtAbout(empty, filled, empty === emptyTile, stats);
  if (doubt) throw unsure([empty], doubt);
  const leak = borderShare([empty]);
  // A Tiled layer holds one kind of thing. Elsewhere a 2 may be another texture of wall, a coin or a score.
  const isTexture = (glyph: string) =>
    borderShare([glyph]) >= 0.03 && ((leak < 0.1 && cellsOf(filled) > 3 * filled.length) || hasRun(rows, glyph, 3));
  const doubtful = emptyTile || filled.length === 1 ? [] : filled.filter((glyph) => glyph !== '1' && !isTexture(glyph));
  const marks = matching(/^\D$/).filter(
    (glyph) => !ALWAYS_FLOOR.test(glyph) && (ALWAYS_WALL.test(glyph) || borderShare([glyph]) > 0.1),
  );
  if (doubtful.length + marks.length === 0) return filled;
  throw unsure([...doubtful, ...marks], 'could be walls or things on the floor');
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
  const { rows, present, cellsOf, borderShare } = stats;
  const kinds = others.map((glyph) => others.filter((other) => other.toLowerCase() === glyph.toLowerCase()));
  const outer = kinds.find((kind) => borderShare(kind) > 0.6);
  if (outer && LOOKS_SOLID.test(outer[0]) && outer.length < present.length) return outer;
  if (hasSureWalls ? !outer || outer[0] === '-' : others.length === 0) return [];
  const kind = outer ?? kinds[0];
  const floor = present.find((glyph) => !kind.includes(glyph)) ?? kind[0];
  const isW = /w/i.test(kind[0]) && (ALWAYS_FLOOR.test(floor) || /f/i.test(floor));
  const isOutline = borderShare(kind) > 0.9 && !/w/i.test(floor) && kind.length < present.length;
  // The commonest character is the floor, unless it rings a small room.
  const mayBeFloor =
    kind.includes(present[0]) &&
    !LOOKS_SOLID.test(kind[0]) &&
    !(isOutline && borderShare(kind) === 1 && rows.length < 7);
  const enclosesFloor = isW && layoutOf(rows, kind).between > cellsOf([floor]) / 2;
  if (!hasSureWalls && (enclosesFloor || (!mayBeFloor && (isOutline || kind.length === others.length)))) return kind;
  throw stats.unsure(others, 'could each be a wall or open ground');
}
