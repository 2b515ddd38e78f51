import { expect, test } from 'vitest';
import { Pathfinder, Visibility, parseMap } from '../../../src/index.js';

const scene = (name, more = {}) => ({
  _id: name,
  name,
  width: 1000,
  height: 500,
  padding: 0,
  grid: { size: 100, distance: 5 },
  walls: [],
  ...more,
});
const lines = (documents, end = '\n') => documents.map((document) => JSON.stringify(document) + end).join('');

test.each(['\n', '\r\n', '\n\n'])('in a compendium, a later line replaces or deletes a scene: %j', (end) => {
  const pack = lines(
    [scene('Hall'), scene('Draft'), scene('Hall', { width: 700 }), { $$deleted: true, _id: 'Draft' }],
    end,
  );
  expect(parseMap(pack).width).toBe(7);
  expect(() => parseMap(pack, { level: 'Draft' })).toThrow('there is no level "Draft"');
});

test.each([
  ['as text', (adventure) => JSON.stringify(adventure, undefined, 2)],
  ['parsed', (adventure) => adventure],
  ['in a compendium', (adventure) => lines([{ _id: 'other', name: 'A goblin' }, adventure])],
])('an Adventure %s gives the scene that is asked for', (_, saved) => {
  const file = saved({ _id: 'tale', scenes: [scene('Hall'), scene('Crypt', { width: 300, name: 'The\u2028Crypt' })] });
  expect([parseMap(file, { level: 'hall' }).width, parseMap(file, { level: 2 }).width]).toEqual([10, 3]);
  expect(() => parseMap(file)).toThrow(/more than one map.*"Hall"/);
});

test('a compendium with no scene says so', () => {
  expect(() => parseMap(lines([{ _id: 'a', name: 'A goblin' }, { _id: 'b' }]))).toThrow('no scene');
});

test.each([
  [
    "padding that rounds up as Foundry's does",
    { width: 4200, height: 1500, padding: 0.25, grid: { size: 150 } },
    [1200, 450],
  ],
  ['a background that is moved', { padding: 0.25, background: { offsetX: 25, offsetY: -50 } }, [275, 250]],
  ['the same before version 10', { padding: 0.25, shiftX: 25, shiftY: -50 }, [275, 250]],
])('the corner of the picture is 0,0 with %s', (_, more, corner) => {
  const { segments } = parseMap(scene('Hall', { ...more, walls: [{ c: [...corner, 900, 900] }] }));
  expect([...segments.slice(0, 2)]).toEqual([0, 0]);
});

test.each([{ negative: true }, { luminosity: -0.5 }, { dim: -5 }])(
  'darkness with %j hides, and is listed',
  (config) => {
    const lights = [500, 550, 900].map((x, at) => ({ x, y: 250, config: { dim: 5, ...(at === 0 && config) } }));
    const map = parseMap(scene('Hall', { lights }));
    const visibility = new Visibility(map);
    expect(map.lights.map(({ x }) => x)).toEqual([9]);
    expect([3.9, 4.1, 8].map((x) => visibility.canSee(1, 2.5, x, 2.5))).toEqual([true, false, false]);
    expect(new Pathfinder(visibility).path(1, 2.5, 8, 2.5)).toHaveLength(4);
    expect(map.passedOver.join()).toContain('darkness');
  },
);

test('a threshold wall is listed', () => {
  const { passedOver } = parseMap(scene('Hall', { walls: [{ c: [100, 0, 100, 500], sight: 30 }] }));
  expect(passedOver.join()).toContain('from near or far');
});

test("a compendium's folders are no scenes, and one of a rewritten actor has none", () => {
  const pack = (...documents) => documents.map((document) => JSON.stringify(document)).join('\n');
  const folder = { ...scene('#[CF_tempEntity]'), _id: 'folder', width: 100 };
  expect(parseMap(pack(folder, { ...scene('Hall'), _id: 'hall' })).width).toBe(parseMap(scene('Hall')).width);
  expect(() => parseMap(pack({ _id: 'orc' }, { _id: 'orc' }))).toThrow('has no scene');
});

test.each([
  ['#000000', undefined],
  ['#000002', 0xfdfdff],
  ['#400000', 0xffbfbf],
  ['#ff8800', 0xff8800],
])('the colour %s tints a light, and never dims it', (color, expected) => {
  const lights = [{ x: 100, y: 100, config: { dim: 10, color } }];
  expect(parseMap(scene('Yard', { lights })).lights[0].color).toBe(expected);
});

test('level picks a floor, with its own walls and lights and those that are on all', () => {
  const wall = (x, levels) => ({ c: [x, 0, x, 500], levels });
  const house = scene('House', {
    levels: ['Ground', 'Upper'].map((name) => ({ _id: name[0], name })),
    walls: [wall(200, ['U']), wall(400, ['G', 'U']), wall(600, [])],
    lights: [{ x: 100, y: 100, config: { dim: 10 }, levels: ['G'] }],
  });
  const countsOf = ({ segments, lights }) => [segments.length / 4, lights.length];
  expect(countsOf(parseMap(house, { level: 'ground' }))).toEqual([2, 1]);
  expect(countsOf(parseMap({ scenes: [scene('Hall'), house] }, { level: 'House/Upper' }))).toEqual([3, 0]);
  expect(() => parseMap(house)).toThrow('"Ground", "Upper"');
});
