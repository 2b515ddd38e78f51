import { readFileSync } from 'node:fs';
import { build } from 'rolldown';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

// The library is one file with no imports, so that a browser can load it as it is.
await build({ input: 'src/index.ts', platform: 'neutral', output: { file: 'dist/index.js' } });

// The command is one chunk for each part that it loads on demand.
await build({
  input: 'src/cli/main.ts',
  platform: 'node',
  external: Object.keys(dependencies),
  output: {
    dir: 'dist/cli',
    cleanDir: true,
    format: 'cjs',
    minify: { mangle: false, compress: false },
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
  },
});
