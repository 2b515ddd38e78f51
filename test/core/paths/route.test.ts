import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, Route, Visibility, litFloorOf, parseMap } from '../../../src/index.js';
import { FLOORS, anywhere, between, some, withUnlockedDoorsOpen } from '../../support/floors.js';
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

test.each([1e-15, 1e-7, 0.004, 0.05])('a route takes no crack of %d where one wall falls short of another', (crack) => {
  const walls = (top) => [
    [0, 3, 10, 7],
    [5, top, 5, 5 - crack],
  ];
  const across = (top) => routeOn({ width: 10, height: 10, segments: walls(top) }, [4, 4], [6, 4]);
  expect(across(1).length / (2 * Math.hypot(1, 3))).toBeCloseTo(1, 2);
  expect(() => across(0)).toThrow('no route leads');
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

test('a route reaches just the cells that a survey calls floor, among walls that miss each other', () => {
  const [miss, seen] = [between(-0.12, 0.12), new Set()];
  holds(40, some(fc.tuple(miss, miss, miss, miss), 6, 6), (misses) => {
    // prettier-ignore
    const walls = [[3, 0, 3, 3], [3, 3, 3, 6], [0, 3, 3, 3], [6, 0, 6, 6], [3, 2, 6, 2], [6, 4, 9, 4]];
    const segments = walls.map((wall, at) => wall.map((value, end) => value + misses[at][end]));
    const [visibility, start] = [new Visibility({ width: 9, height: 6, segments }), { x: 4.4, y: 4.4 }];
    const { values, floor } = litFloorOf(visibility, [], { from: [start] });
    seen.add(floor);
    values.forEach((isFloor, cell) => {
      const route = () => new Route([start, { x: (cell % 9) + 0.5, y: Math.floor(cell / 9) + 0.5 }], visibility);
      if (isFloor) route();
      else expect(route).toThrow(InputError);
    });
  });
  expect(seen.size).toBeGreaterThan(3);
});

test('a route from right beside a wall goes round it', () => {
  const map = { width: 10, height: 10, segments: [[2, 5, 5, 5]] };
  const floor = new Floor({ ...map, cells: Array(100).fill(0), doors: [], walls: [] });
  for (let angle = 0.1; angle < 6.2; angle += 0.2) {
    const near = [5 + 0.02 * Math.cos(angle), 5 + 0.02 * Math.sin(angle)];
    for (const ends of [
      [near, [3, 4]],
      [[3, 6], near],
    ]) {
      const turns = routeOn(map, ...ends).points.map(({ x, y }) => [x, y]);
      expect([turns[0], turns.at(-1)]).toEqual(ends);
      for (let end = 1; end < turns.length; end++) expect(floor.fits(turns[end - 1], turns[end])).toBe(true);
    }
  }
});

test('a route passes just the closed doors that its caller allows, locked or not', () => {
  const visibility = new Visibility(parseMap('#####\n#.+.#\n#.#.#\n#.+.#\n#.#.#\n#.+.#\n#####', { walls: '#+' }));
  visibility.setDoor(2, true, { locked: true });
  const waypoints = [1.5, 3.5].map((x) => ({ x, y: 1.5 }));
  for (const allowed of [2, 1, 0]) {
    const opens = (door) => door === allowed && !visibility.canSee(0, 0, 3, 3);
    expect(new Route(waypoints, visibility, opens).doors.map(({ door }) => door)).toEqual([allowed]);
  }
  expect(() => new Route(waypoints, visibility, () => false)).toThrow('no route leads');
});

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
  expect(() => doorsPassed({ locked: true }, { locked: true })).toThrow('no route leads from waypoint 1 to waypoint 2');
});
