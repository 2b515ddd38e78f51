import type { MapFile } from '../file.js';
import { checkGridSize } from '../map.js';
import { notAGrid } from './rows.js';
import { isComment, isProse } from './words.js';

const SAMPLE_LINES = 200;

/** One string literal, as in `map += L"#..#\n"; // the hall` or `  - '#..#'`. */
const STRING_ROW =
  /^[\w\s=:.[\]{}()<>+*,-]{0,80}(["'])((?:(?!\1).){2,}?)(?:\\n)?\1[\s\])},;+\\]*(?:(?:\/\/|\/\*|#|--).*)?$/;
/** The last bracket that holds a list, as in `grid = [[1, 0, 1],` or ` [1 0 1]] # the hall`. */
const LIST_ROW = /^.{0,80}?[[{(]([^[\]{}()]+)[\]})][\s\])},;]*(?:(?:\/\/|\/\*|#|--|dtype).*)?$/;
const OPENS_TEXT = /^[\w\s.:]{1,80}= *\w?(`|"""|''')\\?/;
const CLOSES_TEXT = /(?<!`)(`|"""|''')[;) ]{0,9}(\.\w+\(.{0,80})?$/;

/** Strips the source code, comment marks or quoting around a map's rows. Lines keep their numbers. */
export function unwrapPasted({ lines, passedOver }: MapFile): string[] {
  const rows =
    rowsOfJson(lines) ?? rowsOfLiterals(lines, stringIn) ?? rowsOfLiterals(lines, listIn) ?? withoutQuoting(lines);
  const note = 'the code or quoting around the rows';
  if (rows !== lines && !passedOver.includes(note)) passedOver.push(note);
  return rows.map((row) => (/[^ -~]/.test(row) ? plainText(row) : row));
}

/** Removes ANSI colours and invisible characters, and normalises Unicode spaces, dots, digits, `-` and `#`. */
const plainText = (text: string): string =>
  text
    .replace(/[\ufe0e\ufe0f\u200b\ufeff\x1a]|\x1b\[[\d;]*m/gu, '')
    .replace(/[\xa0\u2000-\u200a\u3000…！-～]|−(?=\d)/g, (form) => form.normalize('NFKC').replace('−', '-'));

function rowsOfJson(lines: string[]): string[] | undefined {
  if (!/^\s*\[/.test(lines.find((line) => /\S/.test(line))!)) return undefined;
  let rows: unknown[] = [];
  try {
    rows = JSON.parse(lines.join('\n')) as unknown[];
  } catch {
    // Then it is some other language's array, or a title in brackets.
  }
  if (rows.length === 0) return undefined;
  if (!rows.every((row) => typeof row === 'string' || Array.isArray(row))) throw notAGrid();
  for (const row of rows) checkGridSize(Array.isArray(row) ? row.length || 1 : 1, rows.length);
  return rows.map(String);
}

const stringIn = (line: string): string | undefined => STRING_ROW.exec(line)?.[2];

function listIn(line: string): string | undefined {
  const list = LIST_ROW.exec(line)?.[1];
  return list !== undefined && /[\d'"]\.? *, *[-\d'"]|\d\.? +-?\d/.test(list) ? list.trim() : undefined;
}

/** If most lines hold a literal, those are the rows, and the other lines are notes. */
function rowsOfLiterals(lines: string[], rowIn: (line: string) => string | undefined): string[] | undefined {
  const isPunctuation = (line: string) => !/[^\s[\]{}(),;]/.test(line);
  const sample = lines
    .slice(0, SAMPLE_LINES)
    .filter((line) => !isPunctuation(line) && !isComment(line) && (rowIn(line) !== undefined || !isProse(line)));
  const rows = sample.filter((line) => rowIn(line) !== undefined).length;
  if (rows < 2 || 2 * rows <= sample.length) return undefined;
  return lines.map((line) => (isComment(line) ? line : (rowIn(line) ?? (isPunctuation(line) ? '' : line))));
}

function withoutQuoting(lines: string[]): string[] {
  if (lines.slice(0, SAMPLE_LINES).some((line) => OPENS_TEXT.test(line))) {
    return lines.map((line) => (OPENS_TEXT.test(line) ? line.replace(OPENS_TEXT, '') : line.replace(CLOSES_TEXT, '')));
  }
  const filled = lines.filter((line) => /\S/.test(line));
  // A # before a blank is a comment only if a whole top wall follows it. Otherwise it is the left wall.
  const marker = /^ {0,40}(?:> |\/\/ |# (?=#{3,}\s*$))/.exec(filled[0])?.[0];
  const isQuoted =
    marker !== undefined && filled.every((line) => line.startsWith(marker) || line.trim() === marker.trim());
  return isQuoted ? lines.map((line) => line.slice(marker.length)) : lines;
}
