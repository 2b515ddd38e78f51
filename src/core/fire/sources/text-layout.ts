import { InputError } from '../../errors.js';
import type { Size } from '../../geometry/index.js';
import { emptyCoverage, type Coverage } from '../../raster/index.js';
import { inVisualOrder, type Span } from './bidi.js';
import { CAP_HEIGHT } from './font.js';
import type { Canvas } from './source.js';
import { STROKE_FACE, faceOf, lettersOf, strokeRadius, type Font, type Run, type Typeface } from './typeface.js';

export const MAX_TEXT_LENGTH = 1000;

// In the font's units.
export const LINE_GAP = 4;
export const HEADROOM = 4;

export interface TextOptions {
  /** A font to use instead of the built-in one. */
  font?: Font;
}

export interface Layout {
  lines: Run[];
  /** Pixels per unit of the font. Below 1, strokes run together. */
  unit: number;
  /** In pixels: the distance between lines, and the total height including accents and descenders. */
  pitch: number;
  height: number;
}

/** Paragraphs of words, and the face that they are set in. */
export class TextLayout {
  readonly paragraphs: string[][];
  private readonly face: Typeface;
  private readonly runs = new Map<string, Run>();
  private readonly ascent: number;
  private readonly descent: number;

  constructor(text: string, { font }: TextOptions) {
    if (typeof text !== 'string') throw new InputError(`the text must be a string, not ${String(text)}`);
    if (text.length > MAX_TEXT_LENGTH) {
      throw new InputError(`the text is too long; cut it to ${MAX_TEXT_LENGTH} characters`);
    }
    const plain = text
      .replace(/[\ufe0e\ufe0f]/gu, '')
      .replaceAll('…', '...')
      .trim();
    if (plain === '') throw new InputError('the text is empty; give it something to burn');
    this.face = font ? faceOf(font) : STROKE_FACE;
    this.paragraphs = plain.split(/\r\n?|\n/).map((line) => line.match(/\S+/g) ?? []);
    const points = this.paragraphs.flat().flatMap((word) => this.runOf(word, 1).paths.flat());
    this.ascent = Math.ceil(-points.reduce((least, { y }) => Math.min(least, y), 0));
    this.descent = Math.ceil(points.reduce((most, { y }) => Math.max(most, y), CAP_HEIGHT) - CAP_HEIGHT);
  }

  /** Tries ever smaller letters, and then narrower ones. Words are split only when nothing else keeps them readable. */
  layOut({ width, height }: Size, narrowest = 0): Layout {
    const { ascent, descent, face } = this;
    const pitch = ascent + CAP_HEIGHT + descent + LINE_GAP;
    // Small text is only crisp at a whole number of pixels per font unit.
    const smaller = (unit: number) =>
      unit > 4
        ? Math.ceil(0.95 * unit - 1)
        : unit > 2
          ? unit - 0.5
          : unit > 1
            ? face === STROKE_FACE
              ? 1
              : unit - 0.25
            : 0.8 * unit;
    for (let unit = Math.ceil(height / 12) || 1; ; unit = smaller(unit)) {
      const maxWidth = width / unit - (unit > 1 ? 3 : 1);
      const attempts =
        unit > 1
          ? [[1, 0]]
          : [
              ...face.widths.filter((share) => share >= narrowest).map((share) => [share, 0]),
              [1, 1],
              [face.widths[1], 1],
            ];
      for (const [narrowing, splits] of attempts) {
        const paragraphs = this.paragraphs.map((words) => this.breakLines(words, maxWidth, narrowing, splits === 1));
        const lines = paragraphs.flat();
        const tall = lines.length * pitch - LINE_GAP;
        const fits =
          (tall + (unit > 1 ? HEADROOM + 2 : 1)) * unit <= height && lines.every((line) => line.width <= maxWidth);
        if (fits || unit < 1e-3) {
          const ordered = paragraphs.flatMap((paragraph) =>
            inVisualOrder(paragraph.map(({ words }) => words.join(' '))),
          );
          return {
            lines: ordered.map((spans) => this.joined(spans, narrowing, unit)),
            unit,
            pitch: pitch * unit,
            height: tall * unit,
          };
        }
      }
    }
  }

  /**
   * The vertical stretch: 2 if each pair of pixel rows is shown as one and the text fits at half height, otherwise 1.
   */
  stretchOn({ width, height, hasTallPixels }: Canvas): number {
    return hasTallPixels && this.layOut({ width, height: height >> 1 }).unit >= 1 ? 2 : 1;
  }

  /** A stroke of odd thickness is crisp along the centres of pixels, and one of even thickness between them. */
  snap(place: number, unit: number): number {
    return Math.floor(place) + (this.face === STROKE_FACE ? (Math.round(2 * strokeRadius(unit)) % 2) / 2 : 0);
  }

  /** Centres each line, from `top` down. */
  draw({ lines, unit, pitch }: Layout, size: Size, top: number): Coverage {
    const coverage = emptyCoverage(size);
    const paths = lines.flatMap(({ width, paths }, line) => {
      const left = this.snap((size.width - width * unit) / 2, unit);
      const capLine = top + line * pitch + this.ascent * unit;
      return paths.map((path) => path.map(({ x, y }) => ({ x: left + x * unit, y: capLine + y * unit })));
    });
    this.face.draw(coverage, paths, unit);
    return coverage;
  }

  private runOf(word: string, narrowing: number): Run {
    const key = `${narrowing} ${word}`;
    if (!this.runs.has(key)) this.runs.set(key, this.joined(inVisualOrder([word])[0], narrowing));
    return this.runs.get(key)!;
  }

  private breakLines(words: string[], maxWidth: number, narrowing: number, splits: boolean) {
    const { space } = this.face;
    const widthOf = (word: string) => this.runOf(word, narrowing).width;
    const lines = [{ words: [] as string[], width: -space }];
    for (const word of splits ? words.flatMap((whole) => split(whole, (part) => widthOf(part) <= maxWidth)) : words) {
      if (lines.at(-1)!.words.length > 0 && lines.at(-1)!.width + space + widthOf(word) > maxWidth) {
        lines.push({ words: [], width: -space });
      }
      lines.at(-1)!.words.push(word);
      lines.at(-1)!.width += space + widthOf(word);
    }
    return lines;
  }

  private joined(spans: Span[], narrowing: number, unit?: number): Run {
    const line: Run = { width: 0, paths: [] };
    for (const span of spans) {
      const { width, paths } =
        span.text === ' '
          ? { width: this.face.space, paths: [] }
          : this.face.set(span.text, narrowing, span.direction, unit);
      for (const path of paths) line.paths.push(path.map(({ x, y }) => ({ x: line.width + x, y })));
      line.width += width;
    }
    return line;
  }
}

/** Repeats each row of `values`. */
export const stretchedTo = ({ width, height }: Size, values: Float32Array, stretch: number): Float32Array =>
  new Float32Array(width * height).map((_, at) => values[Math.floor(at / width / stretch) * width + (at % width)] ?? 0);

/** Splits a word into the longest pieces that fit, preferring to break after - _ . or /. */
function split(word: string, fits: (part: string) => boolean): string[] {
  const pieces = [''];
  for (const letter of lettersOf(word)) {
    const piece = pieces.at(-1)!;
    if (piece === '' || fits(piece + letter)) pieces[pieces.length - 1] += letter;
    else {
      const head = /^.+[-_./]/.exec(piece)?.[0] ?? piece;
      pieces.splice(-1, 1, head, piece.slice(head.length) + letter);
    }
  }
  return pieces;
}
