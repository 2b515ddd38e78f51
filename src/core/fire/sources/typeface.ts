import { InputError, quoted } from '../../errors.js';
import type { Point } from '../../geometry/index.js';
import { PolygonFill, strokePath, type Coverage } from '../../raster/index.js';
import { alongCurve } from './bezier.js';
import type { Span } from './bidi.js';
import { CAP_HEIGHT, glyphFor } from './font.js';

/** A piece of typeset text, in font units: a capital is `CAP_HEIGHT` tall, and y is 0 on the cap line. */
export interface Run {
  width: number;
  paths: Point[][];
}

export interface Typeface {
  /** The width of the space between words. */
  space: number;
  /** The factors by which letters can be condensed, widest first. */
  widths: number[];
  /** Typesets a word. `unit` is pixels per font unit, which may change the letters' shapes but not their widths. */
  set(word: string, narrowing: number, direction?: Span['direction'], unit?: number): Run;
  /** Draws paths that have already been scaled to pixels. */
  draw(coverage: Coverage, paths: Point[][], unit: number): void;
}

function cannotDraw(character: string, advice: string): InputError {
  const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  return new InputError(`cannot draw ${quoted(character)} (U+${code}); ${advice}`);
}

export const lettersOf = (word: string): string[] => word.match(/.\p{M}*/gsu) ?? [];

const LETTER_GAP = 2;
/** Below this many pixels per font unit, curves only blur a letter. */
const MIN_CURVED_UNIT = 2.5;

/** Curved strokes are thinner, which keeps the holes of letters open. */
export const strokeRadius = (unit: number): number =>
  unit < MIN_CURVED_UNIT ? Math.max(0.5, 0.52 * unit) : Math.round(0.85 * unit) / 2;

export const STROKE_FACE: Typeface = {
  space: 5,
  widths: [1, 0.75, 0.5],
  set(word, narrowing, direction, unit = 1) {
    const run: Run = { width: -LETTER_GAP, paths: [] };
    for (const letter of direction === 'rtl' ? lettersOf(word).reverse() : lettersOf(word)) {
      const glyph = glyphFor(letter, unit >= MIN_CURVED_UNIT);
      if (!glyph) throw cannotDraw(letter, 'use Latin or Cyrillic, or a font that has it');
      // Every point stays on the grid, and a letter with three stems keeps the room for them.
      const share = /[MWmwМШЩЖЮФЫмшщжюфы#@%]/.test(letter) || glyph.width < 3 ? 1 : narrowing;
      const left = run.width + LETTER_GAP;
      run.paths.push(
        ...glyph.strokes.map((stroke) => stroke.map(({ x, y }) => ({ x: left + narrowed(x, glyph.width, share), y }))),
      );
      run.width = left + narrowed(glyph.width, glyph.width, share);
    }
    return run;
  },
  draw(coverage, paths, unit) {
    for (const path of paths) strokePath(coverage, path, strokeRadius(unit));
    // At the smallest size a smooth corner would close the hole in a letter.
    if (unit === 1) coverage.values.forEach((share, pixel, values) => (values[pixel] = Math.round(share)));
  },
};

/** Condenses an x coordinate. Ties round towards the middle of the letter, so that it stays symmetric. */
const narrowed = (x: number, width: number, share: number): number =>
  share === 1 ? x : Math.round(x * share + (2 * x < width ? 0.01 : -0.01));

/** The part of a font that fire2d uses. A font opened with the package `fontkit` satisfies it. */
export interface Font {
  unitsPerEm: number;
  layout(
    text: string,
    features?: undefined,
    script?: undefined,
    language?: undefined,
    direction?: 'ltr' | 'rtl',
  ): {
    glyphs: { id: number; codePoints: number[]; path: { commands: { command: string; args: number[] }[] } }[];
    positions: { xAdvance: number; xOffset: number; yOffset: number }[];
  };
}

/** In most fonts a capital is about this much of an em. */
const CAP_HEIGHT_PER_EM = 0.72;

export function faceOf(font: Font): Typeface {
  if (typeof font?.layout !== 'function') throw new InputError('font must be one that fontkit has opened');
  const scale = CAP_HEIGHT / (CAP_HEIGHT_PER_EM * font.unitsPerEm);
  return {
    space: 3,
    widths: [1, 0.85, 0.7],
    set(word, narrowing, direction) {
      const { glyphs, positions } = font.layout(word, undefined, undefined, undefined, direction);
      const run: Run = { width: 0, paths: [] };
      glyphs.forEach(({ id, codePoints, path }, index) => {
        if (id === 0) {
          throw cannotDraw(
            lettersOf(word).find((letter) => font.layout(letter).glyphs[0].id === 0) ??
              String.fromCodePoint(codePoints[0]),
            'use a font that has it',
          );
        }
        const { xAdvance, xOffset, yOffset } = positions[index];
        for (const { command, args } of path.commands) {
          const points = args.flatMap((x, at) =>
            at % 2
              ? []
              : { x: run.width + (x + xOffset) * scale * narrowing, y: CAP_HEIGHT - (args[at + 1] + yOffset) * scale },
          );
          if (command === 'moveTo') run.paths.push(points);
          else if (points.length > 0) run.paths.at(-1)?.push(...alongCurve([run.paths.at(-1)!.at(-1)!, ...points]));
        }
        run.width += xAdvance * scale * narrowing;
      });
      return run;
    },
    draw(coverage, paths) {
      const [fill, cover] = [new PolygonFill(coverage), new Uint8Array(coverage.values.length)];
      // TrueType and PostScript outlines have opposite windings, so fill both.
      for (const isReversed of [false, true]) {
        for (const path of paths) {
          fill.add(
            (isReversed ? [...path].reverse() : path).flatMap(({ x, y }) => [x, y]),
            { scale: 1, offsetX: 0, offsetY: 0 },
          );
        }
        fill.raise(cover);
      }
      cover.forEach((share, pixel) => (coverage.values[pixel] = Math.min(1, share / 220)));
    },
  };
}
