import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';

// Every package is bundled, except these, which the command loads with `import()` when it needs them.
const ON_DEMAND = /^(@jsquash\/(webp|jpeg)|@lydell\/node-pty|chalk|fontkit|image-meta)($|\/)/;

// Its build is CommonJS, which a game's bundler could not tree-shake. Its sources are ES modules.
const alias = { '@rgrove/parse-xml': '@rgrove/parse-xml/src/index.ts' };

// The library is one file with no imports, so that a browser can load it as it is.
const library = await build({
  input: 'src/index.ts',
  platform: 'neutral',
  resolve: { alias, mainFields: ['module', 'main'] },
  // ansi-escapes reads these two modules as it loads, but only for sequences that the library does not use.
  external: ['node:os', 'node:process'],
  treeshake: {
    moduleSideEffects: 'no-external',
    manualPureFunctions: ['process', 'isOldWindows'],
    propertyReadSideEffects: false,
  },
  output: { file: 'dist/index.js' },
});

await build({ input: 'src/webgl/index.ts', platform: 'neutral', output: { file: 'dist/webgl.js' } });

// The command is one chunk for each part that it loads on demand.
const command = await build({
  input: 'src/cli/main.ts',
  platform: 'node',
  resolve: { alias },
  external: ON_DEMAND,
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
