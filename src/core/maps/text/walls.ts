import { InputError, quoted } from '../../errors.js';
import type { Dialect } from '../map.js';
import { LINE_ART, SURE_FLOOR, SURE_WALL, countGlyphs, type Glyphs } from './glyphs.js';

export interface Reading {
  dialect: Dialect;
  walls: string[];
}

/** What the rows are made of. */
interface Census {
  rows: string[];
  counts: Map<string, number>;
  /** The share of the map's outline that each glyph makes up. */
  rim: Map<string, number>;
  nameOf: (glyph: string) => string;
}

/** Decides which glyphs are walls: as the user says, else as a legend says, else from what encloses the map. */
export function chooseWalls(rows: string[], glyphs: Glyphs, notes: string, given: string | undefined): Reading {
  const counts = countGlyphs(rows);
  const census = { rows, counts, rim: rimOf(rows), nameOf: (glyph: string) => glyphs.nameOf(glyph) };
  const present = [...counts.keys()];
  const values = present.map(census.nameOf).filter((value) => value !== ' ');
  const numbers = present.filter((glyph) => /^-?\d/.test(census.nameOf(glyph)));
  const cellsIn = (kinds: string[]) => kinds.reduce((sum, glyph) => sum + (glyph === ' ' ? 0 : counts.get(glyph)!), 0);
  const isNumeric = cellsIn(numbers) > 0.8 * cellsIn(present);
  const isSokoban =
    counts.has('#') && /[$*]/.test(values.join('')) && /^[#@+$*._-]*$/.test(values.join('')) && !dotsAreFloor(counts);
  const dialect = isNumeric ? (values.includes('-1') ? 'tiled' : 'digits') : isSokoban ? 'sokoban' : 'plain';
  const withValue = (wanted: string[]) => present.filter((glyph) => wanted.includes(census.nameOf(glyph)));

  if (given !== undefined) {
    const isList = values.some((value) => /^-?\d./.test(value)) || (isNumeric && /[, ]/.test(given));
    const walls = withValue(isList ? given.split(/[,; ]+/) : [...given]);
    if (walls.length > 0) return { dialect, walls };
    throw new InputError(`--walls ${quoted(given)} matches no cell; the map is made of ${listed(present, census)}`);
  }
  if (counts.has('\ufffd')) throw new InputError('the map has characters that are not UTF-8; save it as UTF-8');
  const declared = withValue(wallsInLegend(notes));
  if (isNumeric) return { dialect, walls: declared.length > 0 ? declared : numericWalls(numbers, census) };
  return { dialect, walls: isSokoban ? ['#'] : drawnWalls(declared, census) };
}

const dotsAreFloor = (counts: Map<string, number>): boolean =>
  (counts.get('.') ?? 0) > [' ', '-', '_', '$', '+'].reduce((sum, glyph) => sum + (counts.get(glyph) ?? 0), 0);

function rimOf(rows: string[]): Map<string, number> {
  const sides = rows.slice(1, -1).map((row) => row.trim());
  const rim = [rows[0], rows.at(-1)!, ...sides.map((row) => row.slice(0, 1) + row.slice(-1))]
    .join('')
    .replaceAll(' ', '');
  return new Map([...countGlyphs([rim])].map(([glyph, count]) => [glyph, count / rim.length]));
}

/** `X = wall`, `% wall`, `'0': walls`, `wall = X`. A letter or digit needs the sign, or "a wall" would count. */
function wallsInLegend(notes: string): string[] {
  const before =
    /(?:^|[\s,;(])['"]?(?:(-?\d+|\S)['"]? ?[=:–-] ?|([^\s\p{L}\d=:–-]|X)['"]? {1,8})[Ww](?:all|ALL)[sS]?\b(?! ?[=:])/gmu;
  const after = /\b[Ww]alls? ?[=:] ?['"]?(-?\d+|\S)['"]?(?=$|[\s,;)])/gmu;
  return [...notes.matchAll(before), ...notes.matchAll(after)].map((match) => match[1] ?? match[2]);
}

const shareOf = (rim: Map<string, number>, glyphs: string[]) =>
  glyphs.reduce((sum, glyph) => sum + (rim.get(glyph) ?? 0), 0);

function numericWalls(numbers: string[], census: Census): string[] {
  const { counts, rim, rows, nameOf } = census;
  const empty =
    numbers.find((glyph) => nameOf(glyph) === '-1') ?? (counts.has('0') ? '0' : counts.has(' ') ? ' ' : undefined);
  const filled = numbers.filter((glyph) => glyph !== empty);
  if (empty === undefined) {
    const enclosing = filled.filter((glyph) => rim.get(glyph) === 1);
    if (filled.length <= 2 && enclosing.length === 1) return enclosing;
    throw unsure(`no cell is 0 or -1, so any of ${listed(filled, census)} could be floor`, filled, census);
  }
  const inner = Math.max(1, (rows.length - 2) * (rows[0].length - 2));
  if (rim.get(empty) === 1 && filled.reduce((sum, glyph) => sum + counts.get(glyph)!, 0) > 0.45 * inner) {
    throw unsure(`${nameOf(empty)} surrounds the map as a wall would, though it usually means floor`, [empty], census);
  }
  // A Tiled layer holds one kind of thing. Elsewhere a 2 may be another texture of wall, or a coin.
  const doubtful = filled.filter((glyph) => glyph !== '1' && !rim.has(glyph));
  if (nameOf(empty) === '-1' || filled.length === 1 || doubtful.length === 0) return filled;
  throw unsure(`${listed(doubtful, census)} could be walls or things on the floor`, filled, census);
}

function drawnWalls(declared: string[], census: Census): string[] {
  const { counts, rim, rows } = census;
  const matching = (pattern: RegExp) => [...counts.keys()].filter((glyph) => pattern.test(census.nameOf(glyph)));
  const walls = new Set([...declared, ...matching(SURE_WALL)]);
  // Shades are walls or floor by contrast with each other.
  const isAllWall = walls.size === counts.size;
  for (const shade of matching(/[▒▓]/)) if (isAllWall && !rim.has(shade)) walls.delete(shade);
  if (walls.size === 0 && counts.has('░') && (counts.has(' ') || counts.has('.'))) walls.add('░');
  const lineArt = matching(LINE_ART);
  const others = [...counts.keys()].filter((glyph) => !walls.has(glyph) && !SURE_FLOOR.test(glyph));

  const isLineArt = counts.has('|') && (counts.has('-') || counts.has('_')) && shareOf(rim, [...lineArt, '_']) > 0.5;
  if (isLineArt) {
    if (counts.has('_') && !counts.has('-')) {
      throw unsure('"_" draws walls between the cells, not in them', ['|', '_'], census);
    }
    if (rim.has('#') && counts.has('.')) throw unsure('"#" could be walls, or corridors as in Rogue', lineArt, census);
    for (const glyph of [...lineArt, ...matching(/[=]/).filter((glyph) => rim.has(glyph))]) walls.add(glyph);
  } else if (shareOf(rim, [...walls]) < 0.5 && declared.length === 0) {
    const sameLetter = (glyph: string) => others.filter((other) => other.toLowerCase() === glyph.toLowerCase());
    const enclosing = others.map(sameLetter).find((kind) => shareOf(rim, kind) > 0.6);
    const candidates = others.filter((glyph) => glyph !== '@' || counts.get('@')! > 1);
    const only = walls.size === 0 && candidates.length > 0 && sameLetter(candidates[0]).length === candidates.length;
    const isHeaderlessMovingAi =
      walls.size === 0 && counts.get('@')! > 1 && candidates.every((glyph) => '@OTGSW'.includes(glyph));
    if (isHeaderlessMovingAi) return [...'@OT'];
    if (enclosing && walls.size > 0 && !/[X%*=]/i.test(enclosing[0])) {
      throw unsure(`${listed(enclosing, census)} could be the outer wall or open ground`, [...walls], census);
    }
    for (const glyph of enclosing ?? (only ? candidates : [])) walls.add(glyph);
    if (walls.size === 0 && candidates.length > 0) {
      throw unsure(`any of ${listed(candidates, census)} could be walls`, candidates.slice(0, 1), census);
    }
  }

  const commonest = [...counts.keys()]
    .filter((glyph) => !walls.has(glyph))
    .sort((a, b) => counts.get(b)! - counts.get(a)!)[0];
  const drawsLines = (glyph: string) => glyph !== commonest && /[X|=-]/.test(glyph) && hasRun(rows, glyph);
  const doubtful = declared.length > 0 ? [] : others.filter((glyph) => !walls.has(glyph) && drawsLines(glyph));
  if (doubtful.length === 0) return [...walls];
  throw unsure(
    `${listed(doubtful, census)} stands in lines, as a second kind of wall would`,
    [...walls, ...doubtful],
    census,
  );
}

/** Whether the glyph stands in a row or a column: three of a line glyph, or four of a letter. */
function hasRun(rows: string[], glyph: string): boolean {
  const further = glyph === 'X' ? [1, 2, 3] : [1, 2];
  return rows.some((row, y) => {
    for (let x = row.indexOf(glyph); x >= 0; x = row.indexOf(glyph, x + 1)) {
      if (further.every((by) => row[x + by] === glyph) || further.every((by) => rows[y + by]?.[x] === glyph)) {
        return true;
      }
    }
    return false;
  });
}

function listed(glyphs: string[], census: Census): string {
  const names = glyphs.slice(0, 8).map((glyph) => quoted(census.nameOf(glyph)));
  return names.join(', ') + (glyphs.length > 8 ? ' and more' : '');
}

function unsure(why: string, example: string[], census: Census): InputError {
  const values = example.slice(0, 8).map(census.nameOf);
  const spelled = values.join(values.every((value) => /\d/.test(value)) ? ',' : '');
  return new InputError(`cannot tell the walls: ${why}; name them, as in --walls ${quoted(spelled)}`);
}
