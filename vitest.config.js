import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { compiledSource } from './test/support/compile.js';

export default defineConfig({
  plugins: [compiledSource],
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/package/**'],
    globalSetup: 'test/support/compile.ts',
    // Files share a worker's modules, and so its optimised code. A test must undo what it changes in them.
    isolate: false,
    // More than there are cores, since the tests in a terminal mostly wait.
    maxWorkers: availableParallelism() + 2,
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
