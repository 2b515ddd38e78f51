import type { Frame } from '../core/frame.js';

/** Turns frames into the bytes of one format. The bytes are only valid until the next call. */
export interface Encoder {
  encode(frame: Frame): Uint8Array;
  /** What closes the file after the last frame. */
  end?(): Uint8Array;
}

export function concat(...parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}
