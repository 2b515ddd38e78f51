import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Pathfinder, Visibility, parseMap } from '../../../src/index.js';
import { FLOORS, anywhere, between, oneOf, some, whole } from '../../support/floors.js';
import { holds } from '../../support/property.js';
import { Floor, distance } from '../../support/ways.js';

const finderOn = (segments, radius) => new Pathfinder(new Visibility({ width: 20, height: 20, segments }), { radius });
const slid = (finder, from, step) => Object.values(finder.slide(...from, ...step));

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

test('a disc that overlaps a wall can move along it and away, but no deeper', () => {
  const finder = finderOn([[0, 10, 20, 10]], 1);
  expect(distance(slid(finder, [5, 9.5], [2, 3]), [7, 9.5])).toBeLessThan(1e-9);
  expect(slid(finder, [5, 9.5], [0, -3])).toEqual([5, 6.5]);
});

test('a closed door stops a body, even one whose paths open doors', () => {
  const visibility = new Visibility(parseMap('#######\n#..+..#\n#######'));
  const finder = new Pathfinder(visibility, { radius: 0.25, openDoors: true });
  visibility.setDoor(0, true);
  expect(finder.slide(1.5, 1.5, 4, 0).x).toBeCloseTo(3.25, 9);
  visibility.setDoor(0, false);
  expect(finder.slide(1.5, 1.5, 4, 0)).toEqual({ x: 5.5, y: 1.5 });
});
