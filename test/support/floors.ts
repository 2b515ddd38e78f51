// Random maps to find ways on, and edits to them.
import fc from 'fast-check';

const [WIDTH, HEIGHT] = [9, 7];
export const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
export const some = (item, maxLength, minLength = 0) => fc.array(item, { minLength, maxLength, size: 'max' });
export const oneOf = (...values) => fc.noBias(fc.constantFrom(...values));
export const between = (min, max) => whole(1, 1e9).map((step) => min + ((max - min) * step) / (1e9 + 7));

export const anywhere = fc.tuple(between(0, WIDTH), between(0, HEIGHT));
export const onOrOffTheMap = fc.tuple(between(-2, WIDTH + 2), between(-2, HEIGHT + 2));
export const onHalves = fc.tuple(whole(0, 2 * WIDTH), whole(0, 2 * HEIGHT)).map(([x, y]) => [x / 2, y / 2]);

const onLattice = fc.tuple(whole(0, WIDTH), whole(0, HEIGHT));
const segmentsFrom = (start, step) => fc.tuple(start, step, step).map(([[x, y], dx, dy]) => [x, y, x + dx, y + dy]);
const loose = segmentsFrom(anywhere, between(-4, 4));
const snapped = segmentsFrom(onLattice, oneOf(-3, -2, -1, 0, 0, 1, 2, 3));
/** Their crossings need no rounding, so that a point on one stays on it. */
const square = fc
  .tuple(onLattice, whole(1, 4), oneOf([1, 0], [0, 1], [1, 0], [0, 1], [1, 1], [1, -1]))
  .map(([[x, y], length, [dx, dy]]) => [x, y, x + length * dx, y + length * dy]);
const tenths = (min, max) => whole(10 * min, 10 * max).map((count) => count / 10);
/** A slanted wall in collinear pieces, and walls that end on it, all with decimals that binary numbers cannot hold. */
const decimal = fc
  .tuple(
    tenths(0, WIDTH),
    tenths(0, HEIGHT),
    tenths(-1, 1),
    tenths(-1, 1),
    some(fc.option(anywhere, { freq: 2 }), 4, 1),
  )
  .map(([x, y, dx, dy, branches]) =>
    branches.flatMap((end, at) => {
      const along = (share) => [x + share * dx, y + share * dy].map((value) => Number(value.toFixed(2)));
      return [[...along(at), ...along(at + 1)], ...(end ? [[...along(at + 0.5), ...end.map(Math.round)]] : [])];
    }),
  );
/** Near the map's long sides, so that the gaps between them and a side cross other edges of the mesh. */
const posts = segmentsFrom(
  fc.tuple(between(0, WIDTH), fc.oneof(between(0, 1.3), between(0, HEIGHT))),
  between(-0.1, 0.1),
);
const cellsOf = (oneIn) =>
  some(
    whole(1, oneIn).map((roll) => Number(roll === 1)),
    WIDTH * HEIGHT,
    WIDTH * HEIGHT,
  );

const types = oneOf(
  ...['solid', 'window', 'window', 'one-way', 'terrain'].map((kind) => ({ kind })),
  ...['solid', 'one-way', 'terrain'].map((kind) => ({ kind, passable: true })),
);
const groupsOf = (segment) => fc.tuple(types, some(segment, 3)).map(([type, segments]) => ({ ...type, segments }));
const doorStates = fc.record({ closed: oneOf(true, true, false), locked: oneOf(true, false, false) });
const thinDoorsOf = (segment) =>
  fc
    .tuple(segment, doorStates)
    .map(([[x, y, toX, toY], state]) => ({ from: { x, y }, to: { x: toX, y: toY }, ...state }));
const cellDoors = fc
  .tuple(whole(0, WIDTH - 1), whole(0, HEIGHT - 1), doorStates)
  .map(([x, y, state]) => ({ from: { x: x + 0.5, y }, to: { x: x + 0.5, y: y + 1 }, fillsCell: true, ...state }));

const cellOf = ({ from, to }) => Math.floor((from.y + to.y) / 2) * WIDTH + Math.floor((from.x + to.x) / 2);

function mapsOf(parts) {
  return fc.record(parts).map((chosen) => {
    const map = { width: WIDTH, height: HEIGHT, doors: [], walls: [], ...chosen };
    map.cells = [...(map.cells ?? Array(WIDTH * HEIGHT).fill(0))];
    map.doors = map.doors.filter((door, at, all) => all.findIndex((other) => cellOf(other) === cellOf(door)) === at);
    map.walls = map.walls.map((group, id) => ({ ...group, id }));
    for (const door of map.doors) if (door.fillsCell) map.cells[cellOf(door)] = Number(door.closed);
    return map;
  });
}

const mixed = (segment) =>
  mapsOf({
    cells: cellsOf(8),
    segments: some(segment, 4),
    walls: some(groupsOf(segment), 3),
    doors: some(fc.oneof(thinDoorsOf(segment), cellDoors), 6, 1),
  });

export const FLOORS = {
  cells: whole(3, 6).chain((oneIn) => mapsOf({ cells: cellsOf(oneIn) })),
  'crossing segments': mapsOf({ segments: some(loose, 16, 3) }),
  'segments on a lattice': mapsOf({ segments: some(snapped, 22, 3) }),
  'joined and collinear walls': mapsOf({ segments: some(square, 22, 3) }),
  'decimal walls in pieces, with T-joints': mapsOf({ segments: some(decimal, 5, 1).map((walls) => walls.flat()) }),
  'posts and curtains': mapsOf({
    segments: some(posts, 20, 8),
    walls: some(loose, 12).map((segments) => [{ passable: true, segments }]),
  }),
  'walls of every type': mixed(loose),
  'walls of every type on a lattice': mixed(snapped),
};

export const edits = fc.record({
  verb: oneOf('setCell', 'setCell', 'setDoor', 'setDoor', 'addWalls', 'moveWalls', 'removeWalls'),
  pick: whole(0, WIDTH * HEIGHT - 1),
  flag: oneOf(true, false),
  locked: oneOf(true, false, undefined),
  group: groupsOf(fc.oneof(loose, snapped)),
});

/** Makes the same edit to a `Visibility` and to a map as plain data. */
export function applyEdit(visibility, map, { verb, pick, flag, locked, group: { segments, ...type } }) {
  const [door, group] = [map.doors[pick % map.doors.length], map.walls[pick % map.walls.length]];
  if (verb === 'setCell') {
    visibility.setCell(pick % WIDTH, Math.floor(pick / WIDTH), flag);
    map.cells[pick] = Number(flag);
  } else if (verb === 'setDoor' && door) {
    visibility.setDoor(map.doors.indexOf(door), flag, { locked });
    setDoor(map, door, flag);
    door.locked = locked ?? door.locked;
  } else if (verb === 'moveWalls' && group) {
    visibility.moveWalls(group.id, (group.segments = segments));
  } else if (verb === 'removeWalls' && group) {
    visibility.removeWalls(group.id);
    map.walls.splice(map.walls.indexOf(group), 1);
  } else {
    map.walls.push({ ...type, segments, id: visibility.addWalls(segments, type) });
  }
}

function setDoor(map, door, closed) {
  if (door.fillsCell && door.closed !== closed) map.cells[cellOf(door)] = Number(closed);
  door.closed = closed;
}

export function withUnlockedDoorsOpen(original) {
  const map = structuredClone(original);
  for (const door of map.doors) if (!door.locked) setDoor(map, door, false);
  return map;
}

/** Where rounding leaves a joint open by a hair, an exact path for a point passes, and the oracle's does not. */
export const namesOfFloorsFor = (isPoint) =>
  Object.keys(FLOORS).filter((name) => !(isPoint && name.includes('decimal')));
