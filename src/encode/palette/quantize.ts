import { TRANSPARENT, pack, type Triple } from '../../core/raster/index.js';

const SHIFTS = [16, 8, 0];
const channelOf = (color: number, shift: number): number => (color >> shift) & 255;

interface Box {
  colors: number[];
  means: Triple;
  /** The channel along which the colours spread most, and their squared error along it. */
  channel: number;
  error: number;
}

/** A box whose mean is within the tolerance of all its colours has no error, so few colours are kept exactly. */
function boxOf(colors: number[], tolerance: number): Box {
  const box: Box = { colors, means: [0, 0, 0], channel: 0, error: 0 };
  let farthest = 0;
  SHIFTS.forEach((shift, channel) => {
    let [sum, squares] = [0, 0];
    for (const color of colors) sum += channelOf(color, shift);
    const mean = (box.means[channel] = sum / colors.length);
    for (const color of colors) {
      const miss = channelOf(color, shift) - mean;
      squares += miss ** 2;
      farthest = Math.max(farthest, Math.abs(miss));
    }
    // The root of the count lets rare colours, such as a flame's core, win shades from a vast dim floor.
    const error = squares / Math.sqrt(colors.length);
    if (error > box.error) Object.assign(box, { channel, error });
  });
  return farthest > tolerance ? box : { ...box, error: 0 };
}

/** Keeps splitting the box with the most error. gifenc's own quantizer rounds to 5 bits first, which bands a flame. */
export function quantize(samples: Iterable<number>, most: number, tolerance = 0): number[] {
  const distinct = [...new Set(samples)].filter((color) => color !== TRANSPARENT);
  const boxes = distinct.length > 0 ? [boxOf(distinct, tolerance)] : [];
  while (boxes.length < most && boxes[0]?.error > 0) {
    const { colors, channel, means } = boxes.shift()!;
    const halves: number[][] = [[], []];
    for (const color of colors) halves[Number(channelOf(color, SHIFTS[channel]) > means[channel])].push(color);
    boxes.push(...halves.map((half) => boxOf(half, tolerance)));
    boxes.sort((a, b) => b.error - a.error);
  }
  return boxes.map(({ means }) => pack(...(means.map(Math.round) as Triple)));
}
