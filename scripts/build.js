import { readFileSync } from 'node:fs';
import { build } from 'rolldown';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

// The library is one file with no imports, so that a browser can load it as it is.
await build({ input: 'src/index.ts', platform: 'neutral', output: { file: 'dist/index.js' } });

// The command is a few files, since each one costs start-up time.
await build({
  input: 'src/cli/main.ts',
  platform: 'node',
  external: Object.keys(dependencies),
  output: { dir: 'dist/cli', cleanDir: true },
});
