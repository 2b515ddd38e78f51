import type { Frame } from '../core/raster/index.js';

/** Turns frames into the bytes of one format. The bytes are only valid until the next call. */
export interface Encoder<Bytes = Uint8Array> {
  encode(frame: Frame): Bytes;
  /** The bytes that end the file, after the last frame. */
  end?(): Bytes;
}

/** An encoder that may wait for another thread. The frame must not change until the promise settles. */
export type AsyncEncoder = Encoder<Uint8Array | Promise<Uint8Array>>;
