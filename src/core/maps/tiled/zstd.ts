import { InputError } from '../../errors.js';
import { inflate } from '../../inflate.js';

const MAGIC = 0xfd2fb528;
/** 8 MB, the largest window that the zstd format recommends decoders to support. */
const MAX_WINDOW = 2 ** 23;

/**
 * Decompresses at most `maxBytes` of zstd. The decoder allocates the window that a frame declares, and copies it after
 * each block. So this first shrinks the window, in `packed`, to what the output can use, and counts the blocks.
 */
export function unzstd(packed: Uint8Array, maxBytes: number): Uint8Array {
  const read = (from: number, length: number) =>
    packed.subarray(from, from + length).reduceRight((value, byte) => 256 * value + byte, 0);
  let moved = 0;
  for (let at = 0; at < packed.length;) {
    if (read(at, 4) !== MAGIC) throw new InputError("a layer's packed data is damaged; export the map again");
    const flags = packed[at + 4];
    const hasWindow = (flags & 0x20) === 0;
    const sizeAt = at + 5 + Number(hasWindow) + [0, 1, 2, 4][flags & 3];
    const sizeBytes = [Number(!hasWindow), 2, 4, 8][flags >> 6];
    let window = read(sizeAt, sizeBytes) + (sizeBytes === 2 ? 256 : 0);
    if (window > maxBytes) throw new InputError('a layer unpacks to more than its own size says; export the map again');
    if (hasWindow) {
      const code = Math.min(packed[at + 5], 8 * Math.max(0, Math.ceil(Math.log2(maxBytes)) - 10));
      packed[at + 5] = code;
      window = 2 ** (10 + (code >> 3)) * (1 + (code & 7) / 8);
    }
    at = sizeAt + sizeBytes;
    for (let isLast = false; !isLast && at < packed.length; moved += window) {
      const header = read(at, 3);
      isLast = (header & 1) === 1;
      const isRun = (header & 6) === 2;
      at += 3 + (isRun ? 1 : header >> 3);
    }
    if (window > MAX_WINDOW || moved > 128 * maxBytes + 2 ** 24) {
      throw new InputError("a layer's zstd would take too long to unpack; save the map with zlib");
    }
    // The checksum.
    at += flags & 4;
  }
  return inflate(packed, maxBytes, 'zstd');
}
