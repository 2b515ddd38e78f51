import fc from 'fast-check';
import { encode } from 'fast-png';
import { crc32, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { InputError, Pathfinder, Visibility, parseMap, polygonArea } from '../../../src/index.js';
import { holds } from '../../support/property.js';

const ROWS = ['####', '#..#', '#.##'];
const idsOf = (wall, floor) => [...ROWS.join('')].map((cell) => (cell === '#' ? wall : floor));
const read = (content, options?) => {
  const { cells, width } = parseMap(content, options);
  return Array.from(cells, (cell) => '.#'[cell])
    .join('')
    .match(new RegExp(`.{${width}}`, 'g'));
};

const bytesOf = (ids) => Buffer.from(Uint32Array.from(ids).buffer);
/** One frame with one block that is stored as it is. */
const zstd = (bytes) =>
  Buffer.concat([
    Buffer.of(
      0x28,
      0xb5,
      0x2f,
      0xfd,
      0x20,
      bytes.length,
      ...new Uint8Array(Uint16Array.of(8 * bytes.length + 1).buffer),
      0,
    ),
    bytes,
  ]);
const packed = (compression, bytes) =>
  `<data encoding="base64" ${compression && `compression="${compression}"`}>\n ${bytes.toString('base64')}\n</data>`;
const ENCODINGS = {
  csv: (ids) => `<data encoding="csv">\n${ids.join(',')}\n</data>`,
  xml: (ids) => `<data>${ids.map((id) => (id ? `<tile gid="${id}"/>` : '<tile/>')).join('')}</data>`,
  base64: (ids) => packed('', bytesOf(ids)),
  zlib: (ids) => packed('zlib', deflateSync(bytesOf(ids))),
  gzip: (ids) => packed('gzip', gzipSync(bytesOf(ids))),
  zstd: (ids) => packed('zstd', zstd(bytesOf(ids))),
};
const layer = (name, ids, how = ENCODINGS.csv) => `<layer name="${name}" width="4" height="3">${how(ids)}</layer>`;
const tmx = (inner, more = 'orientation="orthogonal"') =>
  `<?xml version="1.0"?>\n<map ${more} width="4" height="3" tilewidth="8" tileheight="8">${inner}</map>`;
const GROUND = layer('Ground', idsOf(1, 1));
const COLLIDES = '<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>';

describe('Tiled', () => {
  test.each(Object.keys(ENCODINGS))('reads the wall layer in %s, flipped and in a group', (name) => {
    const text = tmx(`${GROUND}<group name="House">${layer('Walls', idsOf(0x80000002, 0), ENCODINGS[name])}</group>`);
    expect(read(Buffer.from(text))).toEqual(ROWS);
    expect(parseMap(text).passedOver).toEqual(['the layers "Ground"']);
  });

  test('reads JSON, and crops an infinite map', () => {
    const chunks = [
      { x: -8, y: -3, width: 4, height: 3, data: idsOf(2, 0) },
      { x: 4, y: 0, width: 1, height: 1, data: [0] },
    ];
    expect(
      read(JSON.stringify({ infinite: true, tilewidth: 8, tileheight: 8, layers: [{ name: 'collision', chunks }] })),
    ).toEqual(ROWS);
  });

  test('takes only the tiles that say that they block, from a separate tileset too', () => {
    const visibility = layer('Visibility', idsOf(6, 5));
    expect(read(tmx(`<tileset firstgid="5">${COLLIDES}</tileset>${visibility}`))).toEqual(ROWS);
    const text = tmx(`<tileset firstgid="5" source="../a.tsx"/>${visibility}`);
    expect(
      read(text, { readFile: (path) => (path === '../a.tsx' ? `<tileset>${COLLIDES}</tileset>` : undefined) }),
    ).toEqual(ROWS);
    expect(() => read(text)).toThrow('"../a.tsx" is not there');
    expect(read(text, { walls: '1' })).toEqual(ROWS);
  });

  test.each([
    ['<object x="16" y="0" width="16" height="24"/>', 6],
    ['<object x="32" y="0" width="24" height="12" rotation="90"/>', 7.5],
    ['<object gid="1" x="20" y="24" width="8" height="24"/>', 7.5],
    ['<object x="8" y="24"><polyline points="0,0 24,-24"/></object>', 7.5],
    ['<object x="8" y="24"><point/></object>', 12],
  ])('reads the shape %s', (object, area) => {
    const map = parseMap(tmx(`${GROUND}<objectgroup name="Collision">${object}</objectgroup>`));
    expect(polygonArea(new Visibility(map).polygon(0.5, 0.5))).toBeCloseTo(area, 9);
  });

  test('lists the layers where the choice is open', () => {
    const text = tmx(GROUND + layer('Trees', idsOf(2, 0)));
    expect(() => read(text)).toThrow('`layer` one or more of "Ground", "Trees"');
    expect(() => read(text, { layer: 'Rocks' })).toThrow('"Ground", "Trees"');
    expect(read(text, { layer: 'trees' })).toEqual(ROWS);
  });

  test.each([
    ['isometric', tmx(GROUND, 'orientation="isometric"')],
    ['hexagonal', tmx(GROUND, 'orientation="hexagonal"')],
    ['more than its own size', tmx(layer('Walls', [], () => packed('zlib', deflateSync(Buffer.alloc(2 ** 26)))))],
    ['4x3 tiles', tmx(layer('Walls', [1, 0]))],
    ['nested', tmx('<group>'.repeat(30_000) + '</group>'.repeat(30_000))],
    ['not valid XML', tmx(GROUND).slice(0, -9)],
  ])('refuses a map with the words %j', (cause, text) => {
    expect(() => parseMap(text)).toThrow(cause);
  });
});

const ldtkLevel = (identifier, intGridCsv) => ({
  identifier,
  layerInstances: [{ __identifier: 'Grid', __type: 'IntGrid', __cWid: 4, __cHei: 3, layerDefUid: 1, intGridCsv }],
});
const ldtk = (levels, ...names) =>
  JSON.stringify({
    defs: { layers: [{ uid: 1, intGridValues: names.map((identifier, at) => ({ value: at + 1, identifier })) }] },
    levels,
  });

test('LDtk: a level by its name, from its own file, and values by theirs', () => {
  const two = ldtk([
    ldtkLevel('Cave', idsOf(0, 0)),
    { identifier: 'Keep', layerInstances: null, externalRelPath: 'a/Keep.ldtkl' },
  ]);
  expect(() => read(two)).toThrow('"Cave", "Keep"');
  expect(read(two, { level: 'Keep', readFile: () => JSON.stringify(ldtkLevel('Keep', idsOf(1, 0))) })).toEqual(ROWS);
  const levels = [ldtkLevel('Cave', idsOf(1, 2))];
  expect(read(ldtk(levels, 'dirt', 'ladder'))).toEqual(ROWS);
  expect(() => read(ldtk(levels, 'dirt', 'stone'))).toThrow('"1 dirt", "2 stone"');
  expect(read(ldtk(levels, 'dirt', 'stone'), { walls: 'dirt' })).toEqual(ROWS);
});

const upright = (x, more) => ({ c: [x + 300, 200, x + 300, 700], sight: 20, ...more });
const foundry = (walls, lights = []) =>
  JSON.stringify({ width: 1000, height: 500, padding: 0.25, grid: { size: 100, distance: 5 }, walls, lights });

test.each([
  [[{}], [false, false]],
  [[{ sight: 0 }], [true, true]],
  [[{ sight: 10 }], [true, true]],
  [
    [{ sight: 10 }, { sight: 10 }],
    [false, false],
  ],
  [[{ dir: 1 }], [true, false]],
  [[{ dir: 2 }], [false, true]],
  [[{ door: 1, ds: 1 }], [true, true]],
  [[{ door: 2, ds: 2 }], [false, false]],
])('Foundry: the walls %j let sight pass to the right and to the left: %j', (walls, passes) => {
  const visibility = new Visibility(parseMap(foundry(walls.map((wall, at) => upright(400 + 100 * at, wall)))));
  expect([visibility.canSee(3.9, 2, 5.1, 2), visibility.canSee(5.1, 2, 3.9, 2)]).toEqual(passes);
});

test.each([
  [{}, 'wall'],
  [{ move: 0 }, 'curtain'],
  [{ move: 0, dir: 2 }, 'curtain'],
  [{ move: 0, sight: 10 }, 'nothing'],
  [{ move: 0, sight: 0 }, 'nothing'],
  [{ sight: 10 }, 'window'],
  [{ sight: 0, move: 20 }, 'window'],
  [{ sight: 30, threshold: { sight: 10 } }, 'wall'],
  [{ sight: 40, move: 0 }, 'curtain'],
  [{ sight: undefined, sense: 0, move: 1 }, 'window'],
  [{ sight: undefined, sense: 1, move: 0 }, 'curtain'],
  [{ door: 1, ds: 0 }, 'curtain'],
  [{ door: 1, ds: 2 }, 'wall'],
  [{ door: 2, ds: 2 }, 'wall'],
  [{ door: 1, ds: 2, move: 0 }, 'curtain'],
  [{ door: 1, ds: 0, sight: 0 }, 'window'],
  [{ door: 1, ds: 2, sight: 0 }, 'window'],
  [{ door: 1, ds: 1, sight: 0 }, 'nothing'],
])('Foundry: to one who opens doors %j is a %s, also after saving', (wall, like) => {
  const map = parseMap(foundry([upright(400, wall)]));
  for (const visibility of [map, parseMap(JSON.stringify(map))].map((each) => new Visibility(each))) {
    const walks = new Pathfinder(visibility, { openDoors: true }).path(3, 2, 5, 2) !== undefined;
    const sees = visibility.canSee(3, 2, 5, 2);
    expect(sees ? (walks ? 'nothing' : 'window') : walks ? 'curtain' : 'wall').toBe(like);
  }
});

test('Foundry: a wall that is left out is a possible wall, and one that is kept is not', () => {
  const doubts = (wall) => parseMap(foundry([upright(400, wall)])).possibleWalls;
  expect(doubts({ move: 0, sight: 0 })).toEqual(['walls that stop neither sight nor bodies: 1']);
  expect(doubts({ sight: 30 })).toBeUndefined();
});

test('Foundry: lights and secret doors', () => {
  const lights = [
    { x: 450, y: 250, rotation: 90, config: { dim: 30, bright: 10, color: '#ff8800', angle: 180 } },
    { x: 0, y: 0, hidden: true },
  ];
  expect(parseMap(foundry([upright(100, { door: 2, ds: 0 })], lights))).toMatchObject({
    doors: [{ from: { x: 1, y: 0 }, closed: true, secret: true }],
    lights: [{ x: 1.5, y: 0.5, range: 6, color: 0xff8800, direction: Math.PI, fov: Math.PI }],
  });
});

const png = (channels, depth, values, more = {}) =>
  encode({
    width: 4,
    height: 3,
    channels,
    depth,
    data: (depth === 16 ? Uint16Array : Uint8Array).from(values.flat()),
    ...more,
  });
const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
/** A PNG with other rows. `header` is its first 33 bytes. */
function withRows(header, rows) {
  const data = Buffer.concat([Buffer.from('IDAT'), deflateSync(rows)]);
  return Buffer.concat([header, word(data.length - 4), data, word(crc32(data)), png(1, 8, idsOf(0, 0)).subarray(-12)]);
}
function interlaced(greys) {
  const header = Buffer.from(png(1, 8, greys).subarray(0, 33)).fill(1, 28, 29);
  const rowsOfPasses = [[0], [2], [8, 10], [1, 3], [9, 11], [4, 5, 6, 7]];
  return withRows(header, Buffer.from(rowsOfPasses.flatMap((cells) => [0, ...cells.map((cell) => greys[cell])])));
}
const IMAGES = {
  interlacing: interlaced(idsOf(0, 255)),
  'dark on light': png(3, 8, idsOf([20, 30, 90], [250, 250, 200])),
  'opaque on clear': png(4, 8, idsOf([255, 255, 255, 255], [0, 0, 0, 0])),
  'grey in 16 bits': png(1, 16, idsOf(255, 60_000)),
  'one bit': png(1, 1, [0b0000_0000, 0b0110_0000, 0b0100_0000]),
  'a palette': png(1, 8, idsOf(1, 0), {
    palette: [
      [0, 0, 0, 0],
      [255, 255, 255, 255],
    ],
  }),
  'a byte after its end': Buffer.concat([png(1, 8, idsOf(0, 255)), Buffer.of(10)]),
  'binary PGM': Buffer.concat([Buffer.from('P5\n# by a robot\n4 3\n255\n'), Buffer.from(idsOf(0, 205))]),
  'plain PGM': `P2\n4 3 15\n${idsOf(1, 14).join(' ')}\n`,
};

test.each(Object.keys(IMAGES))('an image with %s has a cell for each pixel', (name) => {
  expect(read(IMAGES[name])).toEqual(ROWS);
});

test('an image that is too large, or unpacks to more than its size, is refused', () => {
  const huge = Buffer.from(IMAGES['one bit']);
  huge.writeUInt32BE(60_000, 16);
  huge.writeUInt32BE(60_000, 20);
  expect(() => parseMap(huge)).toThrow('60000x60000');
  const bomb = withRows(IMAGES['one bit'].subarray(0, 33), Buffer.alloc(2 ** 26));
  expect(() => parseMap(bomb)).toThrow('more than its own size');
});

const [A, B] = [
  { x: 1, y: 1 },
  { x: 3, y: 2 },
];
const SCENE = {
  _id: 'a',
  name: 'Keep',
  background: { offsetX: 5, offsetY: 5 },
  ...JSON.parse(
    foundry(
      [upright(100, { door: 2, ds: 2 }), upright(200, { sight: 30, dir: 1, move: 0 })],
      [{ x: 400, y: 300, rotation: 9, config: { dim: 5, negative: true, color: '#ff8800' } }],
    ),
  ),
};
const moved = (offset) => {
  const [layer] = ldtkLevel('Cave', idsOf(1, 2)).layerInstances;
  return { ...layer, __gridSize: 8, __pxTotalOffsetX: offset, __pxTotalOffsetY: 0 };
};
const JSON_SAMPLES = [
  ldtk([{ layerInstances: [moved(8)] }], 'wall', 'water'),
  ldtk([{ layerInstances: [moved(3)] }], 'wall', 'water'),
  ldtk([{ layerInstances: [{ ...moved(0), __identifier: 'Walls', __type: 'Tiles', gridTiles: [{ px: [8, 8] }] }] }]),
  [{ _id: 'b' }, SCENE, { _id: 'b', $$deleted: true }].map((line) => JSON.stringify(line)).join('\n'),
  JSON.stringify({ name: 'Adventure', scenes: [SCENE] }),
  JSON.stringify({
    resolution: { map_origin: A, map_size: { x: 4, y: 3 } },
    line_of_sight: [[A, B]],
    objects_line_of_sight: [[A, B, { x: 2, y: 3 }]],
    portals: [{ bounds: [A, B], closed: false }],
    lights: [{ position: B, range: 2, intensity: 1, color: 'ffff8800', shadows: false }],
    environment: { ambient_light: 'ff202020', baked_lighting: true },
    image: 'iVBOR',
  }),
  JSON.stringify({
    width: 4,
    height: 3,
    segments: [[0, 1, 2, 3]],
    solidCells: [A],
    walls: [{ id: 3, kind: 'terrain', passable: true, segments: [[1, 0, 1, 3]] }],
    nextWallId: 5,
    doors: [{ from: A, to: B, locked: true }],
    lights: [{ ...B, color: '#ff8800', range: 2, fov: 1 }],
    player: A,
  }),
  JSON.stringify(parseMap('#####\n#@+^#\n#####')),
];
const TEXT_SAMPLES = [
  'NO a.xpm\nSO b.xpm\n111\n1N1\n111',
  'MAP\n---\n|.|\n---\nENDMAP',
  'type octile\nheight 3\nwidth 3\nmap\n@@@\n@.T\n@@@',
  '#####\n#@$.#\n#####',
  '5#|#@$.#|5#',
  '3,3,3\n3,-1,3\n3,3,3',
  '1111\n1001\n1111',
  '1 1 1\n1 0 2\n1 1 1',
  '[[1,1,1],[1,0,1],[1,1,1]]',
  'const map = [\n  "####",\n  "#..#",\n  "####",\n];',
  'The keep\n\nXXXXX\nX@D^X\nXXXXX\n\nX = wall\nD = door',
  '┌──┐\n│  │\n└──┘',
];

test('any bytes give a usable map or one clear line', () => {
  const samples = [
    ...Object.values(IMAGES),
    ...Object.values(ENCODINGS).map((how) =>
      tmx(`<tileset firstgid="1">${COLLIDES}</tileset>${layer('Walls', idsOf(2, 0), how)}`),
    ),
    tmx(
      '<objectgroup name="Walls"><object x="8" y="2" rotation="9"><polygon points="0,0 9,9 3,1"/></object></objectgroup>',
    ),
    JSON.stringify({
      width: 4,
      height: 3,
      tilewidth: 8,
      tileheight: 8,
      tilesets: [{ firstgid: 1, tiles: [{ id: 1, properties: [{ name: 'solid', value: true }] }] }],
      layers: [{ name: 'a', width: 4, height: 3, data: idsOf(2, 0) }],
    }),
    ldtk([ldtkLevel('Cave', idsOf(1, 0))], 'wall'),
    foundry([upright(100, { door: 1 }), upright(200)], [{ x: 400, y: 300, config: { dim: 5, angle: 9 } }]),
    ...JSON_SAMPLES,
    ...TEXT_SAMPLES,
  ].map((sample) => Buffer.from(sample).toString('latin1'));
  for (const sample of samples) expect(parseMap(Buffer.from(sample, 'latin1')).width).toBeGreaterThan(0);
  const scrap = fc.oneof(
    fc.nat(255).map((code) => String.fromCharCode(code)),
    fc.constantFrom('', 'null', '-1', '0', '1e9', '.5', '[]', '{}', '"a"', '\n'),
  );
  const tokensOf = (sample) => sample.match(/"\w*"(?!:)|"\w+":|\[[^[\]{}]*\]|true|false|\d+|[^]/g);
  holds(
    5000,
    fc.constantFrom(...samples),
    fc.array(fc.tuple(fc.nat(999), scrap), { minLength: 1, maxLength: 3 }),
    (sample, changes) => {
      const tokens = tokensOf(sample);
      for (const [at, put] of changes) tokens[at % tokens.length] = put;
      try {
        new Visibility(parseMap(Buffer.from(tokens.join(''), 'latin1')));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/^[^\0-\x1f]{10,300}$/);
      }
    },
  );
});
