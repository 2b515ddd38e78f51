// Vitest's own module runner turns each use of an import into a call of a getter, which makes the library's inner loops
// several times slower. So `src/` is compiled once, file for file, and Node loads the result itself.
import { readdirSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const SOURCE = fileURLToPath(new URL('../../src', import.meta.url));
const COMPILED = fileURLToPath(new URL('../../node_modules/.cache/src', import.meta.url));

/** A Vite plugin that gives a test the compiled copy of each file that it imports from `src/`. */
export const compiledSource = {
  name: 'compiled-source',
  enforce: 'pre',
  resolveId(id, importer) {
    if (!importer || !id.startsWith('.')) return null;
    const path = join(importer, '..', id);
    return path.startsWith(SOURCE + sep) ? join(COMPILED, relative(SOURCE, path)) : null;
  },
};

export async function setup() {
  const files = readdirSync(SOURCE, { recursive: true }).filter((name) => /(?<!\.d)\.ts$/.test(name));
  await build({
    input: files.map((name) => join(SOURCE, name)),
    platform: 'node',
    external: (id) => !id.startsWith('.') && !isAbsolute(id),
    treeshake: false,
    output: { dir: COMPILED, cleanDir: true, preserveModules: true, preserveModulesRoot: SOURCE, sourcemap: true },
  });
}
