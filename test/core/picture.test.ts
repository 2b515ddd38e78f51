import { expect, test } from 'vitest';
import { luma, unpack } from '../../src/core/raster/color.js';
import { coverWalls, deepestFace } from '../../src/core/render/wall-cover.js';
import { linesOf } from '../../src/core/visibility/index.js';
import { Frame, Lighting, Visibility, parseMap } from '../../src/index.js';

const SCALE = 20;
const CAMERA = { scale: SCALE, offsetX: 0, offsetY: 0 };
const HALL = ['#'.repeat(24), ...Array(7).fill(`#${'.'.repeat(22)}#`), '#'.repeat(24)].join('\n');
const SCREEN = { width: 24, height: 9, segments: [12, 0, 12, 9] };
const GREY = { width: 1, height: 1, data: new Uint8ClampedArray([128, 128, 128, 255]) };

function pictureOf(lighting, how = 'draw') {
  const frame = new Frame(24 * SCALE, 9 * SCALE);
  lighting[how](frame, CAMERA);
  return (x, y) => frame.pixels[Math.floor(SCALE * y) * frame.width + Math.floor(SCALE * x)];
}
const inHall = (options) => new Lighting(new Visibility(parseMap(HALL)), options);

test('a torch is marked within a cell of its place, and its heart flickers', () => {
  const [marked, bare] = [true, false].map((markers) => inHall({ lights: [{ x: 6, y: 5, torch: true }], markers }));
  const sizes = new Set();
  for (let step = 0; step < 20; step++) {
    const [a, b] = [pictureOf(marked), pictureOf(bare)];
    let [reach, hot] = [0, 0];
    for (let y = 1; y < 8; y += 1 / SCALE) {
      for (let x = 3; x < 9; x += 1 / SCALE) {
        if (a(x, y) !== b(x, y)) reach = Math.max(reach, Math.hypot(x - 6, y - 5));
        if (luma(a(x, y)) > 1.2 * luma(b(x, y))) hot++;
      }
    }
    expect(reach).toBeGreaterThan(0.2);
    expect(reach).toBeLessThan(1);
    sizes.add(hot);
    for (const lighting of [marked, bare]) lighting.step();
  }
  expect(sizes.size).toBeGreaterThan(2);
});

test('a torch warms art that is lit already', () => {
  const lights = [{ x: 6, y: 5, range: 8, torch: true }];
  const [red, , blue] = unpack(pictureOf(inHall({ art: GREY, ambient: 1, lights }))(7.5, 5));
  expect(red).toBeGreaterThan(128 + 15);
  expect(red).toBeGreaterThan(blue + 15);
});

test('under fog, art shows up to a wall with no line over it, and nothing shows behind', () => {
  const at = pictureOf(new Lighting(new Visibility(SCREEN), { art: GREY, ambient: 1, viewers: [{ x: 6, y: 5 }] }));
  expect([at(11.97, 5), at(12.02, 5)]).toEqual([0x808080, 0]);
});

test('under fog, art shows on the near face of a solid cell, in sight and remembered', () => {
  const viewer = { x: 3, y: 3, range: 4 };
  const lighting = inHall({ art: GREY, ambient: 1, viewers: [viewer] });
  const now = pictureOf(lighting);
  expect([now(3, 0.7), now(3, 0.2)]).toEqual([0x808080, 0]);
  viewer.x = 20;
  const later = pictureOf(lighting);
  expect(later(3, 0.7)).toBeGreaterThan(0);
  expect([later(3, 0.7), later(3, 0.2)]).toEqual([later(3, 2), 0]);
});

test('a door on art is dark until light falls on it', () => {
  const map = parseMap(HALL.replace('#' + '.'.repeat(22), '#..........#+#.........'));
  const brightest = (ambient) => {
    const at = pictureOf(new Lighting(new Visibility(map), { art: GREY, ambient }));
    return Math.max(...Array.from({ length: 400 }, (_, i) => at(12 + (i % 20) / 20, 1 + i / 400)));
  };
  expect(brightest(0)).toBe(0);
  expect(brightest(1)).toBeGreaterThan(0);
});

test.each([
  ['draw', undefined],
  ['draw', GREY],
  ['drawLightMap', undefined],
])('in %s, what darkvision or a baked light shows is brighter than what is remembered (%#)', (how, art) => {
  const viewer = { x: 12, y: 4.5, darkvision: 2 };
  const lighting = inHall({ art, tiles: false, viewers: [viewer], lights: [{ x: 20, y: 4.5, range: 2, baked: true }] });
  lighting.explore();
  viewer.x = 4;
  const at = pictureOf(lighting, how);
  for (const x of [4.5, 20]) expect(luma(at(x, 4.5))).toBeGreaterThan(1.4 * luma(at(12, 4.5)));
  const { ambient, remembered } = lighting.triangles({ width: 480, height: 180 }, CAMERA);
  expect(ambient[1]).toBeGreaterThan(2 * remembered[1]);
});

test.each([undefined, GREY])('walls and doors beyond the map are not drawn around it: %#', (art) => {
  const beyond = { segments: [15, 1, 15, 8], doors: [{ from: { x: 14, y: 4 }, to: { x: 16, y: 4 } }] };
  const [cut, bare] = [beyond, { segments: [] }].map((walls) =>
    pictureOf(new Lighting(new Visibility({ width: 12, height: 9, ...walls }), { ambient: 1, art })),
  );
  expect([cut(15, 2), cut(15, 4)]).toEqual([bare(15, 2), bare(15, 4)]);
});

test('each pixel of a face is lit from a floor pixel that is nearest, for cells and for lines at any angle', () => {
  const visibility = new Visibility(parseMap(HALL));
  for (const cell of [
    [5, 3],
    [6, 3],
    [6, 4],
    [7, 5],
  ]) {
    visibility.setCell(...cell, true);
  }
  visibility.addWalls([10, 0.5, 14, 7, 14, 7, 20, 2]);
  const view = { width: 230, height: 90, scale: 9.3, offsetX: 2.4, offsetY: 1.7 };
  const { solids, walls, litFrom } = coverWalls(visibility, linesOf(visibility), view, 2.5);
  const pixels = [...solids.keys()];
  const floor = new Set(pixels.filter((pixel) => solids[pixel] < 0.99 && walls[pixel] < 0.2));
  const deepest = deepestFace(view.scale, 2.5);
  const distance = (a, b) =>
    Math.max(Math.abs((a % 230) - (b % 230)), Math.abs(Math.floor(a / 230) - Math.floor(b / 230)));
  const wrong = pixels.filter((pixel) => {
    let nearest = floor.has(pixel) ? 0 : Infinity;
    for (let dy = -deepest; dy <= deepest && nearest > 0; dy++) {
      for (let other = pixel + 230 * dy - deepest; other <= pixel + 230 * dy + deepest; other++) {
        if (floor.has(other)) nearest = Math.min(nearest, distance(pixel, other));
      }
    }
    const source = litFrom[pixel];
    return nearest > deepest ? source !== pixel : !floor.has(source) || distance(pixel, source) !== nearest;
  });
  expect(wrong).toEqual([]);
});

test.each([
  ['far from it', undefined],
  ['under fog', [{ x: 9, y: 4 }]],
])('a solid cell on a map of segments changes nothing %s', (_, viewers) => {
  const [bare, built] = [false, true].map((isSolid) => {
    const visibility = new Visibility(SCREEN);
    visibility.setCell(22, 4, isSolid);
    const frame = new Frame(220, 100);
    new Lighting(visibility, { lights: [{ x: 9, y: 4 }], viewers }).draw(frame, {
      scale: 10.3,
      offsetX: 3,
      offsetY: 3,
    });
    return frame.pixels.join();
  });
  expect(built === bare).toBe(true);
});
