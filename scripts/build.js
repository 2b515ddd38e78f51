import { build } from 'rolldown';

// One file with no imports, so that a browser can load it as it is.
await build({ input: 'src/index.ts', platform: 'neutral', output: { file: 'dist/index.js' } });
