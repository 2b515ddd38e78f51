import { Decompress } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';
import { InputError } from './errors.js';

/** Small enough that even a bomb of a piece unpacks to little. */
const PIECE = { deflate: 1 << 14, zstd: 1 << 8 };

/** Unpacks zlib, gzip or zstd, and gives up as soon as there is more than `most` bytes. */
export function inflate(packed: Uint8Array, most: number, method: keyof typeof PIECE = 'deflate'): Uint8Array {
  const out = new Uint8Array(most);
  let length = 0;
  const take = (piece: Uint8Array) => {
    if (length + piece.length > most) {
      throw new InputError('the file unpacks to more than its own size says; export it again');
    }
    out.set(piece, length);
    length += piece.length;
  };
  const stream = method === 'zstd' ? new Unzstd(take) : new Decompress(take);
  try {
    for (let at = 0; at < packed.length; at += PIECE[method]) {
      stream.push(packed.subarray(at, at + PIECE[method]), at + PIECE[method] >= packed.length);
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("the file's packed data is damaged; export it again");
  }
  return out.subarray(0, length);
}
