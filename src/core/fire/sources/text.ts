import { InputError, quoted } from '../../errors.js';
import type { Size } from '../../math.js';
import { emptyCoverage, strokePath } from '../../stroke.js';
import { CAP_HEIGHT, glyphFor, type Glyph } from './font.js';
import { legible } from './look.js';
import type { Source } from './source.js';

export const LONGEST_TEXT = 1000;

// In the font's units.
const LETTER_GAP = 2;
const SPACE: Glyph = { strokes: [], width: 1 };
const LINE_GAP = 4;
const HEADROOM = 4;

interface Layout {
  lines: Glyph[][];
  /** Pixels per unit of the font. Below 1, strokes run together. */
  unit: number;
  /** How far accents stand above the cap line, and tails hang below the baseline. */
  ascent: number;
  descent: number;
}

/** Burning letters, as large as fit, centred, and broken into lines at spaces and line ends. */
export function textSource(text: string): Source {
  const paragraphs = spell(text);
  return (size) => {
    const { lines, unit, ascent, descent } = layOut(paragraphs, size);
    const pitch = ascent + CAP_HEIGHT + descent + LINE_GAP;
    const blockHeight = (lines.length * pitch - LINE_GAP) * unit;
    const radius = Math.max(0.5, 0.52 * unit);
    // A stroke of odd thickness is crisp along the centres of pixels, and one of even thickness between them.
    const snap = (value: number) => Math.floor(value) + (Math.round(2 * radius) % 2) / 2;
    const top = snap(Math.min(size.height - blockHeight - unit, (size.height - blockHeight + HEADROOM * unit) / 2));
    const coverage = emptyCoverage(size);
    lines.forEach((glyphs, line) => {
      let left = snap((size.width - widthOf(glyphs) * unit) / 2);
      const capLine = top + (line * pitch + ascent) * unit;
      for (const { strokes, width } of glyphs) {
        for (const stroke of strokes) {
          strokePath(
            coverage,
            stroke.map(({ x, y }) => ({ x: left + x * unit, y: capLine + y * unit })),
            radius,
          );
        }
        left += (width + LETTER_GAP) * unit;
      }
    });
    const reach = lines.length > 1 ? 8 * unit : Math.max(7 * unit, Math.min(14 * unit, 1.25 * top));
    return { cover: coverage.values, reach, look: legible(coverage.values, size, 0.45 * unit) };
  };
}

/** Whether the text can be read at this size. */
export const textFits = (text: string, size: Size): boolean => layOut(spell(text), size).unit >= 1;

/** Paragraphs of words of glyphs. */
function spell(text: string): Glyph[][][] {
  if (typeof text !== 'string') throw new InputError(`the text must be a string, not ${String(text)}`);
  if (text.length > LONGEST_TEXT) throw new InputError(`the text is too long; cut it to ${LONGEST_TEXT} characters`);
  const plain = text
    .replace(/[\ufe0e\ufe0f]/gu, '')
    .replaceAll('…', '...')
    .trim();
  if (plain === '') throw new InputError('the text is empty; give it something to burn');
  const draw = (character: string) => {
    const glyph = glyphFor(character);
    if (glyph) return glyph;
    const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
    throw new InputError(
      `cannot draw ${quoted(character)} (U+${code}); use Latin or Cyrillic, or burn a picture of it as a mask`,
    );
  };
  return plain
    .split(/\r\n?|\n/)
    .map((line) => (line.match(/\S+/g) ?? []).map((word) => word.match(/.\p{M}*/gsu)!.map(draw)));
}

const widthOf = (glyphs: Glyph[]): number => glyphs.reduce((sum, { width }) => sum + width + LETTER_GAP, -LETTER_GAP);

/** Tries ever smaller letters until the text fits. Words are split only when nothing else keeps them readable. */
function layOut(paragraphs: Glyph[][][], { width, height }: Size): Layout {
  const heights = paragraphs.flat(2).flatMap(({ strokes }) => strokes.flat().map(({ y }) => y));
  const ascent = -heights.reduce((least, y) => Math.min(least, y), 0);
  const descent = heights.reduce((most, y) => Math.max(most, y), CAP_HEIGHT) - CAP_HEIGHT;
  // Small letters are only crisp at whole pixels to the unit.
  const smaller = (unit: number) =>
    unit > 4 ? Math.ceil(0.95 * unit - 1) : unit > 2 ? unit - 0.5 : unit > 1 ? 1 : 0.8 * unit;
  for (let unit = Math.ceil(height / 12); ; unit = smaller(unit)) {
    const room = width / unit - (unit > 1 ? 3 : 1);
    const lines = paragraphs.flatMap((words) => breakLines(words, room, unit <= 1));
    const tall = lines.length * (ascent + CAP_HEIGHT + descent + LINE_GAP) - LINE_GAP + (unit > 1 ? HEADROOM + 2 : 1);
    if (tall * unit <= height && lines.every((line) => widthOf(line) <= room)) return { lines, unit, ascent, descent };
  }
}

function breakLines(words: Glyph[][], room: number, splitsWords: boolean): Glyph[][] {
  const lines: Glyph[][] = [[]];
  for (const word of words) {
    const pieces = splitsWords && widthOf(word) > room ? word.map((glyph) => [glyph]) : [word];
    pieces.forEach((piece, index) => {
      const line = lines.at(-1)!;
      const added = index === 0 && line.length > 0 ? [SPACE, ...piece] : piece;
      if (line.length === 0 || widthOf(line) + LETTER_GAP + widthOf(added) <= room) line.push(...added);
      else lines.push([...piece]);
    });
  }
  return lines;
}
