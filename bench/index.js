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
