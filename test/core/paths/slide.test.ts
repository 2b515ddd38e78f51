import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { Pathfinder, Visibility, parseMap } from '../../../src/index.js';
import { LEVEL } from '../../support/cli.js';
import { FLOORS, anywhere, between, oneOf, some, whole } from '../../support/floors.js';
import { holds } from '../../support/property.js';
import { Floor, distance } from '../../support/ways.js';

const finderOn = (segments, radius) => new Pathfinder(new Visibility({ width: 20, height: 20, segments }), { radius });
function slid(finder, from, step) {
  const { x, y } = finder.slide(...from, ...step);
  return [x, y];
}
const boxAt = (x, y, half = 0.5) =>
  [-1, -1, 1, -1, 1, -1, 1, 1, 1, 1, -1, 1, -1, 1, -1, -1].map((sign, at) => (at % 2 ? y : x) + sign * half);

/** Each is a step and how often it is taken, so that bodies are pressed into walls and corners. */
const pushes = fc.tuple(
  fc
    .tuple(
      fc.oneof(
        between(0, 7),
        whole(0, 7).map((eighth) => (eighth * Math.PI) / 4),
      ),
      oneOf(1e-7, 0.05, 0.3, 0.3, 1, 4, 1e3, 1e9),
    )
    .map(([angle, length]) => [length * Math.cos(angle), length * Math.sin(angle)]),
  whole(1, 5),
);

describe.each([
  ['a point', fc.constant(0)],
  ['a disc', fc.oneof(between(0.01, 0.5), oneOf(0.25, 0.5))],
])('%s', (_, radii) => {
  test.each(Object.keys(FLOORS))('never enters or passes a wall among %s, and has a path back', (name) => {
    holds(8, FLOORS[name], radii, some(anywhere, 8, 8), some(pushes, 30, 20), (map, radius, starts, walk) => {
      const floor = new Floor(map, radius);
      const start = starts.find((point) => floor.fits(point));
      fc.pre(start !== undefined);
      const finder = new Pathfinder(new Visibility(map), { radius });
      const lengthTo = new Floor(map).waysFrom(start);
      let here = start;
      for (const step of walk.flatMap(([step, times]) => Array(times).fill(step))) {
        const [end, story] = [slid(finder, here, step), `from ${here} by ${step}`];
        expect(floor.clearance(end), story).toBeGreaterThan(Math.max(radius - 1e-9, 0));
        expect(distance(here, end), story).toBeLessThan(Math.hypot(...step) + 1e-9);
        const wanted = [here[0] + step[0], here[1] + step[1]];
        if (floor.clearance(here, wanted) >= Math.max(radius, 1e-8)) expect(end, story).toEqual(wanted);
        expect(lengthTo(end), story).toBeLessThan(Infinity);
        expect(finder.path(...end, ...start), story).toBeDefined();
        here = end;
      }
    });
  });

  test('under gravity, it runs over the seams of a slope at full speed', () => {
    const slopes = fc.oneof(oneOf(0, Math.PI / 4, Math.PI / 2), between(0, 7));
    const speeds = fc.oneof(oneOf(0.125, 0.25, 1), between(0.05, 1));
    holds(100, radii, slopes, speeds, oneOf(0, 0.01, 0.5, 20), (radius, angle, speed, gravity) => {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const turned = (x, y, centre = 10) => [centre + x * cos - y * sin, centre + x * sin + y * cos];
      const segments = Array.from({ length: 16 }, (_, at) => [...turned(at - 8, 0), ...turned(at - 7, 0)]);
      const finder = finderOn(segments, radius);
      let here = slid(finder, turned(-6, 1), turned(0, -2, 0));
      for (let steps = 1; steps * speed < 12; steps++) {
        here = slid(finder, here, turned(speed, -gravity, 0));
        expect(distance(here, turned(steps * speed - 6, radius))).toBeLessThan(1e-6);
      }
    });
  });

  test('it comes to rest in an acute corner, and can leave again', () => {
    holds(100, radii, between(0.06, 3), oneOf(0.7, 30, 1e6), between(-0.2, 0.2), (radius, spread, length, aside) => {
      const segments = [-spread, spread].map((y) => [19, 10, -1, 10 + 10 * y]);
      const finder = finderOn(segments, radius);
      let here = [1, 10];
      for (let steps = 0; steps < 60; steps++) here = slid(finder, here, [length, aside * length]);
      expect(distance(here, [19 - radius / Math.sin(Math.atan2(spread, 2)), 10])).toBeLessThan(1e-6);
      expect(distance(slid(finder, here, [-0.5, 0]), [here[0] - 0.5, here[1]])).toBeLessThan(1e-6);
    });
  });
});

test('a disc runs down a corridor of just its width, past side openings', () => {
  const finder = new Pathfinder(new Visibility(parseMap('###.#####\n#.......#\n#########')), { radius: 0.5 });
  expect(distance(slid(finder, [1.5, 1.5], [20, 3]), [7.5, 1.5])).toBeLessThan(1e-9);
});

test('a disc that overlaps a wall is first pushed out, also with a step of 0', () => {
  const finder = finderOn([[0, 10, 20, 10]], 1);
  expect(distance(slid(finder, [5, 9.5], [0, 0]), [5, 9])).toBeLessThan(1e-9);
  expect(distance(slid(finder, [5, 10.01], [2, -3]), [7, 11])).toBeLessThan(1e-9);
  const rock = new Pathfinder(new Visibility({ width: 3, height: 1, cells: [1, 0, 0] }), { radius: 0.3 });
  expect(distance(slid(rock, [0.5, 0.5], [0, 0]), [1.3, 0.5])).toBeLessThan(1e-9);
});

test('a step ends where rounding has made an edge of no length', () => {
  const segments = [
    [1, 1, 6, 4],
    [4, 2.8, 4, 10],
  ];
  const end = slid(finderOn(segments, 0.3), [4, 2], [0, 1]);
  expect(new Floor({ width: 20, height: 20, segments }).clearance(end)).toBeCloseTo(0.3, 9);
});

test.each([0, 0.1])('a crate pushes a body that walks into it by %d a step', (speed) => {
  const visibility = new Visibility({ width: 20, height: 20, segments: [] });
  const [finder, crate] = [new Pathfinder(visibility, { radius: 0.25 }), visibility.addWalls(boxAt(2, 5))];
  let here = [4, 5.1];
  for (let frame = 0; frame <= 50; frame++) {
    visibility.moveWalls(crate, boxAt(2 + frame / 5, 5));
    here = slid(finder, here, [-speed, 0]);
  }
  expect(distance(here, [12.75, 5.1])).toBeLessThan(1e-9);
});

test('a body that is pinned between a crate and a wall moves along them, and escapes before it is crushed', () => {
  const visibility = new Visibility({ width: 20, height: 20, segments: [] });
  const [finder, crate] = [new Pathfinder(visibility, { radius: 0.25 }), visibility.addWalls(boxAt(5, 1.4, 1))];
  for (const step of [0.1, -0.1]) {
    const [x, y] = slid(finder, [5, 0.25], [step, 0]);
    expect([x, Math.round(10 * y)]).toEqual([expect.closeTo(5 + step, 9), 2]);
  }
  let here = [5.2, 0.25];
  for (let gap = 0.4; gap > -0.2; gap -= 0.04) {
    visibility.moveWalls(crate, boxAt(5, 1 + gap, 1));
    here = slid(finder, here, [0, 0]);
  }
  expect(here[0]).toBeGreaterThan(6.2);
});

test('hit names what the body ran into, as castRay does', () => {
  const visibility = new Visibility({
    ...parseMap('.....\n....#\n.....'),
    doors: [{ from: { x: 0, y: 0.5 }, to: { x: 2, y: 0.5 }, closed: true }],
    walls: [{ segments: [[1, 1, 1, 2]], passable: true }],
  });
  const window = visibility.addWalls([0, 2.9, 1, 2.9, 1, 2.9, 2, 2.9], { kind: 'window' });
  for (const radius of [0, 0.25]) {
    const hitAfter = (dx, dy) => new Pathfinder(visibility, { radius }).slide(1.5, 1.5, dx, dy).hit;
    expect(hitAfter(9, 0)).toEqual({ cell: { x: 4, y: 1 } });
    expect(hitAfter(0, -9)).toEqual({ door: 0 });
    expect(hitAfter(0, 9)).toEqual({ wall: window, segment: 1 });
    expect(hitAfter(-9, 0)).toEqual({});
    expect(hitAfter(-1, 0)).toBeUndefined();
  }
});

test.each([
  ['doubles', (value) => value],
  ['Float32', Math.fround],
])('chasers with positions in %s follow their paths among moving crates, and all arrive', (_, round) => {
  const map = parseMap(readFileSync(LEVEL));
  const visibility = new Visibility({ ...map, doors: [] });
  const finder = new Pathfinder(visibility, { radius: 0.25 });
  const random = new Random(2027);
  const pointOnFloor = () => finder.nearest(map.width * random.next(), map.height * random.next());
  const crates = Array.from({ length: 10 }, () => ({ ...pointOnFloor(), id: visibility.addWalls([]) }));
  const goal = { x: 10.5, y: 5.5 };
  const isReachable = ({ x, y }) => finder.path(x, y, goal.x, goal.y);
  const moveCrates = (frame) =>
    crates.flatMap(({ x, y, id }, at) => {
      const box = boxAt(x + Math.cos(at + frame / 25), y + Math.sin(at + frame / 25), 0.4);
      visibility.moveWalls(id, box);
      return [[box[0], box[1], box[4], box[5]]];
    });
  moveCrates(0);
  let chasers = Array.from({ length: 40 }, pointOnFloor).filter(isReachable);
  expect(chasers.length).toBeGreaterThan(20);
  for (let frame = 0; frame < 1500 && chasers.length > 0; frame++) {
    const boxes = moveCrates(frame);
    chasers = chasers
      .map(({ x, y }) => {
        const [, , toX = x, toY = y] = finder.path(x, y, goal.x, goal.y, { closest: true }) ?? [];
        const share = Math.min(1, 0.15 / Math.hypot(toX - x, toY - y));
        const end = finder.slide(x, y, share * (toX - x), share * (toY - y));
        return { x: round(end.x), y: round(end.y) };
      })
      .filter(({ x, y }) => Math.hypot(x - goal.x, y - goal.y) > 0.01);
    const isInWall = ({ x, y }) =>
      visibility.isSolid(x, y) ||
      boxes.some(([left, top, right, bottom]) => x > left && x < right && y > top && y < bottom);
    expect(chasers.filter(isInWall), `frame ${frame}`).toEqual([]);
  }
  expect(chasers).toEqual([]);
});

test('a closed door stops a body, even one whose paths open doors', () => {
  const visibility = new Visibility(parseMap('#######\n#..+..#\n#######'));
  const finder = new Pathfinder(visibility, { radius: 0.25, openDoors: true });
  visibility.setDoor(0, true);
  expect(finder.slide(1.5, 1.5, 4, 0).x).toBeCloseTo(3.25, 9);
  visibility.setDoor(0, false);
  expect(finder.slide(1.5, 1.5, 4, 0)).toEqual({ x: 5.5, y: 1.5 });
});
