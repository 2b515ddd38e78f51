import { Decompress } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';
import { InputError } from './errors.js';

/** Input is fed in chunks this small, so that a decompression bomb is caught before it uses much memory. */
const CHUNK_SIZE = { deflate: 1 << 14, zstd: 1 << 8 };

/** Unpacks zlib, gzip or zstd, and gives up as soon as there is more than `maxBytes` bytes. */
export function inflate(packed: Uint8Array, maxBytes: number, method: keyof typeof CHUNK_SIZE = 'deflate'): Uint8Array {
  const out = new Uint8Array(maxBytes);
  let length = 0;
  const take = (chunk: Uint8Array) => {
    if (length + chunk.length > maxBytes) {
      throw new InputError('the file unpacks to more than its own size says; export it again');
    }
    out.set(chunk, length);
    length += chunk.length;
  };
  const stream = method === 'zstd' ? new Unzstd(take) : new Decompress(take);
  try {
    for (let at = 0; at < packed.length; at += CHUNK_SIZE[method]) {
      stream.push(packed.subarray(at, at + CHUNK_SIZE[method]), at + CHUNK_SIZE[method] >= packed.length);
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("the file's packed data is damaged; export it again");
  }
  return out.subarray(0, length);
}
