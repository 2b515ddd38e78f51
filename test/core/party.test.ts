import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changeParty } from '../../src/cli/light/party.js';
import { spotFor } from '../../src/cli/light/spot.js';
import { GameState, Route, Visibility, Walk, loadGame, parseMap, saveGame, undoTurn } from '../../src/index.js';
import { holds } from '../support/property.js';

const gameOn = (map, options) => new GameState(new Visibility(map), { viewers: [], ...options });
const centre = (x, y) => ({ x: x + 0.5, y: y + 0.5 });
const stateOf = ({ visibility, explored, viewers }) => ({ visibility, explored, party: viewers });

function walk(game, waypoints, options) {
  const group = game.walk([{ walker: game.viewers[0], waypoints }], options);
  group.explore(game);
  group.goTo(group.length);
  return group.routes[0];
}

test('a turn leaves every member that it does not name as it was, and keeps what it does not say', () => {
  const map = parseMap('..........\n..........\n....#.....');
  const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const spots = fc.tuple(fc.nat(9), fc.nat(1));
  const turns = fc.record({
    who: fc.nat(3),
    byName: fc.boolean(),
    kind: fc.constantFrom('light', 'viewer', 'walker'),
    spots: fc.array(spots, { minLength: 1, maxLength: 3 }),
    range: optional(fc.nat(5)),
    darkvision: optional(fc.nat(5)),
    torch: optional(fc.boolean()),
  });
  holds(100, fc.array(turns, { minLength: 1, maxLength: 8 }), (script) => {
    const game = gameOn(map);
    game.place(1, { x: 1.5, y: 1.5, range: 3, darkvision: 0, torch: true, color: 1 });
    game.place('Scout', { x: 2.5, y: 1.5, darkvision: 6 });
    game.place('Bo', { x: 3.5, y: 1.5, darkvision: 0 });
    game.place(4, { x: 3.5, y: 0.5, range: 2, darkvision: 1, color: 2 });
    for (const { who, byName, kind, spots, range, darkvision, torch } of script) {
      const before = structuredClone(game.viewers);
      const name = (byName && before[who].name) || (who === 0 && kind !== 'walker' ? '' : who + 1);
      const given = spots
        .slice(0, kind === 'walker' ? 3 : 1)
        .map((spot, at) => `${name && !at ? `${name}=` : ''}${spot}`);
      const ranges = kind === 'viewer' || range === undefined ? [] : [range];
      const plan = {
        mentions: [{ kind, spots: given.map(spotFor('--at', true)) }],
        removals: [],
        perLight: { color: [], range: ranges, direction: [], fov: [] },
        allLights: torch === undefined ? {} : { torch },
        darkvision: darkvision === undefined ? [] : [darkvision],
        fog: true,
      };
      changeParty(plan, game, map, () => undefined);
      expect(game.viewers.toSpliced(who, 1)).toEqual(before.toSpliced(who, 1));
      const member = game.viewers[who];
      expect([member.name, member.marker]).toEqual([before[who].name, before[who].marker]);
      expect(member.darkvision).toBe(darkvision ?? before[who].darkvision);
      expect(member.range).toBe(kind === 'viewer' ? undefined : (range ?? before[who].range));
      expect(game.lights.includes(member)).toBe(member.range !== undefined);
    }
  });
});

describe('under fog, a walk', () => {
  const CRYPT = ['###########', '#..+...+..#', '#..#####..#', '#..#####..#', '#.........#', '###########'].join('\n');

  function afterGoingRound(text) {
    const map = parseMap(text);
    const game = gameOn({ ...map, doors: map.doors.map((door) => ({ ...door, closed: true })) });
    game.place('Ann', { ...centre(1, 1), range: 1.6, darkvision: 0 });
    walk(game, [centre(1, 4), centre(9, 4), centre(9, 1)]);
    return game;
  }

  test.each([
    ['doors', CRYPT],
    ['a passage', CRYPT.replaceAll('+', '.')],
    ['an open hall', CRYPT.replaceAll('+', '.').replaceAll('.#####.', '.......')],
  ])('goes back over explored floor, and not through unseen %s', (_, text) => {
    const game = afterGoingRound(text);
    const before = gameOn(game.visibility.toMap(), { explored: game.explored });
    const route = walk(game, [centre(1, 1)]);
    expect(route.doors).toEqual([]);
    for (let along = 0; along < route.length; along += 0.25) {
      const { x, y } = route.at(along);
      const isNearExplored = [-0.1, 0.1].some((dx) => [-0.1, 0.1].some((dy) => before.isExplored(x + dx, y + dy)));
      expect(isNearExplored, `${x},${y}`).toBe(true);
    }
  });

  test('opens a door that it closed behind it, before it tries unseen floor', () => {
    const game = afterGoingRound(CRYPT.replaceAll('+', '.').split('\n').with(4, '#....+....#').join('\n'));
    game.visibility.setDoor(0, true);
    expect(walk(game, [centre(1, 1)]).doors).toHaveLength(1);
  });

  test('refuses a long detour over unexplored floor, unless it has waypoints', () => {
    const game = gameOn(parseMap('.........\n########.\n.........'));
    game.place(1, { ...centre(0, 0), darkvision: 1 });
    expect(() => walk(game, [centre(0, 2)], { refusesDetours: true })).toThrow('give waypoints');
    walk(game, [centre(8, 0), centre(8, 2), centre(0, 2)], { refusesDetours: true });
    expect(walk(game, [centre(0, 0)], { refusesDetours: true }).length).toBeGreaterThan(15);
  });

  test('opens no secret door until that is found, and then it stays a door', () => {
    const door = { from: { x: 4, y: 0 }, to: { x: 4, y: 2 }, closed: true, secret: true };
    const map = { width: 8, height: 2, segments: [], doors: [door] };
    const game = gameOn(map);
    game.place(1, centre(1, 1));
    expect(() => walk(game, [centre(6, 1)])).toThrow(/^no route leads/);
    game.openDoor(0);
    game.visibility.setDoor(0, true);
    const { visibility, party } = loadGame(map, saveGame(map, stateOf(game)));
    const later = new GameState(visibility, { viewers: party });
    expect(later.illuminate().fog.viewers[0].doors).toEqual([4, 0, 4, 2]);
    expect(walk(later, [centre(6, 1)]).doors).toHaveLength(1);
  });
});

describe('a saved game', () => {
  const HOUSE = [
    '####################',
    '#......#...........#',
    '#......+...........#',
    '#......#.....#######',
    '#......#.....+.....#',
    '####################',
  ];
  const mapOf = (rows) => parseMap(rows.join('\n'));

  function played() {
    const game = gameOn(mapOf(HOUSE));
    game.place('Ann', centre(2, 2));
    game.visibility.setDoor(0, false);
    game.visibility.setDoor(1, true, { locked: true });
    walk(game, [centre(10, 2)]);
    return saveGame(mapOf(HOUSE), stateOf(game));
  }

  test('takes back the turns that changed something, twenty times', () => {
    const [map, game] = [mapOf(HOUSE), gameOn(mapOf(HOUSE))];
    let saved;
    for (let turn = 0; turn < 50; turn++) {
      game.place(1, { x: 1 + Math.floor(turn / 2) / 8, y: 2.5 });
      game.explore();
      saved = JSON.parse(JSON.stringify(saveGame(map, stateOf(game), saved)));
    }
    for (let turn = 23; turn > 3; turn--) {
      expect(loadGame(map, (saved = undoTurn(saved))).party[0].x).toBe(1 + turn / 8);
    }
    expect(() => undoTurn(saved)).toThrow('no turn left');
  });

  test.each([
    ['a dug cell', HOUSE.with(3, '#......#.....#####.#')],
    ['a new pillar', HOUSE.with(1, '#...#..#...........#')],
    ['a new door before the others', HOUSE.with(1, '#......+...........#')],
    ['another column', HOUSE.map((row) => `${row}#`)],
  ])('goes on after %s, with its doors matched by place', (_, rows) => {
    const { visibility, party, hasMapChanged } = loadGame(mapOf(rows), played());
    const doors = visibility.doors.slice(-2).map(({ closed, locked = false }) => [closed, locked]);
    expect([hasMapChanged, party[0].name, doors]).toEqual([
      true,
      'Ann',
      [
        [false, false],
        [true, true],
      ],
    ]);
  });

  test.each([
    [HOUSE.map((row) => [...row].reverse().join(''))],
    [HOUSE.map((row, y) => (y % 5 ? `#${'.'.repeat(18)}#` : row))],
    [HOUSE.map((row) => `${row.slice(0, 9)}#`)],
  ])('refuses another map: %#', (rows) => {
    expect(() => loadGame(mapOf(rows), played())).toThrow('another map');
  });

  test('of version 1 loads whole, and a secret door that stands open counts as found', () => {
    const door = (x, more) => ({ from: { x, y: 2 }, to: { x, y: 3 }, closed: true, ...more });
    const segments = [8, 16].flatMap((x) => [x, 0, x, 2, x, 3, x, 4]);
    const map = { width: 24, height: 4, segments, doors: [door(8), door(16, { secret: true })] };
    const party = [
      { x: 18.5, y: 2.5, range: 0.3, darkvision: 0, direction: 0, color: 16758888, glow: 0.06 },
      { x: 1.5, y: 1.5, darkvision: 0.3 },
    ];
    const lines = { walls: [8, 0, 8, 2], doors: [], openDoors: [16, 2.2, 16, 2.7], seeThrough: [] };
    const explored = { version: 2, width: 24, height: 4, regions: [{ grain: 0.5, rows: 2, spans: 'CEECG' }], ...lines };
    const doors = [
      { closed: true, locked: true },
      { closed: false, locked: false },
    ];
    const cells = [{ x: 20, y: 0, solid: true }];
    const lights = [{ x: 3, y: 3, range: 2 }];
    const saved = { version: 1, map: '24x4-6b12afc5', party, lights, doors, cells, walls: [], nextWallId: 0, explored };
    const edited = { ...map, doors: [door(4), ...map.doors] };
    for (const { visibility, ...rest } of [loadGame(map, saved), loadGame(map, saveGame(map, loadGame(map, saved)))]) {
      expect(rest).toEqual({ party, lights, explored });
      expect(visibility.doors).toMatchObject([doors[0], { closed: false, secret: false }]);
      expect(visibility.isSolid(20, 0)).toBe(true);
    }
    expect(loadGame(edited, saved).visibility.doors.map(({ closed }) => closed)).toEqual([true, true, false]);
  });
});

test.each([
  ['+', { walls: '#+' }, '', [4, 2, 4, 3]],
  ['S', {}, '\n\nS = secret door', []],
])(
  'under fog, a closed %s that fills its cell looks like a door unless it is secret',
  (glyph, options, legend, doors) => {
    const map = parseMap(`#########\n#...#...#\n#...${glyph}...#\n#...#...#\n#########${legend}`, options);
    const game = new GameState(new Visibility(map), { viewers: [{ x: 2.5, y: 2.5 }] });
    expect(game.illuminate().fog.viewers[0].doors).toEqual(doors);
  },
);

test('a Walk keeps turning when its result is copied into its light', () => {
  const visibility = new Visibility({ width: 12, height: 12, segments: [] });
  const route = new Route(
    [
      { x: 1, y: 1 },
      { x: 9, y: 1 },
      { x: 9, y: 9 },
    ],
    visibility,
  );
  const guard = { x: 1, y: 1, fov: 1 };
  const walk = new Walk(route, guard, visibility);
  expect([4, 12].map((distance) => Object.assign(guard, walk.goTo(distance)).direction)).toEqual([0, Math.PI / 2]);
  guard.direction = 3;
  expect(walk.goTo(13).direction).toBe(3);
});
