import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { FOV } from 'rot-js';
import { Visibility } from '../dist/index.js';
import { generatedMaps, random, sharedMaps } from './maps.js';
import { SHARED, fastest, geometricMean, hasShared, heading, row, skip } from './measure.js';

const RADIUS = 20;
const OPTIONS = { RANGE: { range: RADIUS }, WALLS: { range: RADIUS, walls: true } };
const [polygon, cells] = [new Float64Array(1 << 18), new Int32Array(1 << 14)];

/** Each takes a viewpoint, and a target or an angle. */
const QUERIES = {
  polygonInto: 'visibility.polygonInto(polygon, x, y)',
  ranged: 'visibility.polygonInto(polygon, x, y, RANGE)',
  canSee: 'visibility.canSee(x, y, inputs[at + 2], inputs[at + 3])',
  castRay: 'visibility.castRay(x, y, inputs[at + 4]).distance',
  cells: 'visibility.visibleCellsInto(cells, Math.floor(x) + 0.5, Math.floor(y) + 0.5, RANGE)',
  walls: 'visibility.visibleCells(Math.floor(x) + 0.5, Math.floor(y) + 0.5, WALLS).length',
};

/** A loop of its own for each query, so that V8 compiles each as a program would have it. */
function timerFor(query) {
  const body = `
    let sum = 0;
    for (let at = 0; at < inputs.length; at += 5) {
      const x = inputs[at], y = inputs[at + 1];
      sum += ${QUERIES[query]};
    }
    return sum;`;
  const loop = new Function('visibility', 'inputs', 'polygon', 'cells', ...Object.keys(OPTIONS), body);
  return (visibility, inputs) =>
    (5000 * fastest(() => loop(visibility, inputs, polygon, cells, ...Object.values(OPTIONS)), 120)) / inputs.length;
}

function inputsOf(points) {
  const next = random(1);
  return Float64Array.from(
    points.flatMap((point) => [...point, ...points[Math.floor(next() * points.length)], 2 * Math.PI * next()]),
  );
}

function compileTcod(scratch) {
  const program = join(scratch, 'tcod');
  return spawnSync('gcc', ['-O2', `${SHARED}/tools/tcod_fov.c`, '-o', program, '-ltcod']).status === 0 && program;
}

function tcodMicroseconds(program, { map, points }) {
  const input = [map.width, map.height, map.cells.join(' '), points.length, ...points.flat().map(Math.floor)].join(' ');
  return parseFloat(spawnSync(program, { input, encoding: 'utf8' }).stdout);
}

function rotMicroseconds(Method, { map, points }) {
  const fov = new Method((x, y) => x >= 0 && x < map.width && map.cells[y * map.width + x] === 0);
  const some = points.slice(0, 100);
  return (
    (1000 * fastest(() => some.forEach(([x, y]) => fov.compute(Math.floor(x), Math.floor(y), RADIUS, () => {})), 60)) /
    some.length
  );
}

const microseconds = (times) => `${geometricMean(times).toPrecision(3)} us`;

const worst = (ratios) => Math.min(...ratios);

function compare(work, ours, peer, theirs, least, judged = geometricMean) {
  const ratios = ours.map((time, map) => theirs[map] / time);
  const mean = geometricMean(ratios);
  const beside = `${peer} ${microseconds(theirs)}, ${mean.toFixed(2)}x, worst ${Math.min(...ratios).toFixed(2)}x`;
  row(work, microseconds(ours), beside, `at least ${least.toPrecision(3)}x`, judged(ratios) >= least);
}

export default function run(scratch) {
  const tcod = compileTcod(scratch);
  const wallRows = [];
  for (const [title, maps] of [
    ['the Moving AI maps', hasShared ? sharedMaps() : []],
    ['generated maps', generatedMaps()],
  ]) {
    heading(`Queries on ${title}, as geometric means`);
    if (maps.length === 0) {
      skip('all', 'needs ../shared');
      continue;
    }
    const inputs = maps.map(({ points }) => inputsOf(points));
    const prepared = maps.map(({ map }) => new Visibility(map));
    const ours = (query) => {
      const time = timerFor(query);
      return prepared.map((visibility, map) => time(visibility, inputs[map]));
    };
    const unlimited = ours('polygonInto');
    row('polygonInto', microseconds(unlimited));
    for (const query of ['canSee', 'castRay']) row(query, microseconds(ours(query)));
    const [withRange, ranged] = [`polygonInto, range ${RADIUS}`, ours('ranged')];
    compare(`${withRange}, on every map`, ranged, 'no range', unlimited, 1 / 1.5, worst);
    const [work, times] = [`visibleCellsInto, radius ${RADIUS}`, ours('cells')];
    if (tcod) {
      compare(
        work,
        times,
        'libtcod',
        maps.map((map) => tcodMicroseconds(tcod, map)),
        1.5,
      );
    } else skip('beside libtcod', 'needs ../shared, gcc and libtcod-dev');
    const methods = [FOV.RecursiveShadowcasting, FOV.PreciseShadowcasting];
    const rot = maps.map((map) => Math.min(...methods.map((Method) => rotMicroseconds(Method, map))));
    compare(work, times, 'rot.js', rot, 2);
    wallRows.push(() => compare(`on ${title}`, ours('walls'), 'rot.js', rot, 1, worst));
  }
  // These come last, since V8 would compile the code for walls into the scan that the rows above time.
  heading(`visibleCells with walls, radius ${RADIUS}, on every map`);
  for (const wallRow of wallRows) wallRow();
}
