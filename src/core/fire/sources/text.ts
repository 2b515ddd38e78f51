import { InputError, checkOptions } from '../../errors.js';
import type { Size } from '../../geometry/index.js';
import { emptyCoverage } from '../../raster/index.js';
import { CAP_HEIGHT } from './font.js';
import { legibleShading } from './shading.js';
import type { Canvas, Source } from './source.js';
import { STROKE_FACE, faceOf, lettersOf, strokeRadius, type Font, type Run, type Typeface } from './typeface.js';

export const LONGEST_TEXT = 1000;

// In the font's units.
const LINE_GAP = 4;
const HEADROOM = 4;
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

export interface TextOptions {
  /** In place of the built-in one. */
  font?: Font;
}

interface Layout {
  lines: Run[];
  /** Pixels per unit of the font. Below 1, strokes run together. */
  unit: number;
  /** How far accents stand above the cap line, and tails hang below the baseline. */
  ascent: number;
  descent: number;
}

/** Burning letters, as large as fit, centred, and broken into lines at spaces and line ends. */
export function textSource(text: string, options: TextOptions = {}): Source {
  checkOptions('textSource', options, ['font']);
  const layout = new TextLayout(text, options);
  return (canvas) => {
    // Where two rows of pixels share a cell's one colour, letters are drawn for rows of cells.
    const stretch = stretchOn(canvas, layout);
    const size = { width: canvas.width, height: Math.floor(canvas.height / stretch) };
    const { lines, unit, ascent, descent } = layout.layOut(size);
    const pitch = ascent + CAP_HEIGHT + descent + LINE_GAP;
    const blockHeight = (lines.length * pitch - LINE_GAP) * unit;
    // A stroke of odd thickness is crisp along the centres of pixels, and one of even thickness between them.
    const snap = (value: number) =>
      Math.floor(value) + (options.font ? 0 : (Math.round(2 * strokeRadius(unit)) % 2) / 2);
    const top = snap(Math.min(size.height - blockHeight - unit, (size.height - blockHeight + HEADROOM * unit) / 2));
    const [coverage, clearing] = [emptyCoverage(size), emptyCoverage(size)];
    const paths = lines.flatMap(({ width, paths }, line) => {
      const left = snap((size.width - width * unit) / 2);
      const capLine = top + (line * pitch + ascent) * unit;
      return paths.map((path) => path.map(({ x, y }) => ({ x: left + x * unit, y: capLine + y * unit })));
    });
    layout.face.draw(coverage, paths, unit);
    lines.forEach((_, line) =>
      clear(clearing.values, coverage.values, size, top + line * pitch * unit, (pitch - LINE_GAP) * unit, unit),
    );

    const stretched = (values: Float32Array) =>
      new Float32Array(canvas.width * canvas.height).map(
        (_, at) => values[Math.floor(at / size.width / stretch) * size.width + (at % size.width)] ?? 0,
      );
    const [cover, reach] = [
      stretched(coverage.values),
      lines.length > 1 ? 8 * unit : Math.max(7 * unit, Math.min(14 * unit + 6, 1.25 * top)),
    ];
    return {
      cover,
      style: 'flame',
      reach: reach * stretch,
      look: legibleShading(cover, canvas, 0.45 * unit, stretched(clearing.values)),
    };
  };
}

function stretchOn({ width, height, hasTallPixels }: Canvas, layout: TextLayout): number {
  return hasTallPixels && layout.layOut({ width, height: height >> 1 }).unit >= 1 ? 2 : 1;
}

/** Keeps flames out of a line from the tops of its letters down, where they would fill the holes and the gaps. */
function clear(
  clearing: Float32Array,
  cover: Float32Array,
  { width, height }: Size,
  top: number,
  tall: number,
  unit: number,
): void {
  const [first, last] = [Math.max(0, Math.floor(top - unit)), Math.min(height, Math.ceil(top + tall + unit))];
  const tops = Array.from({ length: width }, (_, x) => {
    let y = first;
    while (y < last && cover[y * width + x] < 0.5) y++;
    return y;
  });
  // Large letters can be read with some fire in them.
  const [near, strength] = [Math.ceil(2 * unit), unit < 3 ? 1 : 0.6];
  for (let x = 0; x < width; x++) {
    const [before, after] = [tops.slice(Math.max(0, x - near), x + 1), tops.slice(x, x + near + 1)].map((part) =>
      Math.min(...part),
    );
    const from = Math.max(before, after) - Number(unit < 3);
    for (let y = Math.max(0, from); y < last; y++) {
      clearing[y * width + x] = strength * Math.min(1, (y + 1 - from) / Math.ceil(unit / 2));
    }
  }
}

/** Whether the text can be read at this size. */
export const textFits = (text: string, size: Size, options: TextOptions = {}): boolean =>
  new TextLayout(text, options).layOut(size).unit >= 1;

/** Paragraphs of words, and the face that they are set in. */
class TextLayout {
  readonly face: Typeface;
  private readonly paragraphs: string[][];
  private readonly runs = new Map<string, Run>();
  private readonly ascent: number;
  private readonly descent: number;

  constructor(text: string, { font }: TextOptions) {
    if (typeof text !== 'string') throw new InputError(`the text must be a string, not ${String(text)}`);
    if (text.length > LONGEST_TEXT) throw new InputError(`the text is too long; cut it to ${LONGEST_TEXT} characters`);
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
  layOut({ width, height }: Size): Layout {
    const { ascent, descent, face } = this;
    // Small letters are only crisp at whole pixels to the unit.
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
      const room = width / unit - (unit > 1 ? 3 : 1);
      const ways = unit > 1 ? [[1, 0]] : [...face.widths.map((share) => [share, 0]), [1, 1], [face.widths[1], 1]];
      for (const [narrowing, splits] of ways) {
        const lines = this.paragraphs.flatMap((words) => this.breakLines(words, room, narrowing, splits === 1));
        const tall =
          lines.length * (ascent + CAP_HEIGHT + descent + LINE_GAP) - LINE_GAP + (unit > 1 ? HEADROOM + 2 : 1);
        const fits = tall * unit <= height && lines.every((line) => line.width <= room);
        if (fits || unit < 1e-3) {
          return { lines: lines.map(({ words }) => this.joined(words, narrowing)), unit, ascent, descent };
        }
      }
    }
  }

  private runOf(word: string, narrowing: number): Run {
    const key = `${narrowing} ${word}`;
    if (!this.runs.has(key)) this.runs.set(key, this.face.set(word, narrowing));
    return this.runs.get(key)!;
  }

  private breakLines(words: string[], room: number, narrowing: number, splits: boolean) {
    const { space } = this.face;
    const widthOf = (word: string) => this.runOf(word, narrowing).width;
    const lines = [{ words: [] as string[], width: -space }];
    for (const word of splits ? words.flatMap((whole) => split(whole, (part) => widthOf(part) <= room)) : words) {
      if (lines.at(-1)!.words.length > 0 && lines.at(-1)!.width + space + widthOf(word) > room) {
        lines.push({ words: [], width: -space });
      }
      lines.at(-1)!.words.push(word);
      lines.at(-1)!.width += space + widthOf(word);
    }
    return lines;
  }

  private joined(words: string[], narrowing: number): Run {
    const line: Run = { width: -this.face.space, paths: [] };
    for (const word of RIGHT_TO_LEFT.test(words.join(' ')) ? [...words].reverse() : words) {
      const [{ width, paths }, left] = [this.runOf(word, narrowing), line.width + this.face.space];
      line.paths.push(...paths.map((path) => path.map(({ x, y }) => ({ x: left + x, y }))));
      line.width = left + width;
    }
    return line;
  }
}

/** Into the longest pieces that fit, after a hyphen or a dot where there is one. */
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
