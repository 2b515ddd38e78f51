import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { compiledSource } from './test/support/compile.js';

/** The end-to-end files take longest and wait most, so they go first, and short files keep the cores busy at the end. */
class EndToEndFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => (moduleId.includes('/test/e2e/') ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  plugins: [compiledSource],
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/package/**'],
    globalSetup: 'test/support/compile.ts',
    // Files share a worker's modules, and so its optimised code. A test must undo what it changes in them.
    isolate: false,
    // More than there are cores, since a test in a terminal often waits.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: EndToEndFirst },
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
