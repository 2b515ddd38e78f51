import { expect, test } from 'vitest';
import * as fire2d from '../../src/index.js';

const { AnsiEncoder, Camera, Fire, Frame, InputError, Lighting, Pathfinder, Route, Visibility, Walk } = fire2d;

const map = fire2d.parseMap('#######\n#..#..#\n#..+..#\n#######');
const visibility = new Visibility(map);
const [from, to] = [1.5, 5.5].map((x) => ({ x, y: 1.5 }));
const size = { width: 14, height: 8 };
const image = { width: 1, height: 1, data: new Uint8ClampedArray([9, 9, 9, 99]) };
const look = { range: 3, direction: 0, fov: 2, color: 1, intensity: 1, softness: 0.1, glow: 1, marker: 1 };
const light = { ...from, ...look, torch: false, steady: false, shadows: true };
const route = new Route([from, to], visibility);
const colors = { palette: [0, 255], paletteSize: 9, background: 0, behind: 0 };
const controls = { intensity: 1, decay: 1, reseed: 2, wind: 0, ...colors };
const fireOptions = { ...size, ...controls, style: 'flame', seed: 1, period: 9, speed: 1 };

const drawn = (thing) => thing.draw(new Frame(14, 8));
const lit = (lighting) => [drawn(lighting), lighting.lightAt(1.5, 1.5), lighting.illuminate()];
const lighting = () => new Lighting(visibility, { lights: [light], viewers: [light] });
const burnt = (fire) => (fire.step(), drawn(fire), fire.heatMap());
const withFire =
  (use) =>
  (...args) => {
    const fire = new Fire(size);
    return [use(fire, ...args), burnt(fire)];
  };
const withCamera =
  (method) =>
  (...args) => {
    const camera = new Camera(map, size);
    return [camera[method](...args), camera];
  };
const finders = [0, 0.25].map((radius) => new Pathfinder(visibility, { radius }));
const edited =
  (method) =>
  (...args) => {
    const copy = new Visibility(map);
    return [copy[method](...args), copy.toMap()];
  };
const sourced =
  (make) =>
  (...args) =>
    burnt(new Fire({ ...size, source: make(...args) }));

/** Each call, with arguments that are right. */
const CALLS = {
  Fire: [
    (options) => burnt(new Fire(options)),
    { ...fireOptions, source: fire2d.shapeSource('ring'), walls: undefined },
  ],
  source: [
    (contour) => burnt(new Fire({ ...size, source: () => contour })),
    { cover: new Float32Array(112), reach: 4 },
  ],
  set: [withFire((fire, changes) => fire.set(changes)), controls],
  setWalls: [withFire((fire, walls) => fire.setWalls(walls)), new Uint8Array(112)],
  ignite: [withFire((fire, ...args) => fire.ignite(...args)), 3, 3, 2],
  'Fire.draw': [withFire((fire, ...args) => fire.draw(...args)), new Frame(14, 8), 0.5],
  hearthOf: [(...args) => drawn(fire2d.hearthOf(...args)), 'candles', fireOptions],
  textSource: [sourced(fire2d.textSource), 'I', { font: undefined }],
  maskSource: [sourced(fire2d.maskSource), image],
  shapeSource: [sourced(fire2d.shapeSource), 'ring'],
  Frame: [(...args) => new Frame(...args), 2, 2, { alpha: true }],
  toRgba: [(out) => new Frame(1, 1).toRgba(out), image.data.slice()],
  AnsiEncoder: [
    (options) => new AnsiEncoder(options).encode(new Frame(2, 2)),
    { color: '256', tolerance: 1, column: 1, row: 1 },
  ],
  encode: [(frame) => new AnsiEncoder().encode(frame), new Frame(2, 2)],
  lines: [(frame) => new AnsiEncoder().lines(frame), new Frame(2, 2)],
  Lighting: [
    (...args) => lit(new Lighting(...args)),
    visibility,
    {
      lights: [light, { ...to, torch: true }],
      viewers: [{ ...from, range: 3 }],
      explored: [],
      ambient: 0,
      art: image,
      color: '16',
      seed: 1,
      period: 9,
      polygonOf: undefined,
    },
  ],
  draw: [(...args) => lighting().draw(...args), new Frame(14, 8), { scale: 2, offsetX: 0, offsetY: 0 }, 0],
  drawLightMap: [(picture) => lighting().drawLightMap(picture), structuredClone(image)],
  triangles: [(...args) => lighting().triangles(...args), size, { scale: 2, offsetX: 0, offsetY: 0 }],
  'triangles of plain lights': [
    (lights) => Object.assign(new Lighting(visibility), { lights }).triangles(size),
    [{ ...light, softness: 0 }],
  ],
  lightAt: [(x, y) => lighting().lightAt(x, y), 2, 2],
  isInSight: [(x, y) => lighting().isInSight(x, y), 2, 2],
  isExplored: [(x, y) => lighting().isExplored(x, y), 2, 2],
  Camera: [(...args) => new Camera(...args).toMap(from), size, size],
  zoom: [withCamera('zoom'), 2, from],
  pan: [withCamera('pan'), 1, 1],
  follow: [withCamera('follow'), from],
  toMap: [withCamera('toMap'), from],
  Pathfinder: [
    (...args) => new Pathfinder(...args).path(1.5, 1.5, 5.5, 1.5),
    visibility,
    { radius: 0.25, openDoors: true },
  ],
  path: [(...args) => finders.map((finder) => finder.path(...args)), 1.5, 1.5, 5.5, 1.5, { closest: true }],
  slide: [(...args) => finders.map((finder) => finder.slide(...args)), 1.5, 1.5, 4, 1],
  setDoor: [edited('setDoor'), 0, true, { locked: true }],
  addWalls: [edited('addWalls'), [[1, 1, 2, 2]], { kind: 'terrain', passable: true }],
  Route: [(...args) => new Route(...args).at(1), [from, to], visibility],
  at: [(distance) => route.at(distance), 1],
  Walk: [(...args) => new Walk(...args).goTo(1).x, route, { range: 2 }, visibility],
  goTo: [(distance) => new Walk(route, from, visibility).goTo(distance), 1],
  explore: [(...args) => new Walk(route, from, visibility).explore(...args), lighting(), 0, 1],
  canStep: [fire2d.canStep, visibility, from, to],
  nearestDoor: [fire2d.nearestDoor, visibility, from],
  startingLights: [fire2d.startingLights, Object.create(map), visibility],
  litFloorOf: [fire2d.litFloorOf, visibility, [light]],
  exposureOf: [fire2d.exposureOf, visibility, { range: 2, onProgress: undefined }],
  coverOf: [fire2d.coverOf, visibility, { range: 2, lights: [light], seed: 1, onProgress: undefined }],
  polygonArea: [fire2d.polygonArea, [0, 0, 1, 0, 1, 1]],
};

const JUNK = [undefined, null, 'junk', NaN, Infinity, -1, 0, true, {}, [], () => 0];
const isPlain = (value) =>
  value &&
  (Object.getPrototypeOf(value) === Object.prototype || (Array.isArray(value) && typeof value[0] !== 'number'));

/** Copies of a value in which it, or any one part of it, is junk. */
function* spoilt(value, path) {
  for (const junk of JUNK) yield [junk, `${path} = ${JSON.stringify(junk) === 'null' ? junk : JSON.stringify(junk)}`];
  for (const key of isPlain(value) ? Object.keys(value) : []) {
    for (const [part, where] of spoilt(value[key], `${path}.${key}`)) {
      yield [Array.isArray(value) ? value.with(Number(key), part) : { ...value, [key]: part }, where];
    }
  }
}

const hasNaN = (value) => Number.isNaN(value) || (typeof value === 'object' && Object.values(value ?? 0).some(hasNaN));

test.each(Object.keys(CALLS))('%s answers junk with an InputError in its own terms, or with a sound value', (name) => {
  const [call, ...args] = CALLS[name];
  expect(hasNaN(call(...args))).toBe(false);
  const faults = args.flatMap((arg, index) =>
    Array.from(spoilt(arg, `argument ${index}`)).flatMap(([junk, where]) => {
      try {
        return hasNaN(call(...args.with(index, junk))) ? `${where}: NaN` : [];
      } catch (error) {
        return error instanceof InputError && !error.message.includes('--') ? [] : `${where}: ${error.message}`;
      }
    }),
  );
  expect(faults).toEqual([]);
});

test.each([
  () => new Fire({ ...size, pallete: 'blue' }),
  () => new Fire(size).set({ wnd: 1 }),
  () => fire2d.hearthOf('candles', { ...size, sead: 1 }),
  () => fire2d.textSource('I', { face: 1 }),
  () => new Frame(1, 1, { alfa: true }),
  () => new AnsiEncoder({ colour: '256' }),
  () => new Lighting(visibility, { light: [] }),
  () => new Pathfinder(visibility, { size: 1 }),
  () => finders[0].path(1, 1, 2, 2, { nearest: true }),
  () => new Visibility(map).setDoor(0, true, { lock: true }),
  () => fire2d.exposureOf(visibility, { radius: 1 }),
  () => fire2d.coverOf(visibility, { radius: 1 }),
])('a misspelt option is named: %s', (call) => {
  expect(call).toThrow(/^"\w+" is no option/);
});
