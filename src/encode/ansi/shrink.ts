import type { Size } from '../../core/geometry/index.js';
import { clamp } from '../../core/math.js';
import { Resampler, TRANSPARENT, pack, type RowReader, type Span } from '../../core/raster/index.js';
import { BLANK, INDEXED, type Cell, type CellGrid } from './cell-grid.js';
import { colorOf256, nearestOf256 } from './color-modes.js';

const BLOCK = /^[ ▀-▟\u{1cd00}-\u{1ceaf}\u{1fb00}-\u{1fbff}]$/u;

const isLetter = ({ glyph }: Cell) => glyph !== ' ' && glyph !== '▀' && glyph !== '▄' && !BLOCK.test(glyph);
const isColored = ({ fore, back }: Cell) => fore !== TRANSPARENT || back !== TRANSPARENT;
/** Terminal themes change the first sixteen colours, so their values are unknown and cannot be averaged. */
const isThemed = (color: number) => color >= INDEXED && color < INDEXED + 16;

/** Scales a grid down. Half-blocks are averaged as pixels, and other glyphs are sampled by nearest neighbour. */
export function shrink(grid: CellGrid, size: Size): Cell[] {
  const { cells } = grid;
  if (size.width === grid.size.width && size.height === grid.size.height) return [...cells];
  // Without colour, the picture itself is made of letters.
  if (!cells.some(isColored)) return nearest(cells, grid.size, size).map((cell) => (isNarrow(cell) ? cell : BLANK));
  const picture = cells.map((cell) => (isLetter(cell) ? { ...BLANK, back: cell.back } : cell));
  const isPixels = picture.every(({ glyph, fore, back }) =>
    glyph === ' ' ? !isThemed(back) : (glyph === '▀' || glyph === '▄') && !isThemed(fore) && !isThemed(back),
  );
  const shrunk = (isPixels ? averaged : nearest)(picture, grid.size, size);
  placeLetters(grid, shrunk, size);
  return shrunk;
}

const isNarrow = ({ glyph }: Cell) => /^[ -\u10ff\u2500-\u259f]$/.test(glyph);

function nearest(cells: Cell[], from: Size, to: Size): Cell[] {
  return Array.from({ length: to.width * to.height }, (_, at) => {
    const x = Math.floor((((at % to.width) + 0.5) * from.width) / to.width);
    // Rounding up keeps the bottom row, where a fire has its source.
    const y = Math.ceil(((Math.floor(at / to.width) + 1) * from.height) / to.height) - 1;
    return cells[y * from.width + x];
  });
}

function averaged(cells: Cell[], from: Size, to: Size): Cell[] {
  const [across, down] = [from.width / to.width, from.height / to.height];
  const spans: [Span, Span] = [(x) => [x * across, (x + 1) * across], (y) => [y * down, (y + 1) * down]];
  const inPixels = ({ width, height }: Size) => ({ width, height: 2 * height });
  const resampler = new Resampler(inPixels(from), inPixels(to), spans, 4);
  const read: RowReader = (y, out) => {
    for (let x = 0; x < from.width; x++) {
      const { glyph, fore, back } = cells[(y >> 1) * from.width + x];
      const shown = glyph === (y % 2 ? '▄' : '▀') ? fore : back;
      const color = shown >= INDEXED ? colorOf256(shown - INDEXED) : Math.max(shown, 0);
      out[4 * x] = color >> 16;
      out[4 * x + 1] = (color >> 8) & 255;
      out[4 * x + 2] = color & 255;
      out[4 * x + 3] = Number(shown !== TRANSPARENT);
    }
  };
  const sums = new Float64Array(8 * to.width * to.height);
  for (let y = 0; y < 2 * to.height; y++) resampler.addRow(y, read, sums, 4 * y * to.width);

  const reduce = cells.some(({ back }) => back >= INDEXED) ? nearestOf256() : undefined;
  const colorAt = (pixel: number) => {
    const opaque = sums[4 * pixel + 3];
    if (opaque < (across * down) / 2) return TRANSPARENT;
    const mean = (channel: number) => Math.round(sums[4 * pixel + channel] / opaque);
    const color = pack(mean(0), mean(1), mean(2));
    return reduce ? INDEXED + reduce(color) : color;
  };
  // A recording made of spaces may be meant for a terminal that has no half-blocks.
  const hasHalves = cells.some(({ glyph }) => glyph !== ' ');
  return Array.from({ length: to.width * to.height }, (_, at) => {
    const pixel = at + to.width * Math.floor(at / to.width);
    const [upper, lower] = [colorAt(pixel), colorAt(pixel + to.width)];
    if (upper === lower || !hasHalves) return { ...BLANK, back: lower };
    return upper === TRANSPARENT ? { glyph: '▄', fore: lower, back: upper } : { glyph: '▀', fore: upper, back: lower };
  });
}

/** Text cannot be scaled. A banner keeps its shape if it fits, and otherwise each word moves to its scaled place. */
function placeLetters({ cells, size: from }: CellGrid, shrunk: Cell[], to: Size): void {
  const words: { x: number; y: number; letters: Cell[] }[] = [];
  cells.forEach((cell, at) => {
    if (!isLetter(cell)) return;
    const x = at % from.width;
    if (x === 0 || !isLetter(cells[at - 1])) words.push({ x, y: Math.floor(at / from.width), letters: [] });
    words.at(-1)!.letters.push(cell);
  });
  if (words.length === 0) return;
  const placing = (side: keyof Size, start: number, end: number) => {
    const scale = to[side] / from[side];
    if (end - start > to[side]) return (place: number) => Math.floor(place * scale);
    const moved = Math.round(((start + end) * scale - (end - start)) / 2);
    return (place: number) => place - start + clamp(moved, 0, to[side] - (end - start));
  };
  const left = words.reduce((min, { x }) => Math.min(min, x), Infinity);
  const right = words.reduce((max, { x, letters }) => Math.max(max, x + letters.length), 0);
  const [columnOf, rowOf] = [placing('width', left, right), placing('height', words[0].y, words.at(-1)!.y + 1)];
  // Each row's first free column, so that no word covers another.
  const free = new Int32Array(to.height);
  for (const { x, y, letters } of words) {
    const [column, row] = [columnOf(x), rowOf(y)];
    if (column < free[row]) continue;
    const count = Math.min(letters.length, to.width - column);
    const shown = letters.slice(0, letters[count]?.glyph === '' ? count - 1 : count);
    shrunk.splice(row * to.width + column, shown.length, ...shown);
    free[row] = column + count + 1;
  }
}
