import { MosaicEncoder } from '../ansi/mosaic-encoder.js';
import type { Display } from './display.js';

const PIXELS = { width: 2, height: 4 };
const QUADRANTS = ' ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█';

/** Unicode numbers the patterns of a set in order, but skips those that it had already. */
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

/** Few fonts have the newer glyphs, so they work where the terminal's name says that it draws them itself. */
function mosaic(rows: number, glyphs: () => string, drawnBy = /^/): Display {
  return {
    worksOn: ({ garblesBlocks, name = '' }) => !garblesBlocks && drawnBy.test(name),
    pixelsPerCell: () => PIXELS,
    encoder: (layout, colorOptions) =>
      new MosaicEncoder({ pixels: PIXELS, rows, glyphs: glyphs() }, { ...layout, ...colorOptions }),
  };
}

export const quadrants = mosaic(2, () => QUADRANTS);
export const sextants = mosaic(3, sextantGlyphs, /^(kitty|ghostty|foot|wezterm|vte)/i);
export const octants = mosaic(4, octantGlyphs, /^(kitty\((?!0\.[1-3]\d\.)|ghostty|vte\((78|[89]\d)\d\d\))/i);
