import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { decode, encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { Visibility, parseMap, polygonArea } from '../../src/index.js';
import { LEVEL, fire2d, has, scratch } from '../support/cli.js';
import { Screen } from '../support/screen.js';

const door = (x, y1, y2, more = {}) => ({ from: { x, y: y1 }, to: { x, y: y2 }, closed: true, ...more });
/** Two rooms with a door between them, and a third that is walled up. */
const ROOMS = {
  width: 12,
  height: 4,
  gridded: true,
  segments: [
    [4, 0, 4, 2],
    [4, 3, 4, 4],
    [8, 0, 8, 4],
  ],
  doors: [door(4, 2, 3)],
};

const light = (map, args, options) =>
  fire2d(`light --map - --seed 1 ${args}`, { input: typeof map === 'string' ? map : JSON.stringify(map), ...options });
const json = (map, args) => JSON.parse(light(map, `-f json ${args}`).text);

/** The colour at a point of the map. */
function pictureOf(map, args) {
  const { data, width, channels } = decode(light(map, `--size 240x80 ${args}`).bytes);
  return (x, y) => [...data.subarray(channels * (Math.floor(20 * y) * width + Math.floor(20 * x)))].slice(0, 3);
}

describe('--fog', () => {
  const FORMATS = [
    '-f png -W 60',
    '-f mask -W 60',
    '-f svg',
    '-f json',
    '-f text',
    '-f gif -n 3 -W 36',
    '-n 1',
    '-f cast -n 3 --torch',
  ];
  const tenths = (from, to) => fc.integer({ min: 10 * from, max: 10 * to }).map((value) => value / 10);
  const hidden = fc
    .tuple(tenths(8, 12), tenths(0, 4), tenths(8.1, 12), tenths(0, 4))
    .filter(([, y1, , y2]) => y1 !== y2);
  const secrets = fc.record({
    segments: fc.array(hidden, { maxLength: 5 }),
    terrain: fc.array(hidden, { maxLength: 2 }),
    doors: fc.array(
      fc.boolean().map((closed) => door(10, 1, 2, { closed })),
      { maxLength: 1 },
    ),
    lights: fc.array(fc.record({ x: tenths(8.5, 11.5), y: tenths(0.5, 3.5) }), { maxLength: 2 }),
    hasSecretDoor: fc.boolean(),
  });
  const lamp = { x: 6, y: 1 };
  const mapWith = ({ segments, terrain, doors, lights, hasSecretDoor }) => ({
    ...ROOMS,
    segments: [
      ...ROOMS.segments.slice(0, 2),
      ...(hasSecretDoor
        ? [
            [8, 0, 8, 1],
            [8, 2, 8, 4],
          ]
        : [[8, 0, 8, 4]]),
      ...segments,
    ],
    walls: [{ kind: 'terrain', segments: terrain }],
    doors: [...doors, ...ROOMS.doors, ...(hasSecretDoor ? [door(8, 1, 2, { secret: true })] : [])],
    lights: [...lights, lamp],
  });

  test.each(FORMATS)('gives the same bytes with %s, whatever lies where nobody has looked', (format) => {
    const shown = (map) => light(map, `--fog --path 1,1 6,3 ${format}`);
    const plain = shown({ ...ROOMS, lights: [lamp] });
    expect(plain.status).toBe(0);
    expect(shown({ ...ROOMS, lights: [lamp], segments: [...ROOMS.segments, [7, 0, 7, 2]] }).bytes).not.toEqual(
      plain.bytes,
    );
    const property = fc.property(secrets, (secret) => shown(mapWith(secret)).bytes.equals(plain.bytes));
    fc.assert(property, { seed: FORMATS.indexOf(format), numRuns: 4, endOnFailure: true });
  });

  test.each(FORMATS)('hides cells, too, with %s', (format) => {
    const [plain, other] = ['.....', '.#+#.'].map((row) =>
      light(['############', `#..#..${row}#`, '#..#.......#', '############'].join('\n'), `--fog --at 1,1 ${format}`),
    );
    expect([plain.status, plain.bytes]).toEqual([0, other.bytes]);
  });

  test.each(['', '--torch', '--softness 0.6'])('tells nothing of lamps and walls round a corner, with "%s"', (more) => {
    const shown = (segments, lights) =>
      light(
        { width: 12, height: 4, segments: [[4, 1.5, 4, 2.5], ...segments], lights: [{ x: 9, y: 0.3 }, ...lights] },
        `--fog --at 0.5,2.0 -f png -W 60 ${more}`.trim(),
      ).bytes;
    const plain = shown([], []);
    expect(shown([], [{ x: 2, y: 3 }]).equals(plain)).toBe(false);
    expect(shown([], [{ x: 8, y: 2 }]).equals(plain)).toBe(true);
    expect(shown([[4, 1.5, 11, 0.6]], []).equals(plain)).toBe(true);
  });

  test('dims what a walk saw earlier, and leaves the rest black', () => {
    const at = pictureOf(ROOMS, '--fog --path 1,1 7,0 -f png');
    expect(at(10, 2)).toEqual([0, 0, 0]);
    expect(at(0.5, 0.5)[2]).toBeGreaterThan(15);
    expect(at(6.5, 0.5)[0]).toBeGreaterThan(3 * at(0.5, 0.5)[0]);
  });

  test('a mask is white where they have looked', () => {
    const at = pictureOf(ROOMS, '--at 1,2 --open 4,2 -f mask');
    expect([at(1, 1), at(7, 2.5), at(5, 0.5), at(10, 2)].map(([red]) => red)).toEqual([255, 255, 0, 0]);
  });

  test('text has only the walls that were seen', () => {
    expect(light(ROOMS, '--fog --at 1,1 -f text').text).toBe(
      '****#       \n*@**#       \n****+       \n****#       \n',
    );
  });
});

test('text marks segment walls and doors', () => {
  expect(light(ROOMS, '--at 1,1 -f text').text).toBe('****#...#...\n*@**#...#...\n****+...#...\n****#...#...\n');
  expect(light(ROOMS, '--at 1,2 --open 3,3 -f text').text.split('\n')[2]).toBe("*@**'***#...");
});

test('--open and --close work the door at that place', () => {
  const area = (map, args) => json(map, `--at 1,2 ${args}`.trim()).lights[0].area;
  expect(area(ROOMS, '')).toBe(16);
  expect(area({ ...ROOMS, doors: [door(10, 0, 1), ...ROOMS.doors] }, '--open 4,2')).toBeGreaterThan(20);
  expect(area({ ...ROOMS, doors: [door(4, 2, 3, { closed: false })] }, '--close 3,2')).toBe(16);
  expect(light(ROOMS, '--close 40,2').errors).toMatch(/--close 40,2 is outside the map/);
  expect(light({ ...ROOMS, doors: [] }, '--open 1,1').errors).toMatch(/no doors/);
});

describe('a walk', () => {
  test('goes through the door, and a still shows its end and its route', () => {
    const { route, lights } = json(ROOMS, '--path 1,0 7,0');
    expect(lights[0].at).toEqual([7.5, 0.5]);
    const end = route.findIndex(([x]) => x > 4);
    const [[ax, ay], [bx, by]] = route.slice(end - 1);
    expect(ay + ((4 - ax) / (bx - ax)) * (by - ay)).toSatisfy((y) => y > 2 && y < 3);
    const at = pictureOf(ROOMS, '--path 1,0 7,0 -f png');
    expect(Math.min(...at(7.5, 0.5))).toBeGreaterThan(200);
    expect(at(1.5, 0.5)[0]).toBe(255);
  });

  test('takes a secret door only if it must', () => {
    const map = {
      ...ROOMS,
      segments: [
        [4, 1, 4, 2],
        [4, 3, 4, 4],
      ],
      doors: [...ROOMS.doors, door(4, 0, 1, { secret: true })],
    };
    expect(json(map, '--path 1,0 7,0').route.length).toBeGreaterThan(2);
    expect(json({ ...map, segments: [[4, 1, 4, 4]] }, '--path 1,0 7,0').route).toHaveLength(2);
  });

  test('leaves a door open in what it has seen', () => {
    const { text } = light(ROOMS, '--fog --path 1,2 7,2 -f text');
    expect([text.includes("'"), text.includes('+')]).toEqual([true, false]);
  });

  test.each(['solid', 'terrain', 'one-way'])('goes around a %s wall, by a narrow gap', (kind) => {
    const map = { width: 12, height: 8, walls: [{ kind, segments: [[6, 0, 6, 7.6]] }] };
    for (const path of ['1,1 11,1', '11,1 1,1']) {
      expect(Math.max(...json(map, `--path ${path}`).route.map(([, y]) => y))).toBeGreaterThan(7.6);
    }
  });

  test.each([
    [ROOMS, '--path 1,1 10,1', /no route leads from/],
    ['#####\n#.#.#\n#####', '--path 1,1 3,1', /no route/],
    [ROOMS, '--path 0,0 3,0 --speed 1 -d 4 -f gif', /a round takes 6 seconds/],
  ])('is refused if it cannot be done: %#', (map, args, message) => {
    expect(light(map, args)).toMatchObject({ status: 2, text: '', errors: expect.stringMatching(message) });
  });
});

describe('art', () => {
  const pixels = Uint8Array.from({ length: 3 * 1200 * 400 }, (_, at) =>
    at % 3 === (at % 3600 < 1800 ? 0 : 2) ? 200 : 20,
  );
  const png = encode({ width: 1200, height: 400, channels: 3, data: pixels });
  const uvtt = (environment, image = png) => ({
    format: 0.3,
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 12, y: 4 }, pixels_per_grid: 100 },
    line_of_sight: [
      [
        { x: 4, y: 0 },
        { x: 4, y: 4 },
      ],
    ],
    lights: [{ position: { x: 1, y: 1 }, range: 5, intensity: 1, color: 'ffffffff' }],
    environment,
    image: Buffer.from(image).toString('base64'),
  });
  const near = (color) => color.map((value) => expect.toSatisfy((shown) => Math.abs(shown - value) < 8));

  test('with its light baked in is shown as it is, at its own size', () => {
    const map = uvtt({ baked_lighting: true, ambient_light: 'ff202020' });
    const at = pictureOf(map, '-f png');
    expect([at(1.5, 1.5), at(10, 2)]).toEqual([near([200, 20, 20]), near([20, 20, 200])]);
    expect(decode(light(map, '-f png').bytes)).toMatchObject({ width: 1200, height: 400 });
  });

  test('follows the ambient light, unless told otherwise', () => {
    const map = uvtt({ baked_lighting: false, ambient_light: 'ff000000' });
    expect(pictureOf(map, '-f png')(10, 2)).toEqual([0, 0, 0]);
    expect(pictureOf(map, '-f png')(2, 2)[0]).toBeGreaterThan(100);
    expect(pictureOf(map, '-f png --ambient 1')(10, 2)).toEqual(near([20, 20, 200]));
    expect(pictureOf(map, '-f png --no-art')(10, 2)[2]).toSatisfy((blue) => blue > 10 && blue < 50);
  });

  test.runIf(has('ffmpeg')).each(['png', 'webp', 'jpg'])('comes from a .%s', (extension) => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'in.png'), png);
    execFileSync('ffmpeg', ['-v', 'error', '-i', 'in.png', `art.${extension}`], { cwd });
    const at = pictureOf(ROOMS, `--at 1,1 -f png --ambient white --art ${join(cwd, `art.${extension}`)}`);
    expect(at(10, 2)).toEqual(near([20, 20, 200]));
  });

  test('is never overwritten', () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'art.png'), png);
    expect(light(ROOMS, '--art art.png -o art.png', { cwd }).errors).toMatch(/is the input too/);
  });

  test('that is damaged gets one line', () => {
    const { errors, status } = light(uvtt({}, Buffer.from('RIFF1234WEBPVP8 and nothing more')), '-f png');
    expect([status, errors]).toEqual([2, expect.stringMatching(/^.*--no-art\n$/)]);
  });
});

describe('for the designer', () => {
  const text = readFileSync(LEVEL, 'utf8');
  const map = parseMap(text);
  const visibility = new Visibility(map);
  const centres = Array.from(map.cells, (_, cell) => [(cell % map.width) + 0.5, Math.floor(cell / map.width) + 0.5]);
  const floor = centres.filter((_, cell) => !map.cells[cell]);
  const unlitBy = (lights) =>
    floor.filter((cell) => !lights.some(({ at, range }) => visibility.canSee(...at, ...cell, { range })));

  test.each([undefined, 5])('--exposure is the area that each cell sees, at range %s', (range) => {
    const { exposure } = json(text, `--exposure${range ? ` -r ${range}` : ''}`);
    expect(exposure).toHaveLength(map.height);
    expect(exposure.flat()).toEqual(
      centres.map(([x, y]) => expect.closeTo(polygonArea(visibility.polygon(x, y, { range })), 8)),
    );
  });

  test('--exposure is brighter where more is seen, and has a legend', async () => {
    const screen = new Screen(60, 12);
    await screen.write(
      light(
        {
          ...ROOMS,
          segments: [
            [3, 0, 3, 2],
            [3, 3, 3, 4],
          ],
          doors: [door(3, 2, 3)],
        },
        '--exposure -W 60 --color truecolor',
      ).bytes,
    );
    expect(screen.lines().join('\n')).toMatch(/area seen 12 +36/);
    expect([screen.pixels()[4 * 60 + 5], screen.pixels()[4 * 60 + 40]]).toEqual([0x440154, 0xfde725]);
  });

  test('--cover lights every cell, keeps --at, and is the same for a seed', () => {
    const { lights, coverage } = json(text, '--cover -r 6 --at 1,1');
    expect([unlitBy(lights), coverage, lights[0].at]).toEqual([[], 1, [1.5, 1.5]]);
    for (const spare of lights.slice(1)) expect(unlitBy(lights.filter((other) => other !== spare))).not.toEqual([]);
    expect(json(text, '--cover -r 6 --at 1,1').lights).toEqual(lights);
  });

  test('--cover says where its lights are, as --at takes them', () => {
    const [, count, places] = /^cover: (\d+) lights, at (.*)\n$/.exec(light(text, '--cover -r 6 -f text').errors);
    const { lights } = json(text, `-r 6 --at ${places.replaceAll(' ', ' --at ')}`);
    expect([lights.length, unlitBy(lights)]).toEqual([Number(count), []]);
  });

  test('--cover finds the best for an open floor, where greed does not', () => {
    expect(json({ width: 12, height: 12, segments: [[0, 0, 1, 0]] }, '--cover -r 1.5').lights).toHaveLength(16);
  });

  test('--cover refuses more lights than can be shown', () => {
    const { status, errors } = light({ width: 110, height: 100, segments: [[0, 0, 1, 0]] }, '--cover -r 0.5 -f json');
    expect([status, errors]).toEqual([2, expect.stringMatching(/11000 lights.*--range\n$/)]);
  });

  test('--unlit counts and marks the floor that no light reaches', () => {
    const { lights, unlit, coverage } = json(text, '--unlit --at 10,5 -r 9');
    expect(unlit).toBe(unlitBy(lights).length);
    expect(coverage).toBeCloseTo(1 - unlit / floor.length);
    expect(light(ROOMS, '--unlit --at 1,1').text.replace(/\x1b\[[\d;]*m/g, '')).toContain('unlit: 16 of 32 cells, 50%');
    const [red, green] = pictureOf(ROOMS, '--unlit --at 1,1 -f png')(6, 2);
    expect(red).toBeGreaterThan(3 * green);
  });

  test('--ruler gives the numbers for --at', async () => {
    const screen = new Screen(83, 22);
    const open = { width: 40, height: 20, gridded: true, segments: [[0, 0, 1, 0]] };
    await screen.write(light(open, '--ruler --at 10,6 -W 83 -H 21 --color truecolor').bytes);
    const lines = screen.lines();
    const [column, row] = [lines[0].indexOf('10'), lines.findIndex((line) => line.startsWith(' 6'))];
    const bulb = screen.pixels().reduce((best, color, at, all) => (color > all[best] ? at : best), 0);
    expect(Math.abs((bulb % 83) - column)).toBeLessThanOrEqual(1);
    expect(Math.floor(bulb / 83 / 2)).toBe(row);
  });
});
