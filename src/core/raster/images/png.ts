import { decode, type DecodedPng } from 'fast-png';
import { InputError } from '../../errors.js';
import type { Size } from '../../geometry/index.js';
import { inflate } from '../../inflate.js';
import type { Image } from '../frame.js';

const SIGNATURE = 8;
/** Of a chunk's bytes, those that are not its data: its length, its name and its checksum. */
const CHUNK_FRAME = 12;
const CHANNELS: Partial<Record<number, number>> = { 2: 3, 4: 2, 6: 4 };

/** `checkSize` can refuse it before any work. */
export function decodePng(bytes: Uint8Array, checkSize: (size: Size) => void): Image {
  try {
    const chunks = chunksOf(bytes);
    const header = new DataView(chunks[0].bytes.slice(8).buffer);
    const size = { width: header.getUint32(0), height: header.getUint32(4) };
    checkSize(size);
    const [depth, colorType, isInterlaced] = [8, 9, 12].map((at) => header.getUint8(at));
    if (isInterlaced && depth < 8) {
      throw new InputError('this PNG is interlaced, in under 8 bits; save it without interlacing');
    }
    // The decoder would unpack any amount, so a trial comes first, and it is not shown the chunks that do not count.
    const rowBytes = Math.ceil((size.width * depth * (CHANNELS[colorType] ?? 1)) / 8);
    const packed = chunks.filter(({ name }) => name === 'IDAT').map((chunk) => chunk.bytes.subarray(8, -4));
    if (inflate(joined(packed), (rowBytes + 2) * size.height + 8).length < (rowBytes + 1) * size.height) {
      throw new Error();
    }
    return toRgba(decode(joined([bytes.subarray(0, SIGNATURE), ...chunks.map((chunk) => chunk.bytes)])));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('this PNG is damaged; export it again');
  }
}

function chunksOf(bytes: Uint8Array): { name: string; bytes: Uint8Array }[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks = [];
  for (let at = SIGNATURE, name = ''; name !== 'IEND';) {
    const end = at + CHUNK_FRAME + view.getUint32(at);
    name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (/IHDR|PLTE|tRNS|IDAT|IEND/.test(name)) {
      chunks.push({ name, bytes: new Uint8Array(bytes.buffer, bytes.byteOffset + at, end - at) });
    }
    at = end;
  }
  return chunks;
}

function joined(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

function toRgba({ width, height, data, depth, channels, palette, transparency }: DecodedPng): Image {
  if (depth === 8 && channels === 4) return { width, height, data };
  const rgba = new Uint8ClampedArray(4 * width * height);
  const [most, rowBytes] = [2 ** depth - 1, Math.ceil((width * depth) / 8)];
  const sample = (x: number, y: number, channel: number) =>
    depth >= 8
      ? data[(y * width + x) * channels + channel]
      : (data[y * rowBytes + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const entry = palette?.[sample(x, y, 0)];
      let isClear = transparency !== undefined;
      for (let channel = 0; channel < 3; channel++) {
        const from = channels < 3 ? 0 : channel;
        rgba[at + channel] = entry ? entry[channel] : (255 * sample(x, y, from)) / most;
        isClear &&= transparency![from] === sample(x, y, from);
      }
      rgba[at + 3] = entry
        ? (entry[3] ?? 255)
        : channels % 2
          ? isClear
            ? 0
            : 255
          : (255 * sample(x, y, channels - 1)) / most;
    }
  }
  return { width, height, data: rgba };
}
