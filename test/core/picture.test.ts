import { expect, test } from 'vitest';
import { luma, unpack } from '../../src/core/raster/color.js';
import { coverWalls, maxFaceDepth } from '../../src/core/render/wall-cover.js';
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
});

/** The green of `triangles` at a point in sight, by the formulas in the docs, for lights that nothing blocks. */
function greenOfTriangles(lighting, x, y) {
  const { lights, ambient, remembered, leastLight } = lighting.triangles({ width: 480, height: 180 }, CAMERA);
  let dark = 1 - ambient[1];
  for (let at = 0; at < lights.vertexCount * lights.stride; at += lights.stride) {
    const [lightX, lightY, dx, dy, , green, , perGlow, perRange] = lights.vertices.subarray(at);
    if (dx !== 0 || dy !== 0) continue;
    const d2 = (SCALE * x - lightX) ** 2 + (SCALE * y - lightY) ** 2;
    const s = Math.min(d2 * perRange, 1);
    dark *= Math.exp(-green * (1 - s) ** 2 * (1 + s) * (leastLight + 4.2 / (1 + d2 * perGlow)));
  }
  return 255 * Math.max(1 - dark, remembered[1]) ** (1 / 2.2);
}

test.each([
  ['draw', undefined],
  ['draw', GREY],
  ['drawLightMap', undefined],
  ['triangles', undefined],
])('in %s, darkvision and a far light fade into what is remembered (%#)', (how, art) => {
  const viewer = { x: 12, y: 4.5, darkvision: 30 };
  const lighting = inHall({ art, ambient: 0, tiles: false, viewers: [viewer], lights: [{ x: 18, y: 4.5, range: 3 }] });
  lighting.explore();
  Object.assign(viewer, { x: 4, darkvision: 3 });
  const at = how === 'triangles' ? undefined : pictureOf(lighting, how);
  const green = (x) => (at ? unpack(at(x, 4.5))[1] : greenOfTriangles(lighting, x, 4.5));
  for (const x of [4.5, 6, 17]) expect(green(x)).toBeGreaterThan(1.3 * green(11));
  for (const x of [6.9, 15.1]) expect(green(x)).toBeLessThan(1.15 * green(11));
});

const ringOf = (corners) => corners.flatMap((corner, at) => [...corner, ...corners[(at + 1) % corners.length]]);
const polygonAt = (sides, radius, angle, turn = 1) =>
  Array.from({ length: sides }, (_, at) => angle + (turn * 2 * Math.PI * at) / sides).map((to) => [
    12 + radius * Math.cos(to),
    4.5 + radius * Math.sin(to),
  ]);
function withWalls(segments, options) {
  const lighting = inHall({ markers: false, tiles: false, ...options });
  lighting.visibility.addWalls(segments);
  return lighting;
}
const LAMP = { x: 9, y: 4.5, range: 8 };

test.each([
  ['draw', undefined, undefined],
  ['draw', GREY, undefined],
  ['draw', GREY, [LAMP]],
  ['drawLightMap', undefined, undefined],
  ['drawLightMap', undefined, [LAMP]],
])('in %s, the face of a crate is lit as that of a solid cell (%#)', (how, art, viewers) => {
  const options = { art, viewers, lights: [LAMP], markers: false, tiles: false };
  const cell = inHall(options);
  cell.visibility.setCell(11, 4, true);
  // prettier-ignore
  const crate = withWalls(ringOf([[11, 4], [12, 4], [12, 5], [11, 5]]), options);
  const [expected, actual] = [cell, crate].map((lighting) => pictureOf(lighting, how));
  expect(luma(actual(11.15, 4.5))).toBeGreaterThan(30);
  // Without fog, `draw` starts the face at the outside of the wall's line.
  const shift = how === 'draw' && !viewers ? 0.1 : 0;
  for (const x of [11.22, 11.42, 11.72]) {
    expect(Math.abs(luma(actual(x - shift, 4.5)) - luma(expected(x, 4.5)))).toBeLessThan(10);
  }
});

test.each([3, 4, 7].flatMap((sides) => [0.3, 1, 2.5].map((angle) => [sides, angle, angle === 1 ? -1 : 1])))(
  'a crate of %i sides at %f radians is lit within its outline only',
  (sides, angle, turn) => {
    const corners = polygonAt(sides, 1, angle, turn);
    const ring = ringOf(corners);
    const outside = (x, y) =>
      Math.max(
        ...corners.map((_, side) => {
          const [ax, ay, bx, by] = ring.slice(4 * side);
          return (turn * ((x - ax) * (by - ay) - (y - ay) * (bx - ax))) / Math.hypot(bx - ax, by - ay);
        }),
      );
    for (const viewers of [undefined, [LAMP]]) {
      const lighting = withWalls(ring, { lights: [LAMP], viewers });
      const at = pictureOf(lighting, 'drawLightMap');
      let lit = 0;
      for (let y = 3.025; y < 6; y += 0.05) {
        for (let x = 10.525; x < 14; x += 0.05) {
          if (outside(x, y) < -0.1 && at(x, y) > 0) lit++;
          const isShaded = [-0.1, 0.1].every((by) => !lighting.visibility.canSee(LAMP.x, LAMP.y, x, y + by));
          if (outside(x, y) > 0.1 && isShaded) expect(at(x, y)).toBe(0);
        }
      }
      expect(lit).toBeGreaterThan(100);
      const { faces } = lighting.triangles({ width: 100, height: 100 }, { scale: 20, offsetX: -190, offsetY: -40 });
      expect(faces.vertexCount).toBeGreaterThan(0);
      expect(faces.indexCount).toBe(1.5 * faces.vertexCount);
      for (let at = 0; at < 5 * faces.vertexCount; at += 5) {
        const [x, y, sourceX, sourceY] = faces.vertices.subarray(at);
        expect(outside((x + 190) / 20, (y + 40) / 20)).toBeLessThan(0.05);
        expect(outside((sourceX + 190) / 20, (sourceY + 40) / 20)).toBeGreaterThan(0.04);
      }
    }
  },
);

test.each(['draw', 'drawLightMap'])('in %s, a large ring, or one that a light has entered, is a room', (how) => {
  for (const [radius, inside] of [
    [3, []],
    [1.5, [{ x: 12.5, y: 4.5, range: 1 }]],
  ]) {
    const ring = ringOf(polygonAt(4, radius, Math.PI / 4));
    const [closed, open] = [ring, ring.slice(0, 12)].map((walls) => {
      const lighting = withWalls(walls, { lights: [LAMP] });
      pictureOf(lighting, how);
      lighting.lights.push(...inside);
      return pictureOf(lighting, how);
    });
    for (let x = 10; x < 12.8; x += 0.1) expect(closed(x, 4.5)).toBe(open(x, 4.5));
  }
});

test('under fog, neither a light in a crate nor a crate that moves out of sight changes the picture', () => {
  const [still, changed] = [false, true].map((changes) => {
    const viewer = { ...LAMP, range: 4 };
    const lighting = inHall({ viewers: [viewer], lights: [viewer] });
    const id = lighting.visibility.addWalls(ringOf(polygonAt(4, 1, 0.3)));
    if (changes) lighting.lights.push({ x: 12, y: 4.5 });
    const [near, far] = [new Frame(480, 180), new Frame(480, 180)];
    lighting.drawLightMap(near, CAMERA);
    viewer.x = 2;
    if (changes) lighting.visibility.moveWalls(id, ringOf(polygonAt(4, 1, 1)));
    lighting.drawLightMap(far, CAMERA);
    return Buffer.concat([near, far].map(({ pixels }) => Buffer.from(pixels.buffer)));
  });
  expect(changed.equals(still)).toBe(true);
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
  const deepest = maxFaceDepth(view.scale, 2.5);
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
