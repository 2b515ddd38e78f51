import { expect, test } from 'vitest';
import { toSvg } from '../../src/encode/svg.js';
import { FireScene } from '../../src/scenes/fire.js';
import { LightExplorer } from '../../src/scenes/light/explorer.js';
import { LightScene } from '../../src/scenes/light/scene.js';
import {
  AnsiEncoder,
  Lighting,
  Frame,
  GameState,
  Route,
  Visibility,
  GroupWalk,
  parseMap,
  shapeSource,
} from '../../src/index.js';
import { Screen } from '../support/screen.js';

const WHITE = 0xffffff;
const door = { from: { x: 10, y: 3 }, to: { x: 10, y: 7 }, closed: true };
const ROOMS = {
  width: 20,
  height: 10,
  segments: [
    [10, 0, 10, 3],
    [10, 7, 10, 10],
  ],
  doors: [door],
};

/** Ten pixels to a unit. */
function show(lights, { data = ROOMS, Scene = LightScene, settings = {}, path, repeats, hasFog } = {}) {
  const map = parseMap(typeof data === 'string' ? data : JSON.stringify(data));
  const visibility = new Visibility(map);
  const walking = path && {
    walk: new GroupWalk([{ route: new Route(path, visibility), walker: lights[0] }], visibility, repeats),
    speed: 3,
    isOver: false,
  };
  const scene = new Scene(
    { map, walking, game: new GameState(visibility, { lights, viewers: hasFog && [...lights] }) },
    { algorithm: 'exact', seed: 1, ...settings },
    () => 0,
  );
  const frame = new Frame(200, 100);
  scene.enter({ width: 200, height: 100, color: 'truecolor', cell: { width: 1, height: 2 } });
  const draw = (steps = 0) => {
    for (let step = 0; step < steps; step++) scene.step();
    Array.from(scene.draw(frame, 0));
    return (x, y) => frame.pixels[200 * Math.floor(10 * y) + Math.floor(10 * x)];
  };
  const press = (...keys) => keys.forEach((key) => scene.input({ kind: 'key', key }));
  return { frame, draw, press, visibility, scene };
}

test('a walking light moves at its speed, and opens the door as it comes to it', () => {
  const { draw, visibility } = show([{ x: 4, y: 5 }], {
    path: [
      { x: 4, y: 5 },
      { x: 16, y: 5 },
    ],
  });
  expect(draw()(4, 5)).toBe(WHITE);
  const at = draw(30);
  expect([at(7, 5), at(4, 5) === WHITE, visibility.doors[0].closed]).toEqual([WHITE, false, true]);
  expect([draw(60)(13, 5), visibility.doors[0].closed]).toEqual([WHITE, false]);
});

test('a walk that goes round ends as it began', () => {
  const path = [
    { x: 4, y: 5 },
    { x: 16, y: 5 },
    { x: 4, y: 5 },
  ];
  const { draw, frame } = show([{ x: 4, y: 5 }], { path, repeats: true });
  const first = (draw(), frame.pixels.slice());
  draw(100);
  expect(frame.pixels).not.toEqual(first);
  draw(140);
  expect(frame.pixels).toEqual(first);
});

test('a walk that goes round shuts each door behind it, on the way out and on the way back', () => {
  const path = [4, 16, 4].map((x) => ({ x, y: 5 }));
  const { draw, visibility } = show([{ x: 4, y: 5 }], { path, repeats: true });
  const door = () => (draw(20), visibility.doors[0].closed ? '+' : "'");
  expect(Array.from({ length: 15 }, door).join('')).toBe("++'+++++'+++++'");
});

test('a light that is dropped under fog is no viewer, and no viewer is taken back', () => {
  const { draw, press } = show(
    [2, 17].map((x) => ({ x, y: 5, range: 1.5 })),
    { Scene: LightExplorer, hasFog: true },
  );
  press('x', 'enter', ...Array(25).fill('right'));
  const at = draw();
  expect([at(17, 5), at(2, 5) === WHITE, at(7, 5)]).toEqual([WHITE, false, WHITE]);
});

test('a torch has a small heart, which is brighter than any lit floor', () => {
  const { draw, frame } = show([{ x: 5, y: 6, torch: true, intensity: 0.05 }]);
  draw(5);
  const bright = [...frame.pixels.keys()].filter((pixel) => frame.pixels[pixel] >> 16 > 220);
  expect(bright.length).toBeGreaterThanOrEqual(4);
  expect(bright.filter((pixel) => Math.abs((pixel % 200) - 50) > 12 || pixel / 200 > 66)).toEqual([]);
});

test('a door is drawn in its own colour, and a wall in another', () => {
  const at = show([{ x: 1, y: 1, range: 1 }]).draw();
  expect((at(10, 5) >> 16) - (at(10, 5) & 255)).toBeGreaterThan(40);
  expect((at(10, 8) & 255) - (at(12, 8) & 255)).toBeGreaterThan(40);
});

test('an SVG has the walls, the doors and the solid cells', () => {
  const svgOf = (data) => toSvg(new Visibility(data), { lights: [] }, {});
  expect(svgOf(ROOMS).match(/ d="[^"]*"/g)).toEqual([' d="M10 0L10 3M10 7L10 10"', ' d="M10 3L10 7"']);
  expect(svgOf({ width: 4, height: 1, cells: [0, 1, 1, 0] })).toContain('d="M1 0H3v1H1z"');
});

test('the camera follows the light in hand', () => {
  const { draw, press, frame } = show([{ x: 1, y: 1 }], { Scene: LightExplorer });
  press('+', '+', '+', ...Array(100).fill('right'));
  draw();
  expect(frame.caption).toMatch(/at [6-9]\.\d,1\.0/);
  expect(frame.pixels).toContain(WHITE);
});

test('the explorer skips an algorithm that would freeze the keys, and says so', () => {
  const { draw, frame } = show([{ x: 5, y: 5 }], {
    Scene: LightExplorer,
    settings: { algorithm: 'endpoints', mostTests: 10 },
  });
  draw();
  expect(frame.caption).toMatch(/too slow here: endpoints/);
});

test('what fog has lifted from stays seen through a resize', () => {
  const { draw, press, scene } = show([{ x: 2, y: 5, range: 1.5 }], { Scene: LightExplorer, hasFog: true });
  draw();
  press(...Array(25).fill('right'));
  scene.enter({ width: 200, height: 100, color: 'truecolor', cell: { width: 1, height: 2 } });
  const at = draw();
  expect([at(2, 5) > 0, at(2, 1)]).toEqual([true, 0]);
});

test('the arrow keys lean the flames', () => {
  const middleAfter = (key) => {
    const [scene, frame] = [new FireScene({ seed: 1, source: shapeSource('campfire') }), new Frame(120, 60)];
    scene.enter({ width: 120, height: 60 });
    for (let press = 0; press < 4; press++) scene.input({ kind: 'key', key });
    for (let step = 0; step < 60; step++) scene.step();
    scene.draw(frame, 0);
    const lit = [...frame.pixels.keys()].filter((pixel) => pixel < 120 * 35 && frame.pixels[pixel] >> 16 > 100);
    return lit.reduce((sum, pixel) => sum + (pixel % 120), 0) / lit.length;
  };
  expect(middleAfter('left')).toBeLessThan(56);
  expect(middleAfter('right')).toBeGreaterThan(64);
});

/** Each cell's hue as a letter, in a colour mode: r for warm, b for blue, and for greys # if light and . if dark. */
async function huesIn(color) {
  const visibility = new Visibility(parseMap(['#'.repeat(24), '#..........#...........#', '#'.repeat(24)].join('\n')));
  const lights = [
    { x: 1.5, y: 1.5, range: 8, glow: 0.72, color: 0xff5000 },
    { x: 22.5, y: 1.5, glow: 0.72, color: 0x0040ff },
  ];
  const [frame, screen] = [new Frame(48, 6), new Screen(48, 3)];
  new Lighting(visibility, { lights, color, markers: false }).draw(frame);
  await screen.write(new AnsiEncoder({ color }).encode(frame));
  const hueOf = (index) => {
    if (index < 16) return '.rgybmc##rgybmc#'[index];
    if (index >= 232) return index < 236 ? '.' : '#';
    const [red, blue] = [Math.floor((index - 16) / 36), (index - 16) % 6];
    return red > blue ? 'r' : red < blue ? 'b' : red > 0 ? '#' : '.';
  };
  const hues = screen.cells().map(({ glyph, fore, back }) => hueOf(Math.max(0, glyph === ' ' ? back : fore)));
  return hues
    .filter((_, cell) => cell % 2 === 0)
    .join('')
    .match(/.{24}/g);
}

test.each([
  ['256', '#rrrrrrrr..#bbbbbbbbbbb#'],
  ['16', '#ryyrrrrr..#bbbbbbbbbcc#'],
])('in %s colours faint light keeps its hue to its end, and walls are grey', async (color, row) => {
  expect(await huesIn(color)).toEqual(['#'.repeat(24), row, '#'.repeat(24)]);
});
