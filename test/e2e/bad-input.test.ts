import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fire2d, scratch } from '../support/cli.js';

const FILES = {
  'empty.txt': '',
  'binary.txt': '\x7fELF\0\0',
  'room.txt': '#####\n##..#\n#####\n',
  'solid.txt': '###\n###\n',
  'broken.png': Buffer.from('\x89PNG', 'latin1'),
};

test.each([
  ['light --map missing.txt', 'cannot read "missing.txt": no such file or directory'],
  ['light --map folder', 'it is a folder'],
  ['light --map empty.txt', 'empty.txt: the map is empty'],
  ['light --map binary.txt', 'binary'],
  ['light --map solid.txt', '--walls'],
  ['light --map room.txt --at 5,1', 'outside the map; give x from 0 to 4 and y from 0 to 2'],
  ['light --map room.txt --at -1,1', 'outside the map'],
  ['light --map room.txt --at 1,1', 'inside a wall; the nearest floor cell is 2,1'],
  ['light --map room.txt --walls X', '--walls "X" matches no cell'],
  ['light --map room.txt --walls `walls`', '--walls "`walls`" matches no cell'],
  ['light --map room.txt --layer X', '--layer does nothing'],
  ['light --at 10', 'X,Y'],
  ['light --at 10,5 --range 1 --range 2', 'given 2 times for 1 light;'],
  ['light --algorithm magic', 'interval-tree'],
  ['light --algorithm exact --rays 30', '--algorithm rays'],
  ['light --interactive', 'needs a terminal'],
  ['light --watch', '--map'],
  ['light --path 10,5', 'two waypoints'],
  ['light --torch --format json', 'one moment'],
  ['light --fov 0', '--fov'],
  ['light --color red', 'truecolor'],
  ['fire --height 0', '--height "0": give a whole number from 1 to 2048'],
  ['fire --fps abc', '--fps "abc": give a number'],
  ['fire --width 1e9', '--width'],
  ['fire --frames 2 --duration 2', 'cannot be used with'],
  ['fire --hieght 4', 'did you mean --height?'],
  ['fire --seed', 'missing'],
  ['fire extra', '--text'],
  ['light room.txt', '--map'],
  ['fire --intensity 2', 'from 0 to 1'],
  ['fire --decay -1', '--decay'],
  ['fire --reseed 0', '--reseed'],
  ['fire --wind 1.5', '--wind'],
  ['fire --palette-size 1', '--palette-size'],
  ['fire --palette lava', 'purple'],
  ['fire --palette red,lava', '"lava" is no colour'],
  ['fire --background #12', 'no colour'],
  ['fire --style hot', 'classic'],
  ['fire --shape star', 'campfire'],
  ['fire --text 火', '"火" (U+706B)'],
  ['fire --text HELLO --width 4 --height 2', 'cannot be read at 4x2'],
  ['fire --text A --shape ring', 'cannot be used with'],
  ['fire --mask empty.txt', 'blank'],
  ['fire --mask broken.png', 'PNG is damaged'],
  ['fire -o fire.avi', '.gif'],
  ['fire -o nowhere/fire.ans', 'cannot write'],
  ['fire -o folder', 'it is a folder'],
  ['fire -o fire.gif --fps 60', '--fps 50'],
  ['fire -o fire.png --frames 9', '%04d'],
  ['fire -o fire.png --width 4000 --scale 64', 'lower --scale'],
  ['play missing.ans', 'cannot read'],
  ['play', 'missing required argument'],
  ['fier', 'did you mean fire?'],
  ['light --map \x1b]0;pwned\x07\n', '\\x1b]0;pwned\\x07\\x0a'],
  ['fire --text \x1b[2J', '\\x1b'],
  ['fire --\x1b[2J', '\\x1b'],
])('%j gets one line and status 2', (command, advice) => {
  const cwd = scratch();
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
  mkdirSync(join(cwd, 'folder'));
  const { status, text, errors } = fire2d(command, { cwd });
  expect(errors).toMatch(/^fire2d: [^\0-\x1f]+\n$/);
  expect(errors).toContain(advice);
  expect([status, text]).toEqual([2, '']);
  expect(readdirSync(cwd)).toHaveLength(Object.keys(FILES).length + 1);
});

test.each(['fire', 'light'])('%s --help groups the options for reading a map', (command) => {
  const group = /Reading a map:\n(.*?)\n\n/s.exec(fire2d(`${command} --help`).text)[1];
  expect(group.match(/(?<=^ {2})-[\w-]+/gm)).toEqual(['--walls', '--layer', '--level', '--as-is']);
});

test.each(['--help', 'fire --help', 'light --help', 'help play'])('%s shows examples', (command) => {
  expect(fire2d(command)).toMatchObject({ status: 0, text: expect.stringMatching(/Examples:\n {2}fire2d /) });
});
