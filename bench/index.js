import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

const SUITES = ['fire', 'exports', 'visibility', 'queries', 'edits', 'live', 'features'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
if (!chosen.every((name) => SUITES.includes(name))) throw new Error(`The suites are ${SUITES.join(', ')}.`);

console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} cores`);
const scratch = mkdtempSync(join(tmpdir(), 'fire2d-bench-'));
try {
  for (const name of chosen) await (await import(`./${name}.js`)).default(scratch);
} finally {
  rmSync(scratch, { recursive: true });
}
