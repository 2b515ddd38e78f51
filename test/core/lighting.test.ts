import { expect, test } from 'vitest';
import { luma } from '../../src/core/raster/color.js';
import { Camera, Frame, InputError, Lighting, Visibility, hearthOf, nearestDoor, parseMap } from '../../src/index.js';
import { worstError } from '../support/screen.js';

// prettier-ignore
const ROOMS = [
  '####################',
  '#.........#........#',
  '#.........#........#',
  '#...#.....+........#',
  '#.........#........#',
  '####################',
].join('\n');

function open(options, text = ROOMS) {
  const visibility = new Visibility(parseMap(text));
  const lighting = new Lighting(visibility, options);
  const frame = new Frame(10 * visibility.width, 10 * visibility.height);
  /** Draws, and returns the way to read the brightness at a point of the map. */
  const look = (how = 'draw') => {
    lighting[how](frame);
    const pixels = frame.pixels.slice();
    return (x, y) => luma(pixels[Math.floor(10 * y) * frame.width + Math.floor(10 * x)]);
  };
  return { visibility, lighting, frame, look };
}

test('lightAt gives the colour that falls on a point, and nothing in a shadow or past the range', () => {
  const { lighting } = open({
    lights: [
      { x: 2.5, y: 3.5, color: 0xff0000, range: 6 },
      { x: 7.5, y: 1.5, color: 0x0000ff, range: 4 },
    ],
  });
  const [red, both, shaded, far] = [
    [2.5, 2.5],
    [5, 1.5],
    [5.5, 3.5],
    [15, 2],
  ].map((point) => lighting.lightAt(...point));
  expect([red.red > 1, red.green, red.blue]).toEqual([true, 0, 0]);
  expect(Math.min(both.red, both.blue)).toBeGreaterThan(0);
  expect([shaded.red, far.brightness]).toEqual([0, 0]);
});

test('light fades to nothing at its range, with no step', () => {
  for (const color of ['truecolor', '256']) {
    const at = open({ lights: [{ x: 1.5, y: 1.5, range: 6 }], tiles: false, color }).look();
    expect(at(7.4, 1.5) - at(9, 1.5)).toBeLessThanOrEqual(2);
    expect(at(5, 1.5) - at(9, 1.5)).toBeGreaterThan(20);
  }
});

test('the face of a wall is whole where two meet', () => {
  const at = open({}).look();
  expect([at(0.95, 0.95), at(10.05, 0.95)]).toEqual([at(5, 0.95), at(5, 0.95)]);
  expect(at(5, 0.95)).toBeGreaterThan(at(5, 0.05));
});

test('the picture and the measure follow edits', () => {
  const { visibility, lighting, look } = open({ lights: [{ x: 8.5, y: 3.5 }] });
  const state = () => [look()(12, 3.5), lighting.lightAt(12, 3.5).brightness];
  const lit = state();
  visibility.setDoor(0, true);
  expect(state()).toEqual([look()(18, 1.5), 0]);
  visibility.setDoor(0, false);
  expect(state()).toEqual(lit);
  const floor = look()(15.5, 1.1);
  visibility.setCell(15, 1, true);
  expect(look()(15.5, 1.9)).toBeGreaterThan(floor + 30);
});

test('each kind of wall and door has its look', () => {
  const line = (x) => ({ from: { x, y: 0 }, to: { x, y: 4 } });
  const doors = [
    { ...line(1), closed: true },
    { ...line(2), closed: false },
  ];
  const map = {
    width: 6,
    height: 4,
    segments: [[3, 0, 3, 4]],
    doors,
    walls: [{ kind: 'terrain', segments: [[4, 0, 4, 4]] }],
  };
  const { lighting, frame } = open({}, JSON.stringify(map));
  lighting.draw(frame, { scale: 10, offsetX: 0, offsetY: 0 });
  const [closed, gap, wall, terrain, floor] = [1, 2, 3, 4, 5].map((x) => frame.pixels[20 * 60 + 10 * x]);
  expect(new Set([closed, wall, terrain, floor]).size).toBe(4);
  expect([gap, frame.pixels[10 * 2]]).toEqual([floor, closed]);
});

test('a light map is black in shadow, and the ambient light lifts it', () => {
  const { lighting, look } = open({ lights: [{ x: 2.5, y: 3.5, color: 0xffffff }] });
  const at = look('drawLightMap');
  expect([at(2.6, 3.5) > 240, at(6, 3.5), at(4.05, 3.5) > 100]).toEqual([true, 0, true]);
  lighting.ambient = 0x404040;
  expect(look('drawLightMap')(6, 3.5)).toBeCloseTo(0x40, -0.5);
});

test("it draws into a canvas's ImageData, through a camera", () => {
  const { lighting } = open({ lights: [{ x: 2.5, y: 3.5 }] });
  const [frame, image] = [new Frame(40, 30), { width: 40, height: 30, data: new Uint8ClampedArray(4800) }];
  const camera = new Camera(lighting.visibility, frame);
  camera.zoom(5, camera.toPixel({ x: 2.5, y: 3.5 }));
  lighting.draw(frame, camera);
  lighting.draw(image, camera);
  expect(image.data).toEqual(frame.toRgba());
  const { x, y } = camera.toPixel({ x: 2.5, y: 3.5 });
  expect(luma(frame.pixels[Math.floor(y) * 40 + Math.floor(x)])).toBeGreaterThan(235);
});

test('what was seen stays, dimmed, and can be saved; the rest is black', () => {
  const hero = { x: 2.5, y: 1.5, range: 5 };
  const { lighting, look } = open({ lights: [hero], viewers: [hero] });
  const first = look();
  hero.x = 15.5;
  const second = look();
  expect([first(15.5, 2.5), second(8.5, 1.5)]).toEqual([0, 0]);
  expect(second(3.5, 1.5)).toBeGreaterThan(10);
  expect(second(3.5, 1.5)).toBeLessThan(first(3.5, 1.5) / 2);

  const later = open({ viewers: [], explored: JSON.parse(JSON.stringify(lighting.explored)) }).lighting;
  const spots = [
    [3.5, 1.5],
    [2.5, 0.5],
    [15.5, 2.5],
    [8.5, 1.5],
    [8.5, 0.5],
  ];
  expect(spots.map((spot) => later.isExplored(...spot))).toEqual([true, true, true, false, false]);
  expect(spots.map((spot) => lighting.isInSight(...spot))).toEqual([false, false, true, false, false]);
});

test('memory does not grow while nothing new is seen, and keeps a door as it last looked', () => {
  const hero = { x: 8.5, y: 3.5, range: 4 };
  const { visibility, lighting, look } = open({ viewers: [hero] });
  lighting.explore();
  const first = JSON.stringify(lighting.explored).length;
  for (let turn = 0; turn < 200; turn++) {
    visibility.setDoor(0, turn % 2 === 1);
    lighting.explore();
  }
  expect(JSON.stringify(lighting.explored).length).toBeLessThan(first + 100);
  const doorFromAfar = () => ((hero.x = 1.5), look()(10.5, 3.5));
  const closed = doorFromAfar();
  visibility.setDoor(0, false);
  expect(doorFromAfar()).toBe(closed);
  hero.x = 8.5;
  visibility.setDoor(0, true);
  visibility.setDoor(0, false);
  look();
  expect(doorFromAfar()).toBeLessThan(0.75 * closed);
});

test.each([
  ['a map in place of a Visibility', () => new Lighting(parseMap(ROOMS))],
  ['a light with no place', () => open({ lights: [{ range: 3 }] })],
  ['a colour in CSS', () => open({ lights: [{ x: 2, y: 2, color: 'red' }] })],
  ['a canvas in place of its pixels', () => open({}).lighting.draw({ width: 4, height: 4 })],
  ['a camera that is none', () => open({}).lighting.draw(new Frame(4, 4), {})],
  ['a misspelt option', () => open({ viewer: { x: 2, y: 2 } })],
  ['two numbers in place of a point', () => nearestDoor(open({}).visibility, 3, 2)],
  ['a scene with no size', () => hearthOf('fireplace')],
  ['other saved data', () => open({ explored: [1] })],
])('refuses %s', (_, action) => {
  expect(action).toThrow(InputError);
});

test('a light that no viewer sees shines into sight only with unseenLights', () => {
  const [viewers, lights] = [[{ x: 1.5, y: 3.5 }], [{ x: 5.5, y: 3.5 }]];
  const brightness = (more) => open({ viewers, lights, ...more }).look()(5.5, 1.5);
  expect(brightness({})).toBe(brightness({ lights: [] }));
  expect(brightness({ unseenLights: true })).toBeGreaterThan(2 * brightness({}));
});

test('under fog, a lamp on a wall lights the side that is seen', () => {
  for (const y of [2.1, 2.2, 2.3, 2.4]) {
    const map = JSON.stringify({ width: 10, height: 6, segments: [[0, y, 10, y]] });
    const brightness = (lights) => open({ viewers: [{ x: 1, y: 5 }], lights }, map).look()(5, 3);
    expect(brightness([{ x: 5, y }])).toBeGreaterThan(2 * brightness([]));
  }
});

test("under fog, a wall in sight casts a lamp's shadow for as long as it stands", () => {
  const { visibility, look } = open({ viewers: [{ x: 2.5, y: 1.5 }], lights: [{ x: 2.5, y: 3.5 }] });
  const shaded = look()(6.5, 3.5);
  visibility.setCell(4, 3, false);
  expect(look()(6.5, 3.5)).toBeGreaterThan(1.5 * shaded);
});

test('a steady light is drawn as any other, also after an edit and with its rays', () => {
  const [steady, plain] = [true, false].map((steady) => open({ lights: [{ x: 2.5, y: 3.5, steady }], showRays: true }));
  for (const isSolid of [true, false, true]) {
    for (const { visibility, look } of [steady, plain]) {
      visibility.setCell(4, 3, isSolid);
      look();
    }
    expect(worstError(steady.frame.pixels, plain.frame.pixels)).toBeLessThanOrEqual(1);
  }
});

test('a range of 0 lights nothing, and a glow of 0 only faintly', () => {
  const dark = open({ markers: false });
  const { lighting, frame, look } = open({ lights: [{ x: 2.55, y: 3.55, range: 0 }], markers: false });
  [dark.look, look].forEach((draw) => draw());
  expect([lighting.lightAt(2.55, 3.55).brightness, frame.pixels]).toEqual([0, dark.frame.pixels]);
  lighting.lights = [{ x: 2.55, y: 3.55, glow: 0, color: 0xffffff }];
  expect([lighting.lightAt(2.55, 3.55).red, lighting.lightAt(3, 3).red]).toEqual([4.245, 0.045]);
});

test("a light may be a game's own object, but a radius does not pass for a range", () => {
  expect(() => open({ lights: [{ x: 2, y: 2, radius: 4 }] })).toThrow('lights have no radius; give a range');
  expect(() => open({ viewers: [{ x: 2, y: 2, radius: 4 }] })).toThrow('viewers have no radius; give a range');
  const { lighting } = open({ lights: [{ x: 2, y: 2, radius: 0.4, range: 3, health: 9 }] });
  expect([lighting.lightAt(4, 2).red > 0, lighting.lightAt(6, 2).red]).toEqual([true, 0]);
});

test('a light is as bright on a large map as on a small one', () => {
  for (const range of [undefined, 30]) {
    const [small, large] = [20, 400].map((side) =>
      new Lighting(new Visibility({ width: side, height: side, segments: [] }), {
        lights: [{ x: 5, y: 5, range }],
      }).lightAt(11, 5),
    );
    expect(large).toEqual(small);
  }
});

test('an ambient light from 0 to 1 is a share of white, as on the command line', () => {
  const [full, half] = [1, 0.5].map((ambient) => open({ ambient }).look('drawLightMap')(6, 3.5));
  expect([full, half]).toEqual([255, expect.closeTo(128, -0.5)]);
  expect(() => open({ ambient: 1.5 })).toThrow(/from 0 to 1, or a colour/);
});

test('under fog a light map shows the faces of the walls in sight, and of no others', () => {
  const hero = { x: 2.5, y: 3.5, color: 0xffffff };
  const at = open({ lights: [hero], viewers: [hero] }).look('drawLightMap');
  expect([at(4.15, 3.5) > 150, at(2.5, 5.2) > 150, at(0.85, 5.15) > 100]).toEqual([true, true, true]);
  expect([at(4.85, 3.5), at(10.85, 1.5)]).toEqual([0, 0]);
});

test.each([{}, { fog: true }, { art: true }])(
  'scrolling and edits leave the picture as a fresh one, with %j',
  ({ fog, art }) => {
    const pixels = art && {
      width: 40,
      height: 12,
      data: Uint8Array.from({ length: 1920 }, (_, at) => (at * 37) % 256),
    };
    const lights = [{ x: 7.3, y: 2.4, range: 9 }];
    const options = { lights, viewers: fog && lights, art: pixels };
    const { visibility, lighting } = open(options);
    const [frame, fresh] = [new Frame(301, 151), new Frame(301, 151)];
    const crate = visibility.addWalls([13, 1, 14, 2]);
    for (let step = 0; step < 12; step++) {
      const camera = { scale: 40, offsetX: -37.3 * step, offsetY: -20 - 30 * Math.sin(step) };
      if (!fog) visibility.setCell(12 + (step % 3), 4, step % 2 === 0);
      if (!fog) visibility.moveWalls(crate, [13, 1, 14 - step / 20, 2]);
      lighting.draw(frame, camera);
      new Lighting(visibility, { ...options, explored: lighting.explored }).draw(fresh, camera);
      expect(worstError(frame.pixels, fresh.pixels)).toBe(0);
    }
  },
);

test('at the scale of a game, the light map is within a few levels of lightAt, and its edges are smooth', () => {
  const lights = [
    { x: 2.3, y: 2.2, range: 7 },
    { x: 7.6, y: 4.1, range: 7, color: 0x4080ff },
  ];
  const { lighting, visibility } = open({ lights });
  const image = { width: 321, height: 193, data: new Uint8ClampedArray(4 * 321 * 193) };
  lighting.drawLightMap(image, { scale: 32, offsetX: 0.25, offsetY: 0.5 });
  const encode = (light) => 255 * (1.055 * (1 - Math.exp(-1.1 * light)) ** (1 / 2.4) - 0.055);
  let worst = 0;
  for (let pixel = 0; pixel < 321 * 193; pixel += 7) {
    const points = Array.from({ length: 64 }, (_, at) => [
      ((pixel % 321) + ((at % 8) + 0.5) / 8 - 0.25) / 32,
      (Math.floor(pixel / 321) + ((at >> 3) + 0.5) / 8 - 0.5) / 32,
    ]);
    if (points.some((point) => visibility.isSolid(...point))) continue;
    const red = points.reduce((sum, point) => sum + lighting.lightAt(...point).red / 64, 0);
    if (red > 0.02) worst = Math.max(worst, Math.abs(image.data[4 * pixel] - encode(red)));
  }
  expect(worst).toBeLessThan(8);
  expect(new Set(image.data.filter((_, at) => at % 4 === 3))).toEqual(new Set([255]));
});

test("a light's class may have a method called distance, though a field of that name is refused", () => {
  class Vector {
    x = 1;
    y = 1;
    distance() {
      return 0;
    }
  }
  const lit = (light) => new Lighting(new Visibility({ width: 4, height: 4, segments: [] }), { lights: [light] });
  expect(lit(new Vector()).lightAt(2, 2)).toEqual(lit({ x: 1, y: 1 }).lightAt(2, 2));
  expect(() => lit({ x: 1, y: 1, distance: 3 })).toThrow('lights have no distance; give a range');
});
