// Runs the benchmark suites. docs/benchmarks.md has the results.
//
// Rows on real maps need a folder beside the project, `../shared` or `$FIRE2D_SHARED`, and are skipped without it:
// - `visibility/NAME.map` from the Moving AI benchmarks, each with its viewpoints in `NAME.map.areas.tsv`
// - the timers `tools/cgal_oracle.cpp` and `tools/tcod_fov.c`
// - `routes/NAME.map.gz`, `NAME.mesh.gz` and `NAME.lengths.tsv`, and the level `stealth.json`
//
// `$FIRE2D_POLYANYA` names a program that times Polyanya. It reads a mesh, a line `queries` and lines of `ax ay bx by`
// from standard input, and writes `query_us` and the mean time in microseconds to standard error. The other peers need
// g++, libcgal-dev, libtcod-dev, ffmpeg and chafa.
//
// When a new kind of query makes V8 recompile the polygon loop, it sometimes keeps only the on-stack replacement code,
// which takes 1.5 times as long and allocates.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SUITES = [
  'fire',
  'exports',
  'visibility',
  'queries',
  'edits',
  'paths',
  'bodies',
  'lighting',
  'frame',
  'live',
  'scenes',
  'features',
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
if (!chosen.every((name) => SUITES.includes(name))) throw new Error(`The suites are ${SUITES.join(', ')}.`);

if (chosen.length > 1) {
  console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} cores`);
  // A process each, since what V8 has compiled for one suite would colour the next.
  for (const name of chosen) {
    const { status } = spawnSync(process.execPath, [fileURLToPath(import.meta.url), name], { stdio: 'inherit' });
    if (status !== 0) process.exitCode = 1;
  }
} else {
  const scratch = mkdtempSync(join(tmpdir(), 'fire2d-bench-'));
  try {
    await (await import(`./${chosen[0]}.js`)).default(scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
