import { expect, test } from 'vitest';
import {
  GroupWalk,
  Lighting,
  Route,
  Visibility,
  Walk,
  knownBoundsOf,
  loadGame,
  parseMap,
  saveGame,
} from '../../src/index.js';

const TEXT = '#########\n#...+...#\n#...#...#\n#########';
const LINES = JSON.stringify({
  width: 9,
  height: 4,
  doors: [{ from: { x: 4, y: 0 }, to: { x: 4, y: 4 }, closed: true }],
  segments: [[7, 0, 7, 1]],
});

test.each([TEXT, LINES])('a game comes back through JSON with all its edits: %#', (text) => {
  const map = parseMap(text);
  const visibility = new Visibility(map);
  visibility.setDoor(0, false, { locked: true });
  visibility.setCell(4, 1, true);
  visibility.setCell(4, 2, false);
  visibility.addWalls([[6, 1, 6, 2.5]]);
  const party = [{ x: 1.5, y: 2.5, range: 9, darkvision: 0, torch: true }];
  const lighting = new Lighting(visibility, { viewers: party });
  lighting.explore();
  const lights = [
    { x: 2, y: 2 },
    { x: 3, y: 2, glow: 1, marker: 0xff0000, steady: true, baked: true },
  ];
  const game = { visibility, party, explored: lighting.explored, lights };
  const loaded = loadGame(map, JSON.parse(JSON.stringify(saveGame(map, game))));
  expect({ ...loaded, visibility: loaded.visibility.toMap() }).toEqual({ ...game, visibility: visibility.toMap() });
});

test('a game that would not load is not saved', () => {
  const map = parseMap(TEXT);
  const visibility = new Visibility(map);
  const game = { visibility, party: [{ x: 2, y: 4.5 }], explored: new Lighting(visibility).explored };
  expect(() => saveGame(map, game)).toThrow('2,4.5 is off the map');
});

test('what is known lies within its bounds, with a margin', () => {
  const visibility = new Visibility(parseMap(TEXT));
  // The door stands in the middle of its cell.
  visibility.setDoor(0, true);
  const lighting = new Lighting(visibility, { viewers: [{ x: 1.5, y: 1.5 }] });
  expect(knownBoundsOf(lighting.illuminate(), 1)).toEqual({ x: 0, y: 0, width: 6, height: 4 });
});

test.each([
  ['Walk', (route, walker, visibility) => new Walk(route, walker, visibility)],
  ['GroupWalk', (route, walker, visibility) => new GroupWalk([{ route, walker }], visibility)],
])('the light of a %s moves along, and those who stand look too', (_, make) => {
  const visibility = new Visibility({ width: 20, height: 20, segments: [] });
  const walker = { x: 2, y: 2, range: 1, darkvision: 0 };
  const lighting = new Lighting(visibility, { lights: [walker], viewers: [{ x: 10, y: 18, darkvision: 2 }, walker] });
  make(
    new Route(
      [
        { x: 2, y: 2 },
        { x: 18, y: 2 },
      ],
      visibility,
    ),
    walker,
    visibility,
  ).explore(lighting);
  expect([lighting.isExplored(10, 2), lighting.isExplored(10, 10), lighting.isExplored(10, 17)]).toEqual([
    true,
    false,
    true,
  ]);
});
