import { readFileSync, readdirSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { build } from 'rolldown';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';

const LIBRARY = join(ROOT, 'dist/index.js');
const importsOf = (file) =>
  ts.preProcessFile(readFileSync(file, 'utf8'), true, true).importedFiles.map(({ fileName }) => fileName);

test('the library imports nothing', () => {
  expect(importsOf(LIBRARY)).toEqual([]);
});

test('the packages that the command leaves out of its bundle are installed with it', () => {
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const packages = readdirSync(join(ROOT, 'dist/cli'))
    .flatMap((name) => importsOf(join(ROOT, 'dist/cli', name)))
    .filter((name) => !name.startsWith('.') && !isBuiltin(name))
    .map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]);
  expect(packages).toContain('@jsquash/webp');
  expect(Object.keys({ ...dependencies, ...optionalDependencies })).toEqual(expect.arrayContaining(packages));
});

async function gameThatImports(name) {
  const load = (id) => (id === 'game' ? `export { ${name} } from ${JSON.stringify(LIBRARY)};` : null);
  const plugins = [{ name: 'game', resolveId: (id) => (id === 'game' ? id : null), load }];
  return (await build({ input: 'game', plugins, write: false, output: { minify: { mangle: false } } })).output[0].code;
}

test('a game that imports only Visibility bundles no parser', async () => {
  const [without, whole] = await Promise.all(['Visibility', 'parseMap'].map(gameThatImports));
  for (const sign of ['XmlElement', 'IHDR', '.prototype.push=', 'tilesets']) {
    expect([sign, whole.includes(sign), without.includes(sign)]).toEqual([sign, true, false]);
  }
});
