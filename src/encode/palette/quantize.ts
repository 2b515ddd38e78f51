// Colour quantization by a variant of median cut (Paul Heckbert, "Color Image Quantization for Frame Buffer Display").
// It splits the box with the largest error, at the mean of the channel with the greatest variance.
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

/** A box whose colours are all within `tolerance` of its mean gets an error of 0, so it is never split. */
function boxOf(colors: number[], tolerance: number): Box {
  const box: Box = { colors, means: [0, 0, 0], channel: 0, error: 0 };
  let farthest = 0;
  SHIFTS.forEach((shift, channel) => {
    let [sum, squares] = [0, 0];
    for (const color of colors) sum += channelOf(color, shift);
    const mean = (box.means[channel] = sum / colors.length);
    for (const color of colors) {
      const deviation = channelOf(color, shift) - mean;
      squares += deviation ** 2;
      farthest = Math.max(farthest, Math.abs(deviation));
    }
    // Dividing by √count lets rare colours, such as a flame's core, compete for entries with a large dim floor.
    const error = squares / Math.sqrt(colors.length);
    if (error > box.error) Object.assign(box, { channel, error });
  });
  return farthest > tolerance ? box : { ...box, error: 0 };
}

/** Returns up to `maxColors` colours. gifenc's quantizer is not used: it rounds to 5 bits, which bands a flame. */
export function quantize(samples: Iterable<number>, maxColors: number, tolerance = 0): number[] {
  const distinct = [...new Set(samples)].filter((color) => color !== TRANSPARENT);
  const boxes = distinct.length > 0 ? [boxOf(distinct, tolerance)] : [];
  while (boxes.length < maxColors && boxes[0]?.error > 0) {
    const { colors, channel, means } = boxes.shift()!;
    const halves: number[][] = [[], []];
    for (const color of colors) halves[Number(channelOf(color, SHIFTS[channel]) > means[channel])].push(color);
    boxes.push(...halves.map((half) => boxOf(half, tolerance)));
    boxes.sort((a, b) => b.error - a.error);
  }
  return boxes.map(({ means }) => pack(...(means.map(Math.round) as Triple)));
}
