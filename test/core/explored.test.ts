import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlinesOf } from '../../src/core/geometry/region-outline.js';
import { InputError, Lighting, Route, Visibility, Walk, polygonArea } from '../../src/index.js';
import { covers, sees } from '../support/brute-force.js';
import { holds } from '../support/property.js';
import { grids, looseScenes, snappedScenes } from '../support/scenes.js';

const ROOMS = {
  width: 12,
  height: 4,
  segments: [4, 0, 4, 2, 4, 3, 4, 4, 8, 0, 8, 4],
  doors: [{ from: { x: 4, y: 2 }, to: { x: 4, y: 3 }, closed: true }],
};

function explore(visibility, viewers, explored) {
  const lighting = new Lighting(visibility, { explored });
  for (const viewer of viewers) {
    lighting.viewers = [viewer];
    lighting.explore();
  }
  lighting.viewers = [];
  return lighting;
}

test('what is explored was seen, falls short of that by a sliver, and is the same after a save', () =>
  holds(60, fc.oneof(grids, snappedScenes, looseScenes), ({ map, lights }) => {
    const visibility = new Visibility(map);
    const viewers = lights.map(([x, y]) => ({ x, y }));
    const lighting = explore(visibility, viewers);
    const loaded = explore(visibility, [], JSON.parse(JSON.stringify(lighting.explored)));
    expect(loaded.explored).toEqual(lighting.explored);
    const outlines = loaded.illuminate().fog.explored.regions.flatMap(outlinesOf);
    const sliver = Math.max(map.width, map.height) / 300;
    for (let sample = 0; sample < 150; sample++) {
      const [x, y] = [((sample + 0.31) / 150) * map.width, ((sample * 0.618034 + 0.1) % 1) * map.height];
      if (visibility.isSolid(x, y)) continue;
      const isShown = [loaded.isExplored(x, y), outlines.some((outline) => covers(outline, x, y))];
      if (isShown.includes(true)) expect(lights.some((from) => sees(map, ...from, x, y))).toBe(true);
      const isDeep = viewers.some((viewer) => distanceToEdge(visibility.polygon(viewer.x, viewer.y), x, y) > sliver);
      if (isDeep) expect(isShown).toEqual([true, true]);
    }
  }));

/** 0 outside. */
function distanceToEdge(polygon, x, y) {
  let least = polygon.length > 0 && covers(polygon, x, y) ? Infinity : 0;
  for (let at = 0; at < polygon.length; at += 2) {
    const [ax, ay, bx, by] = [0, 1, 2, 3].map((part) => polygon[(at + part) % polygon.length]);
    const share = Math.max(
      0,
      Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0),
    );
    least = Math.min(least, Math.hypot(ax + share * (bx - ax) - x, ay + share * (by - ay) - y));
  }
  return least;
}

test('its size follows its outline, and not the number of looks', () => {
  const visibility = new Visibility({ width: 60, height: 30, segments: [5, 9, 50, 12, 20, 20, 23, 25] });
  const [coarse, fine] = [0.5, 0.05].map((stride) => {
    const viewers = Array.from({ length: 40 / stride + 1 }, (_, step) => ({ x: 10 + step * stride, y: 16, range: 8 }));
    return explore(visibility, viewers).explored;
  });
  expect(JSON.stringify(fine).length).toBeLessThan(1.2 * JSON.stringify(coarse).length);
  expect(fine.walls).toHaveLength(3 * 4);
});

test.each([5000, 100_000, 1e9])('on a map %i wide, a short sight explores, and a walk leaves no holes', (side) => {
  const visibility = new Visibility({ width: side, height: side, segments: [] });
  const [from, to] = [0, 90].map((along) => ({ x: side / 2 + along, y: side / 2 }));
  const lighting = new Lighting(visibility, { viewers: [] });
  new Walk(new Route([from, to], visibility), { range: 8 }, visibility).explore(lighting);
  for (let along = -7; along < 97; along++) expect(lighting.isExplored(from.x + along, from.y + 2)).toBe(true);
  expect(lighting.isExplored(from.x, from.y + 8.01)).toBe(false);
});

test('a wall that is seen to have gone is forgotten, and one that went unseen is not', () => {
  const visibility = new Visibility(ROOMS);
  const ids = [visibility.addWalls([1, 0.5, 2.3, 1.1]), visibility.addWalls([5, 0.5, 7, 0.7])];
  const before = explore(visibility, [
    { x: 2, y: 3 },
    { x: 6, y: 3 },
  ]).explored;
  ids.forEach((id) => visibility.removeWalls(id));
  const { walls } = explore(visibility, [{ x: 2, y: 3 }], before).explored;
  const slanted = walls.flatMap((_, at) =>
    at % 4 === 0 && walls[at] !== walls[at + 2] ? [Math.min(walls[at], walls[at + 2])] : [],
  );
  expect(slanted).toEqual([5]);
});

/** From version 0.2.0: a viewer at 1,2.5 has seen the door closed, and then open. */
// prettier-ignore
const VERSION_1 = [{"walls":[4,0,4,2,4,3,4,4],"doors":[4,2,4,3],"openDoors":[],"seeThrough":[],"polygon":[0,0,4,0,4,4,0,4]},{"walls":[4,0,4,2,8,1.3333333332557231,8,3.666666666744277,4,3,4,4],"doors":[],"openDoors":[4,2,4,3],"seeThrough":[],"polygon":[0,0,4,0,4,2,8,1.3333333332557231,8,3.666666666744277,4,3,4,4,0,4]}];

test('what version 0.2.0 saved still loads', () => {
  const lighting = explore(new Visibility(ROOMS), [], VERSION_1);
  expect(
    [
      [2, 1],
      [7, 2.5],
      [7, 0.5],
    ].map((point) => lighting.isExplored(...point)),
  ).toEqual([true, true, false]);
  const { regions, lines } = lighting.illuminate().fog.explored;
  const area = regions.flatMap(outlinesOf).reduce((sum, outline) => sum + polygonArea(outline), 0);
  expect(area / polygonArea(VERSION_1[1].polygon)).toBeCloseTo(1, 2);
  expect([lines.doors, lines.openDoors]).toEqual([[], [4, 2, 4, 3]]);
});

const good = explore(new Visibility(ROOMS), [{ x: 1, y: 1, range: 3.5 }]).explored;
const withRegion = (change) => ({ ...good, regions: [{ ...good.regions[0], ...change }] });

test.each([
  ['a later version', { ...good, version: 3 }],
  ['another map', { ...good, width: 13 }],
  ['no walls', { ...good, walls: undefined }],
  ['half a wall', { ...good, walls: good.walls.slice(1) }],
  ['a null in a wall', { ...good, walls: good.walls.with(0, null) }],
  ['spans that are cut off', withRegion({ spans: good.regions[0].spans.slice(0, -5) })],
  ['a stray character', withRegion({ spans: `${good.regions[0].spans} ` })],
  ['a grain that is no power of two', withRegion({ grain: 0.3 })],
  ['an old polygon of text', [{ ...VERSION_1[0], polygon: ['0', 0, 4, 0, 4, 4] }]],
  ['half an old polygon', [{ ...VERSION_1[0], polygon: [0, 0, 4] }]],
])('%s is refused', (_, explored) => {
  expect(() => new Lighting(new Visibility(ROOMS), { explored })).toThrow(InputError);
});
