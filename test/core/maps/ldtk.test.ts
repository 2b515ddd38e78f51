import { expect, test } from 'vitest';
import { Visibility, parseMap, polygonArea } from '../../../src/index.js';

/** A layer from rows of digits, with the names of its values from 1. */
const grid = (name, rows, values = [], more = {}) => ({
  __identifier: name,
  __type: 'IntGrid',
  __cWid: rows[0].length,
  __cHei: rows.length,
  __gridSize: 16,
  intGridCsv: [...rows.join('')].map(Number),
  values,
  ...more,
});
const project = (...layers) => ({
  defs: {
    layers: layers.map(({ values = [] }, uid) => ({
      uid,
      intGridValues: values.map((identifier, at) => ({ value: at + 1, identifier, groupUid: 7 })),
    })),
  },
  levels: [{ layerInstances: layers.map((layer, layerDefUid) => ({ ...layer, layerDefUid })) }],
});
const read = (content, options?) => parseMap(content, options).cells.join('');

test.each([
  [16, 0, '010001'],
  [-16, 0, '010100'],
  [16, 16, '000010'],
  [0, -16, '010000'],
])('a layer that is moved by %i,%i pixels is cropped to its level', (x, y, cells) => {
  expect(read(project(grid('Walls', ['101', '010'], [], { __pxTotalOffsetX: x, __pxTotalOffsetY: y })))).toBe(cells);
});

test('a layer that is moved by part of a cell has its walls there', () => {
  const map = parseMap(project(grid('Walls', ['001', '001'], [], { __pxTotalOffsetX: -4 })));
  expect(polygonArea(new Visibility(map).polygon(0.5, 0.5))).toBeCloseTo(3.5, 9);
});

test('layers of different grids join in the finer one', () => {
  const both = project(grid('A', ['10']), grid('B', ['0001', '0000'], [], { __gridSize: 8 }));
  expect(read(both, { layer: 'A,B' })).toBe('11011100');
});

const TILES = { ...grid('Walls', ['000']), __type: 'Tiles', gridTiles: [{ px: [16, 0] }] };

test.each([
  ['dirt and stone collide', '1010', [grid('Collisions', ['1230'], ['dirt', 'ladder', 'stone'])]],
  ['soil beside walls is floor', '100', [grid('Visibility', ['123'], ['wall', 'grass', 'dirt'])]],
  ['a level may have only water', '00', [grid('Visibility', ['20'], ['wall', 'water'])]],
  ['collisions come before walls', '01', [grid('Walls', ['10']), grid('Collisions', ['01'])]],
  ['collision layers add up', '11', [grid('Collisions', ['10']), grid('Light_collisions', ['01'])]],
  ['what is not walkable blocks', '01', [grid('A', ['12'], ['walkable', 'unwalkable'])]],
  ['one layer is filled', '010', [grid('A', ['000']), { ...TILES, __identifier: 'B' }]],
  ['a value names its layer', '01', [grid('A', ['10']), grid('B', ['01'], ['walls'])]],
  ['empty layers and scenery do not count', '01', [grid('A', ['00']), grid('Background', ['11']), grid('B', ['01'])]],
  ['tiles may be the walls', '010', [grid('Water', ['100']), TILES]],
])('does not ask, since %s', (_, cells, layers) => {
  expect(read(project(...layers))).toBe(cells);
});

test('a layer from before 0.8 lists its painted cells, with values from 0', () => {
  const old = (intGrid, more = {}) => {
    const layer = grid('Visibility', ['000', '000'], [], { intGridCsv: undefined, intGrid, ...more });
    const whole = project(layer, ...Array(more['copies'] ?? 0).fill(layer));
    whole.defs.layers[0].intGridValues = [{ identifier: 'water' }, { identifier: 'Light_wall' }];
    return whole;
  };
  expect(read(old([0, 1, 1].map((v, at) => ({ coordId: 2 * at, v }))))).toBe('001010');
  expect(() => read(old([{ coordId: 6, v: 0 }]))).toThrow('coordId');
  expect(() => read(old([], { __cWid: 4000, __cHei: 4000, copies: 1 }))).toThrow('cells together');
});

test("a value without a name goes by its group's", () => {
  const grouped = project(grid('Visibility', ['123'], [null, null, 'water']));
  grouped.defs.layers[0].intGridValuesGroups = [{ uid: 7, identifier: 'Walls' }];
  expect(read(grouped)).toBe('110');
});

test.each([
  ['`walls`', [grid('Visibility', ['123'], ['grass', 'dirt', 'water'])]],
  ['`walls`', [grid('Visibility', ['120'], ['stone', 'grass'])]],
  ['`walls`', [grid('Collisions', ['12'], ['wall', 'portal'])]],
  ['`layer`', [grid('A', ['10']), grid('B', ['01'])]],
  ['`layer`', [grid('Water', ['10'])]],
])('asks for %s where the names leave a doubt', (option, layers) => {
  expect(() => parseMap(project(...layers))).toThrow(option);
});

test('a question offers no empty layer', () => {
  expect(() => read(project(grid('A', ['10']), grid('B', ['00']), grid('C', ['01'])))).toThrow(/of "A", "C"$/);
});

test.each([
  [[grid('Collisions', ['10']), grid('Rocks', ['01']), grid('Water', ['01']), grid('A', ['00'])], 'the layers "Rocks"'],
  [[grid('A', ['1234'], ['wall', 'dirt', 'grass', 'water'])], 'the values "2 dirt"'],
])('names what may be walls', (layers, expected) => {
  expect(parseMap(project(...layers)).possibleWalls).toEqual([expected]);
});

test('the empty cells can be given as the walls', () => {
  expect(read(project(grid('Visibility', ['010'], ['floor'])), { walls: '0' })).toBe('101');
});

test.each(['private words', '{"private": words}', '{"private": 1}', '"private"'])(
  'a level file of %s is named and not quoted',
  (text) => {
    const external = { defs: {}, levels: [{ externalRelPath: 'a/Keep.ldtkl' }] };
    expect(() => parseMap(external, { readFile: () => text })).toThrow(/^(?!.*private).*"a\/Keep.ldtkl"/);
  },
);
