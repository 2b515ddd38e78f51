import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';

const { dependencies, optionalDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

// The library is one file with no imports, so that a browser can load it as it is.
const library = await build({
  input: 'src/index.ts',
  platform: 'neutral',
  // A CommonJS package is loaded by a call. Marked so, a program that reads no maps can leave the parser out.
  plugins: [
    { name: 'pure', renderChunk: (code) => code.replace(/^(var import_\w+ = )(?!\/\*)/gm, '$1/* @__PURE__ */ ') },
  ],
  resolve: { mainFields: ['module', 'main'] },
  output: { file: 'dist/index.js' },
});

// The command is one chunk for each part that it loads on demand.
const command = await build({
  input: 'src/cli/main.ts',
  platform: 'node',
  external: Object.keys({ ...dependencies, ...optionalDependencies }),
  output: {
    dir: 'dist/cli',
    cleanDir: true,
    format: 'cjs',
    minify: { mangle: false, compress: false },
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
  },
});

// The packages that are bundled keep their licences.
const modules = [...library.output, ...command.output].flatMap(({ moduleIds = [] }) => moduleIds);
const folders = new Set(modules.flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []));
const licenceOf = (folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : license}\n`;
};
writeFileSync('dist/LICENSES.txt', [...folders].sort().map(licenceOf).join('\n'));
