import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Triangulation } from '../../../src/core/visibility/mesh/triangulation.js';
import { InputError, Visibility, parseMap, polygonArea } from '../../../src/index.js';
import { covers } from '../../support/brute-force.js';
import { holds } from '../../support/property.js';
import { grids, snappedScenes } from '../../support/scenes.js';

/** The map with `*` on what the `@` sees, and `+` on the walls that it lights. */
function seen(rows, options) {
  const map = parseMap(rows.join('\n'));
  const cells = new Visibility(map).visibleCells(map.player.x, map.player.y, options);
  const marked = rows.map((row) => [...row]);
  for (let at = 0; at < cells.length; at += 2) {
    const row = marked[cells[at + 1]];
    row[cells[at]] = { '.': '*', '#': '+', '@': '@' }[row[cells[at]]];
  }
  return marked.map((row) => row.join(''));
}

// prettier-ignore
test.each([
  ['cells that touch at a corner let no light through', {}, [
    '@.#..', '@*#..',
    '..#..', '**#..',
    '##...', '##...',
  ]],
  ['a line that grazes one side is clear, and one that grazes both is not', {}, [
    '@#..', '@#..',
    '....', '**..',
    '.#..', '*#..',
    '....', '*...',
  ]],
  ['lit walls, and the corners between them, are listed on request', { walls: true }, [
    '######', '++++##',
    '#@.#.#', '+@*+.#',
    '#..#.#', '+**+.#',
    '######', '++++##',
  ]],
])('%s', (_, options, sideBySide) => {
  const column = (side) => sideBySide.filter((_, at) => at % 2 === side);
  expect(seen(column(0), options)).toEqual(column(1));
});

const open = (segments) => new Visibility({ width: 10, height: 10, segments });

test('a wall seen edge-on casts no shadow, and neither does one that the light is on', () => {
  const visibility = open([[4, 5, 8, 5]]);
  for (const x of [2, 4, 6]) expect(polygonArea(visibility.polygon(x, 5))).toBe(100);
  expect(visibility.castRay(2, 5, 0)).toEqual({ x: 10, y: 5, distance: 8 });
});

test('a light sees nothing from inside a solid cell or off the map, and only the floor from a face', () => {
  const visibility = new Visibility({ width: 2, height: 1, cells: [1, 0] });
  expect([0.5, -1, 1].map((x) => polygonArea(visibility.polygon(x, 0.5)))).toEqual([0, 0, 1]);
});

test('edited cells count, and segments block beside them', () => {
  const map = parseMap('#####\n#.#.#\n#####');
  const areaOf = (walls) => polygonArea(new Visibility(walls).polygon(1.5, 1.5));
  expect(areaOf({ ...map, segments: [[3.5, 1, 3.5, 2]] })).toBe(1);
  map.cells[7] = 0;
  expect([areaOf(map), areaOf({ ...map, segments: [[3.5, 1, 3.5, 2]] })]).toEqual([3, 2.5]);
});

test.each(['exact', 'endpoints', 'interval-tree'])(
  '%s: a light on a wall that is split at a rounded crossing',
  (algorithm) => {
    const visibility = new Visibility({
      width: 2,
      height: 2,
      segments: [
        [0, 1, 2, 0],
        [-1, 0, 2, 1],
      ],
    });
    expect(polygonArea(visibility.polygon(0.5, 0.5, { algorithm }))).toBeCloseTo(1, 6);
  },
);

test('a crossing within rounding of a wall end makes one vertex, not two', () => {
  const segments = [
    [5, 3, 0, 0],
    [4, 5, 7, -1],
  ].map((wall) => wall.map((value) => value * 0.1));
  expect(new Visibility({ width: 0.7, height: 0.7, segments }).polygon(0.05, 0).length).toBeLessThanOrEqual(8);
});

test('a wall that ends within rounding of another makes one vertex, not two', () => {
  const segments = [
    [9, 2, 1, 0],
    [0, 0, 5, 1],
  ].map((wall) => wall.map((value) => value * 0.001));
  const polygon = new Visibility({ width: 9 * 0.001, height: 9 * 0.001, segments }).polygon(0, 0.0005);
  expect(polygon.filter((value) => Math.abs(value - 0.005) < 1e-12)).toHaveLength(1);
});

test('many overlapping walls in one line leave its one gap open', () => {
  const walls = Array.from({ length: 3000 }, (_, at) => [(at * 7919) % 1000, (at * 104729) % 1000].map((x) => x / 250));
  const visibility = open([
    [0, 5, 4, 5],
    ...walls.flatMap(([a, b]) => [
      [a, 5, b, 5],
      [10 - a, 5, 10 - b, 5],
    ]),
    [6, 5, 10, 5],
  ]);
  expect(polygonArea(visibility.polygon(5, 0))).toBeCloseTo(50 + 15, 9);
});

test('castRay stops at its range', () => {
  const visibility = open([[6, 0, 6, 10]]);
  expect([3, 4].map((range) => visibility.castRay(2, 5, 0, { range })?.x)).toEqual([undefined, 6]);
});

test('canSee takes a range and a cone, and a light with more fields serves as options', () => {
  const guard = { x: 5, y: 5, name: 'Ada', radius: 0.4, direction: 0, fov: Math.PI / 2, range: 3 };
  const targets = [
    [8, 5],
    [8.01, 5],
    [7, 7],
    [7, 7.01],
    [4, 5],
    [5, 5],
  ];
  expect(targets.map((target) => open([]).canSee(5, 5, ...target, guard))).toEqual([
    true,
    false,
    true,
    false,
    false,
    true,
  ]);
});

test("a cone holds the viewer's own cell, and visibleCellsInto writes the same cells", () => {
  const [visibility, cone, out] = [open([]), { direction: 0, fov: 1, range: 2 }, new Int32Array(6)];
  expect([...visibility.visibleCells(5.9, 5.5, cone)]).toEqual([5, 5, 6, 5, 7, 5]);
  expect(visibility.visibleCellsInto(out, 5.9, 5.5, cone)).toBe(3);
  expect(out).toEqual(visibility.visibleCells(5.9, 5.5, cone));
});

test("a line along a cone's edge is blocked by a corner that it grazes from within the cone", () => {
  const visibility = new Visibility({ width: 5, height: 5, cells: Array.from({ length: 25 }, (_, at) => at === 1) });
  const sees = (direction) => visibility.canSee(0.5, 0.5, 2.5, 2.5, { direction, fov: Math.PI / 2 });
  expect([sees(0), sees(Math.PI / 2)]).toEqual([false, true]);
});

test('canSee, polygon and visibleCells agree on cones that are aligned with the grid', () => {
  const eighths = fc.integer({ min: 1, max: 7 }).map((count) => (count * Math.PI) / 4);
  holds(400, fc.oneof(grids, snappedScenes), eighths, eighths, ({ map, lights }, start, fov) => {
    const [visibility, cone] = [new Visibility(map), { direction: start - Math.PI + fov / 2, fov }];
    const cells = Array.from({ length: map.width * map.height }, (_, at) => [
      at % map.width,
      Math.floor(at / map.width),
    ]);
    for (const [x, y] of lights) {
      const [polygon, found] = [visibility.polygon(x, y, cone), visibility.visibleCells(x, y, cone)];
      const isOwn = ([column, row]) => column === Math.floor(x) && row === Math.floor(y);
      const seen = cells.filter(([column, row]) => visibility.canSee(x, y, column + 0.5, row + 0.5, cone));
      expect(cells.filter(([column, row]) => covers(polygon, column + 0.5, row + 0.5))).toEqual(seen);
      const listed = Array.from({ length: found.length / 2 }, (_, at) => [found[2 * at], found[2 * at + 1]]);
      expect(listed.filter((cell) => !isOwn(cell))).toEqual(seen.filter((cell) => !isOwn(cell)));
    }
  });
});

test('a value of the wrong type, in any place of any method, is an InputError', () => {
  const calls = {
    isSolid: [1, 1],
    setCell: [1, 1, true],
    setDoor: [0, true],
    addWalls: [[[1, 1, 2, 2]], { kind: 'solid' }],
    moveWalls: [0, [[1, 1, 2, 2]]],
    removeWalls: [0],
    polygon: [1, 1, { range: 2, direction: 0, fov: 1, algorithm: 'pixels', resolution: 2 }],
    polygonInto: [new Float64Array(99), 1, 1, { algorithm: 'rays', rays: 9 }],
    canSee: [1, 1, 2, 2, { range: 2 }],
    castRay: [1, 1, 0, { range: 2 }],
    visibleCells: [1, 1, { walls: true }],
    visibleCellsInto: [new Int32Array(999), 1, 1, { range: 2 }],
  };
  const door = { from: { x: 5, y: 0 }, to: { x: 5, y: 1 } };
  const fresh = () => new Visibility({ width: 9, height: 9, doors: [door], walls: [{ segments: [] }] });
  const wrongs = ['1', NaN, 1n, Symbol('one'), () => 1, Object.assign(Object.create(null), { one: 1 })];
  for (const [method, good] of Object.entries(calls)) {
    fresh()[method](...good);
    good.forEach((value, at) => {
      const bad =
        value.constructor === Object
          ? [...wrongs, ...Object.keys(value).flatMap((name) => wrongs.map((wrong) => ({ ...value, [name]: wrong })))]
          : [...wrongs, null, undefined];
      for (const wrong of bad) {
        expect(() => fresh()[method](...good.with(at, wrong)), `${method} ${at}`).toThrow(InputError);
      }
    });
  }
});

test('polygonInto writes the same polygon, and says when there is no room for it', () => {
  const visibility = open([[6, 2, 6, 7]]);
  for (const options of [undefined, { range: 5 }]) {
    const polygon = visibility.polygon(2, 5, options);
    const out = new Float64Array(polygon.length);
    expect(visibility.polygonInto(out, 2, 5, options)).toBe(polygon.length / 2);
    expect(out).toEqual(polygon);
    expect(() => visibility.polygonInto(out.subarray(2), 2, 5, options)).toThrow(`room for ${polygon.length} numbers`);
  }
});

test('a star of walls, and a polygon far larger than the first buffer', () => {
  const spoke = (angle, from, to) =>
    [from, to].flatMap((radius) => [5 + radius * Math.cos(angle), 5 + radius * Math.sin(angle)]);
  const angles = Array.from({ length: 5000 }, (_, at) => (2 * Math.PI * at) / 5000);
  const ring = open(
    angles.map((angle, at) => [...spoke(angle, 4, 4).slice(2), ...spoke(angles.at(at - 1), 4, 4).slice(2)]),
  );
  expect(ring.polygon(5.1, 5)).toHaveLength(10_000);
  expect(polygonArea(open(angles.map((angle) => spoke(angle, 0, 4))).polygon(5, 5))).toBeCloseTo(100, 9);
});

test.each([
  ['a wall that is not four numbers', () => open([[1, 2, 3]])],
  ['a NaN wall', () => open([[1, 2, 3, NaN]])],
  ['no size', () => new Visibility({ segments: [] })],
  ['too few cells', () => new Visibility({ width: 2, height: 2, cells: [0] })],
  [
    'hours of rays',
    () =>
      open(Array.from({ length: 40_000 }, (_, at) => [1, at / 5000, 2, at / 5000])).polygon(5, 9, {
        algorithm: 'rays',
        rays: 1e6,
      }),
  ],
  ['a NaN light', () => open([]).polygon(NaN, 1)],
  ['a NaN target', () => open([]).canSee(1, 1, 1, NaN)],
  ['a field of view in degrees', () => open([]).polygon(1, 1, { fov: 90 })],
  ['a radius', () => open([]).polygon(1, 1, { radius: 1 })],
  ['a radius beside a cone', () => open([]).visibleCells(1, 1, { fov: 1, radius: 1 })],
  ['a misspelt option', () => open([]).canSee(1, 1, 2, 2, { rnage: 1 })],
  ['a range in place of the options', () => open([]).polygon(1, 1, 5)],
  ['a null range', () => open([]).polygon(1, 1, { range: null })],
  ['a ray with no angle', () => open([]).castRay(1, 1)],
  ['too little room for cells', () => open([]).visibleCellsInto(new Int32Array(199), 1, 1)],
  ['a negative range', () => open([]).polygon(1, 1, { range: -1 })],
  ['an unknown algorithm', () => open([]).polygon(1, 1, { algorithm: 'toString' })],
  [
    'a hopeless tangle',
    () =>
      open(
        Array.from({ length: 40_000 }, (_, at) =>
          at % 2 ? [0, at / 4000, 10, at / 4000] : [at / 4000, 0, at / 4000, 10],
        ),
      ),
  ],
])('refuses %s', (_, action) => {
  expect(action).toThrow(InputError);
});

test('a fan of walls in a pattern takes no more flips than a random order would', () => {
  const flips = vi.spyOn(Triangulation.prototype, 'flip');
  open(Array.from({ length: 4000 }, (_, at) => [0, 0, at / 400, at % 2 ? 9 : 6]));
  expect(flips.mock.calls.length).toBeLessThan(40 * 4000);
  flips.mockRestore();
});
