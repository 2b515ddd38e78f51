import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Pathfinder, Visibility } from '../../../src/index.js';
import {
  FLOORS,
  anywhere,
  applyEdit,
  between,
  edits,
  onHalves,
  onOrOffTheMap,
  oneOf,
  some,
} from '../../support/floors.js';
import { holds } from '../../support/property.js';
import { Floor, distance, legsOf, lengthOf, pointsOf } from '../../support/ways.js';

const radii = fc.oneof(between(0.01, 0.6), oneOf(0.25, 0.5, Math.SQRT1_2 / 2));
const places = some(fc.oneof(anywhere, onHalves), 12, 12);

function expectClear(floor, path) {
  for (const leg of legsOf(path)) expect(floor.clearance(...leg), `${leg}`).toBeGreaterThan(floor.radius - 1e-9);
}

/** A path that is clear proves that there is a way, so the oracle need only bound it from above. */
function expectShortest(finder, map, points) {
  const floor = new Floor(map, finder.radius);
  const start = points.find((point) => floor.fits(point));
  if (!start) return;
  const lengthTo = floor.waysFrom(start);
  for (const goal of points) {
    const [there, back] = [finder.path(...start, ...goal), finder.path(...goal, ...start)];
    expect(lengthOf(there), `from ${start} to ${goal}`).toBeLessThanOrEqual(1.007 * lengthTo(goal));
    expect(lengthOf(back), `from ${goal} to ${start}`).toBeLessThanOrEqual(1.007 * lengthTo(goal));
    expect(Boolean(back), `between ${start} and ${goal}`).toBe(Boolean(there));
    if (!there) continue;
    expect([pointsOf(there)[0], pointsOf(there).at(-1)]).toEqual([start, goal]);
    for (const path of [there, back]) expectClear(floor, path);
  }
}

describe.each(Object.keys(FLOORS))('on %s', (name) => {
  test('a disc keeps clear of every wall, on a way within 1% of the shortest, before and after edits', () => {
    holds(10, FLOORS[name], radii, places, some(edits, 4, 1), (original, radius, points, changes) => {
      const map = structuredClone(original);
      const visibility = new Visibility(original);
      const finder = new Pathfinder(visibility, { radius });
      expectShortest(finder, map, points);
      for (const edit of changes) applyEdit(visibility, map, edit);
      expectShortest(finder, map, points);
    });
  });

  test.each([
    ['a point', fc.constant(0)],
    ['a disc', radii],
  ])('with closest, %s ends no further from the goal than any place that it can reach', (_, sizes) => {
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
        const nearer = [1e-4, 0.02, 0.1, 0.3, 0.7, 1.5]
          .map((gain) => distance(end, goal) - gain)
          .filter((reach) => reach > 0)
          .flatMap((reach) =>
            Array.from({ length: 63 }, (_, at) => [goal[0] + reach * Math.cos(at), goal[1] + reach * Math.sin(at)]),
          );
        const reachable = nearer.find((point) => lengthTo(point) < Infinity);
        expect(reachable, `from ${start} to ${goal}, it ends at ${end}`).toBeUndefined();
      }
    });
  });
});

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
