import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from './cli.js';

const PRELOAD = fileURLToPath(new URL('clock-preload.cjs', import.meta.url));

/** Takes over the clock of the command that the shell starts next, so that a test need not race it or wait for it. */
export async function clockOf(shell) {
  const file = (name) => join(shell.folder, name);
  writeFileSync(file('skip'), '0');
  await shell.run(`export NODE_OPTIONS='--require "${PRELOAD}"'`);

  /** The milliseconds `skipped`, those `waited` on timers, the text `read` from the terminal, and the bytes `unsent`. */
  const report = () => JSON.parse(readFileSync(file('report'), 'utf8'));
  const skip = (milliseconds) => {
    writeFileSync(file('skip'), String(milliseconds));
    return until(() => report().skipped === milliseconds, 'the time to be skipped');
  };
  return { report, skip };
}
