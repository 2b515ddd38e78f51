import { quoted } from '../../errors.js';
import type { Point } from '../../geometry/index.js';
import { inflate } from '../../inflate.js';
import { fromBase64 } from '../../text.js';
import { each, list, number, wrong, type Fields } from '../fields.js';
import { LIMITS, checkGridSize } from '../map.js';
import { OptionError } from '../options.js';
import { textIn } from './traits.js';
import { unzstd } from './zstd.js';

/** The top four bits of a tile's id say how it is flipped. */
export const withoutFlips = (id: number): number => id & 0x0fffffff;
export const isTransposed = (id: number): boolean => (id & 0x20000000) !== 0;

/** Flips a point of the unit square as an id says: diagonally, then horizontally and vertically. */
export function flipped(at: Point, id: number): Point {
  const [x, y] = isTransposed(id) ? [at.y, at.x] : [at.x, at.y];
  return { x: id & 0x80000000 ? 1 - x : x, y: id & 0x40000000 ? 1 - y : y };
}

/** Visits each tile's position and id. The id includes the flip flags. */
export type Tiles = (visit: (x: number, y: number, id: number) => void) => void;

/** Decodes a layer. All layers of a map share `budget`, which limits their total number of tiles. */
export function readTiles(layer: Fields, offset: Point, budget: { tiles: number }): Tiles {
  const chunks = layer.chunks ? each(layer.chunks, 'chunks', (chunk) => chunk) : [{ ...layer, x: 0, y: 0 }];
  const parts = chunks.map((chunk: Fields) => {
    const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name) => number(chunk[name], `a layer's ${name}`));
    if (x % 1 !== 0 || y % 1 !== 0) throw wrong("a chunk's place", 'whole numbers');
    checkGridSize(width, height);
    if ((budget.tiles -= width * height) < 0) {
      throw new OptionError(
        (names) => `the layers hold over ${LIMITS.tiles} tiles together; choose one with ${names.layer}`,
      );
    }
    const ids = idsIn(chunk.data, layer, width * height);
    if (ids.length === width * height) return { left: x + offset.x, top: y + offset.y, width, ids };
    throw wrong(`the layer ${quoted(textIn(layer.name))}`, `${width}x${height} tiles`);
  });
  return (visit) => {
    for (const { left, top, width, ids } of parts) {
      for (let at = 0; at < ids.length; at++) {
        if (withoutFlips(ids[at]) > 0) visit(left + (at % width), top + Math.floor(at / width), ids[at]);
      }
    }
  };
}

function idsIn(data: unknown, { encoding, compression }: Fields, count: number): ArrayLike<number> {
  if (typeof data !== 'string') {
    const ids = list(data, "a layer's data");
    if (ids.every((id) => typeof id === 'number')) return ids;
    throw wrong("a layer's data", 'a list of numbers');
  }
  if (encoding !== 'base64') {
    const ids = new Uint32Array(count + 1);
    let length = 0;
    for (let at = 0, digit: number; at < data.length && length <= count; at++) {
      if ((digit = data.charCodeAt(at) - 48) >= 0 && digit <= 9) ids[length] = 10 * ids[length] + digit;
      else if (data[at] === ',') length++;
    }
    return ids.subarray(0, length + Number(!/,\s*$/.test(data.slice(-99))));
  }
  const packed = fromBase64(data);
  const bytes = compression ? (compression === 'zstd' ? unzstd : inflate)(packed, 4 * count) : packed;
  return new Uint32Array(bytes.buffer, 0, bytes.length >> 2);
}
