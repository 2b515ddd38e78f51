import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { caves, floorCentres, sticks } from './maps.js';
import { CLI, heading, isInstalled, row, runNode } from './measure.js';

/** Times each feature through the command, on a usual input and on one with ten times the cells or walls. */
export default function run(scratch) {
  const file = (name, content) => (writeFileSync(join(scratch, name), content), join(scratch, name));
  const to = (name) => ['-o', join(scratch, name)];
  const compare = (name, argsFor) => {
    const [usual, large] = [1, Math.sqrt(10)].map((side) => runNode(CLI, ...argsFor(side).map(String)).milliseconds);
    row(name, `${usual.toFixed(0)} ms`, `10x the size: ${large.toFixed(0)} ms`);
  };
  const sized = (side) => ['--width', Math.round(160 * side), '--height', Math.round(48 * side), '--frames', 60];

  heading('fire, 60 frames at 160x48');
  const art = file('mask.txt', caves(60, 9).join('\n'));
  const fires = [
    '--style fluid',
    '--style flame',
    '--style classic',
    '--style doom',
    '--text HELLO',
    '--shape campfire',
    '--color 256',
    '--color 16',
    '--color none',
    '--scene fireplace',
    '--scene campfire',
    '--scene candles',
    '--graphics cells',
    '--graphics octants',
    '--graphics sixel',
    '--graphics kitty',
  ];
  for (const options of fires) {
    compare(options, (side) => ['fire', ...options.split(' '), ...sized(side), ...to('fire.ans')]);
  }
  compare('--mask', (side) => ['fire', '--mask', art, ...sized(side), ...to('fire.ans')]);
  compare('--map', (side) => ['fire', '--map', art, ...sized(side), ...to('fire.ans')]);
  compare('--banner', (side) => [
    'fire',
    '--banner',
    file('banner', caves(Math.round(30 * side), 9).join('\n')),
    ...sized(side),
    ...to('fire.ans'),
  ]);
  compare('--sheet 8', (side) => ['fire', '--sheet', 8, ...sized(side), ...to('sheet.png')]);
  for (const name of [
    'fire.cast',
    'fire.gif',
    '%02d.png',
    ...(isInstalled('ffmpeg') ? ['fire.mp4', 'fire.webm'] : []),
  ]) {
    compare(`-o ${name}`, (side) => ['fire', ...sized(side), ...to(name)]);
  }
  for (const name of ['fire.ans', 'fire.cast']) {
    compare(`play ${name} --speed 1000`, (side) => {
      runNode(CLI, 'fire', ...sized(side).map(String), ...to(name));
      return ['play', join(scratch, name), '--speed', 1000];
    });
  }

  heading('light, on caves of 256x256 cells or 10,000 walls');
  const rows = (side) => caves(Math.round(256 * side), 16);
  const numbers = (side, wall, floor) =>
    rows(side)
      .map((line) => [...line].map((cell) => (cell === '#' ? wall : floor)).join())
      .join('\n');
  const dialects = {
    plain: (side) => rows(side).join('\n'),
    'box drawing': (side) => rows(side).join('\n').replaceAll('#', '┼'),
    digits: (side) => numbers(side, 1, 0),
    tiled: (side) => numbers(side, 17, -1),
    movingai: (side) =>
      `type octile\nheight ${rows(side).length}\nwidth ${rows(side).length}\nmap\n${rows(side).join('\n').replaceAll('#', '@')}`,
    segments: (side) => JSON.stringify(sticks(Math.round(1e4 * side * side))),
    uvtt: (side) => {
      const { width, height, segments } = sticks(Math.round(1e4 * side * side));
      const lines = segments.map(([x, y, toX, toY]) => [
        { x, y },
        { x: toX, y: toY },
      ]);
      return JSON.stringify({ resolution: { map_size: { x: width, y: height } }, line_of_sight: lines });
    },
  };
  for (const [name, make] of Object.entries(dialects)) {
    compare(name, (side) => ['light', '--map', file('map', make(side)), '--format', 'json']);
  }
  const light = (side) => ['light', '--map', file('map', dialects.plain(side))];
  for (const name of ['pixels', 'rays', 'endpoints', 'interval-tree']) {
    compare(`--algorithm ${name}`, (side) => [...light(side), '--algorithm', name]);
  }
  for (const name of ['ans', 'txt', 'svg', 'png']) {
    compare(`-o light.${name}`, (side) => [...light(side), ...to(`light.${name}`)]);
  }
  for (const options of ['--exposure -r 20', '--cover -r 12', '--unlit --ruler']) {
    compare(options, (side) => [...light(side), ...options.split(' '), ...to('light.png')]);
  }
  for (const options of ['--fog', '--format mask']) {
    const viewer = (side) => ['--at', floorCentres(rows(side), 1)[0].join()];
    compare(options, (side) => [...light(side), ...viewer(side), ...options.split(' '), ...to('light.png')]);
  }
  compare('--path --fog, across a field of posts', (side) => {
    const last = Math.round(256 * side) - 1;
    const field = Array.from({ length: last + 1 }, (_, y) =>
      Array.from({ length: last + 1 }, (_, x) => (x % 5 === 2 && y % 4 === 2 ? '#' : '.')).join(''),
    );
    return [
      'light',
      '--map',
      file('map', field.join('\n')),
      '--as-is',
      '--path',
      '0,0',
      `${last},0`,
      `0,${last}`,
      '-r',
      12,
      '--fog',
      ...to('light.png'),
    ];
  });
  compare('--softness 1 -o light.png', (side) => [...light(side), '--softness', 1, ...to('light.png')]);
  compare('--torch -o light.gif, 60 frames', (side) => [...light(side), '--torch', ...sized(side), ...to('light.gif')]);
}
