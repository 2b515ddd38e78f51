import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'bin/fire2d.js');
export const LEVEL = join(ROOT, 'examples/level.txt');

/** The environment, less whatever would change the colours. */
export const ENV = { ...process.env, COLORTERM: 'truecolor', TERM: 'xterm-256color' };
for (const name of ['NO_COLOR', 'FORCE_COLOR', 'FIRE2D_GRAPHICS', 'STY', 'TMUX']) delete ENV[name];
for (const name of ['XTERM_VERSION', 'XTERM_LOCALE', 'MLTERM', 'TERMINAL_EMULATOR', 'LC_TERMINAL']) delete ENV[name];
for (const name of ['TERM_PROGRAM', 'VTE_VERSION', 'WT_SESSION']) delete ENV[name];
// Node would parse all of its certificates at every start, which takes longer than most commands do.
delete ENV.NODE_EXTRA_CA_CERTS;

/** Runs the built command. `args` is a list, or one string of words. */
export function fire2d(args, options = {}) {
  const words = typeof args === 'string' ? args.split(' ') : args;
  const result = spawnSync(process.execPath, [CLI, ...words], {
    maxBuffer: 2 ** 28,
    ...options,
    env: { ...ENV, ...options.env },
  });
  return {
    status: result.status,
    bytes: result.stdout,
    text: result.stdout.toString(),
    errors: result.stderr.toString(),
  };
}

/** An empty folder that lasts as long as the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'fire2d-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Whether a test can use a program. In CI it must, so a missing one fails the test there. */
export const has = (program) =>
  Boolean(process.env.CI) || spawnSync('sh', ['-c', `command -v ${program}`]).status === 0;

/** Polls until the condition holds. One that throws has caught its subject half made, and is asked again. */
export async function until(condition, what = String(condition), milliseconds = 20_000) {
  for (const end = Date.now() + milliseconds; ; await new Promise((resolve) => setTimeout(resolve, 10))) {
    let cause;
    try {
      if (await condition()) return;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > end) throw new Error(`gave up waiting for ${what}`, { cause });
  }
}
