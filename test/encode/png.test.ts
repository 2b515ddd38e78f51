import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PngEncoder, PngSequenceEncoder } from '../../src/encode/png.js';
import { Fire, Frame, TRANSPARENT } from '../../src/index.js';
import { decodeRgba } from '../support/images.js';
import { holds } from '../support/property.js';

const byte = fc.oneof(fc.constantFrom(0, 1, 2, 3, 255), fc.integer({ min: 0, max: 255 }));
const color = fc.tuple(byte, byte, byte).map(([red, green, blue]) => (red << 16) | (green << 8) | blue);
const twelve = (value) => fc.array(value, { minLength: 12, maxLength: 12 });
const picture = fc.record({
  width: fc.constantFrom(1, 3, 4, 12),
  pixels: fc.oneof(twelve(color), twelve(fc.oneof(color, fc.constantFrom(TRANSPARENT, 0)))),
  alpha: fc.oneof(twelve(fc.constant(255)), twelve(byte)),
});

test('any frames decode to their own pixels, at any scale, one after another', () => {
  holds(200, fc.array(picture, { maxLength: 4 }), fc.integer({ min: 1, max: 4 }), (pictures, scale) => {
    const encoder = new PngEncoder(scale);
    for (const { width, pixels, alpha } of pictures) {
      const frame = new Frame(width, 12 / width, { alpha: true });
      frame.pixels.set(pixels);
      frame.alpha.set(alpha);
      const small = new Int32Array(frame.toRgba().buffer);
      const large = new Int32Array(decodeRgba(encoder.encode(frame)).data.buffer);
      const sourceOf = (at) => Math.floor(at / (width * scale * scale)) * width + (Math.floor(at / scale) % width);
      expect(large).toEqual(Int32Array.from({ length: 12 * scale * scale }, (_, at) => small[sourceOf(at)]));
    }
  });
});

test.each([
  ['upright stripes', (x, y) => Math.imul(x, 0x9e3779b1) + y * 0x7f0381],
  ['level stripes', (x, y) => Math.imul(y, 0x9e3779b1) + (x >> 4)],
])('a sequence of %s keeps its order and pixels, in the filter that suits it', async (_, colorAt) => {
  const encoder = new PngSequenceEncoder(1);
  const [files, expected] = [[], []];
  const frame = new Frame(201, 130, { alpha: true });
  for (const alpha of [255, 7, 255]) {
    frame.pixels.set(frame.pixels.map((_, at) => (colorAt(at % 201, Math.floor(at / 201)) + files.length) & 0xffffff));
    frame.alpha.fill(alpha, 1000, 9000);
    expected.push(Buffer.from(frame.toRgba()));
    files.push(await encoder.encode(frame));
  }
  files.push(await encoder.end());
  expect(files.shift()).toHaveLength(0);
  files.forEach((file, index) => expect(expected[index].equals(Buffer.from(decodeRgba(file).data))).toBe(true));
  expect(files[0].length).toBeLessThan(frame.pixels.length * 1.2);
});

test('repeating each pixel 64 times adds little to the file', () => {
  const frame = new Frame(120, 68);
  new Fire({ width: frame.width, height: frame.height, seed: 1 }).draw(frame);
  const [plain, scaled] = [1, 8].map((scale) => new PngEncoder(scale).encode(frame).length);
  expect(scaled / plain).toBeLessThan(3);
});
