import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { mix } from '../../../src/core/math.js';
import { navigatorOn } from '../../../src/core/paths/navigator.js';
import { CONE_END, CONE_START, LIGHT, TARGET } from '../../../src/core/visibility/mesh/points.js';
import { Pathfinder, Visibility, parseMap } from '../../../src/index.js';
import {
  FLOORS,
  anywhere,
  applyEdit,
  edits,
  namesOfFloorsFor,
  onHalves,
  some,
  withUnlockedDoorsOpen,
} from '../../support/floors.js';
import { holds } from '../../support/property.js';
import { Floor, lengthOf, pointsOf } from '../../support/ways.js';

function expectShortest(finder, map, [start, ...goals]) {
  const lengthTo = new Floor(map).waysFrom(start);
  for (const goal of goals) {
    const shortest = lengthTo(goal);
    for (const [from, to] of [
      [start, goal],
      [goal, start],
    ]) {
      const path = finder.path(...from, ...to);
      expect(lengthOf(path), `from ${from} to ${to}`).toBeCloseTo(shortest, 5);
      if (path) expect([pointsOf(path)[0], pointsOf(path).at(-1)]).toEqual([from, to]);
    }
  }
}

const places = some(anywhere, 8, 8);

describe.each(namesOfFloorsFor(true))('on %s', (name) => {
  test('a path is as long as the shortest in the visibility graph, both ways', () => {
    holds(40, FLOORS[name], places, (map, points) => expectShortest(new Pathfinder(new Visibility(map)), map, points));
  });

  test('it stays so through edits, which leave landmarks stale', () => {
    let staleRounds = 0;
    holds(6, FLOORS[name], some(fc.tuple(some(edits, 3, 1), places), 6, 3), (original, rounds) => {
      const map = structuredClone(original);
      const visibility = new Visibility(original);
      const finder = new Pathfinder(visibility);
      const { landmarks } = navigatorOn(visibility.world).point;
      for (const [changes, points] of rounds) {
        for (const from of [...points, ...points, ...points]) for (const to of points) finder.path(...from, ...to);
        for (const edit of changes) applyEdit(visibility, map, edit);
        if (landmarks.count > 0) staleRounds++;
        expectShortest(finder, map, points);
      }
    });
    expect(staleRounds).toBeGreaterThan(0);
  });
});

test.each(['cells', 'joined and collinear walls'])('on %s, a path may start and end on a wall or a corner', (name) => {
  holds(60, FLOORS[name], some(onHalves, 8, 8), (map, points) => {
    expectShortest(new Pathfinder(new Visibility(map)), map, points);
  });
});

test('no path slips between cells that touch at a corner, or through a joint', () => {
  const cells = new Visibility({ width: 2, height: 2, cells: [0, 1, 1, 0] });
  expect(new Pathfinder(cells).path(0.5, 0.5, 1.5, 1.5)).toBeUndefined();
  const segments = [
    [0, 2, 1, 1],
    [1, 1, 2, 0],
  ];
  expect(new Pathfinder(new Visibility({ width: 2, height: 2, segments })).path(0.5, 0.5, 1.5, 1.5)).toBeUndefined();
});

describe('in a hall of pillars', () => {
  function hall(side) {
    const rows = Array.from({ length: side }, (_, y) => (y % 4 === 2 ? '..#.' : '....').repeat(side / 4));
    const visibility = new Visibility(parseMap(rows.join('\n')));
    const spot = (index) => [4 * ((index * 7) % (side / 4)) + 0.5, ((index * 0.618034) % 1) * side];
    const trip = (index) => [...spot(index), ...spot(index * index + 5)];
    return { visibility, trip, finder: new Pathfinder(visibility), search: navigatorOn(visibility.world).point };
  }

  test('no call measures more than a tenth of a landmark', () => {
    const { finder, search, trip } = hall(80);
    const { landmarks, sweep } = search;
    const [behind, afterSearch] = [sweep.behind.bind(sweep), landmarks.afterSearch.bind(landmarks)];
    const sweepsPerCall = [];
    let sweeps = 0;
    sweep.behind = (...args) => (sweeps++, behind(...args));
    landmarks.afterSearch = (...args) => {
      sweeps = 0;
      afterSearch(...args);
      sweepsPerCall.push(sweeps);
    };
    for (let index = 0; index < 2000 && landmarks.count === 0; index++) finder.path(...trip(index));
    expect(landmarks.count).toBe(1);
    expect(Math.max(...sweepsPerCall)).toBeLessThan(sweepsPerCall.reduce((sum, count) => sum + count) / 10);
  });

  test.each([0, 2])('paths stay shortest when an edit interrupts the landmark after %i others', (measured) => {
    const { visibility, finder, search, trip } = hall(48);
    const [{ landmarks }, plain] = [search, hall(48)];
    plain.search.landmarks.afterSearch = () => {};
    let index = 0;
    while (index < 2000 && !(landmarks.count === measured && landmarks.measuring)) finder.path(...trip(index++));
    expect(landmarks.measuring).toBeDefined();
    for (const each of [visibility, plain.visibility]) each.addWalls([23, 4, 23, 44]);
    for (index = 0; index < 1000; index++) {
      expect(lengthOf(finder.path(...trip(index)))).toBeCloseTo(lengthOf(plain.finder.path(...trip(index))), 9);
    }
    expect(landmarks.count).toBeGreaterThan(measured);
    expect(landmarks.edited).toEqual([]);
  });

  test('paths stay shortest when new tangent lists overwrite old ones', () => {
    const [small, plain] = [hall(48), hall(48)];
    const { lists } = small.search.graph;
    lists.edges = new Int32Array(3000);
    lists.makeRoom = () => Object.assign(lists, { writeAt: 0, lap: lists.lap + 1 });
    for (let index = 0; index < 200; index++) {
      expect(small.finder.path(...small.trip(index))).toEqual(plain.finder.path(...plain.trip(index)));
    }
    expect(lists.lap).toBeGreaterThan(2);
  });

  test('no call floods the whole hall, and calls together learn that it is divided', () => {
    const { visibility, finder, search } = hall(200);
    visibility.addWalls([100, 0, 100, 200]);
    const labelled = () => search.components.labels.filter((label) => label > 0).length;
    for (let call = 0, before = 0; call < 200; call++, before = labelled()) {
      finder.path(0.5, 0.5, 60.5, 43.5);
      expect(labelled() - before).toBeLessThan(1000);
    }
    const sweeps = vi.spyOn(search.sweep, 'around');
    expect(finder.path(0.5, 0.5, 150.5, 51.5)).toBeUndefined();
    expect(sweeps).not.toHaveBeenCalled();
  });
});

describe('openDoors', () => {
  test.each(['walls of every type', 'walls of every type on a lattice'])(
    'among %s, it is as if the unlocked doors were open, through edits',
    (name) => {
      holds(20, FLOORS[name], some(fc.tuple(places, some(edits, 6, 1)), 5, 2), (original, rounds) => {
        const map = structuredClone(original);
        const visibility = new Visibility(original);
        const finder = new Pathfinder(visibility, { openDoors: true });
        for (const [points, changes] of rounds) {
          expectShortest(finder, withUnlockedDoorsOpen(map), points);
          for (const edit of changes) applyEdit(visibility, map, edit);
        }
        expectShortest(new Pathfinder(visibility), map, rounds[0][0]);
      });
    },
  );

  test.each([1, 3, 99])('it follows edits to the cell of a door, when asked after every %i', (interval) => {
    const doors = [
      { from: { x: 1.5, y: 0 }, to: { x: 1.5, y: 0.5 }, closed: true, fillsCell: true },
      { from: { x: 1.2, y: 0 }, to: { x: 1.2, y: 0.2 }, closed: false },
    ];
    const doorEdits = edits
      .filter(({ verb }) => verb.startsWith('set'))
      .map((edit) => ({ ...edit, pick: edit.verb === 'setCell' ? 1 : 0 }));
    holds(60, some(doorEdits, 8, 1), (changes) => {
      const map = { width: 9, height: 1, cells: [0, 1, 0, 0, 0, 0, 0, 0, 0], doors: structuredClone(doors), walls: [] };
      const visibility = new Visibility(map);
      const finder = new Pathfinder(visibility, { openDoors: true });
      changes.forEach((edit, at) => {
        applyEdit(visibility, map, edit);
        if ((changes.length - 1 - at) % interval > 0) return;
        expectShortest(finder, withUnlockedDoorsOpen(map), [
          [0.5, 0.3],
          [2.5, 0.3],
        ]);
      });
    });
  });

  test.each([0, 1000])('it follows a lock with %i other edits after it', (count) => {
    const visibility = new Visibility(parseMap('#######\n#..#..#\n#..+..#\n#######'));
    const finder = new Pathfinder(visibility, { openDoors: true });
    for (const locked of [false, true, false]) {
      visibility.setDoor(0, true, { locked });
      for (let edit = 0; edit < count; edit++) visibility.setCell(1, 1, edit % 2 === 0);
      expect(lengthOf(finder.path(1.5, 2.5, 5.5, 2.5))).toBe(locked ? Infinity : 4);
      expect(visibility.doors[0].closed).toBe(true);
    }
  });
});

test.each([0, 0.2])("no query reads what an earlier one left in the mesh's scratch points, at radius %d", (radius) => {
  holds(20, FLOORS['walls of every type'], places, (map, [start, ...goals]) => {
    const [plain, spoiled] = [new Visibility(map), new Visibility(map)];
    const answersOn = (visibility, before) => {
      const finder = new Pathfinder(visibility, { radius, openDoors: true });
      const queries = [
        (goal) => finder.path(...start, ...goal, { closest: true }),
        (goal) => finder.nearest(...goal),
        (goal) => finder.slide(...start, ...goal),
        (goal) => visibility.polygon(...goal, { fov: 2 }),
        (goal) => visibility.canSee(...start, ...goal),
      ];
      return goals.flatMap((goal) => queries.map((query) => (before(), query(goal))));
    };
    const spoil = () =>
      [LIGHT, TARGET, CONE_START, CONE_END].forEach((slot) => spoiled.world.mesh.points.place(slot, 1, 2));
    expect(answersOn(spoiled, spoil)).toEqual(answersOn(plain, () => {}));
  });
});

test.each([0, 0.2])('a wall may end a hair past another, for a radius of %d', (radius) => {
  const wall = [1.1, 1.3, 8.9, 7.7];
  const onWall = (share) => [mix(wall[0], wall[2], share), mix(wall[1], wall[3], share)];
  const shares = Array.from({ length: 39 }, (_, at) => (at + 1) / 40);
  for (const share of shares) {
    const [x, y] = onWall(share);
    // Rounding puts some of these ends before the wall and some behind. The clean map has them well behind.
    const stubbed = (past) => ({ width: 10, height: 10, segments: [wall, [x, 0, x, y + past]] });
    const finder = new Pathfinder(new Visibility(stubbed(2e-16 * y)), { radius });
    const lengthTo = new Floor(stubbed(1e-7), radius).waysFrom([0.5, 9.5]);
    for (const goal of [onWall(0.99), onWall(0.5)].map(([x, y]) => [x + 0.5, y - 0.5])) {
      // Only this can end a loop that never yields.
      const path = runInNewContext('find()', { find: () => finder.path(0.5, 9.5, ...goal) }, { timeout: 5000 });
      if (lengthTo(goal) < Infinity) expect(lengthOf(path)).toBeLessThan(1.02 * lengthTo(goal));
    }
  }
});
