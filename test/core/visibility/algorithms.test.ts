import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { select } from '../../../src/core/visibility/algorithms/select.js';
import { Visibility } from '../../../src/index.js';
import { covers, shoelace } from '../../support/brute-force.js';
import { holds } from '../../support/property.js';
import { grids, looseScenes, snappedScenes } from '../../support/scenes.js';

const views = fc.constantFrom({}, { direction: 1, fov: 2 }, { direction: -3, fov: 5 }, { range: 0.3 });
const sized = (view, { width }) => ({ ...view, range: view.range && view.range * width });

describe.each([
  ['grids', grids],
  ['snapped segments', snappedScenes],
  ['loose segments', looseScenes],
])('on %s', (_, scenes) => {
  test('interval-tree returns the polygon of endpoints, which has the exact area', () =>
    holds(60, scenes, views, ({ map, lights }, view) => {
      const visibility = new Visibility(map);
      for (const [x, y] of lights) {
        const run = (algorithm) => visibility.polygon(x, y, { ...sized(view, map), algorithm });
        const polygon = run('endpoints');
        expect(run('interval-tree').join()).toBe(polygon.join());
        expect(shoelace(polygon) / map.width ** 2).toBeCloseTo(shoelace(run('exact')) / map.width ** 2, 4);
      }
    }));

  test('each of the even rays ends where castRay does', () =>
    holds(40, scenes, ({ map, lights }) => {
      const visibility = new Visibility(map);
      for (const [x, y] of lights) {
        const polygon = [...visibility.polygon(x, y, { algorithm: 'rays', rays: 7 })];
        // The first ray runs along the lattice, where only the exact methods settle a graze.
        for (let ray = 1; ray < 7 && polygon.length > 0; ray++) {
          const hit = visibility.castRay(x, y, (2 * Math.PI * ray) / 7);
          const miss = (value, at) => (at % 2 ? Infinity : Math.hypot(value - hit.x, polygon[at + 1] - hit.y));
          expect(Math.min(...polygon.map(miss)) / map.width).toBeLessThan(1e-6);
        }
      }
    }));

  test('pixels lights the pixels whose centres the exact polygon covers', () =>
    holds(30, scenes, ({ map, lights }) => {
      const visibility = new Visibility(map);
      const resolution = (4 * Math.E) / Math.max(map.width, map.height);
      const [[x, y]] = lights;
      const lit = visibility.polygon(x, y, { algorithm: 'pixels', resolution });
      let count = 0;
      for (let row = 0.5; row < map.height * resolution; row++) {
        for (let column = 0.5; column < map.width * resolution; column++) {
          const centre = [column / resolution, row / resolution];
          const hit = visibility.castRay(x, y, Math.atan2(centre[1] - y, centre[0] - x));
          const isGraze = [-1e-7, 1e-7].some(
            (turn) =>
              hit &&
              Math.abs(
                visibility.castRay(x, y, Math.atan2(centre[1] - y, centre[0] - x) + turn).distance - hit.distance,
              ) >
                1e-4 * map.width,
          );
          const isLit = covers(
            lit.map((value) => value * resolution),
            column + 0.01,
            row + 0.013,
          );
          count += Number(isLit);
          if (!isGraze && Math.abs(hit?.distance - Math.hypot(centre[0] - x, centre[1] - y)) > 1e-9 * map.width) {
            expect(isLit).toBe(visibility.canSee(x, y, ...centre));
          }
        }
      }
      expect(shoelace(lit) * resolution ** 2).toBeCloseTo(count, 6);
    }));
});

test('few rays miss corners, and many come close', () => {
  const visibility = new Visibility({ width: 20, height: 10, segments: [[12, 2, 13, 6]] });
  const error = (rays) =>
    Math.abs(shoelace(visibility.polygon(5, 5, { algorithm: 'rays', rays })) - shoelace(visibility.polygon(5, 5)));
  expect(error(30)).toBeGreaterThan(1);
  expect(error(3600)).toBeLessThan(0.2);
});

test('select finds what sorting finds', () =>
  holds(
    200,
    fc.array(fc.integer({ min: -20, max: 20 }), { minLength: 1, maxLength: 200, size: 'max' }),
    fc.nat(),
    (values, pick) => {
      const rank = pick % values.length;
      expect(select(Int32Array.from(values), rank)).toBe(values.toSorted((a, b) => a - b)[rank]);
    },
  ));
