import fc from 'fast-check';
import { decode, encode } from 'fast-png';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { vttWallsOf } from '../../src/encode/uvtt-walls.js';
import { Visibility, litFloorOf, parseMap, polygonArea } from '../../src/index.js';
import { fire2d, scratch } from '../support/cli.js';

function exported(input, options = '') {
  const { text, errors, status } = fire2d(`light --map - --format uvtt ${options}`.trim(), { input });
  expect(status).toBe(0);
  return { text, errors, file: JSON.parse(text) };
}

/** Compares an export with its map, on which every door is closed. */
function expectSameAreas(input, text, options) {
  const map = parseMap(input, options);
  const before = new Visibility({ ...map, doors: map.doors.map((door) => ({ ...door, closed: true })) });
  const after = new Visibility(parseMap(text));
  for (let y = 0.37; y < before.height; y++) {
    for (let x = 0.41; x < before.width; x++) {
      if (before.isSolid(x, y)) continue;
      expect(polygonArea(after.polygon(x, y))).toBeCloseTo(polygonArea(before.polygon(x, y)), 9);
    }
  }
}

const ROOMS = ['##########', '#...#....#', '#...+..#.#', '#...#....#', "#++####'##", '#.........', '##########'].join(
  '\n',
);
const across = { from: { x: 4, y: 0 }, to: { x: 4, y: 6 } };
const hall = (more) => JSON.stringify({ width: 8, height: 6, segments: [], ...more });

describe('light --format uvtt', () => {
  it('gives the same areas for cells and their doors, with the lights of a cover beside an unlit picture', () => {
    const { text, file, errors } = exported(ROOMS, '--cover --range 4 --close 4,2 --close 1,4 --close 2,4');
    expectSameAreas(ROOMS, text);
    expect(errors).toMatch(/^cover: .*\n$/);
    expect(file.environment.baked_lighting).toBe(false);
    expect(file.image).toBe(exported(ROOMS, '--at 1,1').file.image);
    expect(decode(Buffer.from(file.image, 'base64'))).toMatchObject({ width: 1000, height: 700 });
    expect(file.resolution).toMatchObject({ map_size: { x: 10, y: 7 }, pixels_per_grid: 100 });
    const map = parseMap(text);
    expect(litFloorOf(new Visibility(map), map.lights)).toMatchObject({ floor: 33, unlit: 0 });
  });

  it('writes every door closed, since an open one would arrive as a window', () => {
    const { text, file, errors } = exported(ROOMS);
    expect(file.portals.map(({ closed }) => closed)).toEqual([true, true, true]);
    expectSameAreas(ROOMS, text);
    expect(errors).toBe('uvtt: open doors are written closed (3)\n');
    expect(exported(hall({ doors: [{ ...across, closed: false }] })).file.portals).toMatchObject([{ closed: true }]);
  });

  it('closes each open side of a door that fills its cell', () => {
    const { text, file } = exported(ROOMS, '--walls #+ --open 4,2');
    expect(file.portals.map(({ closed }) => closed)).toEqual(Array(7).fill(true));
    expectSameAreas(ROOMS, text, { walls: '#+' });
  });

  it('writes terrain as solid walls', () => {
    const segments = [1, 1, 3, 1, 3, 1, 2, 3, 2, 3, 1, 1, 5, 1, 6, 3, 6, 3, 5, 5];
    const { text, file, errors } = exported(hall({ walls: [{ kind: 'terrain', segments }] }));
    expectSameAreas(hall({ segments }), text);
    expect(file.objects_line_of_sight).toEqual([]);
    expect(errors).toBe('uvtt: terrain walls are written as solid walls (5)\n');
  });

  it('gives the same areas for a window and a map that ends within a square', () => {
    const input = hall({ width: 7.5, walls: [{ kind: 'window', segments: [4, 0, 4, 6] }] });
    const { text, file, errors } = exported(input);
    expectSameAreas(input, text);
    expect(file.portals).toMatchObject([{ closed: false }]);
    expect(errors).toMatch(/^uvtt: windows .* \(1\)\n$/);
  });

  it('chains walls into polylines that hold each wall once and share no end', () => {
    const keyOf = (...ends) =>
      ends
        .map(({ x, y }) => `${x},${y}`)
        .sort()
        .join(' ');
    const point = fc.record({ x: fc.integer({ min: 1, max: 4 }), y: fc.integer({ min: 1, max: 3 }) });
    const property = fc.property(fc.array(fc.tuple(point, point), { maxLength: 30, size: 'max' }), (lines) => {
      const segments = lines.flat().flatMap(({ x, y }) => [x, y]);
      const { solid } = vttWallsOf(new Visibility({ width: 8, height: 6, segments }));
      const given = lines.filter(([from, to]) => keyOf(from) !== keyOf(to)).map((line) => keyOf(...line));
      const written = solid.flatMap((line) => line.slice(1).map((to, index) => keyOf(line[index], to)));
      expect(written.sort()).toEqual([...new Set(given)].sort());
      const ends = solid.flatMap((line) => [...new Set([keyOf(line[0]), keyOf(line.at(-1))])]);
      expect(new Set(ends).size).toBe(ends.length);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
    expect(exported('#####\n#...#\n#...#\n#####').file.line_of_sight.map(({ length }) => length)).toEqual([5]);
  });

  it('lists only the lights that the map or the user gave', () => {
    const placesIn = (...args) => exported(...args).file.lights.map(({ position }) => position);
    const withPlayer = ROOMS.replace('.', '@');
    expect(placesIn(withPlayer)).toEqual([]);
    expect(placesIn(hall())).toEqual([]);
    expect(placesIn(withPlayer, '--at 1,1')).toEqual([{ x: 1.5, y: 1.5 }]);
    expect(placesIn(hall({ lights: [{ x: 2, y: 3 }] }))).toEqual([{ x: 2, y: 3 }]);
  });

  it('writes a secret door as a wall, and says so', () => {
    const { text, errors } = exported(hall({ doors: [{ ...across, secret: true }] }), '--at 1,1');
    expect(text).toBe(exported(hall({ segments: [4, 0, 4, 6] }), '--at 1,1').text);
    expect(errors).toContain('secret doors are written as walls (1)');
  });

  it('says what else it cannot hold', () => {
    const input = hall({ doors: [{ ...across, locked: true }], walls: [{ kind: 'one-way', segments: [1, 1, 1, 2] }] });
    expect(exported(input, '--at 2,2 --fov 90').errors).toMatch(/locked.*\n.*one-way.*\n.*cones/);
  });

  it('keeps art as it is, with the lights that are baked into it', () => {
    const { file } = exported(hall(), '--at 1,1 --range 3');
    const input = JSON.stringify({ ...file, environment: { baked_lighting: true } });
    const kept = { image: file.image, environment: { baked_lighting: true } };
    expect(exported(input)).toMatchObject({ errors: '', file: { ...kept, lights: file.lights } });
    for (const options of ['--at 5,5', '--at 5,5 --map-lights', '--cover']) {
      expect(exported(input, options).file).toMatchObject({ ...kept, lights: [{}, file.lights[0]] });
    }
  });

  it('fits the picture of --art to the squares', () => {
    const name = join(scratch(), 'art.png');
    writeFileSync(name, encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(200, 100, 50) }));
    const { width, data } = decode(Buffer.from(exported(hall(), `--art ${name}`).file.image, 'base64'));
    expect(width).toBe(800);
    const middle = (data.length / (800 * 600)) * (300 * 800 + 400);
    expect([...data.slice(middle, middle + 3)]).toEqual([200, 100, 50]);
  });

  it.each(['dd2vtt', 'uvtt', 'df2vtt'])('is the format of a .%s, and is refused under fog', (extension) => {
    const name = join(scratch(), `level.${extension}`);
    expect(fire2d(['light', '--at', '2,2', '--fog', '-o', name]).errors).toContain('uvtt holds the whole map');
    expect(existsSync(name)).toBe(false);
    fire2d(['light', '--map', '-', '-o', name], { input: ROOMS });
    expect(parseMap(readFileSync(name)).dialect).toBe('uvtt');
  });

  it('refuses a map with more squares than the picture has pixels', () => {
    expect(fire2d('light --map - -f uvtt', { input: hall({ width: 9000 }) }).errors).toContain('use a part of it');
  });
});
