import { decode, encode } from 'fast-png';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Visibility, litFloorOf, parseMap, polygonArea } from '../../src/index.js';
import { fire2d, scratch } from '../support/cli.js';

function exported(input, options = '') {
  const { text, errors, status } = fire2d(`light --map - --format uvtt ${options}`.trim(), { input });
  expect(status).toBe(0);
  return { text, errors, file: JSON.parse(text) };
}

function expectSameAreas(input, text) {
  const [before, after] = [input, text].map((file) => new Visibility(parseMap(file)));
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
    const { text, file, errors } = exported(ROOMS, '--cover --range 4');
    expectSameAreas(ROOMS, text);
    expect(errors).toBe('');
    expect(file.environment.baked_lighting).toBe(false);
    expect(file.image).toBe(exported(ROOMS, '--at 1,1').file.image);
    expect(decode(Buffer.from(file.image, 'base64'))).toMatchObject({ width: 1000, height: 700 });
    expect(file.resolution).toMatchObject({ map_size: { x: 10, y: 7 }, pixels_per_grid: 100 });
    const map = parseMap(text);
    expect(litFloorOf(new Visibility(map), map.lights)).toMatchObject({ floor: 33, unlit: 0 });
  });

  it('writes doors as they are now', () => {
    expectSameAreas(ROOMS.replace('.+.', ".'."), exported(ROOMS, '--open 4,2').text);
  });

  it('gives the same areas for terrain, windows and a map that ends within a square', () => {
    const walls = [
      { kind: 'terrain', segments: [1, 1, 3, 1, 3, 1, 2, 3, 2, 3, 1, 1, 5, 1, 6, 3, 6, 3, 5, 5] },
      { kind: 'window', segments: [4, 0, 4, 6] },
    ];
    const input = hall({ width: 7.5, walls });
    const { text, errors } = exported(input);
    expectSameAreas(input, text);
    expect(errors).toMatch(/windows .* \(1\)\n.*terrain .* \(5\)\n$/);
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

  it('keeps art as it is, and lists no light that is painted into it', () => {
    const { file } = exported(hall(), '--at 1,1');
    const input = JSON.stringify({ ...file, environment: { baked_lighting: true } });
    expect(exported(input).file).toMatchObject({
      image: file.image,
      lights: [],
      environment: { baked_lighting: true },
    });
    expect(exported(input, '--at 5,5 --map-lights').file.lights).toHaveLength(1);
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
