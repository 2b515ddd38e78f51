import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Visibility } from '../../../src/index.js';
import { covers, sees, shoelace, visibleArea } from '../../support/brute-force.js';
import { expectSoundMesh } from '../../support/mesh.js';
import { holds } from '../../support/property.js';
import { grids, looseScenes, scaled, snappedScenes } from '../../support/scenes.js';

const views = fc.record({
  direction: fc.integer({ min: -24, max: 24 }).map((steps) => (steps * Math.PI) / 12),
  fov: fc.integer({ min: 1, max: 24 }).map((steps) => (steps * Math.PI) / 12),
  range: fc.constantFrom(Infinity, 0.5, 1, 2.5, 3.3, 5),
});

function expectNoSpikes(polygon, scale) {
  for (let at = 0; at < polygon.length; at += 2) {
    const [x, y, onX, onY, farX, farY] = [0, 1, 2, 3, 4, 5].map(
      (step) => polygon[(at + step) % polygon.length] / scale,
    );
    const [ax, ay, bx, by] = [x - onX, y - onY, farX - onX, farY - onY];
    const isSpike =
      Math.abs(ax * by - ay * bx) < 1e-15 * (Math.hypot(ax, ay) + Math.hypot(bx, by)) && ax * bx + ay * by >= 0;
    if (isSpike) expect.fail(`spike or repeat after vertex ${at / 2} of ${polygon}`);
  }
}

describe.each([
  ['grids', grids],
  ['snapped segments', snappedScenes],
  ['loose segments', looseScenes],
])('on %s', (_, scenes) => {
  test('the mesh is sound', () => holds(60, scenes, ({ map }) => expectSoundMesh(new Visibility(map))));

  test('the polygon has the area that brute force finds, and no spikes', () =>
    holds(150, scenes, ({ map, lights }) => {
      const visibility = new Visibility(map);
      for (const [x, y] of lights) {
        const polygon = visibility.polygon(x, y);
        expect(shoelace(polygon) / map.width ** 2).toBeCloseTo(visibleArea(map, x, y) / map.width ** 2, 8);
        expectNoSpikes(polygon, map.width);
      }
    }));

  test('range and field of view clip it', () =>
    holds(100, scenes, views, ({ map, lights }, { direction, fov, range }) => {
      const visibility = new Visibility(map);
      const view = { direction, fov, range: (range * map.width) / 8 };
      for (const [x, y] of lights) {
        const expected = visibleArea(map, x, y, view);
        const error = Math.abs(shoelace(visibility.polygon(x, y, view)) - expected);
        expect(error).toBeLessThanOrEqual((range < Infinity ? 6e-5 * expected : 0) + 1e-8 * map.width ** 2);
      }
    }));

  test('canSee is symmetric and agrees with the polygon', () =>
    holds(150, scenes, ({ map, lights }) => {
      const visibility = new Visibility(map);
      for (const a of lights) {
        const polygon = visibility.polygon(...a).map((value) => value / map.width);
        for (const b of lights) {
          const answer = visibility.canSee(...a, ...b);
          expect(visibility.canSee(...b, ...a)).toBe(answer);
          expect(covers(polygon, b[0] / map.width, b[1] / map.width)).toBe(answer);
        }
      }
    }));
});

describe.each([
  ['grids', grids],
  ['snapped segments', snappedScenes],
])('sight lines on %s', (_, scenes) => {
  test('visibleCells lists the centres that brute force sees', () =>
    holds(60, scenes, views, ({ map, lights }, view) => {
      const visibility = new Visibility(map);
      for (const [x, y] of lights) {
        const cone = visibility.polygon(x, y, { ...view, range: Infinity });
        const expected = [];
        for (let cell = 0; cell < map.width * map.height; cell++) {
          const [column, row] = [cell % map.width, Math.floor(cell / map.width)];
          const [dx, dy] = [column + 0.5 - x, row + 0.5 - y];
          const off = Math.abs(
            Math.atan2(Math.sin(Math.atan2(dy, dx) - view.direction), Math.cos(Math.atan2(dy, dx) - view.direction)),
          );
          const isOwn = column === Math.floor(x) && row === Math.floor(y) && cone.length > 0;
          const inView = (isOwn || off < view.fov / 2 + 1e-9) && dx * dx + dy * dy <= view.range ** 2;
          // The edge of the cone is lit only where light comes up to it from within.
          const isOnEdge = view.fov < 6.2 && Math.abs(off - view.fov / 2) < 1e-9;
          if (isOnEdge && !isOwn && !covers(cone, column + 0.5, row + 0.5)) continue;
          if (inView && sees(map, x, y, column + 0.5, row + 0.5)) expected.push(column, row);
        }
        expect([...visibility.visibleCells(x, y, view)]).toEqual(expected);
      }
    }));

  test('castRay ends where sight ends', () =>
    holds(
      100,
      scenes,
      fc.integer({ min: -1, max: 1 }),
      fc.constantFrom(-1, 1),
      fc.boolean(),
      ({ map, lights }, a, b, swap) => {
        const visibility = new Visibility(map);
        const [dx, dy] = swap ? [a, b] : [b, a];
        for (const [x, y] of lights) {
          const hit = visibility.castRay(x, y, Math.atan2(dy, dx));
          expect(hit !== undefined).toBe(sees(map, x, y, x, y));
          for (let step = 0.5; hit && step < 14; step += 0.5) {
            expect(sees(map, x, y, x + step * dx, y + step * dy)).toBe(step * Math.hypot(dx, dy) < hit.distance + 1e-9);
          }
        }
      },
    ));
});

test('walls that meet only in decimal give the area of those that meet exactly, without hairline spikes', () =>
  holds(200, snappedScenes, fc.constantFrom(0.001, 0.1, 1 / 3, 83333.3), ({ map, lights }, factor) => {
    const visibility = new Visibility(scaled(map, factor));
    for (const [x, y] of lights) {
      const polygon = visibility.polygon(x * factor, y * factor);
      expect(polygon.every(Number.isFinite)).toBe(true);
      // Rounding moves a light that was on a wall to one side of it.
      const isOnWall = map.segments.some(
        ([ax, ay, bx, by]) =>
          (ax - x) * (by - y) === (ay - y) * (bx - x) && (ax - x) * (bx - x) + (ay - y) * (by - y) <= 0,
      );
      if (isOnWall) continue;
      expect(shoelace(polygon) / factor ** 2).toBeCloseTo(visibleArea(map, x, y), 7);
      expectNoSpikes(polygon, map.width * factor);
    }
  }));

test('a view can leave any number of others waiting', () => {
  const length = 6000;
  const stretches = Array.from({ length }, (_, x) => [0.5, 2.5].map((y) => [x, y, x + 1, y])).flat();
  const corridor = new Visibility({ width: length, height: 3, segments: stretches });
  expect(shoelace(corridor.polygon(0.25, 1.25))).toBeCloseTo(2 * length, 6);

  const spokes = Array.from({ length: 4 * length }, (_, x) => [1, 1, x / 4, 2]);
  const hub = new Visibility({ width: length, height: 3, segments: spokes });
  expect(shoelace(hub.polygon(1, 1))).toBeCloseTo(3 * length, 6);
});

test('polygonInto gives the same polygon, whether or not the last was cut to its range', () => {
  const ranges = fc.array(fc.constantFrom(1, 3.3, 99), { minLength: 6 });
  holds(30, snappedScenes, ranges, ({ map, lights: [[x, y]] }, ranges) => {
    const visibility = new Visibility(map);
    for (const [at, range] of ranges.entries()) {
      const out = new (at % 3 ? Float64Array : Float32Array)(4096);
      const written = out.subarray(0, 2 * visibility.polygonInto(out, x, y, { range }));
      expect(written).toEqual(out.constructor.from(visibility.polygon(x, y, { range })));
    }
  });
});
