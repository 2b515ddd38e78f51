import type { Frame } from '../core/raster/index.js';

/** Turns frames into the bytes of one format. The bytes are only valid until the next call. */
export interface Encoder {
  encode(frame: Frame): Uint8Array;
  /** What closes the file after the last frame. */
  end?(): Uint8Array;
}
