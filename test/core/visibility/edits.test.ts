import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/core/maps/map.js';
import { InputError, Visibility, parseMap, polygonArea } from '../../../src/index.js';
import { covers, sees, shoelace, visibleArea } from '../../support/brute-force.js';
import { expectSoundMesh, pointCountOf } from '../../support/mesh.js';
import { holds } from '../../support/property.js';

const [WIDTH, HEIGHT] = [6, 5];
const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
const some = (item, maxLength) => fc.array(item, { maxLength, size: 'max' });
const kinds = fc.constantFrom('solid', 'one-way', 'terrain', 'terrain');

/** A map, edits to it and lights on it, with all free coordinates from one source. */
function stories(coordinate, place) {
  const segment = fc.tuple(coordinate, coordinate, coordinate, coordinate);
  const group = fc.record({ kind: kinds, segments: some(segment, 3) });
  const door = fc
    .tuple(segment, fc.boolean())
    .map(([[ax, ay, bx, by], closed]) => ({ from: { x: ax, y: ay }, to: { x: bx, y: by }, closed }));
  const cells = fc.array(fc.constantFrom(0, 0, 0, 1), { minLength: WIDTH * HEIGHT, maxLength: WIDTH * HEIGHT });
  const edit = fc.record({
    verb: fc.constantFrom('setCell', 'setCell', 'setDoor', 'addWalls', 'moveWalls', 'removeWalls'),
    pick: whole(0, WIDTH * HEIGHT - 1),
    flag: fc.boolean(),
    group,
  });
  return fc.record({
    map: fc.record({
      width: fc.constant(WIDTH),
      height: fc.constant(HEIGHT),
      cells: fc.option(cells, { nil: undefined }),
      segments: some(segment, 3),
      doors: some(door, 2),
      walls: some(group, 1),
    }),
    edits: some(edit, 14),
    lights: fc.array(fc.tuple(place, place), { minLength: 3, maxLength: 3 }),
  });
}

/** Makes each edit both on a `Visibility` and on plain data, and yields the two. */
function* retell({ map, edits }) {
  const [visibility, now] = [new Visibility(map), structuredClone(map)];
  const ids = now.walls.map((_, index) => index);
  for (const { verb, pick, flag, group } of edits) {
    const index = pick % (verb === 'setDoor' ? now.doors : ids).length;
    if (verb === 'setCell') {
      visibility.setCell(pick % WIDTH, Math.floor(pick / WIDTH), flag);
      (now.cells ??= Array(WIDTH * HEIGHT).fill(0))[pick] = Number(flag);
    } else if (verb === 'addWalls') {
      ids.push(visibility.addWalls(group.segments, group));
      now.walls.push({ ...group });
    } else if (Number.isNaN(index)) continue;
    else if (verb === 'setDoor') visibility.setDoor(index, (now.doors[index].closed = !now.doors[index].closed));
    else if (verb === 'moveWalls') visibility.moveWalls(ids[index], (now.walls[index].segments = group.segments));
    else {
      visibility.removeWalls(ids.splice(index, 1)[0]);
      now.walls.splice(index, 1);
    }
    yield [visibility, now];
  }
}

const halves = whole(0, 2 * HEIGHT).map((value) => value / 2);
const loose = (from, to) => whole(1, 2 ** 30 - 1).map((bits) => from + ((to - from) * bits) / 2 ** 30);
const SNAPPED = stories(fc.oneof(whole(-1, WIDTH + 1), halves), halves);
const LOOSE = stories(loose(-1, WIDTH + 1), loose(0, HEIGHT));
/** Walls that meet, and lie on the borders of cells, only to within rounding. */
const DECIMAL = stories(
  fc
    .tuple(whole(-1, 2 * WIDTH), fc.constantFrom(0.1, 1 / 3, 0.7))
    .map(([steps, grain]) => (steps * grain * 3) / (6 * grain)),
  halves,
);

describe.each([
  ['snapped', SNAPPED],
  ['loose', LOOSE],
  ['decimal', DECIMAL],
])('with %s walls', (name, stories) => {
  test('after each edit the mesh is sound, and answers as a fresh one does', () =>
    holds(60, stories, (story) => {
      for (const [edited, now] of retell(story)) {
        const fresh = new Visibility(now);
        expectSoundMesh(edited);
        expect(pointCountOf(edited)).toBe(pointCountOf(fresh));
        for (const [x, y] of story.lights) {
          const answersOf = (visibility) => ({
            cells: visibility.visibleCells(x, y, { walls: true, range: 3 }).join(),
            sees: story.lights.map((other) => visibility.canSee(x, y, ...other)).join(),
            hit: visibility.castRay(x, y, 0.3)?.cell,
          });
          expect(answersOf(edited)).toEqual(answersOf(fresh));
          expect(shoelace(edited.polygon(x, y))).toBeCloseTo(shoelace(fresh.polygon(x, y)), 10);
        }
      }
    }));

  // Brute force in floating point cannot settle walls that only nearly meet.
  if (name === 'decimal') return;
  test('in the end it answers as brute force does, with each algorithm', () =>
    holds(100, stories, (story) => {
      const [visibility, now] = [...retell(story)].at(-1) ?? [new Visibility(story.map), story.map];
      for (const [x, y] of story.lights) {
        const area = visibleArea(now, x, y);
        expect(shoelace(visibility.polygon(x, y))).toBeCloseTo(area, 7);
        for (const algorithm of ['endpoints', 'interval-tree']) {
          expect(shoelace(visibility.polygon(x, y, { algorithm }))).toBeCloseTo(area, 4);
        }
        const near = visibleArea(now, x, y, { range: 2.2, direction: 1, fov: 4 });
        expect(shoelace(visibility.polygon(x, y, { range: 2.2, direction: 1, fov: 4 }))).toBeCloseTo(near, 2);
        for (const other of name === 'snapped' ? story.lights : []) {
          expect(visibility.canSee(x, y, ...other)).toBe(sees(now, x, y, ...other));
        }
      }
    }));
});

const ring = (left, top, right, bottom) => [
  [left, top, right, top],
  [right, top, right, bottom],
  [right, bottom, left, bottom],
  [left, bottom, left, top],
];
const field = (more) => new Visibility({ width: 10, height: 10, segments: [], ...more });

test('one looks into a one-way ring drawn clockwise, and not out of it', () => {
  const visibility = field({ walls: [{ kind: 'one-way', segments: ring(4, 4, 6, 6) }] });
  expect([visibility.canSee(1, 5, 5, 5), visibility.canSee(1, 5, 9, 5), visibility.canSee(5, 5, 1, 5)]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each(['exact', 'pixels', 'rays'])(
  '%s passes one terrain wall, even at a joint, and stops at the second',
  (algorithm) => {
    const visibility = field();
    visibility.addWalls(
      [
        [2, 0, 2, 5],
        [2, 5, 2, 10],
        [7, 0, 7, 10],
      ],
      { kind: 'terrain' },
    );
    expect(polygonArea(visibility.polygon(1, 5, { algorithm, resolution: 4 }))).toBeCloseTo(70, 0);
    expect(visibility.castRay(1, 5, 0)).toEqual({ x: 7, y: 5, distance: 6, wall: 0, segment: 2 });
  },
);

test('castRay says which cell, door or wall it hit', () => {
  const visibility = field({
    segments: [
      [0, 0, 1, 1],
      [4, 2, 6, 2],
    ],
    doors: [{ from: { x: 2, y: 4 }, to: { x: 2, y: 6 }, closed: true }],
  });
  visibility.setCell(8, 5, true);
  const id = visibility.addWalls(ring(4, 8, 6, 9));
  const hits = [0, 1, 2, 3].map((quarter) => visibility.castRay(5, 5.5, (quarter * Math.PI) / 2));
  expect(hits).toMatchObject([{ cell: { x: 8, y: 5 } }, { wall: id, segment: 0 }, { door: 0 }, { segment: 1 }]);
});

test.each([
  [2.5, 2.5],
  [1e9, 1e9],
])('setCell works on a map of segments that is %d by %d', (width, height) => {
  const visibility = new Visibility({ width, height, segments: [] });
  for (const solid of [true, false]) {
    for (const y of [0, 1, 2]) visibility.setCell(2, y, solid);
    for (const each of [visibility, new Visibility(visibility.toMap())]) {
      expect(each.canSee(0.5, 1, 2.4, 1.2)).toBe(!solid);
    }
  }
  expectSoundMesh(visibility);
});

test.each([
  ['a cell off the map', (visibility) => visibility.setCell(10, 0, true)],
  ['half a cell', (visibility) => visibility.setCell(0.5, 0, true)],
  ['a cell with no state', (visibility) => visibility.setCell(1, 1)],
  ['a door that is not there', (visibility) => visibility.setDoor(0, true)],
  ['an unknown kind', (visibility) => visibility.addWalls([[1, 1, 2, 2]], { kind: 'glass' })],
  [
    'a bad segment after a good one',
    (visibility) =>
      visibility.addWalls([
        [1, 0, 1, 9],
        [NaN, 0, 0, 0],
      ]),
  ],
  ['a move to bad segments', (visibility) => visibility.moveWalls(0, [[1, 2, 3]])],
  ['an unknown id', (visibility) => visibility.removeWalls(7)],
  ['new walls with too many crossings', (visibility) => visibility.addWalls([[1, 1, 1, 9], ...ring(3, 4.5, 7, 5.5)])],
  ['a move with too many crossings', (visibility) => visibility.moveWalls(1, ring(3, 4.5, 7, 5.5))],
])('%s is refused, and changes nothing', (_, edit) => {
  const visibility = field({ walls: [{ segments: ring(4, 4, 6, 6) }, { segments: [[8, 1, 8, 3]] }] });
  const state = () => [
    visibility.toMap(),
    pointCountOf(visibility),
    polygonArea(visibility.polygon(0.5, 5)).toFixed(9),
  ];
  const [before, { crossings }] = [state(), LIMITS];
  LIMITS.crossings = 3;
  try {
    expect(() => edit(visibility)).toThrow(InputError);
  } finally {
    LIMITS.crossings = crossings;
  }
  expect(state()).toEqual(before);
  expectSoundMesh(visibility);
});

test('it owns its data', () => {
  const map = {
    ...parseMap('#####\n#.#.#\n#####'),
    doors: [{ from: { x: 1, y: 1 }, to: { x: 2, y: 2 }, closed: false }],
  };
  const [visibility, copy] = [new Visibility(map), structuredClone(map)];
  visibility.setDoor(0, true);
  visibility.setCell(0, 0, false);
  expect(map).toEqual(copy);
  const before = visibility.visibleCells(1.7, 1.5, { walls: true });
  map.cells.fill(0);
  expect(visibility.visibleCells(1.7, 1.5, { walls: true })).toEqual(before);
});

test('a face that a ray only grazes is lit, wherever that ray ends', () => {
  for (let end = 1; end < 30; end++) {
    const visibility = field({ segments: [[7, 1, 7 + end / 7, 2.3]] });
    visibility.setCell(4, 2, true);
    expect(
      visibility
        .visibleCells(2.5, 2, { walls: true, range: 3 })
        .join()
        .replace(/(\d+,\d+),/g, '$1 '),
    ).toContain('4,2');
  }
});

test('whether a sliver of a face is lit does not depend on how edits rounded its end', () => {
  const slivers = fc.constantFrom(1e-9, 2 ** -31, 2 ** -30, 1e-12, 1e-7);
  holds(300, slivers, loose(0.1, 0.9), loose(0.1, 0.9), loose(2.1, 2.9), (sliver, before, after, y) => {
    // The wall hides all of the left face of cell 4,2 but for a sliver at its top.
    const map = { segments: [[4 - before, 2 + sliver + before, 4 + after, 2 + sliver - after]] };
    const edited = field(map);
    const ids = [y, y + 0.05].map((y) => edited.addWalls([[3.95, y, 4.5, y + 0.01]]));
    for (const row of [1, 2]) edited.setCell(4, row, true);
    ids.forEach((id) => edited.removeWalls(id));
    const [cells, fresh] = [edited, new Visibility(edited.toMap())].map((each) =>
      each
        .visibleCells(3.9, 1.5, { walls: true, range: 2 })
        .join()
        .replace(/(\d+,\d+),/g, '$1 '),
    );
    expect(cells).toBe(fresh);
    if (sliver !== 2 ** -31) expect(cells.includes('4,2')).toBe(sliver > 2 ** -31);
  });
});

test('a centre that is seen only along a hairline is listed', () => {
  const [under, over] = [3.5 - 2 ** -51, 3.5 + 2 ** -51];
  for (const segments of [
    [
      [0, under, under, over],
      [0, under, under, under],
    ],
    [
      [0, under, under, under],
      [0, under, under, over],
    ],
  ]) {
    const visibility = field({ segments });
    const seen = [0, 1, 2, 3, 4].filter((x) => visibility.canSee(2, 3.5, x + 0.5, 3.5));
    expect([...visibility.visibleCells(2, 3.5, { range: 3 })]).toEqual(seen.flatMap((x) => [x, 3]));
  }
});

test('a light within rounding of where walls cross has the polygon that canSee describes', () => {
  const tenths = whole(-25, 25).map((steps) => steps / 10);
  const spots = Array.from({ length: 200 }, (_, at) => [(at * Math.SQRT2) % 10, (at * Math.E + 0.1234) % 10]).slice(1);
  const spokes = fc.array(fc.tuple(kinds, tenths, tenths), { minLength: 2, maxLength: 4 });
  holds(150, tenths, tenths, spokes, (right, down, spokes) => {
    const [x, y] = [5 + right, 5 + down];
    const walls = spokes.map(([kind, dx, dy]) => ({ kind, segments: [[x - dx, y - dy, x + dx / 3, y + dy / 3]] }));
    const visibility = field({ walls });
    const polygon = visibility.polygon(x, y);
    expect(spots.filter((spot) => covers(polygon, ...spot) !== visibility.canSee(x, y, ...spot))).toEqual([]);
  });
});

test('a door is closed unless it says otherwise, and only setDoor changes it', () => {
  const visibility = field({ doors: [{ from: { x: 4, y: 0 }, to: { x: 4, y: 10 } }] });
  for (const closed of [true, false]) {
    expect(() => (visibility.doors[0].closed = !closed)).toThrow(TypeError);
    expect(visibility.canSee(1, 1, 8, 1)).toBe(!closed);
    visibility.setDoor(0, !closed);
  }
});
