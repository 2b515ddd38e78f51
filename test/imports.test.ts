import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

const SRC = join(ROOT, 'src');

/** Type-only imports, re-exports and `import()` all count. */
const importsOf = (file) =>
  ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => /^\..*\.js$/.test(fileName))
    .map(({ fileName }) => join(dirname(file), fileName.replace(/js$/, 'ts')));

test('src/ has no import cycle', () => {
  const [visited, cycles] = [new Set(), []];
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].map((name) => relative(SRC, name)));
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of importsOf(file)) visit(imported, [...path, file]);
  };
  for (const name of readdirSync(SRC, { recursive: true })) if (name.endsWith('.ts')) visit(join(SRC, name), []);
  expect(cycles.map((cycle) => cycle.join(' → '))).toEqual([]);
});
