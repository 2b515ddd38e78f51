import { ALWAYS_WALL, LINE_ART } from './glyphs.js';

/** Three different letters together make a word. `XXXOOX` and two monsters side by side do not. */
export const hasWord = (text: string): boolean => /(\p{L})(?!\1)(\p{L})\2{0,20}(?!\1|\2)\p{L}/u.test(text);

export const isComment = (text: string): boolean => /^\s*(\/\/(?!\/{3})|;(?!;{3})|```|\/\*\s|\*\/\s*$)/.test(text);

/** A line of words. A room's name between two walls is still a row of the map. */
export function isProse(text: string): boolean {
  if (!hasWord(text)) return false;
  const ink = text.replace(/\s/g, '');
  const ends = [ink[0], ink.at(-1)!];
  const isWalledIn = ends.every((end) => ALWAYS_WALL.test(end) || LINE_ART.test(end));
  if (isWalledIn || (ends[0] === ends[1] && ink === text.trim())) return false;
  return ink.replace(/\P{L}/gu, '').length >= ink.length / 3;
}
