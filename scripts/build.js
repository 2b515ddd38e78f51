import { build } from 'esbuild';

const shared = { bundle: true, target: 'es2023', minifySyntax: true, logLevel: 'warning' };

// One file with no imports, so that a browser can load it as it is.
await build({ ...shared, entryPoints: ['src/index.ts'], outfile: 'dist/index.js', format: 'esm', platform: 'neutral' });
