import type { Image, Point, Size } from '../../index.js';

const RIFF_HEADER = 12;
const CHUNK_HEADER = 8;
/** The bytes of an `ANMF` chunk's position, size, duration and flags. The frame's image chunks follow. */
const FRAME_HEADER = 16;
const HAS_ALPHA = 0x10;

/** An animation's first frame as a file of its own, and its place on the canvas. Undefined for a still. */
export function firstFrameOf(bytes: Uint8Array): (Point & { file: Buffer }) | undefined {
  const riff = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = RIFF_HEADER; at + CHUNK_HEADER <= riff.length;) {
    const [name, length] = [riff.toString('latin1', at, at + 4), riff.readUInt32LE(at + 4)];
    const frame = riff.subarray(at + CHUNK_HEADER, at + CHUNK_HEADER + length);
    at += CHUNK_HEADER + length + (length & 1);
    if (name !== 'ANMF') continue;
    const extendedHeader = [Buffer.from('VP8X'), Buffer.of(10, 0, 0, 0, HAS_ALPHA, 0, 0, 0), frame.subarray(6, 12)];
    const file = Buffer.concat([riff.subarray(0, RIFF_HEADER), ...extendedHeader, frame.subarray(FRAME_HEADER)]);
    file.writeUInt32LE(file.length - CHUNK_HEADER, 4);
    const [x, y, width, height] = [0, 3, 6, 9].map((field) => frame.readUIntLE(field, 3));
    // Both sizes are stored minus 1. The canvas has passed the size limit, so a frame inside it does too.
    if (2 * x + width > riff.readUIntLE(24, 3) || 2 * y + height > riff.readUIntLE(27, 3)) throw new RangeError();
    return { x: 2 * x, y: 2 * y, file };
  }
  return undefined;
}

export function onCanvas(frame: Image, { x, y }: Point, { width, height }: Size): Image {
  if (frame.width === width && frame.height === height) return frame;
  const data = new Uint8ClampedArray(4 * width * height);
  for (let row = 0; row < frame.height; row++) {
    const pixels = (frame.data as Uint8ClampedArray).subarray(4 * row * frame.width, 4 * (row + 1) * frame.width);
    data.set(pixels, 4 * ((y + row) * width + x));
  }
  return { width, height, data };
}
