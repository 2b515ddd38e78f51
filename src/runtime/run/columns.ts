import { stripVTControlCharacters } from 'node:util';

let stringWidth: ((text: string) => number) | undefined;

/**
 * The width of a line of UTF-8 that was read as Latin-1. The tables for text beyond ASCII are slow to load, so the first
 * such line sends for them, and the width is undefined until they have come.
 */
export function columnsOf(line: string): number | undefined {
  if (!/[\x80-\xff]/.test(line)) return stripVTControlCharacters(line).replace(/[^ -~]/g, '').length;
  if (!stringWidth) void import('string-width').then((loaded) => (stringWidth = loaded.default));
  return stringWidth?.(Buffer.from(line, 'latin1').toString());
}
