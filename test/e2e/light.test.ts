import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { parseMap } from '../../src/index.js';
import { visibleArea } from '../support/brute-force.js';
import { CLI, LEVEL, fire2d, scratch, until } from '../support/cli.js';
import { framesOf } from '../support/screen.js';

const ROOM = '#######\n#..#..#\n#.....#\n#######\n';
const light = (options, input = ROOM) => fire2d(`light --map - ${options}`.trim(), { input });
const report = (options, input?) => JSON.parse(light(`--format json ${options}`, input).text);

test('json has the map, the polygon and its area', () => {
  const text = readFileSync(LEVEL, 'utf8');
  const { map, lights } = report('--at 10,5', text);
  const { width, height, cells } = parseMap(text);
  expect(map).toEqual({ width: 40, height: 20, dialect: 'plain' });
  expect(lights[0].at).toEqual([10.5, 5.5]);
  expect(lights[0].area).toBeCloseTo(visibleArea({ width, height, cells }, 10.5, 5.5), 8);
  expect(lights[0].polygon).toContainEqual([9, 7]);
});

test('with no map, the example level shows', () => {
  expect(fire2d('light --at 10,5').text).toBe(fire2d(['light', '--map', LEVEL, '--at', '10,5']).text);
});

test('whole numbers name a cell, unless there is a decimal point or there are no cells', () => {
  expect(report('--at 2,2 --at 2.0,2').lights.map(({ at }) => at)).toEqual([
    [2.5, 2.5],
    [2, 2],
  ]);
  expect(report('--at 2,2', '{"width":9,"height":9,"segments":[]}').lights[0]).toMatchObject({ at: [2, 2], area: 81 });
});

test("with no --at, the map's lights come first, then its player, then the middle", () => {
  const vtt = {
    resolution: { map_size: { x: 9, y: 9 } },
    line_of_sight: [],
    lights: [{ position: { x: 2, y: 3 }, range: 1, color: 'ff102030' }],
  };
  expect(report('', JSON.stringify(vtt)).lights).toMatchObject([
    { at: [2, 3], color: '#102030', area: expect.closeTo(Math.PI, 3) },
  ]);
  expect(report('--at 5,5', JSON.stringify(vtt)).lights).toHaveLength(1);
  expect(report('--at 5,5 --range 2 --map-lights', JSON.stringify(vtt)).lights).toMatchObject([
    { range: 2 },
    { range: 1 },
  ]);
  expect(report('', ROOM.replace('.', '@')).lights[0].at).toEqual([1.5, 1.5]);
  expect(report('').lights[0].at).toEqual([3.5, 2.5]);
});

test('an option goes to all lights, or to each in order', () => {
  const { lights } = report(
    '--at 10,10 --at 30,10 --range 4 --fov 90 --fov 180 --direction 45',
    '{"width":40,"height":20,"segments":[]}',
  );
  expect(lights).toMatchObject([
    { fov: 90, direction: 45, area: expect.closeTo(4 * Math.PI, 2) },
    { fov: 180, direction: 45, area: expect.closeTo(8 * Math.PI, 2) },
  ]);
  expect(Math.min(...lights[0].polygon.flat())).toBe(10);
});

test('--rays picks the rays algorithm', () => {
  expect(report('--at 1,1 --rays 30').lights[0].polygon).toHaveLength(30);
});

test('text marks the visible cells', () => {
  expect(light('--at 1,1 --format text').text.split('\n')).toEqual(['#######', '#@*#..#', '#****.#', '#######', '']);
});

test('svg holds the exact polygon', () => {
  const points = /<polygon points="([^"]*)"/.exec(light('--at 1,1 --format svg').text)[1];
  expect(points.split(' ').map(Number)).toEqual(report('--at 1,1').lights[0].polygon.flat());
});

test('pictures have square pixels, and exactly the size asked for', () => {
  const sizeOf = (options) => decode(light(`--format png --scale 1 ${options}`).bytes);
  expect(sizeOf('--width 70')).toMatchObject({ width: 70, height: 40 });
  expect(sizeOf('--width 33 --height 50')).toMatchObject({ width: 33, height: 100 });
});

test('--path pipes frames for as long as the walk takes', () => {
  expect(framesOf(light('--path 1,2 5,2 --speed 2 --width 14').text)).toHaveLength(60);
  expect(framesOf(light('--path 1,2;5,2 --frames 7 --width 14').text)).toHaveLength(7);
});

test('--watch follows a save that is made during the first export, and one of a tileset', async () => {
  const cwd = scratch();
  const tileset = (id) =>
    `<tileset><tile id="${id}"><properties><property name="solid" value="true"/></properties></tile></tileset>`;
  const map = (ids) =>
    `<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="a.tsx"/><layer name="A" width="3" height="1"><data encoding="csv">${ids}</data></layer></map>`;
  writeFileSync(join(cwd, 'a.tsx'), tileset(0));
  writeFileSync(join(cwd, 'a.tmx'), map('3,2,1'));
  const child = spawn(
    process.execPath,
    [
      CLI,
      ...'light --map a.tmx --at 0,0 --watch --size 900x300 --format ansi --graphics sixel --torch --frames 60'.split(
        ' ',
      ),
    ],
    { cwd },
  );
  onTestFinished(() => void child.kill());
  // The pipe is full, so the first export cannot end before the save.
  await once(child.stdout, 'readable');
  writeFileSync(join(cwd, 'a.tmx'), map('3,1,2'));
  let text = '';
  child.stdout.on('data', (bytes) => (text += bytes)).resume();
  const exports = () => text.split('fire2d;version').length - 1;
  await until(() => exports() === 2);
  writeFileSync(join(cwd, 'a.tsx'), tileset(1));
  await until(() => exports() === 3);
});
