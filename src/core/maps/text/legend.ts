import type { Line } from './rows.js';

/**
 * The characters that a legend defines as `meaning`: `X = wall`, `% wall`, `'0': walls`, `wall = X`. A letter or
 * digit needs the `=` or `:`, since otherwise the phrase "a wall" would define `a`.
 */
export function namedInLegend(lines: Line[], meaning: string): string[] {
  const word = meaning.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const mention = new RegExp(word);
  const notes = lines.flatMap(({ source }) => (source.length < 999 && mention.test(source) ? source : [])).join('\n');
  const before = String.raw`(?:^|[\s,;(])['"]?(?:(-?\d+|\S)['"]? ?[=:–-] ?|([^\s\p{L}\d=:–-]|X)['"]? {1,8})${word}[sS]?\b(?! ?[=:])`;
  const after = String.raw`\b${word}[sS]? ?[=:] ?['"]?(-?\d+|\S)['"]?(?=$|[\s,;)])`;
  return [before, after].flatMap((pattern) =>
    Array.from(notes.matchAll(new RegExp(pattern, 'gmu')), (match) => match[1] ?? match[2]),
  );
}
