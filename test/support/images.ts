import { convertIndexedToRgb, decode } from 'fast-png';
import sixel from 'sixel';

const toPixels = (bytes, channels) =>
  Int32Array.from({ length: bytes.length / channels }, (_, pixel) => {
    const [red, green, blue, alpha = 255] = bytes.subarray(channels * pixel, channels * (pixel + 1));
    return alpha === 0 ? -1 : (red << 16) | (green << 8) | blue;
  });

/** Pixels as a `Frame` has them. */
export function decodePng(bytes) {
  const image = decode(bytes);
  const data = image.palette ? convertIndexedToRgb(image) : image.data;
  const { width, height } = image;
  return { width, height, pixels: toPixels(data, data.length / (width * height)) };
}

/** Red, green, blue and alpha bytes, whether or not the file has alpha. */
export function decodeRgba(bytes) {
  const { data, width, height, channels } = decode(bytes);
  const byteAt = (at) => (at % 4 < channels ? data[channels * (at >> 2) + (at % 4)] : 255);
  return { width, height, data: Uint8Array.from({ length: 4 * width * height }, (_, at) => byteAt(at)) };
}

/** Each image in a stream of kitty commands, with the keys of its first chunk. */
export function kittyImages(text) {
  const images = [];
  let open;
  for (const [, list, data] of text.matchAll(/\x1b_G([^;\x1b]*);([^\x1b]*)\x1b\\/g)) {
    const keys = Object.fromEntries(list.split(',').map((pair) => pair.split('=')));
    if (keys.a === 'q') continue;
    if (data.length > 4096) throw new Error('a chunk is too long');
    (open ??= { keys, data: '' }).data += data;
    if (keys.m === '1') continue;
    images.push({ keys: open.keys, ...decodePng(Buffer.from(open.data, 'base64')) });
    open = undefined;
  }
  return images;
}

export const sixelImages = (text) =>
  Array.from(text.matchAll(/\x1bP[\d;]*q([^\x1b]*)\x1b\\/g), ([, data]) => {
    const { width, height, data8 } = sixel.decode(data, { fillColor: 0, paletteLimit: 256 });
    return { width, height, pixels: toPixels(data8, 4) };
  });
