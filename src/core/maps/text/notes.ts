import type { MapFile } from '../file.js';
import { ALWAYS_FLOOR, countGlyphs, mostCommon } from './glyphs.js';
import { blocksOf, borderRowTest, type Line } from './rows.js';
import { hasWord, isComment, isProse } from './words.js';

const FRAMED = /^\s*\S+ +\p{L}[\p{L}\d :,'-]* +\S+$/u;

/** Marks the lines of a drawing that could not be rows of it, and cuts off the notes that stand beside rows. */
export function markNotes(lines: Line[], file: MapFile): void {
  const filled = lines.filter(({ kind }) => kind === 'row');
  const drawn = filled.filter(({ text }) => !isProse(text) && !isComment(text));
  const sample = (2 * drawn.length > filled.length || drawn.length > 2 ? drawn : filled).map(({ text }) => text);
  const wordless = sample.filter((text) => !hasWord(text));
  const width = mostCommon((wordless.length > 0 ? wordless : sample).map(({ length }) => length)) ?? 0;
  const fitting = sample.filter(({ length }) => length === width);
  const typical = fitting.length > 2 ? fitting : sample;
  const [counts, counted] = [countGlyphs(typical), new Set(typical)];
  /** Whether most of a line's characters also occur in other lines of the drawing. */
  const fitsDrawing = (text: string) => {
    const own = countGlyphs([counted.has(text) ? text : '']);
    const ink = [...text.replaceAll(' ', '')];
    return 2 * ink.filter((glyph) => (counts.get(glyph) ?? 0) > (own.get(glyph) ?? 0)).length >= ink.length;
  };

  for (const line of filled) {
    const [row, beside] = [line.text.slice(0, width), line.text.slice(width)];
    const hasNote = /^ +(\/\/|;|<-)/.test(beside) || (beside[0] === ' ' && hasWord(beside));
    if (hasNote && row.length > 2 && !row.endsWith(' ') && !hasWord(row)) {
      line.text = row;
      file.passedOver.push(`the note beside line ${line.number}`);
    }
    const { text } = line;
    // Monsters side by side look like words, but their row reaches from wall to wall.
    const spansMap = () => text.length === width && fitting.length > 2 && [text[0], text.at(-1)!].every(fitsDrawing);
    const isWriting = isProse(text) && !spansMap() && (/\S \S/.test(text) || !fitsDrawing(text));
    if (isComment(text) || isWriting) line.kind = 'note';
  }

  // Without words, a line is a note only at the end of a block, and outside a wall that closes the map.
  const isBorderRow = borderRowTest(fitting);
  const isNote = ({ text, index }: Line, inner: Line | undefined) => {
    const fits = text.length === width;
    if (hasWord(text) && text.trim().includes(' ') && (!fits || (inner && isBorderRow(inner)))) return true;
    // A size, a level's number, or a ruler.
    const sides = /^(\d+)[ x×]+(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
    const isSize = !fits && sides.some((side) => Math.abs(side - fitting.length) <= 1);
    if (/^ *\d[\d x×]*$/.test(text)) {
      return isSize || !(fitsDrawing(text) || (fits && /^\d+$/.test(text + inner?.text)));
    }
    const isUnderline =
      /^ *[-=~*]{3,}$/.test(text) && lines[index - 1]?.kind === 'note' && !(fits && fitsDrawing(text));
    const isRemark =
      /^ *(#$|# [-=~*\d]|[-=~]{3,}$)/.test(text) && !/^[# ]{2,}$/.test(text) && (text[0] === '#' || !fitsDrawing(text));
    const isLabel =
      /^ ?\S/.test(text) && /[\p{L}\d]/u.test(text) && !fitsDrawing(text.replace(new RegExp(ALWAYS_FLOOR, 'g'), ''));
    return isUnderline || (!fits && isBorderRow(inner) && (isRemark || isLabel));
  };
  for (const block of blocksOf(lines)) {
    const isBoxedTitle = block.length === 3 && hasWord(block[1].text) && FRAMED.test(block[1].text.slice(0, 200));
    if (isBoxedTitle && filled.length > 5) for (const line of block) line.kind = 'note';
    while (block.length > 0 && isNote(block[0], block[1])) block.shift()!.kind = 'note';
    while (block.length > 0 && isNote(block.at(-1)!, block.at(-2))) block.pop()!.kind = 'note';
  }
}
