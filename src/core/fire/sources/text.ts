import { checkOptions } from '../../errors.js';
import type { Size } from '../../geometry/index.js';
import { emptyCoverage } from '../../raster/index.js';
import { burningShading } from './shading.js';
import type { Source } from './source.js';
import { HEADROOM, LINE_GAP, TextLayout, stretchedTo, type TextOptions } from './text-layout.js';

/** Burning letters, as large as fit, centred, and broken into lines at spaces and line ends. */
export function textSource(text: string, options: TextOptions = {}): Source {
  checkOptions('textSource', options, ['font']);
  const layout = new TextLayout(text, options);
  return (canvas) => {
    const stretch = layout.stretchOn(canvas);
    const size = { width: canvas.width, height: Math.floor(canvas.height / stretch) };
    const block = layout.layOut(size);
    const { lines, unit, pitch, height } = block;
    const top = layout.snap(Math.min(size.height - height - unit, (size.height - height + HEADROOM * unit) / 2), unit);
    const [coverage, clearing] = [layout.draw(block, size, top), emptyCoverage(size)];
    // Letters drawn with 1-pixel strokes or in plain characters have little contrast, so they get calmer flames.
    const isFaint = unit < 2 || canvas.hasTallPixels;
    const strength = isFaint ? 1 : unit < 3 ? 0.75 : 0.5;
    lines.forEach((_, line) =>
      clear(clearing.values, coverage.values, size, top + line * pitch, pitch - LINE_GAP * unit, unit, strength),
    );

    const stretched = (values: Float32Array) => stretchedTo(canvas, values, stretch);
    const [cover, reach] = [
      stretched(coverage.values),
      lines.length > 1 ? 8 * unit : Math.max(7 * unit, Math.min(14 * unit + 6, 1.25 * top)),
    ];
    return {
      cover,
      style: isFaint ? 'flame' : 'fluid',
      reach: reach * stretch,
      look: burningShading(cover, canvas, isFaint ? 1 : unit, stretched(clearing.values)),
    };
  };
}

/** Marks in `clearing` one line of text from the tops of its letters down, where flames would fill holes and gaps. */
function clear(
  clearing: Float32Array,
  cover: Float32Array,
  { width, height }: Size,
  top: number,
  lineHeight: number,
  unit: number,
  strength: number,
): void {
  const [first, last] = [Math.max(0, Math.floor(top - unit)), Math.min(height, Math.ceil(top + lineHeight + unit))];
  const tops = Array.from({ length: width }, (_, x) => {
    let y = first;
    while (y < last && cover[y * width + x] < 0.5) y++;
    return y;
  });
  const [near, fade] = [Math.ceil(3 * unit), strength < 1 ? 2 * unit - 1 : 1];
  for (let x = 0; x < width; x++) {
    const [before, after] = [tops.slice(Math.max(0, x - near), x + 1), tops.slice(x, x + near + 1)].map((part) =>
      Math.min(...part),
    );
    const level = Math.max(before, after);
    // Flames across the gap in a faint H would make it an A.
    const isGap = strength === 1 && level < last && tops[x] > level + unit;
    const from = isGap ? level - Math.ceil(3 * unit) : level;
    for (let y = Math.max(0, from); y < last; y++) {
      clearing[y * width + x] = strength * Math.min(1, (y + 1 - from) / fade, (last - y) / Math.ceil(unit));
    }
  }
}

/** Whether the text can be read at this size. */
export const textFits = (text: string, size: Size, options: TextOptions = {}): boolean =>
  new TextLayout(text, options).layOut(size).unit >= 1;
