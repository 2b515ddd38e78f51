import { expect, test } from 'vitest';
import { luma, unpack } from '../../src/core/raster/color.js';
import { Frame, Lighting, Visibility, parseMap } from '../../src/index.js';
import { drawTokens } from '../../src/scenes/light/tokens.js';

const PILLARS = [
  '###########',
  '#.........#',
  '#..#...#..#',
  '#.........#',
  '#....##...#',
  '#.........#',
  '###########',
];
const ROOM = ['#'.repeat(11), ...Array(5).fill(`#${'.'.repeat(9)}#`), '#'.repeat(11)];
const SCALES = [1.3, 1.75, 2.4, 3.325];

function draw(map, scale, options) {
  const frame = new Frame(Math.floor(map.width * scale), Math.floor(map.height * scale));
  const lighting = new Lighting(new Visibility(map), { markers: false, tiles: false, ...options });
  lighting.draw(frame, { scale, offsetX: 0, offsetY: 0 });
  const at = (x, y) => frame.pixels[Math.floor(y * scale) * frame.width + Math.floor(x * scale)];
  return { pixels: [...frame.pixels], width: frame.width, at };
}
const isWallIn = (rows, scale, width, pixel) =>
  rows[Math.floor((Math.floor(pixel / width) + 0.5) / scale)][Math.floor(((pixel % width) + 0.5) / scale)] === '#';
const difference = (a, b) => Math.max(...unpack(a).map((channel, at) => Math.abs(channel - unpack(b)[at])));
const isBrown = (color) => unpack(color)[0] > unpack(color)[2] + 30;

/** A wall down the middle, with a door from y = 2 to 4. */
const withDoor = (door) => ({
  width: 10,
  height: 6,
  segments: [5, 0, 5, 2, 5, 4, 5, 6],
  doors: [{ from: { x: 5, y: 2 }, to: { x: 5, y: 4 }, closed: true, ...door }],
});
const WALLED = { width: 10, height: 6, segments: [5, 0, 5, 6] };
const VIEWERS = [{ x: 2, y: 3 }];

test.each(SCALES)('at %f pixels a cell, each pixel is all wall or all floor', (scale) => {
  const { pixels, width } = draw(parseMap(PILLARS.join('\n')), scale);
  const floor = draw(WALLED, 2).at(1, 1);
  expect(pixels.map((color) => color !== floor)).toEqual(
    pixels.map((_, pixel) => isWallIn(PILLARS, scale, width, pixel)),
  );
  expect(new Set(pixels).size).toBeLessThanOrEqual(3);
});

test.each(SCALES.flatMap((scale) => [[scale], [scale, VIEWERS]]))(
  'at %f pixels a cell, an even light is even up to the walls (%#)',
  (scale, viewers) => {
    const lights = [{ x: 5.5, y: 3.5, glow: 1e4, intensity: 0.2 }];
    const { pixels, width, at } = draw(parseMap(ROOM.join('\n')), scale, { lights, viewers });
    const floor = pixels.filter((_, pixel) => !isWallIn(ROOM, scale, width, pixel));
    expect(luma(at(5.5, 3.5))).toBeGreaterThan(80);
    expect(Math.max(...floor.map((color) => difference(color, at(5.5, 3.5))))).toBeLessThan(6);
  },
);

test.each([2, 2.7, 4])('at %f pixels a cell, a line is one pixel wide, also on the far edge of the map', (scale) => {
  const { pixels, width } = draw({ ...WALLED, segments: [5, 0, 5, 6, 10, 0, 10, 6] }, scale);
  const row = pixels.slice(3 * width, 4 * width);
  expect([...row.keys()].filter((x) => row[x] !== row[0])).toEqual([Math.floor(5 * scale), width - 1]);
});

test.each([2, 20].flatMap((scale) => [1, 4, 100].map((count) => [scale, count])))(
  'at %i pixels a cell, a wall differs from the floor under %i lights',
  (scale, count) => {
    for (const color of [0xffc070, 0xffffff, 0x70b0ff]) {
      const lights = Array.from({ length: count }, () => ({ x: 4, y: 3, glow: 2, color }));
      const { at } = draw(WALLED, scale, { lights });
      expect(difference(at(5 - (scale > 2 ? 0.03 : 0), 3), at(4.6, 3))).toBeGreaterThan(50);
    }
  },
);

test.each([2, 20].flatMap((scale) => [[scale], [scale, VIEWERS]]))(
  'at %i pixels a cell, an open door has posts and a clear gap (%#)',
  (scale, viewers) => {
    const [open, closed] = [false, true].map((closed) => draw(withDoor({ closed }), scale, { viewers }).at);
    for (const y of [2.6, 3, 3.4]) expect(open(5, y)).toBe(open(4, 3));
    expect([open(5, 1.98), open(5, 4.02), closed(5, 3)].map(isBrown)).toEqual([true, true, true]);
  },
);

test('under fog, there is no post where the view of an open door stops', () => {
  const map = withDoor({ closed: false });
  const { at } = draw({ ...map, segments: [...map.segments, 4, 3, 4, 6] }, 20, { viewers: VIEWERS });
  expect([at(5, 2.02), at(5, 2.95)].map(isBrown)).toEqual([true, false]);
});

test.each([2.7, 20])('at %f pixels a cell, a secret door is a wall under fog, and a marked wall without', (scale) => {
  const [secret, door] = [withDoor({ secret: true }), withDoor()];
  const fog = { viewers: VIEWERS, lights: VIEWERS };
  expect(draw(secret, scale, fog).pixels).toEqual(draw(WALLED, scale, fog).pixels);
  const wall = draw(WALLED, scale).pixels;
  const [marks, bar] = [secret, door].map((map) => draw(map, scale).pixels.filter((color, at) => color !== wall[at]));
  expect(marks.length).toBeGreaterThan(0);
  expect(marks.length).toBeLessThan(0.6 * bar.length);
  expect(marks.some(isBrown)).toBe(false);
  expect(marks.map(unpack).some(([red, green, blue]) => blue > red && red > green + 8)).toBe(true);
});

test.each([10, 10.3, 10.5])('a small token at x = %f has its own colour round a bright heart', (x) => {
  const frame = new Frame(80, 48);
  frame.pixels.fill(0xe09030);
  drawTokens(frame, { scale: 2, offsetX: 0, offsetY: 0 }, [{ x, y: 10, range: 5, torch: true, marker: 0x40c0ff }]);
  const token = [...frame.pixels].filter((color) => color !== 0xe09030);
  expect(token.map((color) => color === 0x40c0ff)).toEqual([true, true, false, true, true]);
  expect(luma(token[2])).toBeGreaterThan(230);
});

test.each([0, 0.3, 0.45, 0.6, 1])(
  'in an ambient light of %f, a thin wall is lighter or darker than the floor',
  (ambient) => {
    const { at } = draw(WALLED, 2, { ambient });
    expect(Math.abs(luma(at(5, 3)) - luma(at(4, 3)))).toBeGreaterThan(20);
  },
);
