import { describe, expect, it } from 'vitest';
import { Visibility, coverOf, exposureOf, litFloorOf, parseMap, startingSpot } from '../../src/index.js';

// prettier-ignore
const box = (left, top, right, bottom) => [
  [left, top, right, top], [right, top, right, bottom], [right, bottom, left, bottom], [left, bottom, left, top],
];
const door = (x1, y1, x2, y2, closed = true) => ({ from: { x: x1, y: y1 }, to: { x: x2, y: y2 }, closed });
const floorCount = (walls, from = []) =>
  litFloorOf(new Visibility({ width: 30, height: 20, ...walls }), [], { from }).floor;

/** Two rooms of 4 by 4 squares in rock, with a door between them whose ends reach into it. */
const rooms = { width: 30, height: 20, segments: box(2, 2, 10, 6), doors: [door(6, 1.8, 6, 6.2)] };

describe('the floor of a map of segments', () => {
  it('is both sides of a door, open or closed, and not the rock that its ends touch', () => {
    expect(floorCount(rooms)).toBe(32);
    expect(floorCount({ ...rooms, doors: [door(6, 1.8, 6, 6.2, false)] })).toBe(32);
  });

  it('is the largest region if nothing else tells, and takes in the ground around a house', () => {
    expect(floorCount({ segments: box(2, 2, 10, 6) })).toBe(600 - 32);
    expect(floorCount({ segments: box(2, 2, 10, 6).slice(1), doors: [door(2, 2, 10, 2)] })).toBe(600);
  });

  it('takes in a sealed room that someone is in', () => {
    const vault = { ...rooms, segments: [...rooms.segments, ...box(20, 10, 23, 13)] };
    expect([floorCount(vault), floorCount(vault, [{ x: 21, y: 11 }])]).toEqual([32, 41]);
  });

  it.each([1.9, 2, 2.1])('counts a wall lamp at y = %d for the room', (y) => {
    expect(floorCount(rooms, [{ x: 4, y }])).toBe(32);
    expect(floorCount({ segments: rooms.segments }, [{ x: 4, y }])).toBe(32);
  });

  it('ends at a crack, but not at a narrow way', () => {
    const from = [{ x: 1, y: 1 }];
    const past = (gap) => [
      floorCount({ segments: [[10, 0, 10, 20 - gap]] }, from),
      floorCount({ segments: [10, 0, 10, 7, 10, 7 + gap, 10, 20] }, from),
    ];
    expect([past(0.02), past(0.3)].flat()).toEqual([200, 200, 600, 600]);
  });

  it('holds the lights of a cover, the exposure and the default light', () => {
    const map = parseMap(JSON.stringify(rooms));
    const visibility = new Visibility(map);
    const lights = coverOf(visibility, { range: 3 });
    expect(lights).toHaveLength(2);
    for (const { x, y } of [...lights, startingSpot(map, visibility)]) {
      expect(x > 2 && x < 10 && y > 2 && y < 6).toBe(true);
    }
    expect(exposureOf(visibility).values.filter(Boolean)).toEqual(new Float64Array(32).fill(16));
  });
});

it('covers a map of several blocks, with no lights to spare', () => {
  const [width, height] = [800, 400];
  const isInRoom = (cell) => (cell % width) % 50 < 3 && Math.floor(cell / width) % 50 < 3;
  const cells = Uint8Array.from({ length: width * height }, (_, cell) => Number(!isInRoom(cell)));
  const visibility = new Visibility({ width, height, cells });
  const lights = coverOf(visibility);
  expect([lights.length, litFloorOf(visibility, lights).unlit]).toEqual([16 * 8, 0]);
});

it('a cover of several blocks tells how far it has come', () => {
  const [width, height, shares] = [50_000, 6, []];
  const cells = Uint8Array.from({ length: width * height }, (_, at) => Number(at % 10_000 > 0));
  coverOf(new Visibility({ width, height, cells }), { onProgress: (share) => shares.push(share) });
  expect(shares).toEqual([0, 1 / 3, 2 / 3]);
});
