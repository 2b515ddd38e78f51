import { describe, expect, test } from 'vitest';
import { InputError, Visibility, parseMap, polygonArea } from '../../../src/index.js';

const TRIPS = [
  ['as it is', (map) => map],
  ['structuredClone', (map) => structuredClone(map)],
  ['JSON.parse', (map) => JSON.parse(JSON.stringify(map))],
  ['parseMap', (map) => parseMap(map)],
  ['parseMap of text', (map) => parseMap(JSON.stringify(map))],
  ['parseMap twice', (map) => parseMap(JSON.parse(JSON.stringify(parseMap(map))))],
];
const upright = (x) => [[x, 0, x, 10]];
const areaOf = (map) => polygonArea(new Visibility(map).polygon(0.5, 0.5));

describe.each(TRIPS)('through %s', (_, travel) => {
  test('walls keep their ids, and no id is given twice', () => {
    const before = new Visibility({ width: 10, height: 10, segments: [] });
    const ids = [2, 4, 6, 8].map((x) => before.addWalls(upright(x)));
    for (const id of [ids[0], ids[3]]) before.removeWalls(id);
    const after = new Visibility(travel(before.toMap()));
    expect(after.castRay(1, 5, 0)).toMatchObject({ x: 4, wall: ids[1] });
    after.removeWalls(ids[1]);
    expect(after.castRay(1, 5, 0)).toMatchObject({ x: 6, wall: ids[2] });
    expect(() => after.removeWalls(ids[0])).toThrow(InputError);
    expect(after.addWalls(upright(3))).toBe(4);
  });

  test.each([10, 6000])('solid cells stay cells on a map %d wide', (side) => {
    const door = { from: { x: 1, y: 5.5 }, to: { x: 2, y: 5.5 }, closed: true, fillsCell: true };
    const before = new Visibility({ width: side, height: side, doors: [door] });
    before.setCell(3, 1, true);
    const after = new Visibility(travel(before.toMap()));
    expect(after.toMap()).toEqual(before.toMap());
    expect(after.isSolid(3.5, 1.5)).toBe(true);
    expect(after.castRay(1.5, 1.5, 0)).toEqual({ x: 3, y: 1.5, distance: 1.5, cell: { x: 3, y: 1 } });
    expect(after.castRay(1.5, 1.5, Math.PI / 2)).toMatchObject({ y: 5, cell: { x: 1, y: 5 } });
    after.setCell(3, 1, false);
    expect(after.castRay(1.5, 1.5, 0).x).toBe(side);
  });

  test.each([true, false])("an edit of a door's own cell lasts, with closed: %s", (closed) => {
    const before = new Visibility(parseMap('#####\n#.+.#\n#####', { walls: '#+' }));
    before.setDoor(0, closed);
    before.setCell(2, 1, !closed);
    const after = new Visibility(travel(before.toMap()));
    expect(after.isSolid(2.25, 1.25)).toBe(!closed);
    expect(after.castRay(1.5, 1.5, 0)).toEqual(before.castRay(1.5, 1.5, 0));
  });

  test('the outline of edited cells does not block, and other segments do', () => {
    const map = parseMap('@.\n.#');
    map.cells[3] = 0;
    expect([map, { ...map, segments: [[1, 0, 1, 2]] }].map(travel).map(areaOf)).toEqual([4, 2]);
  });
});

test('groups without an id are numbered after those with one', () => {
  const walls = [{ segments: [] }, { id: 5, segments: [] }, { segments: [] }];
  const saved = new Visibility({ width: 1, height: 1, walls }).toMap();
  expect([...saved.walls.map(({ id }) => id), saved.nextWallId]).toEqual([6, 5, 7, 8]);
});

describe.each([
  ['parseMap', parseMap],
  ['JSON.parse', JSON.parse],
])('a map that 0.2 saved, read by %s', (_, read) => {
  const OUTLINE =
    '{"0":0,"1":0,"2":2,"3":0,"4":1,"5":1,"6":2,"7":1,"8":2,"9":0,"10":2,"11":1,"12":0,"13":0,"14":0,"15":2,"16":0,"17":2,"18":1,"19":2,"20":1,"21":1,"22":1,"23":2}';
  const parsed = (lastCell, segments) =>
    `{"width":2,"height":2,"dialect":"plain","gridded":true,"cells":{"0":0,"1":0,"2":0,"3":${lastCell}},"segments":${segments},"outlineChecksum":1584781295,"doors":[],"lights":[],"player":{"x":0.5,"y":0.5}}`;

  test('from parseMap: as read, with a cell dug, and with other segments', () => {
    expect(parseMap(read(parsed(1, OUTLINE)))).toEqual(parseMap('@.\n.#'));
    const texts = [parsed(1, OUTLINE), parsed(0, OUTLINE), parsed(1, '[[1,0,1,1]]')];
    expect(texts.map((text) => areaOf(read(text)))).toEqual([3, 4, 2]);
  });

  test('from toMap', () => {
    const text =
      '{"width":2,"height":2,"cells":{"0":0,"1":0,"2":0,"3":1},"segments":{},"doors":[],"walls":[{"kind":"terrain","segments":{"0":1,"1":0,"2":1,"3":1}}]}';
    expect(new Visibility(read(text)).toMap()).toMatchObject({
      cells: Uint8Array.of(0, 0, 0, 1),
      walls: [{ id: 0, kind: 'terrain', segments: Float64Array.of(1, 0, 1, 1) }],
    });
  });
});

test.each([
  ['uvtt', { resolution: { map_size: { x: 4, y: 4 } }, line_of_sight: [[1, 3].map((y) => ({ x: 2, y }))] }],
  ['foundry', { width: 40, height: 40, padding: 0, grid: 10, walls: [{ c: [10, 0, 10, 30] }] }],
  [
    'tmx',
    {
      width: 2,
      height: 1,
      tilewidth: 8,
      tileheight: 8,
      layers: [{ name: 'Walls', width: 2, height: 1, data: [0, 1] }],
    },
  ],
  [
    'ldtk',
    { layerInstances: [{ __identifier: 'Walls', __type: 'IntGrid', __cWid: 2, __cHei: 1, intGridCsv: [0, 1] }] },
  ],
  [
    'digits',
    [
      [1, 1, 1],
      [1, 0, 1],
      [1, 1, 1],
    ],
  ],
  ['plain', ['###', '#.#', '###']],
])('parsed %s JSON reads as its text does', (dialect, json) => {
  expect(parseMap(json)).toEqual({ ...parseMap(JSON.stringify(json)), dialect });
});

const room = (more) => ({ width: 2, height: 2, segments: [], ...more });

test.each([
  ['"wall" is no option of parseMap', '#.', { wall: '#' }],
  ['must be an object', '#.', null],
  ['walls must be a string', '#.', { walls: ['#'] }],
  ['level must be a string or number', '#.', { level: true }],
  ['asIs must be a boolean', '#.', { asIs: 'yes' }],
  ['readFile must be a function', '#.', { readFile: 'maps' }],
  ['readFile must return', { defs: {}, levels: [{ externalRelPath: 'a.ldtkl' }] }, { readFile: async () => '' }],
  ['`asIs` does nothing', room(), { asIs: true }],
  ['parseMap takes', null],
  ['parseMap takes', 5],
  ['not look like a grid', [{}]],
  ['a JSON map needs', {}],
  ['no id used twice', room({ walls: [1, 1].map((id) => ({ id, segments: [] })) })],
  ['whole numbers', room({ nextWallId: '3' })],
  ['a cell is two whole numbers', room({ solidCells: [{ x: 2, y: 0 }] })],
  ['segments must be a list', room({ segments: { x1: 0 } })],
])('parseMap says %j', (message, content, options = {}) => {
  expect(() => parseMap(content, options)).toThrow(InputError);
  expect(() => parseMap(content, options)).toThrow(message);
});
