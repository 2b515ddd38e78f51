import { InputError } from '../../errors.js';
import type { Size } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import {
  Resampler,
  checkImage,
  emptyCoverage,
  pack,
  squaredDistance,
  type Coverage,
  type Image,
  type RowReader,
  type Span,
} from '../../raster/index.js';
import { burningShading } from './shading.js';
import type { Source } from './source.js';

export const MAX_MASK_SIZE = 40_000_000;

/** Burns ASCII art, or the figure in an image, as large as fits. */
export function maskSource(mask: string | Image): Source {
  if (typeof mask !== 'string') checkImage('a mask that is not ASCII art', mask);
  const ink = typeof mask === 'string' ? inkOfArt(mask) : inkOfImage(mask);
  const box = boundsOf(ink);
  const data = typeof mask !== 'string' && hasSeveralColors(mask, ink) ? mask.data : undefined;
  return (size) => {
    const fit = Math.min((0.9 * size.width) / box.width, (0.62 * size.height) / box.height);
    const scale = fit >= 1 ? Math.floor(fit) : fit;
    const width = Math.max(1, Math.round(box.width * scale));
    const height = Math.max(1, Math.round(box.height * scale));
    const left = (size.width - width) >> 1;
    const top = Math.floor(0.75 * (size.height - height));
    const { values: cover } = emptyCoverage(size);
    const colors = new Int32Array(cover.length);
    const [columns, rows] = [wholeSpans(box.left, box.width, width), wholeSpans(box.top, box.height, height)];
    const channels = data ? 4 : 1;
    const resampler = new Resampler(ink, { width, height }, [columns, rows], channels);
    // The ink, and then the colours weighted by it.
    const read: RowReader = (row, out, from, to) => {
      for (let x = from, at = row * ink.width + from; x < to; x++, at++) {
        const share = (out[channels * x] = ink.values[at]);
        if (!data) continue;
        out[4 * x + 1] = share * data[4 * at];
        out[4 * x + 2] = share * data[4 * at + 1];
        out[4 * x + 3] = share * data[4 * at + 2];
      }
    };
    const lengthOf = ([from, to]: number[]) => to - from;
    const widths = Array.from({ length: width }, (_, x) => lengthOf(columns(x)));
    for (let y = 0, sums = new Float64Array(channels * width); y < height; y++) {
      resampler.addRow(y, read, sums.fill(0));
      for (let x = 0, at = (top + y) * size.width + left, tall = lengthOf(rows(y)); x < width; x++, at++) {
        const sum = sums[channels * x];
        cover[at] = sum / (widths[x] * tall);
        if (data) colors[at] = pack(sums[4 * x + 1] / sum, sums[4 * x + 2] / sum, sums[4 * x + 3] / sum);
      }
    }
    // Downscaling lowers the cover of thin lines, so normalise it, or they would not catch fire.
    const maxCover = cover.reduce((max, value) => Math.max(max, value), 1e-6);
    for (let pixel = 0; pixel < cover.length; pixel++) cover[pixel] = Math.min(1, (1.2 * cover[pixel]) / maxCover);
    const reach = Math.max(size.height / 5, Math.min(1.3 * top, 2.5 * height));
    const look = burningShading(cover, size, size.height / 24);
    if (!data) return { cover, reach, look };
    // The picture hides the flames, so only those of its outline show.
    const picture = look.figure!.pixels.map((pixel) => colors[pixel]);
    return {
      cover,
      reach,
      look: { ...look, picture, blaze: undefined, shade: cover.map((ink) => 1 - ink), glow: look.glow.fill(0) },
    };
  };
}

/** Whether over 2% of the figure's interior differs from its median colour. Edges are antialiased, so are ignored. */
function hasSeveralColors({ data }: Image, { width, values }: Coverage): boolean {
  const colors: number[] = [];
  const colorAt = (at: number) => pack(data[4 * at], data[4 * at + 1], data[4 * at + 2]);
  for (let at = 0; at < values.length; at += 1 + 2 * Math.floor(values.length / 40_000)) {
    const isInside = [0, -1, 1, -width, width].every((step) => (values[at + step] ?? 1) === 1);
    if (isInside && (values.length < 4096 || squaredDistance(colorAt(at), colorAt(at + 1)) < 40 ** 2)) {
      colors.push(colorAt(at));
    }
  }
  const median = [...colors].sort((a, b) => a - b)[colors.length >> 1];
  return colors.filter((color) => squaredDistance(color, median) > 60 ** 2).length > 0.02 * colors.length;
}

/** Maps each output pixel to a range of whole mask pixels, so that pixel art stays crisp. */
function wholeSpans(start: number, length: number, shown: number): Span {
  const edge = (pixel: number) => start + Math.floor((pixel * length) / shown);
  return (pixel) => [edge(pixel), Math.max(edge(pixel) + 1, edge(pixel + 1))];
}

/** A character is two pixels tall. Blanks are empty, and so are dots where they stand in for blanks. */
function inkOfArt(art: string): Coverage {
  const lines = art.replace(/^\ufeff|\x1b\[[\d;]*m/g, '').split(/\r\n?|\n/);
  const width = lines.reduce((widest, line) => Math.max(widest, line.replaceAll('\t', '        ').length), 0);
  checkMaskSize({ width, height: 2 * lines.length });
  const isDotted = !/\S[ \t]+\S/.test(art) && /[^\s.]/.test(art);
  const ink = emptyCoverage({ width, height: 2 * lines.length });
  lines.forEach((line, y) => {
    let x = 0;
    for (const character of line) {
      if (!/[\s\u2800]/.test(character) && !(isDotted && character === '.')) {
        ink.values[2 * y * width + x] = Number(character !== '▄' && character !== '_');
        ink.values[(2 * y + 1) * width + x] = Number(character !== '▀');
      }
      x += character === '\t' ? 8 - (x % 8) : 1;
    }
  });
  return ink;
}

/** The figure is whatever is opaque or, in an image with no transparency, whatever differs from the edge's colour. */
function inkOfImage({ width, height, data }: Image): Coverage {
  checkMaskSize({ width, height });
  const ink = emptyCoverage({ width, height });
  const { values } = ink;
  for (let pixel = 0; pixel < values.length; pixel++) values[pixel] = data[4 * pixel + 3] / 255;
  if (values.some((alpha) => alpha < 0.5)) return ink;

  const edge: number[] = [];
  for (let x = 0; x < width; x++) edge.push(x, values.length - 1 - x);
  for (let y = 0; y < height; y++) edge.push(y * width, y * width + width - 1);
  const [red, green, blue] = [0, 1, 2].map(
    (channel) => Uint8Array.from(edge, (pixel) => data[4 * pixel + channel]).sort()[edge.length >> 1],
  );
  for (let pixel = 0, at = 0; pixel < values.length; pixel++, at += 4) {
    const difference = Math.max(
      Math.abs(data[at] - red),
      Math.abs(data[at + 1] - green),
      Math.abs(data[at + 2] - blue),
    );
    values[pixel] = clamp((difference - 16) / 80, 0, 1);
  }
  return ink;
}

export function checkMaskSize({ width, height }: Size): void {
  if (width * height <= MAX_MASK_SIZE) return;
  throw new InputError(`the mask is ${width}x${height}; scale it down to at most ${MAX_MASK_SIZE} pixels`);
}

function boundsOf({ width, height, values }: Coverage): Size & { left: number; top: number } {
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (values[y * width + x] < 0.25) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  if (right < 0) throw new InputError('the mask is blank; it needs a figure that stands out from its background');
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}
