import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { GCProfiler } from 'node:v8';

export const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const CLI = fromRoot('bin/fire2d.js');

/** Maps and the CGAL oracle are other people's work, and are kept outside the project. */
export const SHARED = process.env.FIRE2D_SHARED ?? fromRoot('../shared');
export const sharedMap = (name) => `${SHARED}/visibility/${name}`;
export const hasShared = existsSync(sharedMap('arena.map'));

export function viewpoints(path) {
  const lines = readFileSync(`${path}.areas.tsv`, 'utf8').trim().split('\n').slice(1);
  return lines.map((line) => line.split('\t').slice(0, 2).map(Number));
}

/** The fastest run within the time, in milliseconds. */
export function fastest(run, milliseconds = 600) {
  let best = Infinity;
  for (const end = performance.now() + milliseconds; best === Infinity || performance.now() < end;) {
    const start = performance.now();
    run();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const percentile = (values, rank) => values.toSorted((a, b) => a - b)[Math.floor((rank / 100) * values.length)];

/** The bytes of heap that a function allocates, counting those that are collected meanwhile. */
export function garbageOf(run) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = process.memoryUsage().heapUsed;
  run();
  const kept = process.memoryUsage().heapUsed - before;
  const freed = ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  return profiler.stop().statistics.reduce((sum, collection) => sum + freed(collection), kept);
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function runNode(...args) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`node ${args.join(' ')}: ${stderr}`);
  return { milliseconds: performance.now() - start, stdout };
}

export const nodeMilliseconds = (...args) => median(Array.from({ length: 21 }, () => runNode(...args).milliseconds));

export const micro = (milliseconds) => `${(1000 * milliseconds).toFixed(1)} us`;
export const heading = (text) => console.log(`\n${text}`);
export const skip = (work, why) => console.log(`  ${work.padEnd(42)}skipped: ${why}`);

export function row(work, ours, beside = '', target = '', holds = undefined) {
  const verdict = holds === undefined ? '' : holds ? 'holds' : 'SHORT';
  console.log(
    `  ${work.padEnd(42)}${ours.padEnd(20)}${beside.padEnd(target ? 56 : 0)}${target && `${target}: ${verdict}`}`.trimEnd(),
  );
}

export const isInstalled = (program) => !spawnSync(program, ['-h']).error;
