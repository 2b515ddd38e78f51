import type { Frame } from '../core/raster/index.js';

/** Turns frames into the bytes of one format. The bytes are only valid until the next call. */
export interface Encoder<Bytes = Uint8Array> {
  encode(frame: Frame): Bytes;
  /** What closes the file after the last frame. */
  end?(): Bytes;
}

/** One that may have to wait for another thread. The frame must stay as it is until then. */
export type AsyncEncoder = Encoder<Uint8Array | Promise<Uint8Array>>;
