import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { decodeArt } from '../../../src/cli/light/art.js';
import { has } from '../../support/cli.js';

const ffmpeg = (args, input) => execFileSync('ffmpeg', ['-v', 'error', ...args.split(' '), '-'], { input });
const picture = (size, args) => ffmpeg(`-f lavfi -i testsrc=${size}:rate=1 ${args}`);
const jpeg = () => picture('48x32', '-frames 1 -q 1 -pix_fmt yuvj444p -f mjpeg');
const rgbaOf = (file, filter = 'null') => ffmpeg(`-i - -vf ${filter} -frames 1 -pix_fmt rgba -f rawvideo`, file);
const worstGap = ({ data }, expected) =>
  expected.reduce((worst, value, at) => Math.max(worst, Math.abs(value - data[at])), 0);

describe.runIf(has('ffmpeg'))('art', () => {
  test.each(['monob', 'gray', 'pal8', 'rgb24', 'rgb48be', 'rgba'])(
    'an interlaced PNG of %s is as a plain one',
    async (format) => {
      for (const size of ['37x23', '2x9']) {
        const [plain, interlaced] = ['', ' -flags +ildct'].map((more) =>
          picture(size, `-frames 1 -pix_fmt ${format}${more} -c png -f image2pipe`),
        );
        expect([plain[28], interlaced[28]]).toEqual([0, 1]);
        expect(worstGap(await decodeArt(interlaced), rgbaOf(plain))).toBeLessThan(3);
      }
    },
  );

  test.each([
    [2, 'hflip'],
    [3, 'hflip,vflip'],
    [6, 'transpose=clock'],
    [8, 'transpose=cclock'],
  ])('a JPEG with the orientation %i is turned', async (orientation, filter) => {
    const exif = Buffer.from(
      `ffe100224578696600004d4d002a0000000800010112000300000001000${orientation}000000000000`,
      'hex',
    );
    const file = jpeg();
    const art = await decodeArt(Buffer.concat([file.subarray(0, 2), exif, file.subarray(2)]));
    expect(art.width).toBe(orientation > 4 ? 32 : 48);
    expect(worstGap(art, rgbaOf(file, filter))).toBeLessThan(5);
  });

  test('a JPEG with too few pixels for its size is cut off, and one past the limit is too large', async () => {
    const claiming = (side) => {
      const file = jpeg();
      for (const at of [5, 7]) file.writeUInt16BE(side, file.indexOf(Buffer.of(0xff, 0xc0)) + at);
      return file;
    };
    for (const side of [200, 12_000]) await expect(decodeArt(claiming(side))).rejects.toThrow('cut off');
    await expect(decodeArt(claiming(13_000))).rejects.toThrow('million pixels');
  });

  test('an animated WebP gives its first frame, and a WebP past the limit is refused', async () => {
    const frames = [0, 1].map((frame) =>
      picture('48x32', `-ss ${frame} -frames 1 -lossless 1 -c libwebp -f image2pipe`),
    );
    const chunk = (name, ...parts) => {
      const body = Buffer.concat(parts);
      return Buffer.concat([Buffer.from(name), Buffer.from(Uint32Array.of(body.length).buffer), body]);
    };
    const animation = (canvas) =>
      chunk(
        'RIFF',
        Buffer.from('WEBP'),
        chunk('VP8X', Buffer.from(`02000000${canvas}`, 'hex')),
        chunk('ANIM', Buffer.alloc(6)),
        ...frames.map((still) =>
          chunk('ANMF', Buffer.from('0000000100002f00001f000064000000', 'hex'), still.subarray(12)),
        ),
      );
    const { width, height, data } = await decodeArt(animation('2f0000210000'));
    expect([width, height, data[3]]).toEqual([48, 34, 0]);
    expect(worstGap({ data: data.subarray(4 * 2 * 48) }, rgbaOf(frames[0]))).toBe(0);
    await expect(decodeArt(animation('ff3f00ff3f00'))).rejects.toThrow('million pixels');
  });
});
