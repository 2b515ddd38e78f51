import { InputError } from '../errors.js';
import { LIMITS } from './map.js';

const [SPACE, QUOTE, COMMA, BACKSLASH] = [0x20, 0x22, 0x2c, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/** Parsing takes up to thirty times the memory of the text, so the contents are counted against `LIMITS` first. */
export function checkJsonSize(text: string): void {
  let [values, containers, objects, strings, depth, nextIndex] = [0, 0, 0, 0, 0, 0];
  const names = new Set<string>();
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === COMMA) {
      if (++values > LIMITS.jsonValues) throw tooMany(LIMITS.jsonValues, 'values');
    } else if (code === QUOTE) {
      const start = at;
      at = closingQuote(text, start);
      // A saved typed array has the keys "0", "1", "2"…, which the parser does not keep as strings.
      const index = indexIn(text, start, at);
      const continuesArray = index > 0 && index === nextIndex;
      nextIndex = continuesArray || index === 0 ? index + 1 : 0;
      if (continuesArray) continue;
      if (++strings > LIMITS.jsonStrings) throw tooMany(LIMITS.jsonStrings, 'strings');
      // Each new name costs the parser a hidden class.
      if (isName(text, at) && names.add(text.slice(start, at)).size > LIMITS.jsonNames) {
        throw tooMany(LIMITS.jsonNames, 'different names');
      }
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++containers > LIMITS.jsonContainers) throw tooMany(LIMITS.jsonContainers, 'lists and objects');
      if (code === OPEN_OBJECT && ++objects > LIMITS.jsonObjects) throw tooMany(LIMITS.jsonObjects, 'objects');
      if (++depth > LIMITS.jsonDepth) throw tooMany(LIMITS.jsonDepth, 'nested lists and objects');
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
  }
}

const tooMany = (limit: number, what: string) =>
  new InputError(`the map's JSON has over ${limit} ${what}; simplify the map, or export a part of it`);

function closingQuote(text: string, opening: number): number {
  for (let at = opening; (at = text.indexOf('"', at + 1)) > 0;) {
    let escapes = 0;
    while (text.charCodeAt(at - 1 - escapes) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return at;
  }
  return text.length;
}

function isName(text: string, closing: number): boolean {
  while (text.charCodeAt(++closing) <= SPACE);
  return text[closing] === ':';
}

/** The value of a key made of digits, or -1 for any other key. */
function indexIn(text: string, opening: number, closing: number): number {
  let index = 0;
  for (let at = opening + 1; at < closing; at++) {
    const digit = text.charCodeAt(at) - 0x30;
    if (digit < 0 || digit > 9 || (at > opening + 1 && index === 0)) return -1;
    index = 10 * index + digit;
  }
  return text[closing + 1] === ':' ? index : -1;
}
