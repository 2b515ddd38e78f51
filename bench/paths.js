import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Pathfinder, Route, Visibility, canStep, parseMap } from '../dist/index.js';
import { caves, floorCentres } from './maps.js';
import { SHARED, fastest, geometricMean, heading, mean, median, micro, row, skip } from './measure.js';

const ROUTES = join(SHARED, 'routes');
const unpack = (name) => gunzipSync(readFileSync(join(ROUTES, name))).toString();
const once = (run) => fastest(run, 0);
const milli = (milliseconds) => `${milliseconds.toFixed(1)} ms`;
const each = (items, run) => fastest(() => items.forEach(run)) / items.length;

function polyanyaTime(program, name, trips) {
  const input = [unpack(`${name}.mesh.gz`), 'queries', ...trips.map((trip) => trip.join(' ')), ''].join('\n');
  return spawnSync(program, { input, encoding: 'utf8' }).stderr.match(/query_us (\S+)/)[1] / 1000;
}

/** The ends move a little each round, so that no answer could be remembered. */
function pathTime(finder, trips, rounds = 8) {
  const round = (shift) => once(() => trips.forEach(([ax, ay, bx, by]) => finder.path(ax + shift, ay, bx, by + shift)));
  return Math.min(...Array.from({ length: rounds }, (_, index) => round((index + 1) / 1024))) / trips.length;
}

/** The median of the first path on a mesh that has only just been built. */
function firstTime(map, trips) {
  const first = (trip) => {
    const visibility = new Visibility(map);
    return once(() => new Pathfinder(visibility).path(...trip));
  };
  return `${median(trips.slice(0, 9).map(first)).toFixed(2)} ms`;
}

/** The first, mean and slowest call of a new finder. `prepare` is not timed. */
function coldTimes(map, trips, prepare = () => {}) {
  const visibility = new Visibility(map);
  const finder = new Pathfinder(visibility);
  const times = trips.map((trip, index) => {
    prepare(visibility, index);
    return once(() => finder.path(...trip));
  });
  const [first, slowest] = [milli(times[0]), milli(Math.max(...times))];
  return { finder, text: `of ${times.length} calls: first ${first}, mean ${micro(mean(times))}, slowest ${slowest}` };
}

function randomTrips(rows, count) {
  const spots = floorCentres(rows, 2 * count);
  return Array.from({ length: count }, (_, index) => [...spots[2 * index], ...spots[2 * index + 1]]);
}

function realMaps() {
  heading('A shortest path, on real maps');
  if (!existsSync(ROUTES)) return skip('paths', `there is no ${ROUTES}`);
  const [polyanya, ratios] = [process.env.FIRE2D_POLYANYA, []];
  if (!polyanya) skip('Polyanya', 'it needs $FIRE2D_POLYANYA');
  for (const table of readdirSync(ROUTES).filter((file) => file.endsWith('.lengths.tsv'))) {
    const name = table.replace('.lengths.tsv', '');
    const trips = readFileSync(join(ROUTES, table), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split('\t').map(Number))
      .filter((fields) => fields[4] >= 0)
      .map((fields) => fields.slice(0, 4));
    const map = parseMap(unpack(`${name}.map.gz`));
    const { finder, text } = coldTimes(map, randomTrips(unpack(`${name}.map.gz`).trim().split(/\r?\n/).slice(4), 3000));
    const [ours, peer] = [pathTime(finder, trips), polyanya && polyanyaTime(polyanya, name, trips)];
    if (peer) ratios.push(peer / ours);
    row(name, micro(ours), peer ? `Polyanya ${micro(peer)}, ${(peer / ours).toFixed(2)}x` : '');
    row('  from a new mesh', '', text);
  }
  const ratio = geometricMean(ratios);
  if (polyanya) row('geometric mean', `${ratio.toFixed(2)}x Polyanya`, '', 'at least 2x', ratio >= 2);
}

/** A pillar every four cells, so that each corner sees hundreds of others. */
const hall = (side) => Array.from({ length: side }, (_, y) => (y % 4 === 2 ? '..#.' : '....').repeat(side / 4));

function hallOfPillars() {
  heading('Paths, in a hall of pillars');
  const rows = hall(400);
  const [map, trips] = [parseMap(rows.join('\n')), randomTrips(rows, 2000)];
  const { finder, text } = coldTimes(map, trips);
  row('400x400', micro(pathTime(finder, trips.slice(0, 100), 2)));
  row('  from a new mesh', '', text);
  const flipPillar = (visibility, index) => visibility.setCell(202, 202, index % 2 === 1);
  row('  with an edit before each path', '', coldTimes(map, trips.slice(0, 200), flipPillar).text);

  // The goal is just behind a wall across the hall, whose only door is 0.4 wide.
  const segments = [
    [100, 0, 100, 100],
    [100, 100.4, 100, 200],
  ];
  const divided = { ...parseMap(hall(200).join('\n')), walls: [{ segments }] };
  const disc = new Pathfinder(new Visibility(divided), { radius: 0.25 });
  const approach = () => disc.path(98.5, 100.5, 101.5, 100.5, { closest: true });
  const first = once(approach);
  row('200x200, closest, door too narrow', milli(fastest(approach)), `radius 0.25; the first ${milli(first)}`);
}

/** Each round builds on a cell and digs it again, with a path across it after both. */
function editTime(map, spots) {
  const visibility = new Visibility(map);
  const finder = new Pathfinder(visibility);
  const isRoomy = ([x, y]) => [-4, 4].every((dx) => canStep(visibility, { x, y }, { x: x + dx, y }));
  const flip = ([x, y], solid) => {
    visibility.setCell(Math.floor(x), Math.floor(y), solid);
    finder.path(x - 4, y, x + 4, y);
  };
  return median(
    spots.filter(isRoomy).map((spot) => once(() => [true, false].forEach((solid) => flip(spot, solid))) / 2),
  );
}

function generatedCaves() {
  heading('Paths, on generated caves of 512x512');
  const rows = caves(512, 12);
  const [map, spots] = [parseMap(rows.join('\n')), floorCentres(rows, 2000)];
  const preparing = fastest(() => new Visibility(map), 1500);
  row('preparing', `${preparing.toFixed(1)} ms`);

  const visibility = new Visibility(map);
  const [point, disc] = [0, 0.4].map((radius) => new Pathfinder(visibility, { radius }));
  const pairs = spots.slice(0, 400).map((spot, index) => [...spot, ...spots.at(-1 - index)]);
  const trips = pairs.filter((pair) => point.path(...pair));
  row('the first path on a map', firstTime(map, trips));
  row('a path', micro(pathTime(point, trips)));
  row('  with radius 0.4', micro(pathTime(disc, trips.slice(0, 50), 3)));
  const halved = { ...map, walls: [{ segments: [[256, 0, 256, 512]] }] };
  const hopeless = pairs.filter(([ax, , bx]) => ax < 256 !== bx < 256);
  const giveUp = pathTime(new Pathfinder(new Visibility(halved)), hopeless);
  row('  with no path', micro(giveUp), `the first ${firstTime(halved, hopeless)}`);
  const edit = editTime(map, spots);
  const share = `1/${(preparing / edit).toFixed(0)} of preparing`;
  row('setCell, and a path of 8 cells', micro(edit), share, 'under 1/30', edit < preparing / 30);
  const route = ([ax, ay, bx, by]) =>
    new Route(
      [
        { x: ax, y: ay },
        { x: bx, y: by },
      ],
      visibility,
    );
  row('a Route', micro(each(trips.slice(0, 50), route)));
  row('slide, by one cell', micro(each(spots, ([x, y], angle) => disc.slide(x, y, Math.cos(angle), Math.sin(angle)))));
}

/** Steps among short walls that stand as densely whatever their number. */
function stepTime(count) {
  const side = Math.ceil(Math.sqrt(count));
  const place = (index) => ({ x: 2 * (index % side) + 1, y: 2 * Math.floor(index / side) + 1 });
  const places = Array.from({ length: count }, (_, index) => place(index));
  const segments = places.map(({ x, y }) => [x, y - 0.5, x + 0.25, y + 0.5]);
  const visibility = new Visibility({ width: 2 * side, height: 2 * side, walls: [{ segments }] });
  return each(places.slice(0, 2000), ({ x, y }, index) =>
    canStep(visibility, { x: x - 0.5, y }, { x: x + (index % 2) / 2, y }),
  );
}

export default function run() {
  realMaps();
  hallOfPillars();
  generatedCaves();
  const [few, many] = [stepTime(2000), stepTime(200_000)];
  row('canStep, among 200,000 grouped walls', micro(many), `among 2,000: ${micro(few)}`, 'at most 2x', many <= 2 * few);
}
