import { describe, expect, test } from 'vitest';
import { paintBackdrop } from '../../src/core/hearth/backdrop.js';
import { LightGrid } from '../../src/core/hearth/light-grid.js';
import { mapRoom } from '../../src/core/hearth/map-room.js';
import { RoomShader } from '../../src/core/hearth/room-shader.js';
import { RoomWalls } from '../../src/core/hearth/room-walls.js';
import { SCENES } from '../../src/core/hearth/scenes/index.js';
import { luma } from '../../src/core/raster/color.js';
import { HearthScene } from '../../src/scenes/hearth.js';
import { Frame, Lighting, Visibility, parseMap } from '../../src/index.js';
import { fire2d } from '../support/cli.js';
import { Screen, worstError } from '../support/screen.js';

// A box that touches the fire, one that is closed only at a corner, and a shelf.
const ROOM = `
########################
#                      #
#                      #
#        ######        #
#                 ##   #
#  ####          #  #  #
#  #  #           ##   #
#  #  #^^^^^^^^^       #
########################`;

function burn(roomFor, settings = {}, stage = {}) {
  const [scene, frame] = [
    new HearthScene(roomFor, { seed: 1, ...settings }),
    new Frame(stage.width ?? 144, stage.height ?? 54),
  ];
  scene.enter({ width: frame.width, height: frame.height, color: 'truecolor', ...stage });
  const next = () => {
    scene.step();
    Array.from(scene.draw(frame, 0));
    return frame.pixels.slice();
  };
  return { scene, next, frames: (count) => Array.from({ length: count }, next) };
}

const room = (text = ROOM) => mapRoom(parseMap(text));
/** The pixels of some cells. */
const within = (pixels, left, top, right, bottom, scale = 6) =>
  pixels.filter((_, at) => {
    const [x, y] = [(at % (24 * scale)) / scale, Math.floor(at / (24 * scale)) / scale];
    return x >= left && x < right && y >= top && y < bottom;
  });
const brightness = (pixels) => pixels.reduce((sum, color) => sum + luma(color), 0) / pixels.length;

describe.each(['fluid', 'flame', 'classic', 'doom'])('%s', (style) => {
  test.each([1, 6])('no flame, ember or light reaches a sealed room, at %i pixels a cell and in any wind', (scale) => {
    const size = { width: 24 * scale, height: 9 * scale };
    const cold = burn(room(), { style: 'classic', intensity: 0 }, size).next();
    for (const wind of [-1, 0, 1]) {
      for (const pixels of burn(room(), { style, wind, intensity: 1, decay: 0 }, size).frames(25)) {
        for (const box of [
          [4, 6, 6, 8],
          [18, 5, 20, 6],
        ]) {
          expect(within(pixels, ...box, scale)).toEqual(within(cold, ...box, scale));
        }
      }
    }
  });
});

test('flames go around a shelf, and lick along its underside', () => {
  const { scene, next } = burn(room(ROOM.replace('^^^^^^^^^', '   ^^^^  ').replace(/ {5}(?=#\n###)/, '   ^^')), {
    intensity: 1,
    decay: 0,
  });
  const most = new Float32Array(144 * 54);
  for (let step = 0; step < 90; step++, next()) {
    scene.fire.heatMap().forEach((heat, at) => (most[at] = Math.max(most[at], heat)));
  }
  expect(Math.max(...within(most, 9, 3, 15, 4))).toBe(0);
  // The fire is at 10 to 13, and the shelf runs from 9 to 14.
  for (const end of [9, 14]) expect(Math.max(...within(most, end, 4, end + 1, 4.5))).toBeGreaterThan(0.1);
});

test('a wall shadows what is behind it, and catches the light on its face', () => {
  const [shelved, open] = [ROOM, ROOM.replace(' ###### ', '        ')].map((text) =>
    burn(room(text), { decay: 6 }).frames(60),
  );
  const lightIn = (frames, ...box) => frames.reduce((sum, pixels) => sum + brightness(within(pixels, ...box)), 0);
  expect(lightIn(shelved, 11, 2, 13, 3)).toBeLessThan(0.5 * lightIn(open, 11, 2, 13, 3));
  expect(lightIn(shelved, 10, 3.8, 14, 4)).toBeGreaterThan(2 * lightIn(shelved, 10, 3, 14, 3.2));
});

test('the light follows the heat', () => {
  const { scene, next } = burn(room());
  const moments = Array.from({ length: 120 }, () => [
    brightness(within(next(), 17, 1, 22, 3)),
    scene.fire.heatMap().reduce((sum, heat) => sum + heat),
  ]);
  const meanLight = (some) => some.reduce((sum, [light]) => sum + light, 0) / some.length;
  moments.sort((a, b) => a[1] - b[1]);
  expect(meanLight(moments.slice(-20))).toBeGreaterThan(1.08 * meanLight(moments.slice(0, 20)));
});

test('with no ^ the floor burns, and the mouse paints fire, and builds and removes walls', () => {
  const { scene, next, frames } = burn(room(ROOM.replaceAll('^', ' ')), { decay: 8 });
  const heatIn = (...box) => Math.max(...within(scene.fire.heatMap(), ...box));
  next();
  expect([heatIn(8, 7, 22, 8) > 0.5, heatIn(4, 6, 6, 8)]).toEqual([true, 0]);
  scene.input({ kind: 'click', x: 30, y: 44 });
  frames(3);
  expect(heatIn(4, 6, 6, 8)).toBeGreaterThan(0.5);
  for (const burns of [false, true]) {
    scene.input({ kind: 'right-click', x: 63, y: 45 });
    scene.input({ kind: 'right-drag', x: 75, y: 45 });
    frames(5);
    expect(heatIn(10, 7, 13, 8) > 0).toBe(burns);
  }
});

describe.each([...Object.entries(SCENES), ['a map', room()]])('%s', (_, roomFor) => {
  test('loops without a seam', () => {
    const frames = burn(roomFor, {}, { width: 80, height: 48, period: 45 }).frames(46);
    expect(worstError(frames[45], frames[0])).toBeLessThanOrEqual(1);
    expect(worstError(frames[20], frames[0])).toBeGreaterThan(40);
  });

  test.each([
    [1, 2],
    [7, 90],
    [200, 6],
    [60, 60],
  ])('is drawn at %ix%i', (width, height) => {
    const pixels = burn(roomFor, {}, { width, height }).next();
    expect(pixels.every((color) => color >= 0 && color <= 0xffffff)).toBe(true);
    if (width === height) expect(Math.max(...pixels.map(luma))).toBeGreaterThan(150);
  });
});

test.each(['campfire', 'fireplace'])('smoke rises above the %s, and nowhere else', (name) => {
  const size = { width: 160, height: 100 };
  const { smoke } = SCENES[name](size).contour;
  const changed = (room, change) => ({ ...room, contour: { ...room.contour, ...change } });
  const [smoky, clear] = [{}, { smoke: undefined }].map((change) =>
    burn((at) => changed(SCENES[name](at), change), {}, size).next(),
  );
  const hazy = [...smoky.keys()].filter((pixel) => smoky[pixel] !== clear[pixel]);
  expect(hazy.length).toBeGreaterThan(100);
  expect(hazy.filter((pixel) => pixel / 160 > smoke.y || Math.abs((pixel % 160) - 80) > 42)).toEqual([]);
});

test('a coarse light grid looks like `Lighting`, and lets nothing into a sealed room', () => {
  // 47 pixels a cell, so that the walls do not line up with the nodes.
  const viewport = { width: 24 * 47, height: 9 * 47, scale: 47, offsetX: 0, offsetY: 0 };
  const visibility = new Visibility(parseMap(ROOM));
  const lamp = { x: 12, y: 6.5, softness: 1, glow: 2, range: 18, intensity: 0.5, color: 0xffa050 };
  const [ours, exact] = [0, 1].map(() => new Frame(viewport.width, viewport.height));
  const map = new LightGrid(visibility, viewport, new RoomWalls(visibility, viewport));
  Array.from(map.gather([lamp]));
  const grey = ours.pixels.map(() => 0x808080);
  new RoomShader(0).draw(ours, grey, grey, map, lamp.color);
  const art = { width: 1, height: 1, data: [128, 128, 128, 255] };
  new Lighting(visibility, { lights: [lamp], art, ambient: 0, markers: false }).draw(exact, viewport);

  expect(map.step).toBeGreaterThan(3);
  // A shadow's edge is softer where it is narrower than a square of the grid.
  const differing = ours.pixels.filter((color, at) => worstError([color], [exact.pixels[at]]) > 4);
  expect(differing.length / ours.pixels.length).toBeLessThan(0.005);
  expect(new Set([...within(ours.pixels, 4, 6, 6, 8, 47), ...within(ours.pixels, 18, 5, 20, 6, 47)])).toEqual(
    new Set([0]),
  );
});

test('a large backdrop keeps its edges and gradients, from about a quarter of the samples', () => {
  const colorAt = (x, y) =>
    (Math.hypot(x - 500, y - 500) < 300 ? 0xff0000 : 0) + (Math.floor(x / 5) << 8) + Math.floor(y / 5);
  let samples = 0;
  const colors = paintBackdrop({ width: 1001, height: 999 }, (x, y) => (samples++, colorAt(x, y)));
  const exact = colors.map((_, at) => colorAt((at % 1001) + 0.5, Math.floor(at / 1001) + 0.5));
  expect(worstError(colors, exact)).toBeLessThanOrEqual(1);
  expect(samples / colors.length).toBeLessThan(0.27);
});

describe.each(Object.keys(SCENES))('%s on a screen of few colours', (name) => {
  async function screenIn(color, columns, rows) {
    const screen = new Screen(columns, rows + 1);
    await screen.write(fire2d(`fire --scene ${name} --seed 1 -n 1 -W ${columns} -H ${rows} --color ${color}`).text);
    return screen;
  }
  const shareOf = (items, holds) => items.filter(holds).length / items.length;

  test.each([
    [80, 24],
    [200, 50],
  ])('in 256 as cells at %ix%i, is a room of dark greys around a fire in colour', async (columns, rows) => {
    const pixels = [...(await screenIn('256 -g cells', columns, rows)).pixels(rows)];
    const isDarkGrey = (index) => index === 16 || index === 59 || (index >= 232 && index <= 242);
    const isWarm = (index) => index >= 160 && index <= 230;
    const sides = pixels.filter((_, at) => Math.abs((at % columns) - columns / 2) > 1.1 * rows);
    expect(shareOf(sides, isDarkGrey)).toBeGreaterThan(0.98);
    expect(shareOf(pixels, isDarkGrey)).toBeGreaterThan(0.8);
    expect(new Set(pixels.filter(isDarkGrey)).size).toBeGreaterThan(5);
    expect(shareOf(pixels, isWarm)).toBeGreaterThan(0.005);
  });

  test('in 16, has red and yellow only in and near its flames', async () => {
    const cells = (await screenIn(16, 80, 24)).cells(24);
    const isWarm = ({ glyph, fore, back }) =>
      [back, glyph === ' ' ? back : fore].some((index) => [1, 3].includes(index & 7));
    expect(shareOf(cells, isWarm)).toSatisfy((share) => share > 0.03 && share < 0.25);
  });

  test('in none, keeps the dense characters for its flames', async () => {
    const cells = (await screenIn('none', 80, 24)).cells(24);
    expect(shareOf(cells, ({ glyph }) => ' .,:'.includes(glyph))).toSatisfy((share) => share > 0.8 && share < 0.99);
  });
});
