import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  Frame,
  GameState,
  InputError,
  Lighting,
  Pathfinder,
  Route,
  Visibility,
  exposureOf,
  litFloorOf,
} from '../../src/index.js';
import { holds } from '../support/property.js';

const [WIDTH, HEIGHT] = [18, 12];
/** More than the edits that a `Visibility` remembers. */
const MANY_EDITS = 300;
/** The largest spans several of the surface's tiles, so that an edit leaves some of them alone. */
const VIEWS = [
  [{ width: 144, height: 96 }],
  [{ width: 54, height: 36 }],
  [
    { width: 54, height: 36 },
    { scale: 7, offsetX: -31.5, offsetY: -20 },
  ],
  [{ width: 20, height: 20 }],
  [{ width: 36, height: 30 }],
];
const FINDERS = [0, 0.3].flatMap((radius) => [false, true].map((openDoors) => ({ radius, openDoors })));
/** From docs/library.md: on a small, crowded map, a path for a radius can be this much longer than the shortest. */
const PATH_TOLERANCE = 1.5;

const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
const some = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: 'max' });
const maybe = (...values) => fc.constantFrom(undefined, ...values);

const cell = fc.record({ x: whole(0, WIDTH - 1), y: whole(0, HEIGHT - 1) });
/** Off the lattice, so that two paths or two walls seldom tie. */
const place = cell.map(({ x, y }) => ({ x: x + 0.3719 + y / 97, y: y + 0.5813 - x / 89 }));
const segment = fc.tuple(cell, whole(-6, 6), whole(-6, 6)).map(([{ x, y }, dx, dy]) => [x, y, x + dx, y + (dy || 1)]);
const door = fc.tuple(cell, fc.boolean(), fc.boolean()).map(([{ x, y }, closed, secret]) => {
  return { from: { x: x + 0.5, y }, to: { x: x + 0.5, y: y + 1 }, closed, secret };
});
const light = fc
  .tuple(place, maybe(3.3, 7.1), maybe(1.9), maybe(0x68aeff), maybe(undefined, 0.1), fc.boolean())
  .map(([at, range, fov, color, softness, torch]) => ({ ...at, range, fov, direction: at.x, color, softness, torch }));
const viewer = fc.tuple(place, maybe(4.4), maybe(2.1)).map(([at, range, darkvision]) => ({ ...at, range, darkvision }));

const maps = fc.oneof(
  fc.tuple(some(cell, 0, 60), some(door, 1, 3)).map(([solids, doors]) => {
    const cells = new Uint8Array(WIDTH * HEIGHT);
    for (const { x, y } of solids) cells[y * WIDTH + x] = 1;
    return { width: WIDTH, height: HEIGHT, cells, doors: doors.map((plain) => ({ ...plain, fillsCell: true })) };
  }),
  fc.tuple(some(segment, 0, 14), some(door, 1, 3)).map(([segments, doors]) => {
    return { width: WIDTH, height: HEIGHT, segments, doors };
  }),
);

const toggle = (map, { x, y }) => map.setCell(x, y, !map.isSolid(x, y));
const pick = (list, index) => list[index % list.length];
const index = whole(0, 11);

/** Each is a function of the game and its arguments, and then the arbitraries of those. */
const EDITS = {
  toggleCell: [({ map }, at) => toggle(map, at), cell],
  undoneCell: [({ map }, at) => [at, at].forEach(() => toggle(map, at)), cell],
  undoneWalls: [({ map }, walls) => map.removeWalls(map.addWalls(walls)), some(segment, 1, 3)],
  buriedEdit: [
    ({ map }, at) => {
      toggle(map, at);
      for (let count = 0; count < MANY_EDITS; count++) toggle(map, { x: 0, y: 0 });
    },
    cell,
  ],
  setDoor: [
    ({ map }, door, closed, locked) => map.setDoor(door % map.doors.length, closed, { locked }),
    index,
    fc.boolean(),
    maybe(true, false),
  ],
  addWalls: [
    ({ map, ids }, walls, type) => ids.push(map.addWalls(walls, type)),
    some(segment, 1, 3),
    maybe({ kind: 'one-way' }, { kind: 'terrain' }, { kind: 'window' }, { passable: true }),
  ],
  moveWalls: [
    ({ map, ids }, id, walls) => ids.length && map.moveWalls(pick(ids, id), walls),
    index,
    some(segment, 0, 2),
  ],
  removeWalls: [({ map, ids }) => ids.length && map.removeWalls(ids.shift())],
  setAmbient: [({ lighting }, ambient) => (lighting.ambient = ambient), fc.constantFrom(0, 0.3, 0x203060)],
  addLight: [({ lighting }, added) => lighting.lights.push({ ...added }), light],
  moveLight: [({ lighting }, at, to) => Object.assign(pick(lighting.lights, at) ?? {}, to), index, place],
  removeLight: [({ lighting }) => lighting.lights.shift()],
  setViewers: [({ lighting }, viewers) => (lighting.viewers = structuredClone(viewers)), some(viewer, 1, 2)],
  moveViewer: [({ lighting }, to) => Object.assign(lighting.viewers?.[0] ?? {}, to), place],
  liftFog: [({ lighting }) => (lighting.viewers = undefined)],
  step: [(game, count) => (stepBy(game.lighting, count), (game.steps += count)), whole(1, 9)],
};
const edit = fc.oneof(...Object.entries(EDITS).map(([name, [, ...rest]]) => fc.tuple(fc.constant(name), ...rest)));
const round = fc.record({ edits: some(edit, 1, 5), a: place, b: place, view: whole(0, VIEWS.length - 1) });
const options = fc.record({ unseenLights: fc.boolean(), seed: whole(0, 3) });

function stepBy(game, count) {
  for (let step = 0; step < count; step++) game.step();
}

/** The last bits of a number depend on the order in which walls were split. */
function isClose(own, other, tolerance) {
  if (typeof own === 'number') return own === other || Math.abs(own - other) <= tolerance;
  if (typeof own !== 'object' || typeof other !== 'object') return own === other;
  if (own instanceof Buffer) return own.equals(other);
  if (Array.isArray(own) || ArrayBuffer.isView(own)) {
    return own.length === other.length && own.every((part, at) => isClose(part, other[at], tolerance));
  }
  const partOf = (value, key) => (key === 'polygon' ? cornersOf(value[key]) : value[key]);
  return Object.keys({ ...own, ...other }).every((key) => isClose(partOf(own, key), partOf(other, key), tolerance));
}

/**
 * The vertices at which a polygon turns, from the first along a direction in which none tie. Which others it lists on a
 * straight wall depends on the mesh.
 */
function cornersOf(polygon) {
  const vertices = Array.from({ length: polygon.length / 2 }, (_, at) => [polygon[2 * at], polygon[2 * at + 1]]);
  const corners = vertices.filter((here, at) => areaOf(vertices.at(at - 1), here, pick(vertices, at + 1)) > 1e-9);
  const along = corners.map(([x, y]) => x + Math.PI * y);
  const first = along.indexOf(Math.min(...along));
  return [...corners.slice(first), ...corners.slice(0, first)];
}

const areaOf = (a, b, c) => Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;

const lengthOf = (path) =>
  path?.reduce(
    (sum, x, at) => (at < 2 || at % 2 ? sum : sum + Math.hypot(x - path[at - 2], path[at + 1] - path[at - 1])),
    0,
  );

function routeOrRefusal(waypoints, map) {
  try {
    const { length, doors } = new Route(waypoints, map);
    return { length, doors };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}

function pixelsOf(lighting, method, [{ width, height }, camera]) {
  const frame = new Frame(width, height);
  lighting[method](frame, camera);
  return Buffer.from(frame.pixels.buffer);
}

/** The mean over the picture of 1 and of each number of a vertex. It is the same however a polygon is cut into triangles. */
function trianglesOf(lighting, [size, camera]) {
  const { lights, faces, sight, explored, ...rest } = lighting.triangles(size, camera);
  const meansOf = ({ vertices, indices, indexCount, stride }) => {
    const means = Array(stride + 1).fill(0);
    for (let at = 0; at < indexCount; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => vertices.subarray(stride * indices[at + corner]));
      const share = areaOf(a, b, c) / (size.width * size.height);
      for (let part = 0; part < stride; part++) means[part] += (share * (a[part] + b[part] + c[part])) / 3;
      means[stride] += share;
    }
    return means;
  };
  return { ...rest, lists: [lights, faces, sight, explored].map(meansOf) };
}

/** Every output of the library, by name. */
const QUERIES = {
  polygon: ({ map }, { a }) => [undefined, { range: 5.3 }].map((view) => ({ polygon: map.polygon(a.x, a.y, view) })),
  visibleCells: ({ map }, { a }) => [false, true].map((walls) => map.visibleCells(a.x, a.y, { walls })),
  canSee: ({ map }, { a, b }) => map.canSee(a.x, a.y, b.x, b.y),
  castRay: ({ map }, { a }) => [0.4, 1.9, 3.3, 5.1].map((angle) => map.castRay(a.x, a.y, angle)),
  pointPath: ({ finders }, { a, b }) => finders.slice(0, 2).map((finder) => finder.path(a.x, a.y, b.x, b.y)),
  slide: ({ finders }, { a, b }) => finders.map((finder) => finder.slide(a.x, a.y, (b.x - a.x) / 3, (b.y - a.y) / 3)),
  nearest: ({ finders }, { a }) => finders.map((finder) => finder.nearest(a.x, a.y)),
  route: ({ map }, { a, b }) => routeOrRefusal([a, b], map),
  litFloorOf: ({ map, lighting }, { a }) => litFloorOf(map, lighting.lights, { from: [a] }),
  lightAt: ({ lighting }, { a, b }) => [a, b].map(({ x, y }) => lighting.lightAt(x, y)),
  illuminate: ({ lighting }) => lighting.illuminate(),
  explored: ({ lighting }, { a }) => [lighting.explored, lighting.isExplored(a.x, a.y), lighting.isInSight(a.x, a.y)],
  draw: ({ lighting }, { view }) => [0, view].map((at) => pixelsOf(lighting, 'draw', VIEWS[at])),
  drawLightMap: ({ lighting }, { view }) => pixelsOf(lighting, 'drawLightMap', VIEWS[view]),
  drawExplored: ({ lighting }, { view }) => pixelsOf(lighting, 'drawExplored', VIEWS[view]),
  triangles: ({ lighting }, { view }) => trianglesOf(lighting, VIEWS[view]),
  exposureOf: ({ map }, { a }) => exposureOf(map, { range: 2.1, from: [a] }),
};

function gameOn(walls, lightingOptions, steps = 0) {
  const map = new Visibility(walls);
  const lighting = new Lighting(map, lightingOptions);
  stepBy(lighting, steps);
  return { map, lighting, steps, ids: [], finders: FINDERS.map((body) => new Pathfinder(map, body)) };
}

function freshCopyOf({ map, lighting, steps }, fixed) {
  const { lights, viewers, ambient, explored } = lighting;
  return gameOn(map.toMap(), { ...fixed, ...structuredClone({ lights, viewers, ambient, explored }) }, steps);
}

test('after any edits and queries, every output equals that of a fresh object', () =>
  holds(60, maps, options, some(light, 1, 2), some(round, 2, 7), (walls, fixed, lights, rounds) => {
    const game = gameOn(walls, { ...fixed, lights: structuredClone(lights) });
    for (const asked of rounds) {
      for (const [name, ...values] of asked.edits) EDITS[name][0](game, ...values);
      const fresh = freshCopyOf(game, fixed);
      for (const [name, query] of Object.entries(QUERIES)) {
        const [own, other] = [game, fresh].map((each) => query(each, asked));
        expect(isClose(own, other, name === 'triangles' ? 1e-3 : 1e-6), name).toBe(true);
      }
      const { a, b } = asked;
      for (const at of [2, 3]) {
        const [own, other] = [game, fresh].map(({ finders }) => lengthOf(finders[at].path(a.x, a.y, b.x, b.y)));
        expect(own === undefined).toBe(other === undefined);
        if (own) expect(Math.max(own / other, other / own)).toBeLessThan(PATH_TOLERANCE);
      }
    }
  }));

/** A closed room of 10×10 in a corner of a larger map. Its right wall stops `gap` short of its top. */
// prettier-ignore
const roomWith = (gap) => new Visibility({
  width: 40, height: 40, segments: [[5, 5, 15, 5], [15, 5 + gap, 15, 15], [15, 15, 5, 15], [5, 15, 5, 5]],
});
const [INSIDE, OUTSIDE] = [
  { x: 10, y: 10 },
  { x: 20, y: 10 },
];

test('a cell that is set and cleared leaves a map of segments as it was', () => {
  const map = roomWith(0.005);
  const answers = () => [litFloorOf(map, [INSIDE]).floor, routeOrRefusal([INSIDE, OUTSIDE], map)];
  const expected = [100, expect.stringContaining('waypoint 1 to waypoint 2')];
  expect(answers()).toEqual(expected);
  map.setCell(30, 30, true);
  map.setCell(30, 30, false);
  expect(answers()).toEqual(expected);
});

test.each([0.005, 0.05, 0.5])('a Route passes a gap of %s only if the surveys do', (gap) => {
  const map = roomWith(gap);
  const isSealed = litFloorOf(map, [INSIDE]).floor === 100;
  expect(typeof routeOrRefusal([INSIDE, OUTSIDE], map) === 'string').toBe(isSealed);
});

test('an Illumination stays as it was when the viewer explores further, and JSON holds its explored area', () => {
  const viewer = { ...INSIDE, range: 6 };
  const game = new GameState(roomWith(0), { lights: [viewer], viewers: [viewer] });
  const first = game.illuminate();
  const before = structuredClone(first);
  Object.assign(viewer, OUTSIDE);
  expect(game.illuminate().fog.explored).not.toEqual(before.fog.explored);
  expect(first).toEqual(before);
  expect(first.fog.explored.regions[0].rows.length).toBeGreaterThan(0);
  expect(JSON.parse(JSON.stringify(first)).fog.explored).toEqual(first.fog.explored);
});

test('a torch stands in one place, in illuminate() and in pictures of any size', () => {
  const map = roomWith(0);
  const places = [];
  const polygonOf = ({ x, y }) => (places.push({ x, y }), map.polygon(x, y));
  const lighting = new Lighting(map, { lights: [{ ...INSIDE, torch: true }], polygonOf });
  stepBy(lighting, 5);
  const [{ x, y }] = lighting.illuminate().lights;
  lighting.draw(new Frame(40, 40));
  lighting.drawLightMap(new Frame(300, 200));
  lighting.triangles({ width: 1280, height: 720 });
  expect({ x, y }).not.toEqual(INSIDE);
  expect(places).toEqual(Array(4).fill({ x, y }));
});

test('removing a torch changes no other', () => {
  const lights = [OUTSIDE, INSIDE].map((at) => ({ ...at, torch: true }));
  const game = new GameState(roomWith(0), { lights });
  game.illuminate();
  stepBy(game, 5);
  const [before, level] = [game.illuminate().lights[1], game.lightAt(12, 12)];
  lights.shift();
  expect(game.illuminate().lights).toEqual([{ ...before, index: 0 }]);
  expect(game.lightAt(12, 12)).toEqual(level);
  game.step();
  expect(game.lightAt(12, 12)).not.toEqual(level);
});

/** The intensities of torches in the open, step by step. Each function gives a torch's place at a step. */
function flickerOf(...courses) {
  const game = new GameState(new Visibility({ width: 200, height: 200, segments: [] }));
  const steps = Array.from({ length: 1200 }, (_, step) => {
    game.lights = courses.map((course) => ({ ...course(step), torch: true }));
    game.step();
    return game.illuminate().lights;
  });
  return courses.map((_, torch) => steps.map((lights) => lights[torch].intensity));
}
const distanceBetween = (own, other) => Math.hypot(...other.map((value, at) => value - own[at]));

test('torches four cells apart are out of step, and carrying one hardly hurries it', () => {
  const [still, near, far, carried] = flickerOf(
    () => ({ x: 50.5, y: 50.5 }),
    () => ({ x: 54.5, y: 50.5 }),
    () => ({ x: 150.5, y: 120.5 }),
    (step) => ({ x: 10 + (4 * step) / 30, y: 80.5 }),
  );
  const changeOf = (values) => distanceBetween(values, values.slice(1));
  expect(distanceBetween(still, near)).toBeGreaterThan(0.75 * distanceBetween(still, far));
  expect(changeOf(carried)).toBeLessThan(1.25 * changeOf(still));
});

test('a game that is loaded at each step remembers its walls in the same order as one that runs on', () => {
  const cells = Uint8Array.from({ length: 30 * 20 }, (_, at) => Number((at * at) % 37 < 4 && at % 30 !== 15));
  const map = new Visibility({ width: 30, height: 20, cells });
  const viewer = { x: 15.3, y: 0 };
  const game = new GameState(map, { viewers: [viewer] });
  for (viewer.y = 0.4; viewer.y < 20; viewer.y += 0.7) {
    const loaded = new GameState(map, { viewers: [viewer], explored: game.explored });
    for (const each of [game, loaded]) each.explore();
    expect(game.explored).toEqual(loaded.explored);
  }
});
