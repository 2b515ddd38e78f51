import { decode, type DecodedPng } from 'fast-png';
import { strToU8, zlibSync } from 'fflate';
import { InputError } from '../../errors.js';
import type { Size } from '../../geometry/index.js';
import { inflate } from '../../inflate.js';
import type { Image } from '../frame.js';

const SIGNATURE = 8;
/** The bytes of a chunk besides its data: the length, the type and the checksum. */
const CHUNK_OVERHEAD = 12;
const CHANNELS: Partial<Record<number, number>> = { 2: 3, 4: 2, 6: 4 };
/** For each pass of Adam7 interlacing: its first column and row, and its steps in x and y. */
// prettier-ignore
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/** `checkSize` is called before decompression, and can throw to reject the image. */
export function decodePng(bytes: Uint8Array, checkSize: (size: Size) => void): Image {
  try {
    const chunks = chunksOf(bytes);
    const header = new DataView(chunks[0].bytes.slice(8).buffer);
    const size = { width: header.getUint32(0), height: header.getUint32(4) };
    checkSize(size);
    const [depth, colorType, isInterlaced] = [8, 9, 12].map((at) => header.getUint8(at));
    const rowBytes = (width: number) => 1 + Math.ceil((width * depth * (CHANNELS[colorType] ?? 1)) / 8);
    const passes = (isInterlaced ? ADAM7 : [[0, 0, 1, 1]])
      .map(([x, y, stepX, stepY]) => ({
        x,
        y,
        stepX,
        stepY,
        width: Math.ceil((size.width - x) / stepX),
        height: Math.ceil((size.height - y) / stepY),
      }))
      .filter(({ width, height }) => width > 0 && height > 0);
    // fast-png inflates without a limit, so inflate here, and pass it only the rows and the chunks that it needs.
    const length = passes.reduce((sum, { width, height }) => sum + rowBytes(width) * height, 0);
    const packed = chunks.filter(({ name }) => name === 'IDAT').map((chunk) => chunk.bytes.subarray(8, -4));
    const rows = inflate(joined(packed), length + size.height + 8);
    if (rows.length < length) throw new Error();
    const head = joined([
      bytes.subarray(0, SIGNATURE),
      ...chunks.filter(({ name }) => !/IDAT|IEND/.test(name)).map((chunk) => chunk.bytes),
    ]);
    if (!isInterlaced) return decodeRows(head, size, rows.subarray(0, length));
    // fast-png cannot deinterlace every bit depth, so each pass is decoded as a separate image.
    const pixels = new Uint32Array(size.width * size.height);
    let start = 0;
    for (const { x, y, stepX, stepY, width, height } of passes) {
      const { data } = decodeRows(head, { width, height }, rows.subarray(start, (start += rowBytes(width) * height)));
      new Uint32Array((data as Uint8Array).buffer, 0, width * height).forEach((pixel, at) => {
        pixels[(y + stepY * Math.floor(at / width)) * size.width + x + stepX * (at % width)] = pixel;
      });
    }
    return { ...size, data: new Uint8ClampedArray(pixels.buffer) };
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('this PNG is damaged; export it again');
  }
}

/** `head` is a PNG up to its pixel data. Its header is overwritten with this size and with no interlacing. */
function decodeRows(head: Uint8Array, { width, height }: Size, rows: Uint8Array): Image {
  const header = new DataView(head.buffer, SIGNATURE + 8);
  header.setUint32(0, width);
  header.setUint32(4, height);
  header.setUint8(12, 0);
  return toRgba(
    decode(joined([head, ...chunkOf('IDAT', zlibSync(rows, { level: 0 })), ...chunkOf('IEND', new Uint8Array())])),
  );
}

/** The checksum is left as zeros, since fast-png does not verify it. */
function chunkOf(name: string, data: Uint8Array): Uint8Array[] {
  const start = strToU8(`0000${name}`);
  new DataView(start.buffer).setUint32(0, data.length);
  return [start, data, new Uint8Array(4)];
}

function chunksOf(bytes: Uint8Array): { name: string; bytes: Uint8Array }[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks = [];
  for (let at = SIGNATURE, name = ''; name !== 'IEND';) {
    const end = at + CHUNK_OVERHEAD + view.getUint32(at);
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
  const [max, rowBytes] = [2 ** depth - 1, Math.ceil((width * depth) / 8)];
  const sample = (x: number, y: number, channel: number) =>
    depth >= 8
      ? data[(y * width + x) * channels + channel]
      : (data[y * rowBytes + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & max;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const entry = palette?.[sample(x, y, 0)];
      let isTransparent = transparency !== undefined;
      for (let channel = 0; channel < 3; channel++) {
        const from = channels < 3 ? 0 : channel;
        rgba[at + channel] = entry ? entry[channel] : (255 * sample(x, y, from)) / max;
        isTransparent &&= transparency![from] === sample(x, y, from);
      }
      rgba[at + 3] = entry
        ? (entry[3] ?? 255)
        : channels % 2
          ? isTransparent
            ? 0
            : 255
          : (255 * sample(x, y, channels - 1)) / max;
    }
  }
  return { width, height, data: rgba };
}
