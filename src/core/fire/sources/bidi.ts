// Orders mixed-direction text by Unicode Standard Annex #9, "Unicode Bidirectional Algorithm". bidi-js resolves the
// embedding levels, and this file reorders the spans.

import bidiFactory, { type Bidi } from 'bidi-js';

/** Either one space, or a run of other characters with one direction, in logical order. */
export interface Span {
  text: string;
  direction: 'ltr' | 'rtl';
}

/** The blocks that Unicode keeps for right-to-left scripts, and the marks that set a direction. */
const MAY_BE_RTL = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\p{Bidi_Control}]/u;

/** Created on first use, since most text does not need its tables. */
let bidi: Bidi | undefined;

/** The spans of each line of one paragraph, from left to right. */
export function inVisualOrder(lines: string[]): Span[][] {
  const paragraph = lines.join(' ');
  if (!MAY_BE_RTL.test(paragraph)) {
    return lines.map((line) => (line.match(/ |[^ ]+/g) ?? []).map((text) => ({ text, direction: 'ltr' })));
  }
  // The package's types describe its ES module, but are declared as CommonJS.
  bidi ??= (bidiFactory as unknown as () => Bidi)();
  const { levels } = bidi.getEmbeddingLevels(paragraph.replace(/[^\0-\uffff]/gu, standInFor));
  let start = 0;
  return lines.map((line) => {
    const spans: (Span & { level: number })[] = [];
    for (const { 0: character, index } of line.matchAll(/\P{Bidi_Control}/gu)) {
      const [level, last] = [levels[start + index], spans.at(-1)];
      const text = (level % 2 === 1 && bidi!.getMirroredCharacter(character)) || character;
      if (last?.level === level && last.text !== ' ' && text !== ' ') last.text += text;
      else spans.push({ text, level, direction: level % 2 === 1 ? 'rtl' : 'ltr' });
    }
    start += line.length + 1;
    return reordered(spans, 0);
  });
}

/** bidi-js reads UTF-16 code units, so a surrogate pair is replaced by two characters with the same directionality. */
function standInFor(character: string): string {
  if (/\p{M}/u.test(character)) return '\u0300\u0300';
  if (MAY_BE_RTL.test(character)) return 'אא';
  return /[\p{L}\p{N}]/u.test(character) ? 'aa' : '**';
}

/** Rule L2, applied to whole spans. Their text stays in logical order, which a font needs to join letters. */
function reordered<T extends { level: number }>(spans: T[], level: number): T[] {
  const groups: T[][] = [];
  for (const span of spans) {
    if (span.level > level && groups.length > 0 && groups.at(-1)![0].level > level) groups.at(-1)!.push(span);
    else groups.push([span]);
  }
  if (level % 2 === 1) groups.reverse();
  return groups.flatMap((group) => (group[0].level > level ? reordered(group, level + 1) : group));
}
