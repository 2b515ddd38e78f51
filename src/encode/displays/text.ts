import type { Size } from '../../core/geometry/index.js';
import { AnsiEncoder } from '../ansi/encoder.js';
import { HALVES, MosaicEncoder } from '../ansi/mosaic-encoder.js';
import type { Capabilities, Display } from './display.js';

const HALF_CELLS = { width: 1, height: 2 };
const EIGHTH_CELLS = { width: 2, height: 4 };
const QUADRANTS = ' ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█';

/** A glyph for each mask. Unicode numbers the patterns in order from `first`, but skips the `older` ones. */
function glyphsFrom(first: number, count: number, older: Partial<Record<number, string>>): string {
  return Array.from({ length: count }, (_, mask) => older[mask] ?? String.fromCodePoint(first++)).join('');
}

const sextantGlyphs = () => glyphsFrom(0x1fb00, 64, { 0: ' ', 21: '▌', 42: '▐', 63: '█' });

function octantGlyphs(): string {
  const older: Record<number, string> = {
    0x01: '\u{1cea8}',
    0x02: '\u{1ceab}',
    0x03: '\u{1fb82}',
    0x14: '\u{1fbe6}',
    0x28: '\u{1fbe7}',
    0x3f: '\u{1fb85}',
    0x40: '\u{1cea3}',
    0x80: '\u{1cea0}',
    0xc0: '▂',
    0xfc: '▆',
  };
  [...QUADRANTS].forEach((glyph, mask) => (older[(mask & 3) * 0x05 + (mask >> 2) * 0x50] = glyph));
  return glyphsFrom(0x1cd00, 256, older);
}

const mosaic = (pixels: Size, rows: number, glyphs: () => string, worksOn: Display['worksOn']): Display => ({
  worksOn,
  pixelsPerCell: () => pixels,
  encoder: (layout, colors) => new MosaicEncoder({ pixels, rows, glyphs: glyphs() }, { ...layout, ...colors }),
});

const hasBlocks = ({ garblesBlocks }: Capabilities) => !garblesBlocks;
/** Few fonts have the newer glyphs, so they are used only in terminals that are known to draw them without a font. */
const drawnBy = (names: RegExp) => (terminal: Capabilities) => hasBlocks(terminal) && names.test(terminal.name ?? '');
const hasSextants = drawnBy(/^(kitty|ghostty|foot|wezterm|vte)/i);
const hasOctants = drawnBy(/^(kitty\((?!0\.[1-3]\d\.)|ghostty|vte\((78|[89]\d)\d\d\))/i);

/** Two pixels to a cell, one above the other. */
export const blocks: Display = {
  showsAlpha: true,
  worksOn: hasBlocks,
  pixelsPerCell: () => HALF_CELLS,
  encoder: ({ column, row }, { color, tolerance, hasAlpha, mixesColors }) =>
    hasAlpha || mixesColors
      ? new MosaicEncoder(HALVES, { color, tolerance, column, row, mixesColors })
      : new AnsiEncoder({ color, tolerance, column, row }),
};
const [spaces, always] = [() => '  ', () => true];
/** Coloured spaces, each the mean of two pixels. They work with any font and any encoding. */
export const cells = mosaic(HALF_CELLS, 1, spaces, always);
export const quadrants = mosaic(EIGHTH_CELLS, 2, () => QUADRANTS, hasBlocks);
export const sextants = mosaic(EIGHTH_CELLS, 3, sextantGlyphs, hasSextants);
export const octants = mosaic(EIGHTH_CELLS, 4, octantGlyphs, hasOctants);
