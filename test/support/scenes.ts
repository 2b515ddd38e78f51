import fc from 'fast-check';

const whole = (min, max) => fc.integer({ min, max });
const some = (item, maxLength) => fc.array(item, { maxLength, size: 'max' });

const fourOf = (item) => fc.array(item, { minLength: 4, maxLength: 4 });
const halves = (width, height) => fc.tuple(whole(0, 2 * width), whole(0, 2 * height)).map(([x, y]) => [x / 2, y / 2]);

/** Random cells, with lights on centres, edges and corners. */
export const grids = fc.tuple(whole(1, 12), whole(1, 10), whole(2, 6)).chain(([width, height, oneIn]) => {
  const cell = whole(1, oneIn).map((roll) => Number(roll === 1));

  return fc.record({
    map: fc
      .array(cell, { minLength: width * height, maxLength: width * height })
      .map((cells) => ({ width, height, cells })),
    lights: fourOf(halves(width, height)),
  });
});

function segmentScenes(side, coordinate, point) {
  const walls = some(fc.tuple(coordinate, coordinate, coordinate, coordinate), 14);
  return fc.record({ map: walls.map((segments) => ({ width: side, height: side, segments })), lights: fourOf(point) });
}

/** Walls on a lattice so coarse that they overlap, repeat, meet in Ts and run through the lights and off the map. */
export const snappedScenes = whole(2, 12).chain((side) => segmentScenes(side, whole(-1, side + 1), halves(side, side)));

const share = fc.noBias(whole(1, 2 ** 30 - 1)).map((bits) => bits / 2 ** 30);

/** Walls in general position, at any scale. */
export const looseScenes = fc.constantFrom(1e-3, 1, 97, 1e6).chain((side) => {
  const point = fc.tuple(share, share).map(([x, y]) => [x * side, y * side]);
  return segmentScenes(
    side,
    share.map((value) => (1.2 * value - 0.1) * side),
    point,
  );
});

export function scaled({ width, height, segments }, factor) {
  return {
    width: width * factor,
    height: height * factor,
    segments: segments.map((wall) => wall.map((value) => value * factor)),
  };
}
