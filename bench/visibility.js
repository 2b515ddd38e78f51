import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GCProfiler } from 'node:v8';
import * as visibilityPolygon from 'visibility-polygon';
import { Visibility, polygonArea } from '../dist/index.js';
import { caves, generatedMaps, scatter, sharedMaps, sticks } from './maps.js';
import {
  SHARED,
  fastest,
  fromRoot,
  geometricMean,
  hasShared,
  heading,
  median,
  nodeMilliseconds,
  row,
  runNode,
  sharedMap,
  skip,
} from './measure.js';

const NO_SHARED = 'needs ../shared';
const out = new Float64Array(1 << 18);
const quads = (flat) => Array.from({ length: flat.length / 4 }, (_, at) => [...flat.slice(4 * at, 4 * at + 4)]);

function compileOracle() {
  const oracle = join(tmpdir(), 'fire2d-cgal-rounded');
  const flags = ['-O2', '-DNDEBUG', '-DROUNDED', `${SHARED}/tools/cgal_oracle.cpp`, '-o', oracle, '-lgmp', '-lmpfr'];
  return hasShared && (existsSync(oracle) || spawnSync('g++', flags).status === 0) ? oracle : undefined;
}

/** Throws unless CGAL's areas are the same. */
function cgalMicroseconds(oracle, visibility, map, points) {
  const list = (items) => `${items.length}\n${items.map((item) => item.join(' ')).join('\n')}\n`;
  const { stdout, stderr } = spawnSync(oracle, { input: list(quads(map.segments)) + list(points), encoding: 'utf8' });
  const areas = stdout.trim().split('\n').map(parseFloat);
  points.forEach(([x, y], index) => {
    const area = polygonArea(visibility.polygon(x, y));
    if (!(Math.abs(area - areas[index]) <= 1e-6 * area)) throw new Error(`At ${x},${y}: ${area}, CGAL ${areas[index]}`);
  });
  return Number(/query_us (\S+)/.exec(stderr)[1]);
}

function queryAll(visibility, points) {
  for (let at = 0; at < points.length; at += 2) visibility.polygonInto(out, points[at], points[at + 1]);
}

function polygons(title, maps, oracle) {
  heading(title);
  const ratios = maps.map(({ name, map, points }) => {
    const [visibility, flat] = [new Visibility(map), Float64Array.from(points.flat())];
    const ours = (1000 * fastest(() => queryAll(visibility, flat))) / points.length;
    const walls = quads(map.segments).map(([ax, ay, bx, by]) => [
      [ax, ay],
      [bx, by],
    ]);
    const few = points.slice(0, Math.ceil(20_000 / walls.length));
    const peer =
      (1000 * fastest(() => few.forEach((point) => visibilityPolygon.compute(point, walls)), 100)) / few.length;
    const cgal = oracle && cgalMicroseconds(oracle, visibility, map, points);
    const beside = `${cgal ? `CGAL ${cgal} us, ${(cgal / ours).toFixed(0)}x; ` : ''}visibility-polygon ${peer.toFixed(0)} us`;
    row(`${name} (${walls.length} walls)`, `${ours.toFixed(2)} us`, beside);
    return cgal / ours;
  });
  const mean = geometricMean(ratios);
  if (oracle) row('geometric mean', `${mean.toFixed(1)}x CGAL`, '', 'at least 2x', mean >= 2);
  else skip('beside CGAL', 'needs ../shared, g++ and libcgal-dev');
}

function allocation({ map, points }) {
  const [visibility, flat] = [new Visibility(map), Float64Array.from(points.flat())];
  fastest(() => queryAll(visibility, flat));
  const profiler = new GCProfiler();
  profiler.start();
  const before = process.memoryUsage().heapUsed;
  for (let round = 0; round < 200; round++) queryAll(visibility, flat);
  const bytes = (process.memoryUsage().heapUsed - before) / (200 * points.length);
  const collections = profiler.stop().statistics.length;
  row(
    'heap used by a query',
    `${bytes.toFixed(1)} bytes`,
    `${collections} collections`,
    'none',
    bytes < 1 && collections === 0,
  );
}

function preparing(scratch) {
  heading('Parse and prepare, in a fresh process');
  const prepare = (path) => JSON.parse(runNode(fromRoot('bench/prepare.js'), path).stdout);
  if (hasShared) {
    const ours = median(Array.from({ length: 9 }, () => prepare(sharedMap('Berlin_0_512.map')).milliseconds));
    const node = nodeMilliseconds('-e', '0');
    row(
      'Berlin_0_512.map',
      `${ours.toFixed(0)} ms`,
      `node -e 0: ${node.toFixed(0)} ms, ${(ours / node).toFixed(2)}x`,
      'at most 2x',
      ours <= 2 * node,
    );
  } else skip('Berlin_0_512.map', NO_SHARED);
  const maps = [
    ['caves, 1024x1024', () => caves(1024, 24).join('\n')],
    ['caves, 4096x4096', () => caves(4096, 24).join('\n')],
    ['10% scatter, 1024x1024', () => scatter(1024, 0.1).join('\n')],
    ['10% scatter, 4096x4096', () => scatter(4096, 0.1).join('\n')],
    ['100,000 crossing walls', () => JSON.stringify(sticks(1e5))],
    ['1,000,000 crossing walls', () => JSON.stringify(sticks(1e6))],
  ];
  for (const [name, make] of maps) {
    writeFileSync(join(scratch, 'map'), make());
    const { milliseconds, segments, megabytes } = prepare(join(scratch, 'map'));
    const limit = name.includes('4096') ? ['under 1 GB', megabytes < 1000] : [];
    row(
      name,
      `${milliseconds.toFixed(0)} ms`,
      `${((1000 * milliseconds) / segments).toFixed(1)} us a wall, ${megabytes.toFixed(0)} MB`,
      ...limit,
    );
  }
}

function algorithms({ map, points }) {
  heading('The five algorithms on den520d.map');
  const visibility = new Visibility(map);
  const some = points.slice(0, 10);
  const time = (algorithm) =>
    fastest(() => some.forEach(([x, y]) => visibility.polygon(x, y, { algorithm }))) / some.length;
  const times = Object.fromEntries(
    ['pixels', 'rays', 'endpoints', 'interval-tree', 'exact'].map((name) => [name, time(name)]),
  );
  for (const [name, milliseconds] of Object.entries(times)) {
    const ratio = times.endpoints / milliseconds;
    const goal =
      name === 'interval-tree' ? [`${ratio.toFixed(1)}x as fast as endpoints`, 'at least 10x', ratio >= 10] : [];
    row(name, `${milliseconds.toPrecision(3)} ms`, ...goal);
  }
}

export default function run(scratch) {
  const oracle = compileOracle();
  const [shared, generated] = [hasShared ? sharedMaps() : [], generatedMaps()];

  if (hasShared) polygons('polygonInto on the Moving AI maps, point location included', shared, oracle);
  else skip('polygonInto on the Moving AI maps', NO_SHARED);
  polygons('polygonInto on generated maps', generated, oracle);
  allocation(generated[0]);
  preparing(scratch);
  if (hasShared) algorithms(shared.find(({ name }) => name === 'den520d'));
  else skip('The five algorithms', NO_SHARED);
}
