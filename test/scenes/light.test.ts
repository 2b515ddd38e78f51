import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Route } from '../../src/core/paths/route.js';
import { luma, toLinear } from '../../src/core/raster/color.js';
import { PolygonFill } from '../../src/core/raster/polygon-fill.js';
import { LightExplorer } from '../../src/scenes/light/explorer.js';
import { LightScene } from '../../src/scenes/light/scene.js';
import { Frame, GameState, Visibility, parseMap } from '../../src/index.js';
import { covers } from '../support/brute-force.js';
import { holds } from '../support/property.js';

const HALL = [
  '####################',
  ...Array(3).fill('#..............#...#'),
  '#.......#......#...#',
  ...Array(4).fill('#..............#...#'),
  '####################',
].join('\n');

function stage(lights, settings = {}, { text = HALL, size = [200, 100], Scene = LightScene } = {}) {
  const map = parseMap(text);
  const game = new GameState(new Visibility(map), {
    lights: lights.map((light) => ({
      color: 0xffffff,
      glow: 1.2,
      softness: settings.softness,
      torch: settings.torch,
      ...light,
    })),
  });
  const level = { map, game };
  const scene = new Scene(level, { algorithm: 'exact', seed: 1, ...settings }, () => 0);
  const frame = new Frame(...size);
  scene.enter({ width: size[0], height: size[1], color: 'truecolor', cell: { width: 1, height: 2 } });
  const draw = () => (Array.from(scene.draw(frame, 0)), frame.pixels.slice());
  return { scene, level, frame, draw };
}

const LAMP = { x: 4.5, y: 4.5 };
const at = (pixels, x, y) => pixels[Math.floor(10 * y) * 200 + Math.floor(10 * x)];

test('the fill covers each pixel as much as sampling finds, on and off the frame', () =>
  holds(40, fc.array(fc.integer({ min: -40, max: 100 }), { minLength: 6, maxLength: 6 }), (tenths) => {
    const triangle = Float64Array.from(tenths, (value) => value / 10);
    const fill = new PolygonFill({ width: 6, height: 5 });
    fill.add(triangle, { scale: 1, offsetX: 0, offsetY: 0 });
    const [turned, cover] = [
      Float64Array.of(...triangle.slice(2, 4), ...triangle.slice(0, 2), ...triangle.slice(4)),
      new Uint8Array(30),
    ];
    fill.raise(cover);
    fill.add(turned, { scale: 1, offsetX: 0, offsetY: 0 });
    fill.raise(cover);
    for (let y = 0; y < 5; y++) {
      for (let x = 0; x < 6; x++) {
        let inside = 0;
        for (let sample = 0; sample < 400; sample++) {
          inside += Number(covers(triangle, x + (sample + 0.5) / 400, y + ((sample * 0.6180339) % 1)));
        }
        expect(Math.abs(cover[6 * y + x] / 255 - inside / 400)).toBeLessThan(0.03);
      }
    }
  }));

test('light falls off, catches the face of a wall, and leaves shadows as they were', () => {
  const [lit, dark] = [stage([LAMP]).draw(), stage([]).draw()];
  const gain = (x, y) => luma(at(lit, x, y)) - luma(at(dark, x, y));
  expect(gain(5.5, 4.5)).toBeGreaterThan(gain(7.5, 4.5));
  expect(gain(14.5, 1.5)).toBeGreaterThan(25);
  expect(gain(8.05, 4.5)).toBeGreaterThan(60);
  expect([gain(8.95, 4.5), gain(11, 4.5), gain(17, 4.5)]).toEqual([0, 0, 0]);
});

test('lights add up in linear colour', () => {
  const dim = { ...LAMP, intensity: 0.2 };
  const [none, one, two] = [[], [dim], [dim, dim]].map((lights) => toLinear(at(stage(lights).draw(), 7, 7))[1]);
  expect((two - none) / (one - none)).toBeCloseTo(2, 0.8);
  const both = stage([
    { ...LAMP, color: 0xff0000 },
    { ...LAMP, color: 0x0000ff },
  ]).draw();
  expect(at(both, 7, 7)).toBe(at(stage([{ ...LAMP, color: 0xff00ff }]).draw(), 7, 7));
});

test('shadow edges are anti-aliased, softness widens them, and no light leaks', () => {
  const penumbra = (softness) => {
    const [pixels, dark] = [stage([LAMP], { softness }).draw(), stage([]).draw()];
    expect(at(pixels, 16.5, 4.5)).toBe(at(dark, 16.5, 4.5));
    const gains = Array.from(
      { length: 30 },
      (_, step) => luma(at(pixels, 12.5, 4.5 + step / 10)) - luma(at(dark, 12.5, 4.5 + step / 10)),
    );
    return gains.filter((gain) => gain > 0 && gain < 0.85 * gains.at(-1)).length;
  };
  expect(penumbra(0)).toBe(1);
  expect(penumbra(0.4)).toBeGreaterThan(4);
  expect(at(stage([{ x: 14.9, y: 4.5 }], { softness: 3 }).draw(), 16.5, 4.5)).toBe(at(stage([]).draw(), 16.5, 4.5));
});

test.each([
  [
    'cells',
    Array(1000)
      .fill(`${'.'.repeat(503)}#${'.'.repeat(496)}`)
      .join('\n'),
  ],
  ['segments', '{"width":1000,"height":1000,"segments":[[503,0,503,1000]]}'],
])('a thin wall of %s shows when the map is scaled far down', (_, text) => {
  const row = stage([], {}, { text, size: [20, 20] })
    .draw()
    .slice(200, 220)
    .map(luma);
  expect(row[10]).toBeGreaterThan(row[5] + 15);
});

test('--show-rays draws a line for each ray', () => {
  const rays = { algorithm: 'rays', rays: 8 };
  const [plain, shown] = [stage([LAMP], rays).draw(), stage([LAMP], { ...rays, showRays: true }).draw()];
  expect(luma(at(shown, 6.55, 6.55))).toBeGreaterThan(luma(at(plain, 6.55, 6.55)) + 30);
  expect(at(shown, 6.5, 5.3)).toBe(at(plain, 6.5, 5.3));
});

test("a torch's heat changes the light, and its sway moves the shadows", () => {
  const { scene, draw } = stage([LAMP], { torch: true });
  const dark = stage([]).draw();
  const frames = Array.from({ length: 90 }, () => (scene.step(), draw()));
  const brightness = frames.map((pixels) => luma(at(pixels, 7.5, 7.5)));
  expect(Math.max(...brightness) - Math.min(...brightness)).toBeGreaterThan(8);
  expect(Math.min(...brightness)).toBeGreaterThan(0.6 * Math.max(...brightness));
  const shadowEdge = (pixels) =>
    Array.from({ length: 40 }).findIndex(
      (_, step) => at(pixels, 14.5, 4.5 + step / 10) !== at(dark, 14.5, 4.5 + step / 10),
    );
  expect(new Set(frames.map(shadowEdge)).size).toBeGreaterThan(1);
});

test('a route goes around walls, at an even pace', () => {
  const map = parseMap('#######\n#..#..#\n#..#..#\n#.....#\n#######');
  const route = new Route(
    [
      { x: 1.5, y: 1.5 },
      { x: 5.5, y: 1.5 },
    ],
    new Visibility(map),
  );
  const points = Array.from({ length: 101 }, (_, step) => route.at((step * route.length) / 100));
  expect(points.filter(({ x, y }) => map.cells[Math.floor(y) * 7 + Math.floor(x)])).toEqual([]);
  expect(points.at(-1)).toEqual({ x: 5.5, y: 1.5 });
  expect(
    Math.max(...points.slice(1).map(({ x, y }, step) => Math.hypot(x - points[step].x, y - points[step].y))),
  ).toBeCloseTo(route.length / 100);
});

const TWO_ROOMS = '##########\n#...#....#\n#...+....#\n#...#....#\n##########';
const explorer = (hasFog) => {
  const staged = stage([{ x: 2.5, y: 2.5 }], {}, { text: TWO_ROOMS, Scene: LightExplorer });
  if (hasFog) staged.level.game.viewers = [...staged.level.game.lights];
  staged.scene.reload(staged.level);
  staged.level.game.visibility.setDoor(0, true);
  return { ...staged, press: (...keys) => keys.forEach((key) => staged.scene.input({ kind: 'key', key })) };
};

test('in the explorer a click works a door, and a key digs and builds', () => {
  const { scene, level, press } = explorer();
  for (const closed of [false, true]) {
    for (const kind of ['move', 'click']) scene.input({ kind, x: 90, y: 50 });
    expect([level.game.visibility.doors[0].closed, level.game.lights.length]).toEqual([closed, 1]);
  }
  scene.input({ kind: 'move', x: 90, y: 25 });
  press('d');
  expect(level.game.visibility.isSolid(4, 1)).toBe(false);
  scene.input({ kind: 'move', x: 90, y: 25 });
  press('d');
  expect(level.game.visibility.isSolid(4, 1)).toBe(true);
  expect(level.game.visibility.isSolid(level.game.lights[0].x, level.game.lights[0].y)).toBe(false);
});

test('under fog the explorer does not pass a wall, by key or mouse, until the door is open', () => {
  const { scene, level, press } = explorer(true);
  press('right', 'right');
  scene.input({ kind: 'move', x: 150, y: 50 });
  expect(level.game.lights[0].x).toBe(3.5);
  press('o', 'right', 'right');
  expect(level.game.lights[0].x).toBe(5.5);
});

test.each([
  ['a door', { doors: [{ from: { x: 2.5, y: 0 }, to: { x: 2.5, y: 3 }, closed: false }] }],
  ['a curtain', { walls: [{ passable: true, segments: [2.5, 0, 2.5, 3] }] }],
])('under fog the explorer never stands in %s, to see both sides', (_, walls) => {
  const text = JSON.stringify({ width: 6, height: 3, gridded: true, segments: [], ...walls });
  const { scene, level } = stage([{ x: 1.5, y: 1.5 }], {}, { text, Scene: LightExplorer });
  level.game.viewers = [...level.game.lights];
  for (const key of ['right', 'o']) scene.input({ kind: 'key', key });
  const [{ x, y }] = level.game.viewers;
  expect([x > 1.5, level.game.visibility.canSee(x - 0.01, y, x + 0.01, y)]).toEqual([true, true]);
});

test.each([true, false])('a lock stops the explorer only under fog: %s', (isFoggy) => {
  const { scene, level, press } = explorer(isFoggy);
  const frame = new Frame(200, 100);
  level.game.visibility.setDoor(0, true, { locked: true });
  level.game.lights[0].x = 3.5;
  press('o');
  Array.from(scene.draw(frame, 0));
  expect([level.game.visibility.doors[0].closed, frame.caption.includes('locked')]).toEqual([isFoggy, isFoggy]);
});

test('under fog the explorer measures a torch too, and its help fits 80 columns', () => {
  const { scene, level, press } = explorer(true);
  const frame = new Frame(200, 100);
  const caption = () => (Array.from(scene.draw(frame, 0)), frame.caption);
  level.game.lights[0].torch = true;
  expect(caption()).toContain('area 9.5');
  for (const key of ['q: quit', '0: whole map', 'r: show rays', 'area 9.5']) {
    press('?');
    expect(caption()).toContain(key);
    expect(caption().length).toBeLessThan(80);
  }
});

test('the explorer drops lights, hops walls, and zooms about the mouse', () => {
  const { scene, level, frame, draw } = stage([LAMP], {}, { Scene: LightExplorer });
  scene.input({ kind: 'click', x: 145, y: 25 });
  scene.input({ kind: 'key', key: 'right' });
  scene.input({ kind: 'move', x: 85, y: 45 });
  expect(level.game.lights).toMatchObject([
    { x: 16.5, y: 2.5 },
    { x: 14.5, y: 2.5 },
  ]);

  scene.input({ kind: 'wheel-up', x: 100, y: 50 });
  scene.input({ kind: 'move', x: 130, y: 50 });
  expect(level.game.lights[0]).toMatchObject({ x: 12, y: 5 });
  scene.input({ kind: 'key', key: 'l' });
  scene.input({ kind: 'move', x: 130, y: 50 });
  expect(level.game.lights[0].x).toBeGreaterThan(14);
  draw();
  expect(frame.caption).toMatch(/^exact \d+ us \| area/);
});
