import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError, Visibility, parseMap, polygonArea } from '../../../src/index.js';
import { holds } from '../../support/property.js';

// prettier-ignore
const ROWS = [
  '############',
  '#....#.....#',
  '#.##.#..#..#',
  '#..........#',
  '#....####..#',
  '############',
];
const PLAIN = ROWS.join('\n');

const rowsOf = ({ cells, width, height }) =>
  Array.from({ length: height }, (_, y) =>
    Array.from(cells.subarray(y * width, (y + 1) * width), (cell) => '.#'[cell]).join(''),
  );
const read = (text, walls?) => rowsOf(parseMap(text, { walls }));
const drawn = (wall, floor, separator = '') =>
  ROWS.map((row) => [...row].map((cell) => (cell === '#' ? wall : floor)).join(separator));
const lines = (...parts) => parts.flat().join('\n');

const SPELLINGS = {
  plain: ROWS,
  'space floor': drawn('#', ' '),
  X: drawn('X', '.'),
  'mixed-case x': drawn('X', '.').map((row, y) => (y % 2 ? row.toLowerCase() : row)),
  stars: drawn('*', ' '),
  letters: drawn('W', 'F'),
  blocks: drawn('█', '░'),
  'dark shades': drawn('█', '▒'),
  'light shade': drawn('░', ' '),
  grass: drawn('#', ','),
  'digits and a player': drawn(1, 0, ' ').map((row, y) => (y === 1 ? row.replace('0', 'P') : row)),
  emoji: drawn('🧱', '⬜️'),
  'box drawing': ['┌────┬─────┐', '│    │     │', '│ ── │  ┼  │', '│          │', '│    ┌───  │', '└────┴─────┘'],
  maze: ['+----+-----+', '|    |     |', '| -- |  +  |', '|          |', '|    +---  |', '+----+-----+'],
  'monsters and items': [
    '############',
    '#.@k.#~~!..#',
    '#g##.#~~#$.#',
    '#..orc+..>.#',
    '#%.X.####D.#',
    '############',
  ],
  'a room name': ['############', '#    #     #', '# ## #  #  #', '# KITCHEN  #', '#    ####  #', '############'],
  sokoban: ['############', '#-@$-#--.--#', '#-##-#--#--#', '#----*-----#', '#----####--#', '############'],
  'spaced out': drawn('#', '.', ' '),
  digits: drawn(1, 0),
  commas: drawn(1, 0, ','),
  'commas and spaces': drawn(1, 0, ', '),
  'trailing commas': drawn(1, 0, ',').map((row) => `${row},`),
  semicolons: drawn(1, 0, ';'),
  tabs: drawn(1, 0, '\t'),
  spaces: drawn('1.0', '0.0', ' '),
  'quoted cells': drawn('"1"', '"0"', ','),
  'a spreadsheet of #': drawn('#', '', ','),
  tiled: drawn(0, -1, ','),
  tmx: drawn(17, 0, ','),
  'data frame': [`,${[...Array(12).keys()]}`, ...drawn(1, 0, ',').map((row, y) => `${y},${row}`)],
  'array of numbers': ['[', ...drawn(1, 0, ', ').map((row) => `  [${row}],`), ']'],
  'array of strings': ['level = [', ...ROWS.map((row) => `    "${row}",`), ']'],
  rulers: ['  012345678901', ...ROWS.map((row, y) => `${y} ${row}`)],
  'moving ai': ['type octile', 'height 6', 'width 12', 'map', ...drawn('T', '.')],
};

const HABITS = {
  'as it is': (rows) => lines(rows),
  'BOM and CRLF': (rows) => `\ufeff${rows.join('\r\n')}\r\n`,
  'CR alone': (rows) => rows.join('\r'),
  'blank lines around': (rows) => lines('', '', rows, '', '  ', ''),
  'double spacing': (rows) => rows.join('\r\r\n'),
  'a stray blank line': (rows) => lines(rows.slice(0, -3), '', rows.slice(-3)),
  'trailing blanks': (rows) => lines(rows.map((row, y) => row + ' '.repeat(y % 3))),
  indentation: (rows) => lines(rows.map((row) => `    ${row}`)),
  'a title': (rows) => lines('Level 1: The Cellar', rows),
  'an underlined title': (rows) => lines('Погреб', '======', '', rows),
  'a framed title': (rows) => lines('### Cellar ###', rows),
  'a boxed title': (rows) => lines('##############', '#   Cellar   #', '##############', '', rows),
  comments: (rows) => lines('# cellar, second draft', '#', '// v2', rows, '; end'),
  'a size line': (rows) => lines('12 6', rows),
  'a code fence': (rows) => lines('```', rows, '```'),
  'a legend': (rows) => lines(rows, '', 'Legend:', '. floor', '@ = you', '$ gold'),
};

describe.each(Object.entries(SPELLINGS))('%s', (_, rows) => {
  test.each(Object.entries(HABITS))('with %s', (_, save) => {
    expect(read(save(rows))).toEqual(ROWS);
  });
});

test.each([
  ['notes beside the rows', lines(ROWS.map((row, y) => (y === 1 ? `${row}   # = wall` : row)))],
  ['a comment between rows', lines(ROWS.slice(0, 3), '// the hall', ROWS.slice(3))],
  ['emoji with two spaces to a cell', lines(drawn('🧱', '  '))],
  [
    'commented strings',
    lines(
      'const map = [',
      ROWS.map((row, y) => `  "${row}",${y % 2 ? '' : " // it's a row"}`),
      '];',
    ),
  ],
  [
    'commented lists',
    lines(
      'int map[6][12] = {',
      drawn(1, 0, ',').map((row) => `  {${row}}, // a row`),
      '};',
    ),
  ],
  ['commented CSV', lines(drawn(1, 0, ',').map((row) => `${row}, // a row`))],
  [
    'a list that starts beside its name',
    `grid = [${drawn(1, 0, ', ')
      .map((row) => `[${row}]`)
      .join(',  # row\n        ')}]`,
  ],
  [
    "NumPy's print",
    `[${drawn('1.', '0.', ' ')
      .map((row) => `[${row}]`)
      .join('\n ')}]`,
  ],
  ['appended strings', lines(ROWS.map((row) => `map += L"${row}\\n";`))],
  [
    'YAML',
    lines(
      'map:',
      ROWS.map((row) => `  - '${row}'`),
    ),
  ],
  ['a template literal', `const level = \`${PLAIN}\`;`],
  ['triple quotes', `LEVEL = """\n${PLAIN}\n""".strip()`],
  ...['> ', '// ', '# '].map((marker) => [`rows behind ${marker}`, lines(ROWS.map((row) => marker + row))]),
  [
    'indented JSON',
    JSON.stringify(
      drawn(1, 0).map((row) => [...row].map(Number)),
      null,
      2,
    ),
  ],
  ['one line of JSON', JSON.stringify(drawn(1, 0).map((row) => [...row].map(Number)))],
  ['a legend that inverts the digits', lines(drawn(0, 1), '0 = wall, 1 = floor')],
])('reads %s', (_, text) => {
  expect(read(text)).toEqual(ROWS);
});

test('keeps ragged rows and open sides in place', () => {
  expect(read('  ###\n###@#\n#   #\n#####')).toEqual(['..###', '###.#', '#...#', '#####']);
  expect(read('  ###\n\n  # #\n\n###@#\n\n  ###\n')).toEqual(['..###', '..#.#', '###.#', '..###']);
  expect(read('.....\n..#..\n.....')).toEqual(['.....', '..#..', '.....']);
  expect(read('     \n  #  \n     \n    #\n #   ')).toEqual(['.....', '..#..', '.....', '....#', '.#...']);
  expect(read('0,0,0,0\n0,1,0,0\n0,0,0,0\n0,0,0,0')).toEqual(['....', '.#..', '....', '....']);
});

test('names the dialect and finds the player', () => {
  const names = ['plain', 'sokoban', 'commas', 'tiled', 'moving ai'];
  expect(names.map((name) => parseMap(lines(SPELLINGS[name])).dialect)).toEqual([
    'plain',
    'sokoban',
    'digits',
    'tiled',
    'movingai',
  ]);
  expect(parseMap(lines('Title', SPELLINGS.sokoban).replace('@', '+')).player).toEqual({ x: 2.5, y: 1.5 });
});

test.each([
  ['digits that could be items', lines(drawn(1, 0)).replace('00', '20'), '1'],
  ['digits that look inverted', lines(drawn(0, 1, ',')), '0'],
  ['two kinds of wall', PLAIN.replace('.####.', '.XXXX.'), '#X'],
])('asks for walls on %s, and then reads it', (_, text, walls) => {
  expect(() => read(text)).toThrow('`walls`');
  expect(read(text, walls)).toEqual(ROWS);
});

test.each([
  ['two maps', lines(ROWS, '', ROWS), 'more than one map (the second starts at line 8)'],
  ['two titled maps', lines('; 1', SPELLINGS.sokoban, '; 2', SPELLINGS.sokoban), 'more than one map'],
  ['a broken CSV row', lines(drawn(1, 0, ',')).replace('1,0,1,1', '1,oops,1,1'), 'line 3'],
  ['a broken first CSV row', lines(drawn(1, 0, ',')).replace('1', 'NaN'), 'line 1 has "NaN"'],
  ['a table of segments', 'x1,y1,x2,y2\n0,0,1,1\n1,1,1,0', 'JSON'],
  ['prose', 'Dear diary,\ntoday I drew no map.', 'not look like a grid'],
  ['a list of objects', '[\n{"x": 1, "y": 2},\n{"x": 3, "y": 4}\n]', 'not look like a grid'],
  ['a list of things', 'size 16 12\n3 4\npillar 2 14\npillar 5 14\n7 9 1\nhero 3 3', 'not look like a grid'],
  ['a flat list', '[1, 1, 1, 1, 0, 1, 1, 1, 1]', 'not look like a grid'],
  ['one row of numbers', '1,0,0,1,0,0', 'not look like a grid'],
  ['one column of numbers', '1\n0\n0\n0', 'not look like a grid'],
  ['zeros under a header', 'wins,draws,losses\n0,0,0\n0,0,0\n0,0,0', 'not look like a grid'],
  ['another encoding', PLAIN.replaceAll('#', '\ufffd'), 'UTF-8'],
  ['a cut-off Moving AI map', lines(SPELLINGS['moving ai'].slice(0, -1)), 'height 6, but 5 rows'],
  ['a huge Moving AI map', 'type octile\nheight 99999\nwidth 99999\nmap\n', 'crop it'],
  ['too wide a map', lines(Array(3).fill('#'.repeat(70_000))), 'crop it'],
  ['cut-off JSON', '{"width": 10, "segm', 'not valid JSON'],
  ['a short segment', '{"width":9,"height":9,"segments":[[1,2,3,4],[1,2]]}', 'segment 2'],
])('refuses %s', (_, text, cause) => {
  expect(() => parseMap(text)).toThrow(cause);
});

const xy = (x, y) => ({ x, y });
const VTT = JSON.stringify({
  resolution: { map_origin: xy(10, 20), map_size: xy(8, 6) },
  line_of_sight: [[xy(11, 21), xy(12, 21), xy(12, 23)]],
  objects_line_of_sight: [[xy(15, 21), xy(16, 21)]],
  portals: [true, false].map((closed) => ({ bounds: [xy(13, 24), xy(14, 24)], closed })),
  lights: [{ position: xy(14, 22), range: 3, intensity: 0.5, color: '80ffad58' }],
});

test('Universal VTT counts from its origin, and only closed doors block', () => {
  const map = parseMap(VTT);
  expect(map).toMatchObject({
    width: 8,
    height: 6,
    dialect: 'uvtt',
    lights: [{ x: 4, y: 2, range: 3, intensity: 0.5, color: 0xffad58 }],
  });
  expect([...map.segments]).toEqual([1, 1, 2, 1, 2, 1, 2, 3]);
  const seesPastDoor = () => new Visibility(map).canSee(3.5, 3.5, 3.5, 4.5);
  expect(seesPastDoor()).toBe(false);
  map.doors[0].closed = false;
  expect(seesPastDoor()).toBe(true);
});

test.each([' ', '["', '1,', 'ab', '\t'])('long runs of %j are read or refused in good time', (unit) => {
  // A pattern that backtracks would take many minutes over these, far past the time limit of a test.
  expect(() => parseMap(`[${unit.repeat(30_000)}x\n`.repeat(30))).toThrow(InputError);
});

test('any text gives a usable map or one clear line', () => {
  const samples = [
    ...Object.values(SPELLINGS).map((rows) => lines(rows)),
    VTT,
    '{"width":9,"height":9,"segments":[[1,2,3,4]]}',
  ];
  const scrap = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom(...'\n\n\n#.,;\t "01-[]{}@', 'null', '1e999', ''),
  );
  const edits = fc.array(fc.tuple(fc.nat(400), fc.nat(12), scrap), { maxLength: 6 });
  const damaged = fc
    .tuple(fc.constantFrom(...samples), edits)
    .map(([text, cuts]) =>
      cuts.reduce(
        (whole, [at, length, put]) =>
          whole.slice(0, at % whole.length) + put + whole.slice((at % whole.length) + length),
        text,
      ),
    );
  holds(
    3000,
    fc.oneof(
      damaged,
      fc.array(scrap, { maxLength: 40, size: 'max' }).map((scraps) => scraps.join('')),
    ),
    (text) => {
      try {
        const map = parseMap(text);
        expect(new Visibility(map).polygon(map.width / 2, map.height / 2).every(Number.isFinite)).toBe(true);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/^[^\0-\x1f]{10,300}$/);
      }
    },
  );
});

describe.each([
  ['structuredClone', structuredClone],
  ['JSON', (map) => parseMap(JSON.stringify(map))],
])('after a trip through %s', (_, travel) => {
  test('a map is the same', () => {
    const json = {
      width: 9,
      height: 9,
      segments: [[1, 2, 3, 4]],
      walls: [{ kind: 'terrain', segments: [[5, 0, 5, 9]] }],
    };
    for (const text of [lines(SPELLINGS.sokoban), VTT, JSON.stringify(json)]) {
      expect(travel(parseMap(text))).toEqual(parseMap(text));
    }
  });

  test('a cell that is dug, before or after it, is gone', () => {
    const dig = (map) => ((map.cells[7] = 0), map);
    const fresh = () => parseMap('#####\n#.#.#\n#####');
    for (const map of [travel(dig(fresh())), dig(travel(fresh()))]) {
      expect(new Visibility(map).canSee(1.5, 1.5, 3.5, 1.5)).toBe(true);
    }
  });
});

test("a JSON map's cells, doors and lights are read", () => {
  const doors = [{ from: xy(1, 0), to: xy(1, 2), closed: true }];
  const map = parseMap(
    JSON.stringify({
      width: 3,
      height: 2,
      cells: [
        [0, 0, 1],
        [0, 0, 0],
      ],
      doors,
      lights: [{ x: 0.5, y: 1, color: '#f80' }],
    }),
  );
  expect(map).toMatchObject({ gridded: true, doors, lights: [{ x: 0.5, y: 1, color: 0xff8800 }] });
  expect([0.5, 1.5].map((x) => polygonArea(new Visibility(map).polygon(x, 1)))).toEqual([2, 3]);
});

test('a random map, dressed in any of the ways that the manual lists, comes back the same or is refused', () => {
  const grids = fc
    .tuple(fc.integer({ min: 4, max: 14 }), fc.integer({ min: 4, max: 9 }))
    .chain(([width, height]) =>
      fc
        .array(fc.constantFrom(...'...#'), { minLength: width * height, maxLength: width * height })
        .map((cells) =>
          Array.from({ length: height }, (_, y) =>
            Array.from({ length: width }, (_, x) =>
              x % (width - 1) && y % (height - 1) ? (x * y === 1 ? '.' : cells[y * width + x]) : '#',
            ).join(''),
          ),
        ),
    );
  const inks = fc.constantFrom(
    ...[
      ['#', '.'],
      ['#', ' '],
      ['X', '.'],
      ['%', ' '],
      ['W', 'F'],
      ['█', '░'],
      ['🧱', '⬜'],
      ['#', '.', ' '],
      [1, 0],
      ['１', '０'],
    ],
    ...[',', ', ', ';', '\t', '|', ' '].flatMap((separator) => [
      [1, 0, separator],
      [7, -1, separator],
    ]),
  );
  const wrappers = fc.constantFrom(
    (rows) => rows,
    (rows) => rows,
    (rows) => ['level = [', ...rows.map((row) => `  "${row}",`), ']'],
    (rows) => rows.map((row, y) => (y === 1 ? `${row}  // the hall` : row)),
  );
  let readCount = 0;
  holds(
    1500,
    grids,
    inks,
    wrappers,
    fc.constantFrom(...Object.keys(HABITS)),
    (grid, [wall, floor, separator = ''], wrap, habit) => {
      const rows = wrap(grid.map((row) => [...row].map((cell) => (cell === '#' ? wall : floor)).join(separator)));
      try {
        expect(read(HABITS[habit](rows))).toEqual(grid);
        readCount++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    },
  );
  expect(readCount).toBeGreaterThan(1200);
});

test.each([
  ['a top row of other tiles', '0,1,2,3,4\n9,-1,-1,-1,9\n9,9,9,9,9', ['#####', '#...#', '#####']],
  ['a long last row', '-1,-1\n-1,3\n-1,-1\n4,4,4', ['...', '.#.', '...', '###']],
  ['flipped tiles', '5,-1\n-2147483643,-1', ['#.', '#.'], '5'],
  ['a last row of other digits', '11111\n10002\n10002\n13332', ['#####', '#...#', '#...#', '#####'], '1,2,3'],
  ['two closets', '11111\n10101\n11111', ['#####', '#.#.#', '#####']],
  ['named rooms', '#######\n# Den #\n# Bar #\n#######', ['#######', '#.....#', '#.....#', '#######']],
  ['an empty field with a title', 'Arena\n....\n....', ['....', '....']],
  ['a shore', '~~~~~\n#####\n#...#\n#####', ['.....', '#####', '#...#', '#####']],
  ['pillars', '# # #\n     \n# # #', ['#.#.#', '.....', '#.#.#']],
  ['posts', 'o---o\n|   |\no---o', ['#####', '#...#', '#####']],
  ['a full-width digit', '11111\n100１1\n11111', ['#####', '#..##', '#####']],
  [
    'a row of letters',
    'WWWWWWW\nWFBMKFW\nWFFFFFW\nWFFFFFW\nWWWWWWW',
    ['#######', ...Array(3).fill('#.....#'), '#######'],
  ],
  ['tabs of four', '#########\n#\t\t#\n#\t#\t#\n#########', ['#########', '#.......#', '#...#...#', '#########']],
  ['a .cub file', 'NO ./n.xpm\nSO ./s.xpm\n2 ./lamp.xpm\nF 1,10,1\n\n 111\n1N21\n1111', ['.###', '#..#', '####']],
  ['a NetHack level', 'MAZE:"a",\' \'\nMAP\n----\n|.#|\n---\nENDMAP\nGOLD:1,(1,1)', ['####', '#..#', '####']],
  ['a Crawl vault', 'NAME: a\nMAP\nxxxx\nc.mx\nxxxx\nENDMAP', ['####', '#..#', '####']],
  ['Sokoban with a tip', '  #\n#####\n#@$.#\n#####', ['..#..', '#####', '#...#', '#####']],
  [
    'walls of w, more than floor',
    lines('..wwww', 'www.pw', Array(5).fill('w.wwww'), 'wwwwww'),
    ['..####', '###..#', ...Array(5).fill('#.####'), '######'],
  ],
  [
    'monsters that spell words',
    lines('WWWWWWWW', 'W      W', 'Wog batW', 'W      W', 'WWWWWWWW'),
    ['########', ...Array(3).fill('#......#'), '########'],
  ],
  ['uneven platforms', '..BBB\n.\nBB....BB.', ['..###....', '.........', '##....##.']],
  ['a floor of dashes', '-----\n-###-\nS---E', ['.....', '.###.', '.....']],
  ['texture digits', '21331\n3   2\n1 7 3\n2   1\n13221', ['#####', '#...#', '#.#.#', '#...#', '#####']],
  [
    'a walled room in a field',
    lines('0000000000', '0111111110', Array(6).fill('0100000010'), '0111111110', '0000000000'),
    ['..........', '.########.', ...Array(6).fill('.#......#.'), '.########.', '..........'],
  ],
  [
    'a passage through rock',
    '111111\n000111\n110111\n11P001\n111101',
    ['######', '...###', '##.###', '##...#', '####.#'],
  ],
  [
    'a thick wall layer',
    lines(Array(2).fill('7,7,7,7,7,7'), Array(3).fill('7,-1,-1,-1,-1,7'), Array(2).fill('7,7,7,7,7,7')),
    ['######', '######', ...Array(3).fill('#....#'), '######', '######'],
  ],
  ['a full-width minus', '4,4,4\n4,－１,4\n4,4,4', ['###', '#.#', '###']],
  ['run-length Sokoban', '6#|#@$.-#|6#', ['######', '#....#', '######']],
])('reads %s', (_, text, rows, walls) => {
  expect(read(text, walls)).toEqual(rows);
});

test.each([
  ['sky', '--------\n--SS----\n--------\nXX----XX'],
  ['a moat', 'WWWWWWWWW\nWWWWWWWWW\nWWRRRRRWW\nWWR...RWW\nWWRRRRRWW\nWWWWWWWWW\nWWWWWWWWW'],
  ['ladders of #', '..#.....\n..#.....\nBBBBBBBB'],
  ['a floor layer', lines('-1,-1,-1,9,-1,-1,-1', Array(5).fill('-1,5,5,5,5,5,-1'), '-1,-1,-1,-1,-1,-1,-1')],
  ['a field of one letter', 'OOOO\nOOOO\nOOOO'],
  ['a ring round W', 'EEEEE\nEWWWE\nEWWWE\nEEEEE'],
  ['walls of 0', '00000\n0   0\n00000'],
  ['a passage of ones', '0000000\n0111100\n0000100\n0011100\n0000000'],
])('asks about %s, and offers no value', (_, text) => {
  expect(() => read(text)).toThrow(/^cannot tell the walls: .*`walls`$/);
});

test.each([
  ['SVG', '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"></svg>'],
  ['WKT', 'POLYGON ((0 0, 40 0, 40 30, 0 0))'],
  ['GeoJSON', '{"type":"FeatureCollection","features":[]}'],
  ['from -9,-9 to -1,-2', '{"width":9,"height":9,"segments":[[-9,-2,-1,-9]]}'],
  ['line up at no width', '######\n#\t#\n#\t\t\t#\n######'],
])('says %j', (cause, text) => {
  expect(() => parseMap(text)).toThrow(cause);
});

test.each([' ', ',', ', ', '\t', ';'])('cells that are words, between %j, are read or asked about', (separator) => {
  expect(read(lines('The Cellar', drawn('wall', 'floor', separator)))).toEqual(ROWS);
  for (const [wall, floor] of [
    ['brick', 'grass'],
    ['WW', '..'],
    ['True', 'False'],
  ]) {
    const text = lines(drawn(wall, floor, separator));
    expect(() => read(text)).toThrow(`"${wall}"`);
    expect(read(text, `${wall},steel`)).toEqual(ROWS);
  }
});

test.each([
  ['a few zeros among ones', '11111\n10111\n11101\n11111'],
  ['blocks of zeros among ones', '1111111\n1001111\n1001001\n1111001\n1111111'],
  ['a line of zeros from the edge', '11011\n11011\n11011\n11111'],
  ['costs, with -1 for no way', '3,4,-1,2\n5,2,3,3\n-1,7,2,9'],
  ['scores', '7,120,0\n3,90,0\n9,75,1\n4,0,2'],
  ['a ruled table', '+-----+----+\n| Ann | 12 |\n| Bob | 90 |\n+-----+----+'],
  ['rectangles', '0,0,10,1\n0,0,1,10\n9,0,1,10\n0,9,10,1'],
  ['a log of tests', '....F...\n........\n...'],
  ['a log with no failure', 'Running tests\n.....\n.....\nAll passed'],
  ['a log of failures', '..FF.F..\n.....\nF.......'],
  ['progress bars', '[#    ] 20%\n[###  ] 60%\n[#####] 100%'],
])('does not take %s for a map unasked', (_, text) => {
  expect(() => read(text)).toThrow('cannot tell the walls');
});

test('a dungeon that is mostly rock is read', () => {
  const rows = ['#########', '#..######', '#......##', '######.##', '#########'];
  expect(read(lines(rows).replaceAll('#', '1').replaceAll('.', '0'))).toEqual(rows);
});

test.each([
  ['nested groups', '2(2(2#))|#@$.3(-)#|8#', ['########', '#......#', '########']],
  ['a group of rows', '5#|#@$.#|2(#3-#|)5#', ['#####', '#...#', '#...#', '#...#', '#####']],
  ['letters and a last bar', '-4#|2#pb.#|6#|', ['.####.', '##...#', '######']],
  ['a row on each line', '5#\n#@$.#\n5#', ['#####', '#...#', '#####']],
  ['bars and no counts', '#####|#@$.#|#####', ['#####', '#...#', '#####']],
  ['an empty row', '# # #\n-\n#####\n#@$.#\n#####', ['#.#.#', '.....', '#####', '#...#', '#####']],
])('reads Sokoban with %s', (_, text, rows) => {
  expect(read(text)).toEqual(rows);
});

test.each([
  ['a level on each line', '5#|#@$.#|5#\n5#|#.$@#|5#', 'more than one map'],
  ['packed levels', '; 1\n5#|#@$.#|5#\n; 2\n5#|#.$@#|5#', 'the second starts at line 4'],
  ['a bad cell in one line of JSON', '[[1,1,1,1],[1,0,"no",1],[1,0,0,1],[1,1,1,1]]', 'row 2 has "no"'],
  ['an open parenthesis', '5#|#@$.#|2(5#', 'parenthesis'],
  ['a huge run', '99999999999#|#@$.#|5#', 'run lengths'],
  ['huge groups', '999(999(999(#)))|#@$.#|5#', 'run lengths'],
  ['too many blank lines', `###${'\n'.repeat(3e7)}###`, '500000 lines'],
  ['too many rows in a list', JSON.stringify(Array(70_000).fill('#')), 'crop it'],
])('refuses text with %s', (_, text, cause) => {
  expect(() => parseMap(text)).toThrow(cause);
});

test('level picks from a collection, by number or by title, and asIs passes nothing over', () => {
  const level = (floor) => [`####${'#'.repeat(floor)}#`, `#@$.${' '.repeat(floor)}#`, `####${'#'.repeat(floor)}#`];
  for (const text of [
    lines('; Easy', level(1), '', '; Hard', level(2)),
    lines(level(1), 'Title: Easy', '', level(2), 'Title: Hard'),
  ]) {
    expect([1, '2', 'hard'].map((level) => parseMap(text, { level }).width)).toEqual([6, 7, 7]);
    expect(() => parseMap(text)).toThrow('`level` 1 to 2, or one of "Easy", "Hard"');
  }
  const text = 'Hall\n  # #\n\n';
  expect(rowsOf(parseMap(text, { asIs: true, walls: '#H' }))).toEqual(['#....', '..#.#', '.....']);
  expect(() => parseMap(PLAIN, { layer: 'Walls' })).toThrow('`layer` does nothing');
});

test('the map says what was passed over', () => {
  expect(parseMap(PLAIN).passedOver).toBeUndefined();
  expect(
    parseMap(
      lines(
        'The Cellar',
        '',
        drawn('#', '.', ' ').map((row) => `  ${row}`),
        '',
        '. floor',
      ),
    ).passedOver,
  ).toEqual(['titles, notes or other maps: line 1, 10', 'indentation', 'the spaces between cells']);
});

test.each([
  ['#####\n#.#.#\n#.+.#\n#####', false],
  ['-----\n|.|.|\n|.+.|\n-----', true],
])('a + in the wall of %j is a door', (text, closed) => {
  const map = parseMap(text);
  const visibility = new Visibility(map);
  expect(map.doors).toMatchObject([{ from: xy(2.5, 2), to: xy(2.5, 3), closed }]);
  for (const isClosed of [closed, !closed, closed]) {
    visibility.setDoor(0, isClosed);
    expect(visibility.canSee(1.5, 2.5, 3.5, 2.5)).toBe(!isClosed);
  }
});

test.each([
  ['+', '', { walls: '#+' }, { closed: true }],
  ['D', 'D = door', {}, { closed: false }],
  ['D', 'Door: D', { walls: '#D' }, { closed: true }],
  ['S', '# = wall\nS = secret door', {}, { closed: true, secret: true }],
  ['+', '# secret door to the east', {}, { closed: false }],
  ['+', 'Secret doors = +', {}, { closed: true, secret: true }],
])('%s is a door with the legend %j and %j', (glyph, legend, options, door) => {
  const map = parseMap(`#####\n#.#.#\n#.${glyph}.#\n#####\n\n${legend}`, options);
  const visibility = new Visibility(map);
  expect(map.doors).toMatchObject([door]);
  expect(visibility.canSee(1.5, 2.5, 3.5, 2.5)).toBe(!door.closed);
  visibility.setDoor(0, false);
  expect(visibility.canSee(1.5, 2.5, 3.5, 2.5)).toBe(true);
});

test('a wall that is drawn with + has no doors', () => {
  expect(parseMap('#######\n#.....#\n#+++++#\n#.....#\n#######', { walls: '#+' }).doors).toEqual([]);
  expect(parseMap('#####\n#.+.#\n#.+.#\n#.+.#\n#####', { walls: '#+' }).doors).toEqual([]);
});

test("Universal VTT follows MapTool: objects are seen, a brazier's light gets out, and what is missing has a default", () => {
  const ring = [xy(3, 2), xy(3, 4), xy(5, 4), xy(5, 2)];
  const lights = [{ position: xy(1, 1), shadows: false }];
  const map = parseMap(
    JSON.stringify({
      resolution: { map_size: xy(8, 6) },
      objects_line_of_sight: [ring],
      portals: [{ bounds: [xy(0, 5), xy(1, 5)] }],
      lights,
    }),
  );
  const visibility = new Visibility(map);
  expect([visibility.canSee(1, 3, 4, 3), visibility.canSee(1, 3, 7, 3), visibility.canSee(4, 3, 7, 3)]).toEqual([
    true,
    false,
    true,
  ]);
  expect(map).toMatchObject({ doors: [{ closed: true }], lights: [{ shadows: false }] });
});
