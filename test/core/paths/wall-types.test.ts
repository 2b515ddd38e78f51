import { describe, expect, test } from 'vitest';
import { ALGORITHM_NAMES } from '../../../src/core/visibility/algorithms/index.js';
import { Pathfinder, Visibility, canStep, polygonArea } from '../../../src/index.js';

const ROOM = { width: 10, height: 6, segments: [] };
const segments = [[5, 0, 5, 6]];
const [left, right] = [2.5, 7.5].map((x) => ({ x, y: 3.3 }));

function edited(type) {
  const visibility = new Visibility(ROOM);
  visibility.moveWalls(visibility.addWalls([[1, 1, 2, 5]], type), segments);
  return visibility;
}

describe.each([
  ['a wall', {}, { sight: false, bodies: false }],
  ['a window', { kind: 'window' }, { sight: true, bodies: false }],
  ['a curtain', { passable: true }, { sight: false, bodies: true }],
  ['a hedge', { kind: 'terrain' }, { sight: true, bodies: false }],
  ['tall grass', { kind: 'terrain', passable: true }, { sight: true, bodies: true }],
])('%s', (_, type, passes) => {
  describe.each([
    ['in the map', () => new Visibility({ ...ROOM, walls: [{ ...type, segments }] })],
    ['added and moved', () => edited(type)],
    ['from toMap', () => new Visibility(edited(type).toMap())],
    ['from JSON', () => new Visibility(JSON.parse(JSON.stringify(edited(type).toMap())))],
  ])('%s', (_, make) => {
    test(`${passes.bodies ? 'passes' : 'stops'} bodies`, () => {
      const visibility = make();
      expect([canStep(visibility, left, right), canStep(visibility, right, left)]).toEqual([
        passes.bodies,
        passes.bodies,
      ]);
      for (const radius of [0, 0.5]) {
        const finder = new Pathfinder(visibility, { radius });
        expect(finder.path(left.x, left.y, right.x, right.y)?.length).toBe(passes.bodies ? 4 : undefined);
        expect(finder.slide(left.x, left.y, 5, 0).x).toBeCloseTo(passes.bodies ? 7.5 : 5 - radius, 6);
      }
    });

    test(`${passes.sight ? 'passes' : 'stops'} sight`, () => {
      const visibility = make();
      const width = passes.sight ? 10 : 5;
      expect(visibility.canSee(left.x, left.y, right.x, right.y)).toBe(passes.sight);
      expect(visibility.castRay(left.x, left.y, 0).distance).toBeCloseTo(width - left.x, 9);
      expect(visibility.visibleCells(left.x, left.y).length / 2).toBe(6 * width);
      for (const algorithm of ALGORITHM_NAMES) {
        const area = polygonArea(visibility.polygon(left.x, left.y, { algorithm }));
        expect(area / (6 * width), algorithm).toBeCloseTo(1, algorithm === 'exact' ? 9 : 1);
      }
    });
  });
});

test('a lock stays until it is changed, and survives toMap and JSON', () => {
  const visibility = new Visibility({ ...ROOM, doors: [{ from: { x: 5, y: 0 }, to: { x: 5, y: 6 }, closed: true }] });
  const opens = (on) => new Pathfinder(on, { openDoors: true }).path(left.x, left.y, right.x, right.y) !== undefined;
  for (const locked of [true, false]) {
    visibility.setDoor(0, false, { locked });
    expect(opens(visibility)).toBe(true);
    visibility.setDoor(0, true);
    const copies = [visibility.toMap(), JSON.parse(JSON.stringify(visibility.toMap()))].map(
      (map) => new Visibility(map),
    );
    expect([visibility, ...copies].map(opens)).toEqual([!locked, !locked, !locked]);
  }
});
