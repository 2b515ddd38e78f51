import { InputError, quoted } from '../../errors.js';
import type { Reader } from '../file.js';
import { gridMap } from '../grid.js';
import { checkGridSize } from '../map.js';
import { OptionError } from '../options.js';

const WALLS = '@OTot#';
const UNKNOWN = /[^@OT#.GSW]/i;

/** The Moving AI benchmarks, known by their header. */
export const readMovingAi: Reader = (file) => {
  const { lines } = file;
  const start = lines.slice(0, 40).findIndex((line) => line.trim().toLowerCase() === 'map');
  const header = lines.slice(0, Math.max(start, 0)).join('\n');
  const height = Number(/^[ \t]*height[ \t:=]+(\d+)/im.exec(header)?.[1]);
  const width = Number(/^[ \t]*width[ \t:=]+(\d+)/im.exec(header)?.[1]);
  if (!(width > 0 && height > 0)) return undefined;
  checkGridSize(width, height);
  const walls = file.option('walls');

  const rows: string[] = [];
  for (let index = start + 1; index < lines.length; index++) {
    const row = lines[index].trim();
    const unknown = UNKNOWN.exec(row)?.[0];
    const isRow = row.length === width && !/\s/.test(row);
    if (row === '' || (unknown && !isRow && (rows.length === height || /^(# |\/\/|;)/.test(row)))) continue;
    if (!isRow) {
      throw new InputError(
        `line ${index + 1} is not a row of ${width} cells, as the header says; fix the row or the width`,
      );
    }
    if (unknown && walls === undefined) {
      throw new OptionError(
        (names) =>
          `line ${index + 1} has ${quoted(unknown)}, which is no Moving AI terrain; name the walls with ${names.walls}`,
      );
    }
    rows.push(row);
  }
  if (rows.length !== height) {
    throw new InputError(
      `the header says height ${height}, but ${rows.length} rows follow; fix the rows or the height`,
    );
  }
  return gridMap(rows, walls ?? WALLS, 'movingai', null);
};
