import { expect, test } from 'vitest';
import { InputError, Route, Visibility } from '../../../src/index.js';
import { FLOORS, anywhere, withUnlockedDoorsOpen } from '../../support/floors.js';
import { holds } from '../../support/property.js';
import { Floor } from '../../support/ways.js';

const routeOn = (map, ...waypoints) =>
  new Route(
    waypoints.map(([x, y]) => ({ x, y })),
    new Visibility(map),
  );

test('a route finds a doorway that is narrower than a cell', () => {
  const segments = [
    [20, 2, 20, 10.6],
    [20, 11.4, 20, 40],
  ];
  const route = routeOn({ width: 40, height: 40, segments }, [18.5, 15.5], [21.5, 15.5]);
  expect(route.length).toBeCloseTo(2 * Math.hypot(1.5, 4.1), 4);
  expect(route.length).toBeCloseTo(8.73, 2);
});

test.each([1e-15, 1e-7, 0.004])('a route takes no crack of %d where one wall falls short of another', (crack) => {
  const walls = (top) => [
    [0, 3, 10, 7],
    [5, top, 5, 5 - crack],
  ];
  const across = (top) => routeOn({ width: 10, height: 10, segments: walls(top) }, [4, 4], [6, 4]);
  expect(across(1).length / (2 * Math.hypot(1, 3))).toBeCloseTo(1, 2);
  expect(() => across(0)).toThrow('no way leads');
});

test.each(['walls of every type', 'walls of every type on a lattice'])(
  'among %s, a route is the shortest way through unlocked doors, and touches no wall',
  (name) => {
    holds(50, FLOORS[name], anywhere, anywhere, (map, from, to) => {
      const floor = new Floor(withUnlockedDoorsOpen(map));
      const shortest = floor.waysFrom(from)(to);
      if (shortest === Infinity) return void expect(() => routeOn(map, from, to)).toThrow(InputError);
      const { length, points } = routeOn(map, from, to);
      expect(length).toBeCloseTo(shortest, 3);
      const turns = points.map(({ x, y }) => [x, y]);
      for (let end = 1; end < turns.length; end++) expect(floor.fits(turns[end - 1], turns[end])).toBe(true);
    });
  },
);

test('a route takes a secret door only if it must, and never a locked one', () => {
  const doorAt = (y, state) => ({ from: { x: 5, y }, to: { x: 5, y: y + 5 }, closed: true, ...state });
  const doorsPassed = (near, far) =>
    routeOn(
      { width: 10, height: 10, segments: [], doors: [doorAt(0, near), doorAt(5, far)] },
      [1, 1],
      [9, 1],
    ).doors.map(({ door }) => door);
  expect(doorsPassed({}, {})).toEqual([0]);
  expect(doorsPassed({ locked: true }, {})).toEqual([1]);
  expect(doorsPassed({ secret: true }, {})).toEqual([1]);
  expect(doorsPassed({ secret: true }, { locked: true })).toEqual([0]);
  expect(() => doorsPassed({ locked: true }, { locked: true })).toThrow('no way leads from waypoint 1 to waypoint 2');
});
