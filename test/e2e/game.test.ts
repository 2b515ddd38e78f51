import fs from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { fire2d, scratch, until } from '../support/cli.js';
import { Shell } from '../support/shell.js';

const door = (x, y, more = {}) => ({ from: { x, y }, to: { x, y: y + 1 }, closed: true, ...more });
/** Three rooms in a row, with a door and then a secret one between them. */
const ROOMS = {
  width: 24,
  height: 4,
  gridded: true,
  segments: [8, 16].flatMap((x) => [
    [x, 0, x, 2],
    [x, 3, x, 4],
  ]),
  doors: [door(8, 2), door(16, 2, { secret: true })],
};

function table(map = ROOMS) {
  const cwd = scratch();
  fs.writeFileSync(join(cwd, 'map.json'), JSON.stringify(map));
  const run = (args) => fire2d(`light --map map.json --seed 1 ${args}`, { cwd });
  const file = join(cwd, 'game.json');
  return {
    cwd,
    run,
    file,
    json: (args) => JSON.parse(run(`-f json ${args}`).text),
    saved: () => fs.readFileSync(file, 'utf8'),
  };
}
const refusal = (message) => ({ status: 2, text: '', errors: expect.stringMatching(message) });
const rowOf = ({ text }, row) => text.split('\n')[row];

describe('viewers', () => {
  test('see by darkvision and by far lights, and only they are listed', () => {
    const { run, json } = table({ ...ROOMS, lights: [{ x: 6.5, y: 0.5, range: 1.2 }] });
    expect(rowOf(run('--viewer 0,0 -f text'), 0).trimEnd()).toBe('@    ***');
    expect(rowOf(run('--viewer 0,0 --darkvision 2.2 -f text'), 0).trimEnd()).toBe('@**  ***');
    expect(rowOf(run('--fog --at 0,0 -r 1.2 -f text'), 0).trimEnd()).toBe('@*   ***');
    expect(json('--viewer 0,0').lights).toHaveLength(1);
  });

  test('take their values in the order of the line, and each --path walks alone', () => {
    const { lights, routes } = table().json('--fog --at 1,1 -r 1 --path 2,2 3,2 -r 2 --viewer 5,0 --path=4,1:6,1 -r 3');
    expect(lights.map(({ at, range }) => [at[0], range])).toEqual([
      [1.5, 1],
      [3.5, 2],
      [5.5, undefined],
      [6.5, 3],
    ]);
    expect([routes.length, new Set(lights.map(({ color }) => color))]).toEqual([2, new Set(['#ffb868'])]);
  });

  test('keep a door open for the one who has passed it, while another is yet to come', () => {
    expect(rowOf(table().run('--fog --path 7,2 10,2 --path 0,2 9,2 -f text'), 2)).not.toContain('+');
  });

  test.each([
    ['--fog', /needs someone who looks/],
    ['--fog --at 8.0,1.0', /on a wall/],
    ['--viewer 8.0,2.5', /closed door/],
    ['--at 1,1 --open 14,2', /not at a door; the nearest is at 8.0,2.5\n/],
    ['--viewer 1,1 --fov 60', /--fov is for lights/],
    ['--viewer 1,1 --direction 90', /--direction is for lights/],
    ['--path 3,3', /two waypoints/],
    ['--viewer 1,1 --viewer 2,2 --viewer 3,3 --darkvision 1 --darkvision 2', /2 times for 3 viewers/],
  ])('%s is refused', (args, message) => expect(table().run(`${args} -f json`)).toMatchObject(refusal(message)));

  test('are not sent to a door that lies off the map', () => {
    const { run } = table({ ...ROOMS, doors: [door(1, -2), ...ROOMS.doors] });
    expect(run('--at 1,1 --open 1,1 -f json')).toMatchObject(refusal(/the nearest is at 8.0,2.5\n/));
  });
});

describe('--state', () => {
  test('goes on with the party, its light, the doors and what was seen', () => {
    const { run, json, saved } = table();
    run('--state game.json --at 1,2 -r 3 -f text');
    expect(json('--state game.json --path 12,2').lights).toMatchObject([{ at: [12.5, 2.5], range: 3 }]);
    expect(rowOf(run('--state game.json -f text'), 2)).toMatch(/^\.{8}'/);
    expect(run('--state game.json --close 8,2 --path 13,2 -f text').status).toBe(0);
    expect(JSON.parse(saved()).doors[0]).toMatchObject({ closed: true, locked: false });
  });

  test('a door that is opened out of sight stays as it was seen', () => {
    const { run } = table();
    run('--state game.json --path 6,2 0,2 -r 2 -f text');
    expect(rowOf(run('--state game.json --open 8,2 -f text'), 2).trimEnd()).toMatch(/\+$/);
  });

  test('is left as it is by a command that fails, and refused if damaged or of another map', () => {
    const { run, saved, file, cwd } = table();
    run('--state game.json --at 1,2 -f text');
    const good = saved();
    expect([run('--state game.json --path 5,2 -o missing/a.png').status, saved()]).toEqual([2, good]);
    const changes = [{ version: 3 }, { doors: [] }, { party: [{ x: 99, y: 1 }] }, { explored: {} }, { cells: [null] }];
    for (const text of [
      good.slice(0, 50),
      'null',
      ...changes.map((more) => JSON.stringify({ ...JSON.parse(good), ...more })),
    ]) {
      fs.writeFileSync(file, text);
      expect([run('--state game.json -f text'), saved()]).toMatchObject([refusal(/^fire2d: game.json: .*\n$/), text]);
    }
    fs.writeFileSync(file, good);
    fs.writeFileSync(join(cwd, 'map.json'), JSON.stringify({ ...ROOMS, segments: ROOMS.segments.slice(1) }));
    expect([run('--state game.json -f text'), saved()]).toMatchObject([refusal(/another map/), good]);
  });

  test('keeps the moves and doors of --interactive for the next command', async () => {
    const { cwd, json, saved, file } = table();
    const shell = await Shell.open(80, 20);
    await shell.start(`light --map ${join(cwd, 'map.json')} --state ${file} --interactive --at 7,2 -r 3`);
    shell.type('o\x1b[C\x1b[C');
    await until(async () => (await shell.topLine()).includes('at 9.5,2.5'), 'two steps through the door');
    shell.type('q');
    expect(await shell.status()).toBe(0);
    expect(JSON.parse(saved()).doors[0].closed).toBe(false);
    expect(json('--state game.json').lights).toMatchObject([{ at: [9.5, 2.5], range: 3 }]);
  });

  test('keeps a named party, reports each turn, and takes one back', () => {
    const { run, json } = table();
    const turn = (args) => run(`--state game.json -f text ${args}`.trim()).errors;
    const party = () => json('--state game.json').lights.map(({ name, at, range }) => [name, at[0], range]);
    expect(turn('--at Ann=1,2 -r 3 --viewer Bo=2,1')).toBe('a new game; Ann joined; Bo joined\n');
    expect(turn('--path bo=4,2 10,2')).toBe('Bo walked 8.2; the door at 8.0,2.5 opened\n');
    expect(turn('--at Ann=2,2 -r 0')).toMatch(/^Ann moved 1 and put out a light; nobody sees anything.*--darkvision/);
    expect(turn('--remove 2')).toMatch(/^Bo left/);
    expect(party()).toEqual([['Ann', 2.5, 0]]);
    for (let count = 0; count < 2; count++) expect(turn('--undo')).toMatch(/^took back a turn/);
    expect(party()).toEqual([
      ['Ann', 1.5, 3],
      ['Bo', 10.5, undefined],
    ]);
  });

  test('gives values to the named members just before them, and a walk to the one who stands at its start', () => {
    const { run, json } = table();
    run('--state game.json --at A=1,1 -r 3 --torch --viewer B=2,1 --darkvision 4 --viewer C=3,1 -f text');
    expect(run('--state game.json --path 3,1 5,1 -f text').errors).toBe('C walked 2\n');
    expect(run('--state game.json --at 6,1 -f text')).toMatchObject(refusal(/needs a name/));
    expect(json('--state game.json').lights.map(({ range, darkvision }) => [range, darkvision])).toEqual([
      [3, 0],
      [undefined, 4],
      [undefined, 0],
    ]);
  });

  test('shows a secret door of a text map as a door, once it is found and closed again', () => {
    const { run, cwd } = table();
    fs.writeFileSync(join(cwd, 'map.json'), '#######\n#..S..#\n#######\n\nS = secret door\n');
    const rows = ['--viewer 1,1 --darkvision 9', '--open 3,1', '--close 3,1', '--darkvision 8'].map((args) =>
      rowOf(run(`--state game.json -f text ${args}`), 1).slice(0, 4),
    );
    expect(rows).toEqual(['#@*#', "#@*'", '#@*+', '#@*+']);
  });

  test('turns a torch on and off, and shows the game master the whole map without changing the game', () => {
    const { run, saved } = table();
    run('--state game.json --at Ann=1,2 -r 2 --torch -f png');
    expect(JSON.parse(saved()).party[0].torch).toBe(true);
    run('--state game.json --no-torch -f png');
    const before = saved();
    expect(JSON.parse(before).party[0].torch).toBe(false);
    expect(rowOf(run('--state game.json --no-fog -f text'), 2)).toMatch(/^\*A\*+ +\+ +\+ +$/);
    expect([run('--state game.json --no-fog -f png').status, saved()]).toEqual([0, before]);
  });

  test('draws each member in a colour of its own, with a light or without', () => {
    const { bytes } = table().run('--viewer 1,1 --viewer 3,1 --at 5,1 -r 1 --size 480x80 -f png');
    const { data, channels } = decode(bytes);
    const colors = [1.5, 3.5, 5.5].map((x) => `${data.subarray(channels * (480 * 30 + 20 * x + 6)).slice(0, 3)}`);
    expect(new Set([...colors, '0,0,0', '255,255,255']).size).toBe(5);
  });

  test.each([
    ['--path 3,3', /there is no game "game.json"/],
    ['--undo', /there is no game/],
    ['--no-fog', /there is no game/],
    ['--open 8,2', /there is no game/],
    ['--at \x1b[2J=1,1', /^[^\x1b]*cannot be a name/],
    ['--at <b>=1,1', /cannot be a name/],
  ])('with no file, %j is refused', (args, message) => {
    const { run, cwd } = table();
    expect([run(`--state game.json -f text ${args}`), fs.readdirSync(cwd)]).toMatchObject([
      refusal(message),
      ['map.json'],
    ]);
  });

  test('refuses a second command at once, but not after the first has died', async () => {
    const { cwd, run, file } = table();
    run('--state game.json --at 1,2 -f text');
    const shell = await Shell.open(80, 20);
    const pid = await shell.start(`light --map ${join(cwd, 'map.json')} --state ${file} --interactive`);
    expect(run('--state game.json --path 3,2 -f text')).toMatchObject(refusal(/another command is playing/));
    process.kill(pid, 'SIGKILL');
    await until(() => run('--state game.json --path 3,2 -f text').status === 0, 'a turn after the first command died');
    expect(fs.readdirSync(cwd).sort()).toEqual(['game.json', 'map.json']);
  });

  test('is replaced whole, even if it has another hard link', () => {
    const { run, saved, file } = table();
    run('--state game.json --at 1,2 -f text');
    const before = saved();
    fs.linkSync(file, `${file}.old`);
    run('--state game.json --path 3,2 -f text');
    expect([fs.readFileSync(`${file}.old`, 'utf8') === before, saved() === before]).toEqual([true, false]);
  });

  test.each(['map.json', 'a.json -o ./a.json'])('is a file of its own: %s', (args) => {
    const { run, cwd } = table();
    expect([run(`--at 1,1 --state ${args}`), fs.readdirSync(cwd)]).toMatchObject([refusal(/of its own/), ['map.json']]);
  });
});

test.each(['png', 'mask', 'svg', 'json', 'text', 'gif -W 30 --fps 2', 'ansi -n 1 --ruler'])(
  '--crop gives the same %s on a larger map',
  (format) => {
    const [small, large] = [{ width: 64 }, { width: 200, height: 90 }].map((size) =>
      table({ ...ROOMS, segments: [...ROOMS.segments, [0, 4, 8, 4]], height: 8, ...size }).run(
        `--crop --path 2,1 6,2 -r 3 -f ${format}`,
      ),
    );
    expect([small.status, small.bytes.equals(large.bytes)]).toEqual([0, true]);
  },
);

test('--no-markers draws a walk as it does a light that stands at its end', () => {
  const { run } = table();
  const same = (more) =>
    run(`--path 1,1 6,2 -W 48 -f png${more}`).bytes.equals(run(`--at 6,2 -W 48 -f png${more}`).bytes);
  expect([same(''), same(' --no-markers')]).toEqual([false, true]);
  expect(run('--path 1,1 6,2 --no-markers -f svg').text).not.toMatch(/circle|dasharray/);
});

describe('on baked art', () => {
  const image = encode({ width: 12, height: 4, channels: 3, data: new Uint8Array(144).fill(140) });
  const BAKED = {
    format: 0.3,
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 12, y: 4 }, pixels_per_grid: 1 },
    line_of_sight: [
      [
        { x: 0, y: 0 },
        { x: 12, y: 0 },
      ],
    ],
    lights: [{ position: { x: 10.5, y: 1.5 }, range: 1.2, intensity: 1, color: 'ffffffff' }],
    environment: { baked_lighting: true },
    image: Buffer.from(image).toString('base64'),
  };
  const redOf = (args) => {
    const { data, channels } = decode(table(BAKED).run(`--size 120x40 --no-markers -f png ${args}`).bytes);
    return (x, y) => data[channels * (1200 * y + 10 * x)];
  };

  test("the map's lights reveal, and --unlit counts them", () => {
    const red = redOf('--viewer 1,1');
    expect([red(6, 2), Math.abs(red(10, 2) - 140) < 8]).toEqual([0, true]);
    expect(
      table(BAKED)
        .run('--unlit -n 1')
        .text.replace(/\x1b\[[\d;]*m/g, ''),
    ).toContain('unlit: 43 of 48');
  });

  test('a torch shows', () => {
    const red = redOf('--at 1,1 -r 4 --torch');
    expect(red(2, 2)).toBeGreaterThan(1.3 * red(7, 2));
  });
});

test('--art needs a map', () => expect(fire2d('light --art a.png -f png')).toMatchObject(refusal(/add --map/)));
