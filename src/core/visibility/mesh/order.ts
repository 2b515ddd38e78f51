/**
 * Insertion orders for the triangulation: BRIO (Amenta, Choi and Rote, "Incremental Constructions con BRIO") and the
 * Z-order (Morton) curve.
 */
import { hash32 } from '../../random.js';

/** Picks, pseudo-randomly, which of a block's eight sub-blocks supplies its sample. */
const chosenPart = (block: number, level: number): number => 8 * block + (hash32(block + (level << 27)) & 7);

/**
 * Visits each number below `total` in a biased randomised insertion order (BRIO): one from each block of 8ᵏ, for ever
 * smaller k. Random samples keep later changes to a triangulation small, and order within a round keeps memory local.
 */
export function coarseToFine(total: number, visit: (index: number) => void): void {
  const top = total <= 8 ? 0 : Math.floor((31 - Math.clz32(total)) / 3);
  for (let level = top; level >= 0; level--) {
    for (let block = 0; block << (3 * level) < total; block++) {
      if (level < top && block === chosenPart(block >> 3, level + 1)) continue;
      let index = block;
      for (let finer = level; finer > 0; finer--) index = chosenPart(index, finer);
      if (index < total) visit(index);
    }
  }
}

/** Puts a zero bit before each of the low 16 bits. */
function spread(bits: number): number {
  bits = (bits | (bits << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

type Coordinates = (index: number) => number;

/** If more points than this share a Morton code, they are sorted again within their own bounds. */
const MAX_POINTS_PER_CODE = 32;

/** Point indexes in Z-order, in the result's even slots. Point p is at `coordinate(2p)`, `coordinate(2p + 1)`. */
export function inZOrder(count: number, coordinate: Coordinates): Uint32Array {
  const pairs = new Uint32Array(2 * count);
  for (let point = 0; point < count; point++) pairs[2 * point] = point;
  sortPairs(pairs, coordinate);
  return pairs;
}

/** Each pair is a point's index and its Morton code. The native sort reads a pair as one little-endian integer. */
function sortPairs(pairs: Uint32Array, coordinate: Coordinates): void {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < pairs.length; at += 2) {
    const x = coordinate(2 * pairs[at]);
    const y = coordinate(2 * pairs[at] + 1);
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < top) top = y;
    if (y > bottom) bottom = y;
  }
  const scale = 0xffff / Math.max(right - left, bottom - top);
  if (scale === Infinity) return;
  for (let at = 0; at < pairs.length; at += 2) {
    const column = Math.round((coordinate(2 * pairs[at]) - left) * scale);
    const row = Math.round((coordinate(2 * pairs[at] + 1) - top) * scale);
    pairs[at + 1] = spread(column) | (spread(row) << 1);
  }
  new BigUint64Array(pairs.buffer, pairs.byteOffset, pairs.length / 2).sort();

  for (let start = 0, end = 2; end <= pairs.length; end += 2) {
    if (end < pairs.length && pairs[end + 1] === pairs[start + 1]) continue;
    if (end - start > 2 * MAX_POINTS_PER_CODE) sortPairs(pairs.subarray(start, end), coordinate);
    start = end;
  }
}
