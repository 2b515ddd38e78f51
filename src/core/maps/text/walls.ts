import { InputError, quoted } from '../../errors.js';
import { listed } from '../file.js';
import type { Dialect } from '../map.js';
import { OptionError } from '../options.js';
import { ALWAYS_FLOOR, ALWAYS_WALL, LINE_ART, countGlyphs, type Glyphs } from './glyphs.js';
import { namedInLegend } from './legend.js';
import { notAGrid, type Line } from './rows.js';
import { floorOf, hasRun } from './shape.js';

const NUMBER = /^-?\d/;
/** Characters that are often used for walls, and seldom for anything else. */
const LOOKS_SOLID = /[X%*=]/i;
/** Walls close a map if they make up this share of its outline. */
const CLOSED = 0.75;

/** Counts the glyphs of the rows, in total and along the map's outline. */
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

/** Chooses the wall glyphs: from the option, else a legend, else by fire2d's own heuristic (see docs/maps.md). */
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
  if (declared.length > 0) return { dialect, walls: [...declared, ...(isNumeric ? [] : usualWalls(stats))] };
  if (isNumeric && (rows.length === 1 || rows.every(({ length }) => length === 1))) throw notAGrid();
  const walls = isNumeric ? numericWalls(stats) : drawnWalls(stats);
  // Text with no walls but with notes is more likely a table or a log. A drawing may still have a title above.
  const notes = lines.filter(({ kind }) => kind !== 'blank').slice(isNumeric ? 0 : -1);
  if ((walls.length > 0 || notes.every(({ kind }) => kind === 'row')) && isGrid(walls, stats)) {
    return { dialect, walls };
  }
  throw stats.unsure(present, 'do not look like a grid, and may be a log or a table');
}

/** Rejects rows that are mostly words. Rows of unequal length must have obvious walls. */
function isGrid(walls: string[], { rows, matching, borderShare }: GlyphStats): boolean {
  const written = rows.filter((row) => /(^|[\s|│║[(])((\p{L})(?!\3)\p{L}{2}|(\d)(?!\4)[.:]?\d)/u.test(row)).length;
  const open = rows.filter((row) => /[\s.\p{L}\d]/u.test(row)).length;
  const isLettered = matching(/[\p{L}\d]/u).length > 2 && !walls.some((glyph) => /[\p{L}\d]/u.test(glyph));
  // Tables are ruled with lines, so writing within solid walls is the names of rooms.
  if (isLettered && written > 1 && written > 0.7 * open) return borderShare(['#', '█']) > 0.9;
  const isPlain = (glyph: string) => [...matching(ALWAYS_WALL), '|'].includes(glyph) || hasRun(rows, glyph, 3);
  return rows.every(({ length }) => length === rows[0].length) || walls.some(isPlain);
}

/** Whether the floor fills much of the map or forms rooms and passages, as scattered obstacles would not. */
function isRoomy(walls: string[], { rows, present, cellsOf, borderShare }: GlyphStats): boolean {
  const inner = borderShare(walls) === 1 ? (rows.length - 2) * (rows[0].length - 2) : Infinity;
  const open = cellsOf(present) - cellsOf(walls);
  return open >= Math.min(cellsOf(present) / 3, 0.6 * inner) || floorOf(rows, walls).hasRooms;
}

/** Usually -1, or else 0 or a blank, is floor. Throws if the map's shape suggests the opposite. */
function numericWalls(stats: GlyphStats): string[] {
  const { counts, rows, matching, borderShare, unsure } = stats;
  const [emptyTile] = matching(/^-1$/);
  const empty = emptyTile ?? ['0', ' ', '.'].find((glyph) => counts.has(glyph));
  const filled = matching(NUMBER).filter((glyph) => glyph !== empty);
  if (empty === undefined) {
    const enclosing = filled.filter((glyph) => borderShare([glyph]) === 1);
    if (filled.length === 2 && enclosing.length === 1) return enclosing;
    throw unsure(filled, 'could each be floor, since no cell is 0 or -1');
  }
  // Walls inside a margin enclose more cells than they occupy. Passages mistaken for walls do not.
  const isInverted = () => isRoomy([empty], stats) && floorOf(rows, filled).enclosed <= 1.25 * stats.cellsOf(filled);
  if (!isRoomy(filled, stats) || (borderShare([empty]) > CLOSED && isInverted())) {
    throw unsure([empty], 'lies as walls would, though it usually means floor');
  }
  // A Tiled layer holds one kind of thing, and a raycaster's digits are textures. Elsewhere a 2 may be a coin.
  const isClosed = borderShare(filled) > CLOSED && !/\S +\S/.test(rows[0]) && !rows[0].trim().includes(empty);
  const areAllWalls = emptyTile || filled.length === 1 || (empty === ' ' && isClosed);
  const isTexture = (glyph: string) => borderShare([glyph]) > 0 && (isClosed || hasRun(rows, glyph, 3));
  const doubtful = areAllWalls ? [] : filled.filter((glyph) => glyph !== '1' && !isTexture(glyph));
  const marks = matching(/^\D$/).filter(
    (glyph) => !ALWAYS_FLOOR.test(glyph) && (ALWAYS_WALL.test(glyph) || borderShare([glyph]) > 0.1),
  );
  if (doubtful.length + marks.length === 0) return filled;
  throw unsure([...doubtful, ...marks], 'could be walls or things on the floor');
}

/** The characters that are walls by convention. */
function usualWalls({ counts, present, rows, matching, borderShare, unsure }: GlyphStats): string[] {
  const walls = matching(ALWAYS_WALL);
  // Shades are walls or floor by contrast with each other.
  if (walls.length === counts.size) return walls.filter((glyph) => !/[▒▓]/.test(glyph) || borderShare([glyph]) > 0);
  if (walls.length === 0 && counts.has('░') && (counts.has(' ') || counts.has('.'))) return ['░'];
  const isMovingAi = counts.get('@')! > 1 && present.every((glyph) => '.@OTGSW'.includes(glyph));
  if (isMovingAi) return [...'@OT'];
  const lineArt = matching(LINE_ART);
  const hasLines = counts.has('|') && (counts.has('-') || counts.has('_')) && borderShare([...lineArt, '_']) > 0.5;
  if (!hasLines || present[0] === '|' || (present[0] === '-' && rows[1]?.trim()[0] !== '|')) return walls;
  if (!counts.has('-')) throw unsure(['_'], 'draws walls between the cells, not in them');
  if (borderShare(['#']) > 0 && counts.has('.')) throw unsure(['#'], 'could be walls, or corridors as in Rogue');
  // The character at the map's corner joins lines everywhere, as + does.
  return [...walls, ...lineArt, rows[0].trim()[0], rows.at(-1)!.trim()[0], ...(borderShare(['=']) > 0 ? '=' : '')];
}

/** Starts from the conventional walls. If they do not surround the map, tries adding each other character. */
function drawnWalls(stats: GlyphStats): string[] {
  const { counts, present, rows, cellsOf, borderShare, unsure } = stats;
  const usual = usualWalls(stats);
  const isFloor = (glyph: string) => ALWAYS_FLOOR.test(glyph) || (glyph === '@' && counts.get('@') === 1);
  const others = present.filter((glyph) => !usual.includes(glyph) && !isFloor(glyph));
  const isSure = borderShare(usual) >= 0.5;
  // If no character conventionally means floor, the commonest remaining one is the floor.
  const rivals = others.slice(usual.length > 0 && !present.some(isFloor) ? 1 : 0);
  const kinds = rivals.map((glyph) => others.filter((other) => other.toLowerCase() === glyph.toLowerCase()));
  const winner = isSure ? undefined : kinds.find((kind) => borderShare([...usual, ...kind]) > CLOSED);
  const added = winner ?? (usual.length === 0 ? kinds.at(0) : undefined) ?? [];
  const walls = [...usual, ...added];
  const floor = present.find((glyph) => !walls.includes(glyph)) ?? '';
  // The commonest character may be open ground, unless it surrounds the map and another one means floor.
  const mayBeGround = added.includes(present[0]) && !(winner && (isFloor(floor) || /f/i.test(floor)));
  const isTrusted = (LOOKS_SOLID.test(added[0]) && floor !== '') || (usual.length === 0 && !mayBeGround);
  if (added.length > 0 && !(isTrusted && (winner ?? added.length === others.length))) {
    throw unsure(others, 'could each be a wall or open ground');
  }

  // Letters are taken for monsters and trees if the walls enclose the map or outnumber them.
  const limit = isSure ? Infinity : cellsOf(usual);
  const isSuspect = (glyph: string) =>
    /[X|=-]/.test(glyph) || (/[\p{L}\d+]/u.test(glyph) && counts.get(glyph)! > limit);
  const standsInLines = (glyph: string) => isSuspect(glyph) && hasRun(rows, glyph, /[|=-]/.test(glyph) ? 3 : 4);
  const doubtful = others.filter((glyph) => !walls.includes(glyph) && glyph !== floor && standsInLines(glyph));
  if (doubtful.length === 0) return walls;
  throw unsure(doubtful, `stands in lines, as a second kind of wall beside ${stats.named([...new Set(walls)])} would`);
}
