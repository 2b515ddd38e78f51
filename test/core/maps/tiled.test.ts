import fc from 'fast-check';
import { spawnSync } from 'node:child_process';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { InputError, Visibility, parseMap, polygonArea } from '../../../src/index.js';
import { holds } from '../../support/property.js';

const tmx = (inner, width = 4, height = 3) =>
  `<map width="${width}" height="${height}" tilewidth="8" tileheight="8">${inner}</map>`;
const layer = (name, ids) => `<layer name="${name}" width="4" height="3"><data encoding="csv">${ids}</data></layer>`;
const packed = (compression, bytes) =>
  `<layer name="Walls" width="4" height="3"><data encoding="base64" compression="${compression}">${Buffer.from(bytes).toString('base64')}</data></layer>`;
const objects = (name, ...inner) => `<objectgroup name="${name}">${inner.join('')}</objectgroup>`;
const properties = (all) =>
  `<properties>${Object.entries(all).map(([name, value]) => `<property name="${name}" value="${value}"/>`)}</properties>`;
const box = (x, y, more = '', inner = '') =>
  `<object x="${8 * x}" y="${8 * y}" width="8" height="8" ${more}>${inner}</object>`;
const tileset = (inner, more = '') => `<tileset firstgid="1" ${more}>${inner}</tileset>`;
/** The ids of a layer with one tile of its own, at 1,1. */
const lone = (id, rest = 0) => Array.from({ length: 12 }, (_, at) => (at === 5 ? id : rest));
const rows = (text, options?) =>
  Array.from(parseMap(text, options).cells, (cell, at) => (at > 0 && at % 4 === 0 ? ' ' : '') + '.#'[cell]).join('');
const corners = (text) => {
  const ends = Array.from<number>(parseMap(text).walls[0].segments as Float64Array);
  return ends.flatMap((x, at) => (at % 4 === 0 ? `${x},${ends[at + 1]}` : [])).sort();
};
const WEDGE = '<tile id="0"><objectgroup><object><polygon points="0,0 4,0 0,2"/></object></objectgroup></tile>';
const COLLIDES = `<tile id="1">${properties({ collides: true })}</tile>`;
const [H, V, D] = [2 ** 31, 2 ** 30, 2 ** 29];

describe('shapes', () => {
  test.each([
    [0, ['1,1', '1,1.25', '1.5,1']],
    [H, ['1.5,1', '2,1', '2,1.25']],
    [V, ['1,1.75', '1,2', '1.5,2']],
    [D, ['1,1', '1,1.5', '1.25,1']],
    [D + H, ['1.75,1', '2,1', '2,1.5']],
    [D + V, ['1,1.5', '1,2', '1.25,2']],
  ])("a tile's shape with the flips %d", (flips, expected) => {
    expect(corners(tmx(tileset(WEDGE) + layer('Visibility', lone(1 + flips, 2))))).toEqual(expected);
  });

  test('a tall tile stands on its cell, and is moved by the offset of its tileset', () => {
    const tall = tileset(`<tileoffset x="8" y="0"/>${WEDGE}`, 'tilewidth="8" tileheight="16"');
    expect(corners(tmx(tall + layer('Visibility', lone(1))))).toEqual(['2,0', '2,0.25', '2.5,0']);
  });

  test("a tile object stretches and flips its tile's shape", () => {
    const object = `<object gid="${1 + H}" x="8" y="16" width="16" height="16"/>`;
    expect(corners(tmx(tileset(WEDGE) + objects('Things', object)))).toEqual(['2,0', '3,0', '3,0.5']);
  });

  test.each([
    ['unspecified', 16, 16, '.... ..#. ....'],
    ['topleft', 16, 16, '.... .... ..#.'],
    ['bottomright', 16, 16, '.... .#.. ....'],
    ['center', 4, 4, '#... .... ....'],
    ['top', 4, 8, '.... #... ....'],
  ])('a tile object with no size, aligned %s', (alignment, x, y, expected) => {
    const object = `<object gid="1" x="${x}" y="${y}"/>`;
    expect(rows(tmx(tileset('', `objectalignment="${alignment}"`) + objects('Walls', object)))).toBe(expected);
  });

  test('a capsule is a rectangle between two half circles', () => {
    const map = parseMap(tmx(objects('Walls', '<object x="4" y="4" width="24" height="8"><capsule/></object>')));
    expect(polygonArea(new Visibility(map).polygon(2, 1))).toBeCloseTo(2 + 4 * Math.sin(Math.PI / 16), 9);
  });

  test('overlapping rectangles fill the cells that any of them covers', () => {
    const [place, side] = [fc.integer({ min: -2, max: 4 }), fc.integer({ min: 1, max: 3 })];
    holds(100, fc.array(fc.tuple(place, place, side, side), { minLength: 1, maxLength: 6 }), (boxes) => {
      const all = boxes.map(([x, y, w, h]) => `<object x="${8 * x}" y="${8 * y}" width="${8 * w}" height="${8 * h}"/>`);
      const covers = (i, j) => boxes.some(([x, y, w, h]) => i >= x && i < x + w && j >= y && j < y + h);
      const expected = Array.from({ length: 48 }, (_, at) => Number(covers(at % 8, at >> 3)));
      expect([...parseMap(tmx(objects('Walls', ...all), 8, 6)).cells]).toEqual(expected);
    });
  });
});

describe('what blocks', () => {
  test.each(['type', 'class'])('tiles and objects whose %s is a wall', (key) => {
    const things = objects('Things', box(0, 0, `${key}="StoneWall"`), box(3, 0, `${key}="Coin"`), box(3, 2));
    expect(rows(tmx(tileset(`<tile id="1" ${key}="Wall"/>`) + layer('A', lone(2, 1)) + things))).toBe('#... .#.. ....');
  });

  test('a block to push does not say where the walls are', () => {
    expect(() => rows(tmx(layer('A', lone(1)) + objects('B', box(0, 0, 'name="block"'))))).toThrow('which layer');
  });

  test('walls that are named among spawn points', () => {
    const text = tmx(objects('Obstacles', box(0, 0, 'name="wall_2"'), box(1, 0, 'name="zombie"'), box(2, 0)));
    expect(rows(text)).toBe('#.#. .... ....');
    expect(parseMap(text).passedOver).toEqual(['the objects "zombie"']);
  });

  test.each([
    ['Furniture', '#... .#.. ....'],
    ['Collisions', '.... .#.. ....'],
  ])('marked tiles in %s, beside a layer called walls', (name, expected) => {
    const walls = layer('Walls', [1, ...Array(11).fill(0)]);
    expect(rows(tmx(tileset(COLLIDES) + layer(name, lone(2)) + walls))).toBe(expected);
  });

  test.each([
    ['Collision', lone(1), '.... .#.. ....'],
    ['Collision', lone(0), '#... .... ....'],
    ['Inner walls', lone(1), '#... .#.. ....'],
  ])('a layer called %s, with the tiles %j, beside one called walls', (name, ids, expected) => {
    expect(rows(tmx(layer('Walls', [1, ...Array(11).fill(0)]) + layer(name, ids)))).toBe(expected);
  });

  test("a template's tile comes from the template's own tileset", () => {
    const files = {
      'parts/a.tx': '<template><tileset firstgid="1" source="../b.tsx"/><object gid="2"/></template>',
      'b.tsx': `<tileset objectalignment="topleft">${COLLIDES}</tileset>`,
    };
    const text = tmx(objects('Things', '<object template="parts/a.tx" x="8" y="8"/>'));
    expect(rows(text, { readFile: (path) => files[path] })).toBe('.... .#.. ....');
  });
});

describe('the choice of layers', () => {
  const CORNER = [1, ...Array(11).fill(0)];
  const group = (name, ...inner) => `<group name="${name}">${inner.join('')}</group>`;
  const walkable = (id, value) => `<tile id="${id - 1}">${properties({ walkable: value })}</tile>`;

  test.each([
    objects('Light-Collisions', box(0, 0)),
    layer('Background collision', CORNER),
    layer('Volcano_collision', CORNER),
    group('Colliders', group('Upstairs', layer('A', CORNER))),
    group('A', properties({ collides: true }), layer('B', CORNER)),
    layer('Rocks', CORNER).replace('<data', `${properties({ solid: true })}<data`),
  ])('a second collision layer blocks too: %s', (second) => {
    const text = tmx(layer('Collision', lone(1)) + second);
    expect(rows(text)).toBe('#... .#.. ....');
    expect(parseMap(text).possibleWalls).toBeUndefined();
  });

  test.each([
    [walkable(1, true), '.... .#.. ....'],
    [walkable(2, false), '.... .#.. ....'],
    [walkable(2, true), '#### #.## ####'],
  ])('with %s', (tile, expected) => {
    const text = tmx(tileset(tile) + layer('Crypt', lone(2, 1)) + layer('Things', [3, ...CORNER.slice(1)]));
    expect(rows(text)).toBe(expected);
    expect(rows(text, { layer: 'Crypt' })).toBe(expected);
  });

  test('a layer of walls outranks water that is not walkable', () => {
    expect(rows(tmx(tileset(walkable(2, false)) + layer('A', lone(2)) + layer('Walls', CORNER)))).toBe(
      '#... .... ....',
    );
  });

  test.each([objects('physics', box(1, 1)), layer('B', lone(1))])('the only filled layer is taken: %s', (filled) => {
    expect(rows(tmx(layer('A', lone(0)) + filled + objects('C', box(0, 0, 'name="player"'))))).toBe('.... .#.. ....');
  });

  test.each([
    layer('B', lone(2, 1)),
    tileset(walkable(1, true)) + layer('B', lone(1)),
    objects('B', box(1, 1, 'name="chest"')),
    objects('B', box(1, 1, 'gid="1"')),
    group('Decoration', layer('B', lone(1))),
  ])('one that may be something else is offered alone: %s', (filled) => {
    expect(() => rows(tmx(layer('A', lone(0)) + filled))).toThrow(/one or more of "B"$/);
  });

  test.each([
    [layer('Trees', CORNER), ['the layers "Trees"']],
    [layer('Walls', CORNER), ['the layers "Walls"']],
    [objects('Things', box(0, 0)), ['the layers "Things"']],
    ['<tileset firstgid="1" source="a.tsx"/>', ['the missing tilesets "a.tsx"']],
    [tileset(COLLIDES) + layer('Collision 2', [1, ...lone(2).slice(1)]), ['the unmarked tiles of "Collision 2"']],
    [layer('Trees', lone(1)) + layer('Base', lone(1, 1)) + layer('Empty', lone(0)), undefined],
    [layer('Floor', CORNER) + layer('Wall decoration', CORNER) + layer('No collision', CORNER), undefined],
    [objects('Things', box(0, 0, 'name="spawn"'), '<object name="note"><point/></object>'), undefined],
  ])('beside a collision layer, %s may hide the walls %j', (other, expected) => {
    expect(parseMap(tmx(layer('Collision', lone(1)) + other)).possibleWalls).toEqual(expected);
  });

  test('the command names possible walls in one line, as plain text', () => {
    const run = (name) =>
      spawnSync('node', ['bin/fire2d.js', 'light', '--map', '-', '--format', 'text'], {
        input: tmx(layer('Collision', lone(1)) + layer(name, CORNER)),
        encoding: 'utf8',
      });
    const line = 'fire2d: passed over what may be walls: the layers "A\\x9b2J\\x0aB"\n';
    expect(run('A&#155;2J&#10;B')).toMatchObject({ status: 0, stderr: line });
    expect(run('Floor')).toMatchObject({ status: 0, stderr: '' });
  });
});

const FURNISHED = tmx(
  objects('Walls', box(1, 0), box(1, 2), box(1, 1, 'type="Door"', properties({ locked: true }))) +
    objects('Things', box(3, 0, 'name="wall torch"', properties({ radius: 24, color: '#ffff8800' }))) +
    objects('Lights', '<object x="0" y="0" width="16" height="16"><ellipse/></object>', box(0, 0, 'visible="0"')),
);

test('doors and lights come along', () => {
  const { doors, lights } = parseMap(FURNISHED);
  expect(rows(FURNISHED)).toBe('.#.. .... .#..');
  expect(doors).toEqual([{ from: { x: 1.5, y: 1 }, to: { x: 1.5, y: 2 }, closed: true, locked: true }]);
  expect(lights).toEqual([
    { x: 3.5, y: 0.5, range: 3, color: 0xff8800 },
    { x: 1, y: 1, range: 1 },
  ]);
});

describe('tiles that are doors and lights', () => {
  const [WALL, DOOR, TORCH] = [1, 2, 3];
  const upright = (x, y) => ({ from: { x: x + 0.5, y }, to: { x: x + 0.5, y: y + 1 } });
  const withTiles = (door, torch = '>') => tileset(`<tile id="1" ${door}</tile><tile id="2" ${torch}</tile>`);
  const column = (...ids) => ids.flatMap((id) => [0, id, 0, 0]);

  test.each([
    ['type="Door">', true],
    ['type="door_open">', false],
    [`>${properties({ door: true, collides: true })}`, true],
    [`>${properties({ isDoor: true, collides: false })}`, false],
    [`>${properties({ type: 'door', Opened: true })}`, false],
  ])('a tile with %s is a door in its wall', (door, closed) => {
    const text = tmx(withTiles(door) + layer('Walls', column(WALL, DOOR, WALL)));
    expect(rows(text)).toBe('.#.. .... .#..');
    expect(parseMap(text).doors).toEqual([{ ...upright(1, 1), closed }]);
  });

  test('a layer of doors, with a double one', () => {
    const text = tmx(layer('Walls', column(WALL, 0, 0)) + layer('Doors', column(0, DOOR, DOOR)));
    expect(parseMap(text).doors).toMatchObject([upright(1, 1), upright(1, 2)]);
  });

  test('a door at the end of a wall continues it', () => {
    const text = tmx(layer('Walls', [...Array(9).fill(0), WALL, 0, 0]) + layer('Doors', lone(DOOR)));
    expect(parseMap(text).doors).toMatchObject([upright(1, 1)]);
  });

  test('a tile object is a door by its property, and a lever is none', () => {
    const things = objects('Things', `<object gid="${DOOR}" x="8" y="16"/>`, box(3, 0, '', properties({ door: 7 })));
    const text = tmx(withTiles(`>${properties({ door: true })}`) + layer('Walls', column(WALL, 0, WALL)) + things);
    expect(parseMap(text).doors).toMatchObject([upright(1, 1)]);
  });

  test.each(['type="Torch">', `>${properties({ light: true })}`])(
    'a wall with %s lights the cell before it',
    (torch) => {
      const text = tmx(withTiles('>', torch) + layer('Walls', [WALL, TORCH, WALL, ...Array(9).fill(0)]));
      expect(rows(text)).toBe('###. .... ....');
      expect(parseMap(text).lights).toEqual([{ x: 1.5, y: 1.5 }]);
    },
  );
});

describe('limits', () => {
  const bytes = new Uint8Array(Uint32Array.from(lone(1)).buffer);
  /** A frame that asks for a window of 1 GB. */
  const frame = (...blocks) => [0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0, ...blocks, 0x81, 1, 0, ...bytes];

  test('zstd gets only the window that the layer needs, and only so many blocks', () => {
    expect(rows(tmx(packed('zstd', frame())))).toBe('.... .#.. ....');
    expect(() => parseMap(tmx(packed('zstd', frame(...Array(60_000).fill(0)))))).toThrow('too long');
  });

  test('a tileset is read once, however it is named', () => {
    const named = Array.from({ length: 50 }, (_, at) => `<tileset firstgid="${1 + 2 * at}" source="${at}/../a.tsx"/>`);
    let reads = 0;
    const readFile = () => (reads++, `<tileset>${COLLIDES}</tileset>`);
    expect(rows(tmx(named.join('') + layer('A', lone(100, 99))), { readFile })).toBe('.... .#.. ....');
    expect(reads).toBe(1);
  });

  test.each(['tilesets', 'layers', 'properties', 'tiles'])('an attribute %s is no list', (name) => {
    const text = tmx(tileset(COLLIDES, `${name}="1"`) + layer('A', lone(2))).replace('<map', `<map ${name}="1"`);
    expect(rows(text)).toBe('.... .#.. ....');
  });

  test.each(['private', '{"private": 1}', '<private', '<private/>', '<tileset tilewidth="private"/>'])(
    'the tileset %s is named and not quoted',
    (content) => {
      expect(() => parseMap(tmx('<tileset firstgid="1" source="a.tsx"/>'), { readFile: () => content })).toThrow(
        /^the tileset "a.tsx" cannot be read as one; save it again in Tiled$/,
      );
    },
  );

  const mapOrRefusal = (content) => {
    try {
      expect(parseMap(content).width).toBeGreaterThan(0);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };

  test('damaged XML gives a map or an InputError', () => {
    const samples = [
      FURNISHED,
      tmx(tileset(WEDGE + COLLIDES) + layer('A', lone(1 + D, 2)) + objects('B', box(1, 1, 'gid="1" rotation="30"'))),
      tmx(packed('zlib', deflateSync(bytes))),
      tmx(packed('zstd', frame())),
    ];
    const words = '0 -1 0.5 1e12 1e999 x constructor tilesets objects data chunks polygon gid template infinite';
    const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom('', ...words.split(' '))), { maxLength: 3 });
    holds(1000, fc.constantFrom(...samples), edits, (sample, changes) => {
      const parts = sample.split(/((?<=[ "])\w+(?=[="])|\w{4}(?=\w{20}))/);
      for (const [at, word] of changes) parts[1 + 2 * (at % (parts.length >> 1))] = word;
      mapOrRefusal(parts.join(''));
    });
  });

  test('damaged JSON gives a map or an InputError', () => {
    const shape = { x: 1, y: 1, polygon: [0, 4, 2].map((x, y) => ({ x, y })) };
    const tiles = [{ id: 0, properties: [{ name: 'solid', value: true }], objectgroup: { objects: [shape] } }];
    const things = [
      { gid: 1, x: 8, y: 8 },
      { type: 'door', ...shape },
      { name: 'lamp', width: 4, height: 4 },
    ];
    const sample = {
      ...{ orientation: 'orthogonal', infinite: false, width: 4, height: 3, tilewidth: 8, tileheight: 8 },
      tilesets: [{ firstgid: 1, tileoffset: { x: 0, y: 0 }, objectalignment: 'top', tiles }],
      layers: [{ name: 'A', chunks: [{ x: 0, y: 0, width: 2, height: 1, data: [1, 0] }] }, { objects: things }],
    };
    const odd = fc.constantFrom(undefined, null, true, 0, -1, 0.5, 1e12, 'x', [], [null], {}, { toString: 1 });
    holds(1000, fc.integer({ min: 2, max: 75 }), odd, (place, value) => {
      mapOrRefusal(JSON.stringify(sample, (_, own) => (--place === 0 ? value : own)));
    });
  });
});
