import { checkOptions } from '../../errors.js';
import type { Size } from '../../geometry/index.js';
import { emptyCoverage } from '../../raster/index.js';
import { legibleShading } from './shading.js';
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
    lines.forEach((_, line) =>
      clear(clearing.values, coverage.values, size, top + line * pitch, pitch - LINE_GAP * unit, unit),
    );

    const stretched = (values: Float32Array) => stretchedTo(canvas, values, stretch);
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
