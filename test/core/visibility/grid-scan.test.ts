import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { Visibility, parseMap } from '../../../src/index.js';
import { holds } from '../../support/property.js';

const [WIDTH, HEIGHT] = [37, 15];
const within = fc.oneof(
  fc.constantFrom(0.5, 0.5, 0.25, 0.0625, 0, 0.1, 0.3, 1 / 3),
  fc.double({ min: 0, max: 0.999, noNaN: true }),
);
const range = fc.constantFrom(undefined, 0.3, 1, 5, 6.5, 13);

function seenCentres(visibility, x, y, view) {
  const { width, height } = visibility;
  const cells = Array.from({ length: width * height }, (_, cell) => [cell % width, Math.floor(cell / width)]);
  return cells.filter(([column, row]) => visibility.canSee(x, y, column + 0.5, row + 0.5, view)).flat();
}

test('on a grid, the visible cells are those that canSee, before and after edits', () => {
  holds(300, fc.nat(), fc.constantFrom(0.02, 0.1, 0.3), within, within, range, (seed, share, dx, dy, range) => {
    const random = new Random(seed);
    const pick = (count) => Math.floor(count * random.next());
    const cells = Uint8Array.from({ length: WIDTH * HEIGHT }, () => Number(random.next() < share));
    const visibility = new Visibility({ width: WIDTH, height: HEIGHT, cells });
    for (let round = 0; round < 2; round++) {
      const [x, y] = [pick(WIDTH) + dx, pick(HEIGHT) + dy];
      expect(String(visibility.visibleCells(x, y, { range }))).toBe(String(seenCentres(visibility, x, y, { range })));
      for (let edit = 0; edit < 20; edit++) visibility.setCell(pick(WIDTH), pick(HEIGHT), edit % 2 === 0);
    }
  });
});

test('on a grid, the lit walls are those that the polygon gives', () => {
  holds(300, fc.nat(), fc.constantFrom(0.1, 0.3, 0.45), within, within, range, (seed, share, dx, dy, range) => {
    const random = new Random(seed);
    const cells = Uint8Array.from({ length: WIDTH * HEIGHT }, () => Number(random.next() < share));
    const map = { width: WIDTH, height: HEIGHT, cells };
    // A segment on the map's side hides nothing, and rules out the scan.
    const both = [new Visibility(map), new Visibility({ ...map, segments: [[0, 0, 1, 0]] })];
    for (let round = 0; round < 10; round++) {
      const [x, y] = [Math.floor(WIDTH * random.next()) + dx, Math.floor(HEIGHT * random.next()) + dy];
      const [scanned, filled] = both.map((visibility) => String(visibility.visibleCells(x, y, { range, walls: true })));
      expect(scanned).toBe(filled);
    }
  });
});

test('a closed door still blocks once its cell is dug', () => {
  const visibility = new Visibility(parseMap('#######\n#..#..#\n#..+..#\n#..#..#\n#######'));
  visibility.setDoor(0, true);
  visibility.setCell(3, 2, false);
  expect([...visibility.visibleCells(1.5, 2.5)]).toEqual(seenCentres(visibility, 1.5, 2.5));
  expect(visibility.castRay(1.5, 2.5, 0).door).toBe(0);
});
