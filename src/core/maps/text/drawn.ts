import { gridMap } from '../grid.js';
import { LIMITS, checkGridSize, type WallMap } from '../map.js';
import { splitCells } from './cells.js';
import { Glyphs } from './glyphs.js';
import { findRows } from './rows.js';
import { chooseWalls } from './walls.js';

/** Reads a map that has no header to say what it is: ASCII art, digits, CSV or Sokoban. */
export function readDrawnMap(source: string[], given: string | undefined): WallMap {
  refuseOversized(source);
  const glyphs = new Glyphs();
  const lines = splitCells(source, glyphs);
  const rows = findRows(lines, glyphs);
  const notes = lines.filter((line) => line.kind === 'prose' || /wall/i.test(line.source)).map((line) => line.source);
  const { dialect, walls } = chooseWalls(rows, glyphs, notes.join('\n'), given);
  return gridMap(rows, walls, dialect);
}

/** Judges by a line from the middle, so that a map far past the limit is refused before any real work. */
function refuseOversized(source: string[]): void {
  const filled = source.filter((line) => line !== '');
  const middle = filled[filled.length >> 1];
  const fields = middle
    .slice(0, 8 * LIMITS.cellsPerSide)
    .trim()
    .split(/[,;\t ]+/).length;
  const width = fields > 1 ? fields : middle.length;
  const isFarPast =
    width * filled.length > 1.05 * LIMITS.cells || Math.max(width, filled.length) > 1.05 * LIMITS.cellsPerSide;
  if (isFarPast && !/^\s*\[\s*[["]/.test(middle)) checkGridSize(width, filled.length);
}
