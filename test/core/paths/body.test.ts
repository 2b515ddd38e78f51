import fc from 'fast-check';
import FlatQueue from 'flatqueue';
import { describe, expect, test, vi } from 'vitest';
import { Pathfinder, Visibility } from '../../../src/index.js';
import {
  FLOORS,
  anywhere,
  applyEdit,
  between,
  edits,
  namesOfFloorsFor,
  onHalves,
  onOrOffTheMap,
  oneOf,
  some,
  withUnlockedDoorsOpen,
} from '../../support/floors.js';
import { holds } from '../../support/property.js';
import { Floor, distance, legsOf, lengthOf, pointsOf } from '../../support/ways.js';

const radii = fc.oneof(between(0.01, 0.6), oneOf(0.25, 0.5, Math.SQRT1_2 / 2));
const places = some(fc.oneof(anywhere, onHalves), 12, 12);

function expectClear(floor, path) {
  for (const leg of legsOf(path)) expect(floor.clearance(...leg), `${leg}`).toBeGreaterThan(floor.radius - 1e-9);
}

const pointsNearer = (goal, end) =>
  [1e-4, 0.02, 0.1, 0.3, 0.7, 1.5]
    .map((gain) => distance(end, goal) - gain)
    .filter((reach) => reach > 0)
    .flatMap((reach) =>
      Array.from({ length: 63 }, (_, at) => [goal[0] + reach * Math.cos(at), goal[1] + reach * Math.sin(at)]),
    );

/** A path that is clear proves that there is one, so the oracle need only bound its length from above. */
function expectShort(finder, map, places, ratios) {
  const floor = new Floor(map, finder.radius);
  // `nearest` puts the disc against a wall wherever it did not fit.
  const points = places.flatMap((place) => finder.nearest(...place) ?? []).map(({ x, y }) => [x, y]);
  const start = points.find((point) => floor.fits(point));
  if (!start) return;
  const lengthTo = floor.waysFrom(start);
  for (const goal of points.filter((point) => distance(start, point) > 1e-6)) {
    const [there, back] = [finder.path(...start, ...goal), finder.path(...goal, ...start)];
    const [shortest, story] = [lengthTo(goal), `between ${start} and ${goal}`];
    expect(Boolean(back), story).toBe(Boolean(there));
    if (shortest < Infinity) ratios.push(lengthOf(there) / shortest, lengthOf(back) / shortest);
    if (!there) expect(shortest, story).toBe(Infinity);
    if (!there) continue;
    expect([pointsOf(there)[0], pointsOf(there).at(-1)]).toEqual([start, goal]);
    for (const path of [there, back]) expectClear(floor, path);
    expect(Math.min(...legsOf(there).map((leg) => distance(...leg))), story).toBeGreaterThan(1e-12);
    expect(finder.path(...start, ...goal, { range: lengthOf(there) + 1e-9 }), story).toEqual(there);
    expect(finder.path(...start, ...goal, { range: lengthOf(there) - 1e-9 }), story).toBeUndefined();
  }
}

describe.each(Object.keys(FLOORS))('on %s', (name) => {
  test('a disc keeps clear of every wall, on a short path wherever it fits, before and after edits', () => {
    const ratios = [];
    holds(10, FLOORS[name], radii, places, some(edits, 4, 1), (original, radius, points, changes) => {
      const map = structuredClone(original);
      const visibility = new Visibility(original);
      const finder = new Pathfinder(visibility, { radius });
      expectShort(finder, map, points, ratios);
      for (const edit of changes) applyEdit(visibility, map, edit);
      expectShort(finder, map, points, ratios);
    });
    expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThan(1.015);
    expect(ratios.filter((ratio) => ratio > 1.15).length).toBeLessThan(ratios.length / 200);
  });

  test('nearest is a point where the disc fits, and no nearer one does', () => {
    holds(10, FLOORS[name], radii, some(onOrOffTheMap, 5, 5), (map, radius, goals) => {
      const [floor, finder] = [new Floor(map, radius), new Pathfinder(new Visibility(map), { radius })];
      for (const goal of goals) {
        const { x, y } = finder.nearest(...goal);
        expect(floor.isOpen([x, y]) && floor.clearance([x, y])).toBeGreaterThan(radius - 1e-9);
        expect(pointsNearer(goal, [x, y]).find((point) => floor.fits(point))).toBeUndefined();
      }
    });
  });

  const bodies = [['a disc', radii], ...(namesOfFloorsFor(true).includes(name) ? [['a point', fc.constant(0)]] : [])];
  test.each(bodies)('with closest, %s ends no further from the goal than any place that it can reach', (_, sizes) => {
    const goals = some(fc.oneof(onOrOffTheMap, onHalves), 5, 5);
    holds(8, FLOORS[name], sizes, some(anywhere, 8, 8), goals, (map, radius, starts, goals) => {
      const floor = new Floor(map, radius);
      const start = starts.find((point) => floor.fits(point));
      fc.pre(start !== undefined);
      const finder = new Pathfinder(new Visibility(map), { radius });
      const lengthTo = floor.waysFrom(start);
      for (const goal of goals) {
        const path = finder.path(...start, ...goal, { closest: true });
        const end = pointsOf(path).at(-1);
        expect(pointsOf(path)[0]).toEqual(start);
        if (radius > 0) expectClear(floor, path);
        else expect(lengthOf(path), `from ${start} to ${end}`).toBeCloseTo(lengthTo(end), 5);
        const reachable = pointsNearer(goal, end).find((point) => lengthTo(point) < Infinity);
        expect(reachable, `from ${start} to ${goal}, it ends at ${end}`).toBeUndefined();
      }
    });
  });
});

test.each(['walls of every type', 'walls of every type on a lattice'])(
  'among %s, openDoors is as if the unlocked doors were open, before and after edits',
  (name) => {
    const ratios = [];
    holds(15, FLOORS[name], radii, places, some(edits, 4, 1), (original, radius, points, changes) => {
      const map = structuredClone(original);
      const visibility = new Visibility(original);
      const finder = new Pathfinder(visibility, { radius, openDoors: true });
      expectShort(finder, withUnlockedDoorsOpen(map), points, ratios);
      for (const edit of changes) applyEdit(visibility, map, edit);
      expectShort(finder, withUnlockedDoorsOpen(map), points, ratios);
    });
    expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThan(1.015);
  },
);

describe('a gap', () => {
  /** Walls across the map, with an opening 1 wide, turned about the map's centre. */
  const GAPS = {
    'between two ends': [
      [0, -20, 0, -0.5],
      [0, 0.5, 0, 20],
    ],
    'between an end and a wall': [
      [0, -20, 0, -0.5],
      [-1, 0.5, 1, 0.5],
      [0, 0.5, 0, 20],
    ],
    'that is a corridor': [
      [-1, -20, -1, -0.5],
      [-1, -0.5, 1, -0.5],
      [-1, 0.5, 1, 0.5],
      [1, 0.5, 1, 20],
    ],
  };

  test.each(Object.keys(GAPS))('%s lets through a disc of just its width, and no larger one', (name) => {
    holds(60, fc.oneof(oneOf(0, Math.PI / 4), between(0, 7)), between(-3, 3), between(-3, 3), (angle, from, to) => {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const turned = (x, y) => [6 + x * cos - y * sin, 6 + x * sin + y * cos];
      const segments = GAPS[name].map(([ax, ay, bx, by]) => [...turned(ax, ay), ...turned(bx, by)]);
      const map = { width: 12, height: 12, segments };
      const pathFor = (radius) =>
        new Pathfinder(new Visibility(map), { radius }).path(...turned(-3, from), ...turned(3, to));
      expect(pathFor(0.5)).toBeDefined();
      expectClear(new Floor(map, 0.5), pathFor(0.5));
      expect(pathFor(0.5 + 1e-8)).toBeUndefined();
    });
  });

  test('that is too narrow stops closest where the disc touches both sides', () => {
    const segments = [
      [5, 0, 5, 4.7],
      [5, 5.3, 5, 10],
    ];
    const finder = new Pathfinder(new Visibility({ width: 10, height: 10, segments }), { radius: 0.5 });
    const end = pointsOf(finder.path(1, 1, 8, 5, { closest: true })).at(-1);
    expect(distance(end, [4.6, 5])).toBeLessThan(1e-9);
  });
});

const finderOn = (size, segments, radius, more) =>
  new Pathfinder(new Visibility({ width: size, height: size, segments, ...more }), { radius });

test('a path does not depend on the queries before it', () => {
  // prettier-ignore
  const segments = [[5, 0, 5, 2], [5, 3, 5, 5], [0, 5, 1, 5], [2, 5, 5, 5], [5, 5, 5, 10], [5, 5, 8, 5], [9, 5, 10, 5]];
  const finder = finderOn(10, segments, 0.3);
  const first = finder.path(2.5, 8.5, 6.5, 1.5);
  expect(lengthOf(first)).toBeCloseTo(9.57, 1);
  holds(200, anywhere, anywhere, (from, to) => {
    finder.path(...from, ...to, { closest: true });
    expect(finder.path(2.5, 8.5, 6.5, 1.5)).toEqual(first);
  });
});

test('no path goes through the joint of two collinear pieces', () => {
  const segments = [
    [17, 19, 17.8, 19.6],
    [17.8, 19.6, 18.6, 20.2],
  ];
  const path = finderOn(40, segments, 0.5).path(17.9, 20.3, 18.5, 19.5);
  expectClear(new Floor({ width: 40, height: 40, segments }, 0.5), path);
  expect(lengthOf(path)).toBeGreaterThan(2);
});

test('a curtain across a gap hides neither that it is too narrow nor that it is wide enough', () => {
  const posts = [
    [5, 0, 5, 4.5],
    [5, 5.5, 5, 10],
  ];
  holds(60, some(fc.tuple(between(3, 7), between(3, 7), between(3, 7), between(3, 7)), 4, 1), (segments) => {
    const pathFor = (radius) => finderOn(10, posts, radius, { walls: [{ passable: true, segments }] }).path(1, 2, 9, 7);
    expectClear(new Floor({ width: 10, height: 10, segments: posts }, 0.5), pathFor(0.5));
    expect(pathFor(0.501)).toBeUndefined();
  });
});

describe('a start that overlaps a wall', () => {
  const finder = finderOn(10, [[5, 2, 5, 8]], 0.3);

  test('first moves out, on its own side', () => {
    expect(pointsOf(finder.path(4.9, 5, 8, 5)).slice(0, 2)).toEqual([
      [4.9, 5],
      [4.7, 5],
    ]);
  });

  test('through rounding gets a first step that rounding does not lose', () => {
    holds(100, between(Math.PI, 1.9 * Math.PI), (angle) => {
      const start = [5 + 0.3 * Math.cos(angle), 2 + 0.3 * Math.sin(angle)].map(Math.fround);
      const [first, second] = pointsOf(finder.path(...start, 5.3, 5));
      expect(first).toEqual(start);
      expect(second.map(Math.fround)).not.toEqual(start);
    });
  });

  test('with its centre deep in a solid cell has no path', () => {
    const rock = new Pathfinder(new Visibility({ width: 3, height: 1, cells: [1, 0, 0] }), { radius: 0.3 });
    expect(rock.path(0.5, 0.5, 2.5, 0.5)).toBeUndefined();
  });
});

test.each([0, 0.25])('range stops the search for a radius of %d', (radius) => {
  const cells = Array.from({ length: 200 * 200 }, (_, at) => Number(at % 4 === 0 && Math.floor(at / 200) % 4 === 0));
  const visibility = new Visibility({ width: 200, height: 200, cells, segments: [[100, 0, 100, 198]] });
  const finder = new Pathfinder(visibility, { radius });
  const pops = vi.spyOn(FlatQueue.prototype, 'pop');
  expect(finder.path(98.5, 2.5, 102.5, 2.5, { range: 20 })).toBeUndefined();
  const limited = pops.mock.calls.length;
  expect(lengthOf(finder.path(98.5, 2.5, 102.5, 2.5))).toBeGreaterThan(390);
  const unlimited = pops.mock.calls.length - limited;
  pops.mockRestore();
  expect(limited).toBeLessThan(unlimited / 20);
});

test('curtains change neither whether there is a path nor its clearance', () => {
  const curtains = some(
    fc.tuple(anywhere, anywhere).map((ends) => ends.flat()),
    14,
    6,
  );
  holds(60, FLOORS['crossing segments'], curtains, between(0.3, 0.8), places, (map, segments, radius, spots) => {
    const [plain, curtained] = [[], [{ passable: true, segments }]].map(
      (walls) => new Pathfinder(new Visibility({ ...map, walls }), { radius }),
    );
    const [start, ...goals] = spots.flatMap((spot) => plain.nearest(...spot) ?? []).map(({ x, y }) => [x, y]);
    for (const goal of goals) {
      const path = curtained.path(...start, ...goal);
      expect(Boolean(path), `from ${start} to ${goal}`).toBe(Boolean(plain.path(...start, ...goal)));
      if (path) expectClear(new Floor(map, radius), path);
    }
  });
});
